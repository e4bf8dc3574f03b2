"""Splits a query into plain runs of words, quoted phrases, exclusions and fields.

Any string has a reading: a stray quote or colon is only punctuation.
"""

import re
from collections.abc import Container, Iterator
from typing import NamedTuple

_QUOTES = '"\u201c\u201d\u201e'
_PIECE = re.compile(
    rf"(?P<minus>(?<![^\s(])[-\u2212](?=[\w{_QUOTES}])|(?:NOT|(?i:without|except|excluding))\s+)?"
    r"(?:(?P<field>[A-Za-z_]+):\s?)?"
    rf"(?:[{_QUOTES}](?P<quoted>[^{_QUOTES}]*)[{_QUOTES}]|(?P<bare>[^\s{_QUOTES}]+))"
)


class Piece(NamedTuple):
    span: tuple[int, int]
    """Of all of it."""
    start: int
    """Of `text`."""
    text: str
    field: str | None
    quoted: bool
    excluded: bool

    @property
    def plain(self) -> bool:
        return not (self.field or self.quoted)


def pieces_of(query: str, fields: Container[str]) -> list[Piece]:
    """Plain words that stand together are one piece. After NOT, they are all excluded."""
    pieces: list[Piece] = []
    for piece in _pieces(query, fields):
        last = pieces[-1] if pieces else None
        open_ended = last and last.plain and query[last.span[0]] not in "-\u2212"
        if last and open_ended and piece.plain and not piece.excluded:
            end = piece.span[1]
            pieces[-1] = last._replace(span=(last.span[0], end), text=query[last.start : end])
        else:
            pieces.append(piece)
    return pieces


def _pieces(query: str, fields: Container[str]) -> Iterator[Piece]:
    for found in _PIECE.finditer(query):
        group = "bare" if found["quoted"] is None else "quoted"
        field, start = found["field"] and found["field"].lower(), found.start(group)
        if field and field not in fields:
            field, start = None, found.start("field")
        text = query[start : found.end(group)]
        yield Piece(found.span(), start, text, field, group == "quoted", bool(found["minus"]))


def quoted(text: str) -> str:
    return '"' + re.sub(f"[{_QUOTES}]", " ", text) + '"'
