"""The stock wording of a ball: "Starc to Kohli, (no ball) FOUR runs", "1lb"."""

import re
from dataclasses import dataclass
from functools import lru_cache

from app.cricket.commentary.dismissals import VERDICT
from app.cricket.commentary.entry import Result
from app.cricket.domain import Extra
from app.text import paragraphs_of, python_document

MAX_TEXT = 5000
"""Characters kept of one ball's words."""
MAX_MARKUP = 4 * MAX_TEXT

_COUNTS = {"no": 0, "a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_COUNT = r"(?:\d|one|two|three|four|five|six)"
_EXTRA = r"(?:no[- ]?ball|leg[- ]?bye|bye|wide)"
_STOP = r"(?=\s*(?:[,.;:!()|]|[-\u2013\u2014]+\s|$))"
_JOINT = r"[\s,+]*"
# Scrapers glue the text to the outcome: "1 runslower ball" keeps its "s", "2 runsshort" does not.
_RUNS = (
    rf"(?:(?:1|one|no)[ ]?run(?:s\b)?|{_COUNT}[ ]?runs?|"
    rf"(?-i:(?:FOUR|SIX)(?![A-Z]{{2}}))"
    rf"|(?:four|six|single|dot(?:[ ]ball)?|one|two|three|boundary){_STOP})"
)
_OUT = (
    rf"(?:(?-i:(?:OUT|WICKET)(?![A-Z]{{2}}|[ ]OF\b))|(?:out|wicket){_STOP}"
    r"|out(?=[ ](?-i:[A-Z])[^!,]{0,60}!))"
)
_BYES = r"(?:leg[- ]?)?byes?\b"
_SHORT_EXTRA = r"(?:wd|nb|lb|w|b)"
_OUTCOME = re.compile(
    rf"""(?:
        (?P<penalty>\d)\ ?pen(?:alty|alties)?(?:\ runs?)?\b{_JOINT}
    )?(?:
        (?P<count>{_COUNT})\ ?\(?(?P<counted>{_EXTRA})
        (?:(?<!1\ wide)(?<!1\ bye)(?<!1\ leg\ bye)s)?\)?
      | \(?(?P<lead>{_EXTRA})s?(?:\ (?:ball|delivery))?
        (?:\)|{_STOP}|(?=\ ?[+\d]|\ (?-i:FOUR|SIX)))
        (?:{_JOINT}(?P<byes>{_BYES}(?=,)))?
        (?:{_JOINT}(?P<led>{_RUNS}|\d(?:{_STOP}|(?=\ {_BYES})))(?:\ (?P<also>{_BYES}))?)?
      | (?P<runs>{_RUNS})
        (?:(?:\ \(?|,\ ?(?=no[- ]?ball{_STOP}))(?P<trail>no[- ]?ball|leg[- ]?bye|bye)s?\b\)?)?
      | (?P<out>{_OUT}|out(?=\ (?-i:[A-Z]))|(?-i:W)\b(?![.']\w))
        (?:[\s,!]*(?P<completed>\d)\ runs?{_STOP})?
      | (?P<short>\d\ ?(?-i:wd|nb|lb|w|b|Wd|WD|Nb|NB|Lb|LB|B)\b|\d\ ?\({_SHORT_EXTRA}\)
          |(?:wd|nb|lb)(?:\ ?\+?\ ?\d)?\b|[0-7](?=[,;:!]|\.?(?:\s|$))(?!\ (?:slips|men|more|off|to))
          |[•·](?=\s|$))
      | (?(penalty)|(?!))
    )(?:\ ?\+\ ?(?P<overthrows>\d)\ overthrows?)?
    (?P<and_out>[\s,]*(?:{_OUT}|(?=run[- ]out(?:\.?$|\ \(|\ by\ |\ going\ ))))?""",
    re.I | re.X,
)
_IN_PASSING = re.compile(
    rf"(?:\bfor|[,.;!-]) (?:an? )?({_RUNS}|{_COUNT} {_EXTRA}s?|{_EXTRA}|{_OUT}|[1-6])[.! ]*$", re.I
)
_COMPLETED = re.compile(r"\b(\d) runs? completed")
_MARK = re.compile(
    r"(\d)?\s*\(?(wd|wides?|nb|n|no ?balls?|lb|l|leg ?byes?|b|byes?|w)?\)?\s*\+?\s*(\d)?"
    r"(?:\s*[+,]?\s*((?-i:W)|wk|wkt))?",
    re.I,
)

_NO_NAME = (
    r"(?:is|and|the|for|a|an|it|of|off|on|with|back|up|down|out|just|runs?|cover|point|mid|midwicket"
    r"|long|deep|short|square|fine|third|slip|gully|leg|keeper|bowler)(?!\w)"
)
# Only an initial, or a short form such as "Mohd.", ends in a full stop.
_WORD = (
    rf"(?!{_NO_NAME})(?:Mohd\.|[^\W\d_](?:[^\W\d_]|['\u2019-]|(?<!\w{{3}})\.)*+)"
    r"(?:\d\d?(?=,| to ))?"
)
_NAME = rf"{_WORD}(?: {_WORD}){{0,4}}?"
_ROLE = r"(?: ?\((?:c|wk?|sub|c ?[&/] ?wk?|wk?/c)\)|\*)?"
_PLAYERS = re.compile(
    rf"\s*(?P<bowler>{_NAME}){_ROLE} (?:bowling |bowls )?(?:too?|TO|To) "
    rf"(?P<batter>{_WORD}(?: {_WORD}){{0,4}}){_ROLE}"
)
_TOLD_AGAIN = re.compile(r"\W*THAT.{0,3}S OUT")
_PUNCTUATION = " ,.;:!|-\u2013\u2014"


@dataclass(frozen=True, slots=True)
class Headline:
    bowler: str
    batter: str
    result: Result | None
    text: str


def plain(text: str) -> str:
    """Text without markup, its paragraphs on separate lines."""
    return "\n".join(filter(None, map(_tidy, paragraphs_of(text[:MAX_MARKUP]))))


def cell_words(cell: str) -> str:
    """A cell's plain text, even where a data frame has put a feed's list of paragraphs in it."""
    if cell.startswith("[") and isinstance(
        items := python_document(" ".join(cell[:MAX_TEXT].split())), list
    ):
        texts = (
            item.get("html", item.get("text")) if isinstance(item, dict) else item for item in items
        )
        cell = " ".join(text for text in texts if isinstance(text, str))
    return plain(cell) if cell != "[]" else ""


def split_number(line: str) -> tuple[tuple[int, int] | None, str]:
    """The "12.3" that opens a cell, and the rest."""
    found = re.match(r"(\d{1,3})\.(\d)\W*", line)
    return ((int(found[1]), int(found[2])), line[found.end() :]) if found else (None, line)


def _tidy(text: str) -> str:
    if "$$" in text or "**" in text:
        text = text.replace("$$", "").replace("**", "").replace(" ,", ",")
    return " ".join(text.split())


def read_headline(line: str) -> Headline | None:
    """Splits "Starc to Kohli, FOUR, pulled hard" into its parts."""
    line = line.replace("\n", " ")
    # Cricbuzz tells a wicket twice, the second time as "THAT'S OUT!!".
    if not (players := _PLAYERS.match(line[:200])) or _TOLD_AGAIN.match(line, players.end()):
        return None
    bowler, batter = players["bowler"], players["batter"]
    # With no comma after the batter, the name ends where an outcome begins.
    for space in re.finditer(" ", batter):
        result, text = read_outcome(line[players.start("batter") + space.end() :])
        if result and not re.match(r"W[ .]+[A-Z][a-z]", batter[space.end() :]):
            return Headline(bowler, batter[: space.start()].rstrip(".-"), result, text)
    rest = line[players.end() :]
    result, text = read_outcome(rest)
    if not result and (batter.islower() != bowler.islower() or batter.split()[-1].islower()):
        return None
    return Headline(bowler, batter.rstrip(".-"), result, text)


def read_outcome(text: str) -> tuple[Result | None, str]:
    """The outcome that heads a description, and the rest."""
    text = text.lstrip(_PUNCTUATION)
    if not (found := _OUTCOME.match(text)):
        return None, text
    if found["short"]:
        result = read_mark(found["short"]) or Result(0)
    elif found["counted"]:
        result = Result(_count(found["count"]), _extra(found["counted"]), byes=True)
    elif found["out"]:
        result = Result(int(found["completed"]) if found["completed"] else None, wicket=True)
    else:
        result = _runs(found["runs"] or found["led"], found["lead"] or found["trail"])
        result.byes = bool(found["byes"] or found["also"])
    if found["penalty"]:
        result.runs = int(found["penalty"]) + (result.runs or int(bool(result.extra)))
    if found["overthrows"]:
        result.runs = (result.runs or 0) + int(found["overthrows"])
    end, and_out = found.end(), found["and_out"] is not None
    if and_out and result.boundary:  # "SIX, OUT of the ground"
        end = found.start("and_out")
    else:
        result.wicket |= and_out
    if result.wicket and result.runs is None and (ran := _COMPLETED.search(text[:120])):
        result.runs = int(ran[1]) + (result.extra in (Extra.WIDE, Extra.NO_BALL))
    return result, text[end:].lstrip(_PUNCTUATION)


def read_mark(cell: str) -> Result | None:
    """A scorebook's mark or a cell that holds only an outcome: "4", "1lb", "W", "leg bye"."""
    parts = _mark(cell) if len(cell) < 30 else None
    return Result(*parts) if parts else None


@lru_cache(maxsize=512)
def _mark(cell: str) -> tuple[int | None, Extra | None, int, bool] | None:
    cell = re.sub(r"\.0$", "", cell.strip(" ,!")).replace("_", " ")
    cell = cell[1:-1] if re.fullmatch(r"\([^()]+\)", cell) else cell
    if cell in ("•", "·", ".", "\u25cf"):
        return 0, None, 0, False
    if cell and (found := _MARK.fullmatch(cell)):
        count, letters, more, out = found.groups()
        if letters == "W" or (letters == "w" and not count and not more):
            letters, out = None, "W"
        if count and more and not letters:
            return None
        extra = _extra(letters) if letters else None
        runs = int(count or 0) + int(more or 0) if count or more else None
        if more and not count and (extra is Extra.NO_BALL or (extra is Extra.WIDE and "+" in cell)):
            runs = int(more) + 1
        boundary = int(more or 0) if extra is Extra.NO_BALL else 0 if extra else runs
        return runs, extra, boundary if boundary in (4, 6) and boundary else 0, bool(out)
    # Cricbuzz lists several events in one cell: "over-break,FOUR".
    for part in [cell] if " " in cell else cell.split(","):
        result, rest = read_outcome(part)
        if result and (not rest or result.wicket):
            return result.runs, result.extra, result.boundary * (not result.byes), result.wicket
    return (None, None, 0, True) if VERDICT.match(cell) else None


def outcome_in_passing(text: str) -> Result | None:
    """The outcome of a description that has none at its head: "driven through cover for four"."""
    if VERDICT.match(text):
        return Result(wicket=True)
    if opening := re.match(r"(?i)(four|six|single|dot)\b", text):
        return read_outcome(opening[1])[0]
    endings = (text[-60:], text.partition(". ")[0][-60:])
    said = next(filter(None, map(_IN_PASSING.search, endings)), None)
    return read_outcome(said[1])[0] if said else None


def _runs(words: str | None, extra_words: str | None) -> Result:
    extra = _extra(extra_words) if extra_words else None
    if not words:
        return Result(extra=extra)
    runs = _count(words)
    hit = runs in (4, 6) and not re.match(r"4 ?run", words, re.I)
    penalty = extra is Extra.NO_BALL or (extra is Extra.WIDE and hit)
    return Result(runs + penalty, extra, runs if hit else 0)


def _count(words: str) -> int:
    word = words.lower().split()[0].removesuffix("s").removesuffix("run")
    if word[0].isdigit():
        return int(word[0])
    return {**_COUNTS, "single": 1, "boundary": 4}.get(word, 0)


def _extra(words: str) -> Extra:
    kinds = {"w": Extra.WIDE, "n": Extra.NO_BALL, "l": Extra.LEG_BYE}
    return kinds.get(words[0].lower(), Extra.BYE)
