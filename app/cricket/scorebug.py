"""What a score bug's lines of text may mean. Only the commentary can say which meaning is right."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TypedDict

from app.cricket.domain import Score
from app.vision.ocr import Line

_SCORE = re.compile(
    r"(?<![\d.:/-])([\dO]{1,3}) ?(?:[-/]|FOR) ?([\dO]{1,3})(?![\d/]|[.:]\d|[A-Z]{2})"
)
_SPACED_RUNS = re.compile(r"\b([A-Z]{2,3} )(\d(?: ?\d){1,2})(?=[-/])")
_SLASH_AS_ONE = re.compile(r"(?:^|[A-Z] )(\d{2,3})[17](\d)$")
_OVERS = r"(\d{1,3})(?:[.,:]([0-6]))?(?![\d.,]?\d)"
_NAMED_OVERS = re.compile(
    rf"(?<!THIS )(?<!LAST )(?<!PER )\bOV(?:ER|R)?S?\W{{0,3}}{_OVERS}"
    r"|(?<!LAST )(?<!FROM )(?<!OFF )(?<!WIN IN )(?<!RUNS IN )"
    rf"(?<![\d./-]){_OVERS} ?(?:/ ?\d+ ?)?OV(?:ER|R)?S?\b(?! (?:LEFT|REMAIN))"
)
_BARE_OVERS = re.compile(
    rf"[\s(\[|]*(?:P\.?[1-3PLI]?\s*)?[(\[]?{_OVERS}(?:/\d+)?(?:$|[\s)\]|])"
    r"(?! ?K|\w+ (?:LEFT|REMAIN))"
)
_BALLS = re.compile(
    r"^BALLS?\W*(\d{1,3})$|(?:^|[ (])(?<!FROM )(?<!OFF )(?<!IN )(\d{1,3}) ?B(?:ALLS?)?\)?$"
)
_NEED = re.compile(
    r"(?:NEEDS?|WIN|REQUIRES?)\D{0,3}(\d{1,3})\D{0,24}?(?:FROM|OFF|IN)(\d{1,3})(?:(\.[0-5])?(OV))?"
)
_TEAM = re.compile(r"(?:^|\s)([A-Z]{2,4})(?:-W)?\.?\s*$")
_ANOTHER_SCORE = re.compile(r"WERE|AFTER|TARGET|LAST|WKT|WICKET|BEST|PARTNER|SHIP")
_JARGON = re.compile(
    r"OVER|TARGET|RATE|NEED|FROM|BALL|RUNS|EXTRA|SPEED|CURRENT|REQ|PROJECT|PARTNER|LEAD|TRAIL|MATCH"
    r"|INN|LAST|WICKET|SIXES|FOURS|SCORE|AFTER|WERE|SESSION|POWER|SPORT|TOTAL|TEST|THIS|^IPL|REVIEW"
)


@dataclass(frozen=True)
class Figures:
    """Two numbers that may be the score, in either order, and the overs that go with them."""

    first: int
    second: int
    balls: int | None
    """Legal balls bowled."""
    whole_overs: bool
    """A bare number may count overs or, in The Hundred, balls."""
    team: str | None = field(compare=False)
    plausibility: float = field(compare=False)
    """Log odds that these are the team's score rather than, say, a bowler's figures."""
    lines: tuple[Line, ...] = field(compare=False)

    def orders(self, wickets_first: bool | None = None) -> list[tuple[int, int]]:
        """(runs, wickets), the likelier first: Australians put the wickets before the runs."""
        pairs = dict.fromkeys([(self.first, self.second), (self.second, self.first)])
        possible = [(runs, wickets) for runs, wickets in pairs if wickets <= 10]
        if wickets_first is None:
            return sorted(possible, key=lambda pair: pair[1] == 10 or pair[1] > pair[0] + 2)
        return possible[::-1] if wickets_first else possible


@dataclass(frozen=True)
class Reading:
    figures: tuple[Figures, ...]
    """The likeliest first."""
    balls_left: int | None
    """From "need 30 from 22"."""
    runs_needed: int | None

    @property
    def best(self) -> Figures | None:
        return self.figures[0] if self.figures and self.figures[0].plausibility > -2 else None


@lru_cache(maxsize=4096)
def read_bug(lines: tuple[Line, ...]) -> Reading:
    figures = [found for line in lines for found in _figures(line, lines)]
    boxes = [found.lines[0].box for found in figures if _SCORE.search(_tidy(found.lines[0]))]
    rows = sum(not any(map(box.level_with, boxes[:at])) for at, box in enumerate(boxes))
    if rows > 3:  # a scorecard, not a bug
        figures = []
    need = _NEED.search("|".join(line.text.upper().replace(" ", "") for line in lines))
    needed, left = (int(need[1]), int(need[2])) if need else (None, None)
    if need and need[4]:
        left = 6 * int(need[2]) + int((need[3] or "0")[-1])
    return Reading(tuple(sorted(figures, key=lambda found: -found.plausibility)), left, needed)


class ShownScore(TypedDict):
    runs: int
    wickets: int
    overs: str | None


def score_shown(lines: Sequence[Line]) -> ShownScore | None:
    """The likeliest meaning, for when there is no commentary to ask."""
    if not (best := read_bug(tuple(lines)).best):
        return None
    runs, wickets = best.orders()[0]
    overs = None if best.balls is None else Score(runs, wickets, best.balls).overs
    return ShownScore(runs=runs, wickets=wickets, overs=overs)


def key_lines(lines: Sequence[Line]) -> Sequence[Line]:
    """The lines that carry the score and the overs."""
    best = read_bug(tuple(lines)).best
    return best.lines if best else ()


def wickets_come_first(readings: Iterable[Reading]) -> bool | None:
    """This broadcaster's order, if any score has been high enough to show it."""
    shown = {best for reading in readings if (best := reading.best) and best.plausibility > 0}
    lead = sum((figures.second > 10) - (figures.first > 10) for figures in shown)
    return lead > 0 if lead else None


