"""Text that gives each ball's number after its words, put the usual way round."""

import re
from itertools import pairwise

from app.cricket.commentary.entry import steps
from app.cricket.commentary.wording import read_headline, read_outcome

_ALONE = re.compile(r"(?i)(?:(?:over|ball):? )?[(\[]?(\d{1,3})\.\d(?: ov\w{0,3})?[)\]]?")
_OPENING = re.compile(r"\d{1,3}\.\d\W+[^,]{1,50} to ")
_AT_END = re.compile(r"[ ,|(\[-]+(\d{1,3})\.(\d)[)\]]?$")


def numbers_first(lines: list[str]) -> list[str]:
    return _from_below(_from_line_ends(lines))


def _from_line_ends(lines: list[str]) -> list[str]:
    """As in "Starc to Kohli, FOUR, pulled (12.3)"."""
    ends = {
        at: end
        for at, line in enumerate(lines)
        if line[:1].isalpha() and (end := _AT_END.search(line, max(len(line) - 12, 0)))
    }
    ends = {at: end for at, end in ends.items() if _bowler(lines[at])}
    if steps((int(end[1]), int(end[2])) for end in ends.values()) * 2 < max(len(ends), 1):
        return lines
    return [
        f"{end[1]}.{end[2]} {line[: end.start()]}" if (end := ends.get(at)) else line
        for at, line in enumerate(lines)
    ]


def _from_below(lines: list[str]) -> list[str]:
    """A number on a line of its own is the next ball's, unless it fits the last ball better."""
    overs = {at: alone[1] for at, line in enumerate(lines) if (alone := _ALONE.fullmatch(line))}
    if not any(_bowler(line) or _is_outcome(line) for line in lines[: min(overs, default=0)]):
        return lines
    bowlers = {at: bowler for at, line in enumerate(lines) if (bowler := _bowler(line))}
    bowlers = bowlers or {at: "" for at, line in enumerate(lines) if _is_outcome(line)}
    neighbours = list(pairwise(sorted([*overs, *bowlers])))
    above = {ball: number for number, ball in neighbours if ball in bowlers and number in overs}
    below = {ball: number for ball, number in neighbours if ball in bowlers and number in overs}

    def misfits(numbers: dict[int, int]) -> int:
        """Balls with no number, and overs that do not change when the bowler does."""
        return (len(bowlers) - len(numbers)) + sum(
            (bowlers[one] == bowlers[two]) != (overs[numbers[one]] == overs[numbers[two]])
            for one, two in pairwise(numbers)
        )

    if len(below) * 2 <= len(bowlers) or misfits(above) <= misfits(below):
        return lines
    if len(below) <= sum(bool(_OPENING.match(line)) for line in lines):
        return lines  # The balls have their numbers, and these are a run rate and some chatter.
    places = {number: ball - 0.5 for ball, number in below.items()}
    return [lines[at] for at in sorted(range(len(lines)), key=lambda at: places.get(at, at))]


def _bowler(line: str) -> str:
    """Of a ball's line that opens with no number; otherwise nothing."""
    headline = line[:1].isalpha() and " to " in line[:80] and read_headline(line)
    return headline.bowler if headline and headline.result else ""


def _is_outcome(line: str) -> bool:
    """As in "FOUR, pulled", where a scorer names no players."""
    return "," in line[:20] and all(read_outcome(line))
