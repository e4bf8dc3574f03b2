"""What the text of a football score bug says."""

import re
from typing import NamedTuple

CLOCK = re.compile(r"(?<![\d+])(1[0-3]\d|\d{1,2}) ?[:.;] ?([0-5]\d)(?!\d\d)")
BLURRED_CLOCK = re.compile(r"(?=.{0,2}\d)[\dOSb]{2}\W?[\dOS]\w?")
_BARE_CLOCK = re.compile(r"\D{0,2}(1[0-3]\d|\d\d)\W?([0-5]\d)\D{0,4}")
_SECOND_HALF = re.compile(r"\W*2(?:\W|\W?(?:nd|h|t|o|a)\W*)", re.IGNORECASE)

_ASIDES = re.compile(r"\(\d+\W\d+\)|\bAGG\W*\d\W\d|\+ ?\d+'?|\d+'", re.IGNORECASE)
_TEAM = r"[A-Za-z][A-Za-z.&' ]*[A-Za-z]|[A-Z]0\d"
_GOALS = r"1\d|[\dOoIl]"
_EDGE = r"[^A-Za-z\d]*"
_LAYOUTS = [
    re.compile(layout)
    for layout in (
        rf"(?P<one>{_TEAM}){_EDGE}(?P<home>1?\d) ?[-:] ?(?P<away>1?\d){_EDGE}(?P<two>{_TEAM})",
        rf"(?P<one>{_TEAM}){_EDGE}(?P<home>\d){_EDGE}(?P<away>\d){_EDGE}(?P<two>{_TEAM})",
        rf"(?P<one>{_TEAM}){_EDGE}(?P<home>\d){_EDGE}(?P<two>{_TEAM}){_EDGE}(?P<away>\d)(?!\d)",
        rf"(?P<one>{_TEAM})[^A-Za-z\d]+(?P<home>{_GOALS})[^A-Za-z\d]+(?P<away>{_GOALS})"
        rf"[^A-Za-z\d]*(?P<two>{_TEAM})",
        # A rule between the two figures is often read as a third.
        rf"(?P<one>{_TEAM}){_EDGE}(?P<home>\d) ?[1Il] ?(?P<away>\d){_EDGE}(?P<two>{_TEAM})",
        rf"(?P<one>{_TEAM}) (?P<home>O)(?P<away>O) (?P<two>{_TEAM})",
        r"(?P<one>)(?<!\d)(?P<home>\d) ?- ?(?P<away>\d)(?!\d)(?P<two>)",
    )
]
_LOOKALIKES = str.maketrans("OoIlSb", "001156")


class Clock(NamedTuple):
    seconds: int
    second_half: bool
    """Whether the bug says so, as those do that start each half from zero."""


class Score(NamedTuple):
    """In the bug's order, which is nearly always the home side first."""

    home: int
    away: int


class Scoreline(NamedTuple):
    score: Score
    teams: tuple[str, str]


def read_clock(text: str) -> Clock | None:
    """For text where a clock is expected: small print loses its colon."""
    found = CLOCK.search(text) or _BARE_CLOCK.fullmatch(text.translate(_LOOKALIKES))
    if not found:
        return None
    second_half = bool(_SECOND_HALF.fullmatch(text[: found.start(1)]))
    return Clock(60 * int(found[1]) + int(found[2]), second_half)


def read_score(text: str) -> Scoreline | None:
    text = _ASIDES.sub(" ", CLOCK.sub(" | ", text))
    for layout in _LAYOUTS:
        if found := layout.search(text):
            goals = (int(found[side].translate(_LOOKALIKES)) for side in ("home", "away"))
            return Scoreline(Score(*goals), (found["one"].upper(), found["two"].upper()))
    return None
