"""The stock wording of a ball: "Starc to Kohli, (no ball) FOUR runs", "1lb", "c Carey b Starc"."""

import html
import re
from dataclasses import dataclass
from functools import lru_cache

from app.cricket.commentary.entry import Result
from app.cricket.domain import Extra

_COUNTS = {"no": 0, "a": 1, "one": 1, "two": 2, "three": 3, "four": 4, "five": 5, "six": 6}
_COUNT = r"(?:\d|one|two|three|four|five|six)"
_EXTRA = r"(?:no[- ]?ball|leg[- ]?bye|bye|wide)"
_STOP = r"(?=\s*(?:[,.;:!()|]|[-\u2013\u2014]+\s|$))"
_JOINT = r"[\s,+]*"
# Scrapers glue the text to the outcome: "1 runslower ball" keeps its "s", "2 runsshort" does not.
_RUNS = (
    rf"(?:(?:1|one|no)[ ]?run(?:s\b)?|{_COUNT}[ ]?runs?|(?-i:FOUR|SIX)(?![A-Z]{{2}})"
    rf"|(?:four|six|single|dot(?:[ ]ball)?|one|two|three|boundary){_STOP})"
)
_OUT = rf"(?:(?-i:OUT|WICKET)(?![A-Z]{{2}})|(?:out|wicket){_STOP})"
_SHORT_EXTRA = r"(?:wd|nb|lb|w|b)"
_OUTCOME = re.compile(
    rf"""(?:
        (?P<penalty>\d)\ ?pen(?:alty|alties)?(?:\ runs?)?\b{_JOINT}
    )?(?:
        (?P<count>{_COUNT})\ ?\(?(?P<counted>{_EXTRA})(?:(?<!1\ wide)(?<!1\ bye)(?<!1\ leg\ bye)s)?\)?
      | \(?(?P<lead>{_EXTRA})s?(?:\ (?:ball|delivery))?(?:\)|{_STOP}|(?=\ ?[+\d]|\ (?-i:FOUR|SIX)))
        (?:{_JOINT}(?P<led>{_RUNS}|\d{_STOP})(?:\ (?P<also>byes?|leg[- ]?byes?))?)?
      | (?P<runs>{_RUNS})
        (?:(?:\ \(?|,\ ?(?=no[- ]?ball{_STOP}))(?P<trail>no[- ]?ball|leg[- ]?bye|bye)s?\b\)?)?
      | (?P<out>{_OUT}|out(?=\ (?-i:[A-Z]))|(?-i:W)\b(?![.']\w))
        (?:[\s,!]*(?P<completed>\d)\ runs?{_STOP})?
      | (?P<short>\d\ ?(?-i:wd|nb|lb|w|b|Wd|WD|Nb|NB|Lb|LB|B)\b|\d\ ?\({_SHORT_EXTRA}\)
          |(?:wd|nb|lb)(?:\ ?\+?\ ?\d)?\b|[0-7](?=[,;:!]|\.?(?:\s|$))(?!\ (?:slips|men|more|off|to))
          |[•·](?=\s|$))
      | (?(penalty)|(?!))
    )(?P<and_out>[\s,]*{_OUT})?""",
    re.I | re.X,
)
_MARK = re.compile(
    r"(\d)?\s*\(?(wd|wides?|nb|n|no ?balls?|lb|l|leg ?byes?|b|byes?|w)?\)?\s*\+?\s*(\d)?"
    r"(?:\s*[+,]?\s*((?-i:W)|wk|wkt))?",
    re.I,
)

_WORD = r"[^\W\d_](?:[^\W\d_]|['\u2019.-])*"
_NAME = rf"{_WORD}(?: {_WORD}){{0,4}}?"
_ROLE = r"(?: ?\((?:c|wk?|sub|c ?[&/] ?wk?|wk?/c)\)|\*)?"
_PLAYERS = re.compile(
    rf"\s*(?P<bowler>{_NAME}){_ROLE} (?:bowling |bowls )?(?:to|TO|To) "
    rf"(?P<batter>{_WORD}(?: {_WORD}){{0,4}}){_ROLE}"
)
_PUNCTUATION = " ,.;:!|-\u2013\u2014"
_TAG = re.compile(r"</?[a-zA-Z][^<>]{0,2000}>")
_BREAK = re.compile(r"</?(?:p|br|div|li)\b[^<>]{0,2000}>", re.I)

