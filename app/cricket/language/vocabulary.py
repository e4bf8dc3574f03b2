"""The tags and their spellings, which commentary and queries share: see vocabulary.toml."""

import tomllib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from app.cricket.domain import Role
from app.cricket.language.words import stems_of

Stems = tuple[str, ...]

ROLES = {
    "stroke": Role.BATTER,
    "length": Role.BOWLER,
    "variation": Role.BOWLER,
    "line": Role.BOWLER,
    "contact": Role.BATTER,
    "footwork": Role.BATTER,
    "fielding": Role.OTHER,
    "review": Role.OTHER,
    "field": Role.BATTER,
    "extra": Role.BOWLER,
    "dismissal": Role.BATTER,
    "outcome": Role.BATTER,
    "runs": Role.BATTER,
}
"""Whose seconds show each kind of tag. Of the kinds in a query, the first here picks the clip."""

DESCRIBED = ("stroke", "length", "line", "variation", "field", "contact", "footwork")
"""The kinds that scorers code and commentators describe."""


class Tag(NamedTuple):
    kind: str
    value: str

    def __str__(self) -> str:
        return f"{self.kind}:{self.value}"


@dataclass(frozen=True, slots=True)
class Entry:
    spellings: tuple[str, ...]
    codes: frozenset[str]
    towards: frozenset[str]
    within: Tag | None


@lru_cache(maxsize=4096)
def plain_code(code: str) -> str:
    """A scorer's code whether it is written "Deep Mid Wicket" or "deep_midwicket"."""
    return "".join(filter(str.isalpha, code.casefold()))


def _entry(kind: str, value: str, table: dict[str, Any]) -> Entry:
    return Entry(
        spellings=(value, *filter(None, table.get("words", "").split(", "))),
        codes=frozenset(map(plain_code, table.get("codes", "").split())),
        towards=frozenset(map(plain_code, table.get("towards", "").split())),
        within=Tag(kind, table["within"]) if "within" in table else None,
    )


_TABLES = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
ENTRIES = {
    Tag(kind, value): _entry(kind, value, table)
    for kind in ROLES
    for value, table in _TABLES[kind].items()
}
SPELLINGS: dict[Stems, Tag | None] = {
    **{tuple(stems_of(words)): None for words in _TABLES["false_friends"].split(",")},
    **{tuple(stems_of(words)): tag for tag, entry in ENTRIES.items() for words in entry.spellings},
}
"""A false friend, such as "pulls his length back", maps to None."""

_LONGEST = {stems[0]: len(stems) for stems in sorted(SPELLINGS, key=len)}


def mentions(stems: Sequence[str]) -> Iterator[tuple[int, int, Tag | None]]:
    """The start, end and meaning of each spelling, the longest first where they overlap."""
    taken = 0
    for start, stem in enumerate(stems):
        if stem in _LONGEST and start >= taken:
            for end in range(min(start + _LONGEST[stem], len(stems)), start, -1):
                if (spelling := tuple(stems[start:end])) in SPELLINGS:
                    yield start, end, SPELLINGS[spelling]
                    taken = end
                    break


def with_wider(tag: Tag) -> list[Tag]:
    """A slog sweep is also a sweep."""
    wider = ENTRIES[tag].within if tag in ENTRIES else None
    return [tag, wider] if wider else [tag]


def coded_tags(codes: Mapping[str, str]) -> set[Tag]:
    """The tags that a scorer's codes state, whatever the columns are called."""
    plain = {plain_code(code) for code in codes.values()}
    return {
        tag
        for code in plain
        for tag in _CODED.get(code, ())
        if not ENTRIES[tag].towards or ENTRIES[tag].towards & plain
    }


_CODED = {
    code: [tag for tag, entry in ENTRIES.items() if code in entry.codes]
    for code in frozenset().union(*(entry.codes for entry in ENTRIES.values()))
}