def players_shown(lines: Sequence[Line]) -> set[str]:
    """The words that look like a player's name beside that player's figures."""
    names = set()
    for line in lines:
        beside = _neighbour(line, lines, 1)
        text = f"{line.text} {beside.text if beside else ''}"
        names |= {name.upper() for name in re.findall(r"\b([A-Z][A-Za-z]{3,})\W{0,3}\d", text)}
    best = read_bug(tuple(lines)).best
    return {name for name in names if not _JARGON.search(name) and name != (best and best.team)}


def _figures(line: Line, lines: Sequence[Line]) -> Iterator[Figures]:
    text = _tidy(line)
    found = list(_SCORE.finditer(text))
    for match in found or _SLASH_AS_ONE.finditer(text):
        first, second = (int(number.replace("O", "0")) for number in match.groups())
        if min(first, second) > 10 or not re.search(r"\d", match[0]):
            continue
        left = _neighbour(line, lines, -1)
        lead = text[: match.start(1)].strip() or (left.text.upper() if left else "")
        team = _TEAM.search(lead)
        overs, source, named = _overs(line, text[match.end() :], lines)
        if overs and overs[1] is None and overs[0] % 10 < 6 and overs[0] > max(first, second, 10):
            overs = divmod(overs[0], 10)  # under a run an over: the point was lost
        like_a_bowler = first < 10 and "-" in match[0] and re.search(r"[A-Z]{5}", lead)
        plausibility = (
            1.5 * bool(team)
            + 1.0 * (overs is not None)
            + 0.5 * named
            + 1.0 * (first > 10)
            + 1.5
            * line.box.height
            / max(other.box.height for other in lines if any(map(str.isdigit, other.text)))
            - 1.5 * line.box.left / max(other.box.right for other in lines)
            - 2.0 * bool(like_a_bowler)
            - 3.0 * bool(_ANOTHER_SCORE.search(lead))
            - 3.0 * (not found)
            - 1.0
        )
        yield Figures(
            first,
            second,
            6 * overs[0] + (overs[1] or 0) if overs else None,
            bool(overs and overs[1] is None),
            team[1] if team else None,
            plausibility,
            tuple(dict.fromkeys([line, source])),
        )


def _overs(
    line: Line, rest: str, lines: Sequence[Line]
) -> tuple[tuple[int, int | None] | None, Line, bool]:
    """(overs, balls) for the score in `line`, where they stand, and whether a word names them."""
    if bare := _BARE_OVERS.match(rest):
        return _numbers(bare), line, False
    for other in sorted(lines, key=lambda other: _distance(line, other)):
        text = _tidy(other)
        if abs(other.box.top - line.box.top) > 3 * line.box.height:
            continue
        if named := _NAMED_OVERS.search(text):
            return _numbers(named), other, True
        after = _neighbour(other, lines, 1) if re.fullmatch(r"OV(ER)?S?\W?", text) else None
        if after and (bare := _BARE_OVERS.match(_tidy(after))):
            return _numbers(bare), after, True
        if counted := _BALLS.search(text):
            return divmod(int(counted[1] or counted[2]), 6), other, True
    beside = _neighbour(line, lines, 1)
    if beside and re.fullmatch(r"P\.?[1-3PLI]?|OV(ER)?S?\W?|\W*", _tidy(beside)):
        beside = _neighbour(beside, lines, 1)
    below = [o for o in lines if o is not line and _distance(line, o) < 2 * line.box.height]
    for other in [beside, *below] if beside else below:
        bare = _BARE_OVERS.match(_tidy(other))
        if bare and (other is beside or bare[2]):
            return _numbers(bare), other, False
    return None, line, False


def _numbers(match: re.Match[str]) -> tuple[int, int | None]:
    overs, *balls = (group for group in match.groups() if group is not None)
    return int(overs), int(balls[0]) if balls else None


def _tidy(line: Line) -> str:
    """In capitals, with the usual misreadings mended: "8.00V", "03", "120-315.2", "IND 14 7-2"."""
    text = re.sub(r"^0([1-5])$", r"0.\1", re.sub(r"[0O]V", "OV", line.text.upper()))
    text = re.sub(r"(\d\d[-/](?:10|\d))([1-9]?\d\.[0-6])\b", r"\1 \2", text)
    return _SPACED_RUNS.sub(lambda runs: runs[1] + runs[2].replace(" ", ""), text)


def _neighbour(line: Line, lines: Sequence[Line], side: int) -> Line | None:
    """The next line along the row, to the left (-1) or the right (1), unless it is far off."""
    along = [
        o for o in lines if o.box.level_with(line.box) and side * (o.box.left - line.box.left) > 0
    ]
    nearest = min(along, key=lambda other: abs(other.box.left - line.box.left), default=None)
    return nearest if nearest and _distance(line, nearest) < 5 * line.box.height else None


def _distance(a: Line, b: Line) -> float:
    """Pixels between two lines' boxes; a step up or down counts double."""
    across = max(a.box.left - b.box.right, b.box.left - a.box.right, 0)
    return across + abs(a.box.top + a.box.bottom - b.box.top - b.box.bottom)