_DISMISSALS = {
    "retired out": r"retired[ _]?out",
    "run out": r"run[ _-]?out",
    "obstructing the field": r"obstruct\w*",
    "hit wicket": r"hit[ _]?(?:wicket|wkt)",
    "handled the ball": r"handled",
    "timed out": r"timed[ _]?out",
    "hit the ball twice": r"hit the ball twice",
    "stumped": r"stumped|st",
    "lbw": r"lbw|leg[ _]?before\w*",
    "caught": r"caught\w*|catch|ct?",
    "bowled": r"bowled|b",
}
_DISMISSAL_KINDS = [(kind, re.compile(rf"\b(?:{p})\b", re.I)) for kind, p in _DISMISSALS.items()]
_SCORECARD_LINE = re.compile(
    r"\b(?:run out ?\(|lbw b |st \S.{0,40} b |c ?(?:&|and) ?b |c \S.{0,40} b |hit (?:wicket|wkt) b "
    r"|b (?=[A-Z])|obstructing the field|retired out)"
)
_VERDICT = re.compile(
    r"\b(?:run[ -]?out|stumped|lbw|leg before|hit wicket|caught|(?<!well )bowled)\b", re.I
)


@dataclass(frozen=True, slots=True)
class Headline:
    bowler: str
    batter: str
    result: Result | None
    text: str


def plain(text: str) -> str:
    """Text without markup, its paragraphs on separate lines."""
    if "&" in text:
        text = html.unescape(text)
    if "<" in text:
        text = _TAG.sub("", _BREAK.sub("\n", " ".join(text.split())))
        return "\n".join(filter(None, map(tidy, text.split("\n"))))
    return tidy(text)


def tidy(text: str) -> str:
    if "$$" in text or "**" in text:
        text = text.replace("$$", "").replace("**", "").replace(" ,", ",")
    return " ".join(text.split())


def read_headline(line: str) -> Headline | None:
    """Splits "Starc to Kohli, FOUR, pulled hard" into its parts."""
    if not (players := _PLAYERS.match(line[:200])):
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
        result = Result(_count(found["count"]), _extra(found["counted"]))
    elif found["out"]:
        completed = found["completed"] or _first(r"\b(\d) runs? completed", text[:120])
        result = Result(int(completed) if completed else None, wicket=True)
    else:
        result = _runs(found["runs"] or found["led"], found["lead"] or found["trail"])
    if found["penalty"]:
        result.runs = int(found["penalty"]) + (result.runs or int(bool(result.extra)))
    result.wicket |= bool(found["and_out"])
    return result, text[found.end() :].lstrip(_PUNCTUATION)


def read_mark(cell: str) -> Result | None:
    """A scorebook's mark or a cell that holds only an outcome: "4", "1lb", "W", "leg bye"."""
    parts = _mark(cell) if len(cell) < 30 else None
    return Result(*parts) if parts else None


@lru_cache(maxsize=512)
def _mark(cell: str) -> tuple[int | None, Extra | None, int, bool] | None:
    cell = re.sub(r"\.0$", "", cell.strip(" ,!")).replace("_", " ")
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
    for part in (cell, *cell.split(",")):
        result, rest = read_outcome(part)
        if result and (not rest or result.wicket):
            return result.runs, result.extra, result.boundary, result.wicket
    return (None, None, 0, True) if _VERDICT.match(cell) else None


def outcome_in_passing(text: str) -> Result | None:
    """The outcome of a description that has none at its head: "driven through cover for four"."""
    if _VERDICT.match(text):
        return Result(wicket=True)
    said = _first(
        rf"(?i)(?:\bfor|[,.;!-]) (?:an? )?((?:{_RUNS}|{_COUNT} {_EXTRA}s?|{_EXTRA}|{_OUT}|[1-6]))[.! ]*$",
        text[-60:],
    )
    return read_outcome(said)[0] if said else None


def dismissal_named(cell: str) -> str | None:
    """The kind of dismissal in a cell such as "CaughtAndBowled" or "c Carey b Starc"."""
    if re.search(r"(?i)not[ _]?out|hurt|absent", cell):
        return None
    return next((kind for kind, pattern in _DISMISSAL_KINDS if pattern.search(cell)), None)


def dismissal_told(text: str) -> str | None:
    """The kind of dismissal in a wicket's description, by its scorecard line if it has one."""
    found = _SCORECARD_LINE.search(text) or _VERDICT.search(text)
    return dismissal_named(found[0]) if found else None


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


def _first(pattern: str, text: str) -> str | None:
    return found[1] if (found := re.search(pattern, text)) else None
