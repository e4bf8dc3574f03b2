"""Pasted text as tidy lines, with the damage of copying undone."""

import re
from itertools import pairwise

from app.cricket.commentary.late_numbers import numbers_first
from app.cricket.commentary.wording import plain, read_headline
from app.text import check_count, check_size

MAX_CHARACTERS = 4 * 2**20
MAX_LINES = 100_000

_OPENING_NUMBER = re.compile(r"^\d{1,3}\.\d", re.M)
_GLUED_MARK = re.compile(
    r"^(\d{1,3}\.\d)([•·W]|\d(?:wd?|nb|lb|b)?)(?=[A-Z]|[a-z]{2,3} [A-Z]|$)", re.M
)
_GLUED_NUMBER = re.compile(r"(?<=[^\n])(?<!\n\d)(?<!\n\d\d)(?=\d{1,2}\.\d ?[A-Z][^,\n\d]{1,70},)")
_NUMBER_PREFIX = re.compile(r"(?:^|\n)\W{0,3}(?:[A-Za-z]{2,5}[.:]? ?|[\d:]{4,8}\W{1,2})?\d{0,2}$")


def split_lines(text: str) -> tuple[list[str], bool]:
    """The lines, and whether the text had lost its line breaks."""
    check_size(len(text), " for one match's text", MAX_CHARACTERS)
    check_count(text.count("\n"), MAX_LINES, "lines")
    # A page may set a ball's mark hard against its number: "19.64" is a four off 19.6.
    if len(_GLUED_MARK.findall(text)) > 0.8 * len(_OPENING_NUMBER.findall(text)):
        text = _GLUED_MARK.sub(r"\1\n\2\n", text).replace("\n\n", "\n")
    unglued = _GLUED_NUMBER.sub(
        lambda at: "\n" * _starts_ball(text, at.start()), text, count=MAX_LINES
    )
    lines = [part for line in _unwrap(unglued.split("\n")) for part in plain(line).split("\n")]
    return numbers_first(lines), len(unglued) - len(text) > text.count("\n")


def _starts_ball(text: str, at: int) -> bool:
    """Whether a number in mid-line opens a ball, as when a page was copied without line breaks."""
    if _NUMBER_PREFIX.search(text[max(0, at - 20) : at]):
        return False
    if text[at - 1].isdigit() and text[at + 1] == ".":
        return False
    headline = read_headline(plain(text[at : at + 200].split(".", 1)[1][1:].split("\n")[0]))
    return bool(headline and headline.result)


def _unwrap(lines: list[str]) -> list[str]:
    """Rejoins lines that an editor or a mail program broke at a fixed width."""
    width = max(map(len, lines))
    broken = [
        bool(later.strip())
        and len(line) + len(later.split(maxsplit=1)[0]) >= width
        and not _OPENING_NUMBER.match(later)
        for line, later in pairwise(lines)
    ]
    mid_sentence = sum(
        cut and line[0].islower() for cut, line in zip(broken, lines[1:], strict=True)
    )
    if width > 132 or mid_sentence < max(len(lines) / 10, 2):
        return lines
    breaks = ("\n", *(" " if cut else "\n" for cut in broken))
    return "".join(map(str.__add__, breaks, lines)).split("\n")[1:]
