"""The rows that a query's filters and fields let through."""

import re
from collections import defaultdict
from collections.abc import Iterable

import numpy as np

from app.cricket.language.vocabulary import SPELLINGS
from app.cricket.language.words import fold, stems_of
from app.errors import BadInputError
from app.search.facets import NAMES
from app.search.people import name_words
from app.search.query import Query
from app.search.snapshot import Scope
from app.search.table import Mask

FIELDS = (*NAMES, "side", "ball")
"""What `field:value` may name in a query, beside the kinds of tag."""


def filtered(scope: Scope, query: Query) -> Mask:
    """All the filters but `role`, which depends on the words, and `all`."""
    rows = scope.rows.copy()
    for name in NAMES:
        if name != "tag" and (values := getattr(query, name)):
            rows &= _having(scope, name, map(str, values))
    by_kind = defaultdict(set)
    for tag in map(_tag_named, query.tag):
        by_kind[tag.partition(":")[0]].add(tag)
    for tags in by_kind.values():
        rows &= scope.facets.having("tag", tags)
    if query.date_from or query.date_to:
        first, last = str(query.date_from or ""), str(query.date_to or "9999-12-31")
        rows &= scope.facets.where("date", lambda date: first <= date <= last)
    if query.over_from or query.over_to:
        rows &= _between(scope, "over", query.over_from or 1, query.over_to)
    if query.min_confidence:
        rows &= scope.table.columns["confidence"] >= np.float32(query.min_confidence)
    return rows


def field_rows(scope: Scope, name: str, value: str) -> Mask:
    """A field is a filter that also takes ranges, a year, and part of a title or a team's name."""
    wanted = fold(value)
    match name:
        case "over" | "innings":
            if not (found := re.fullmatch(r"(\d{1,9})(?:(?:-|\.\.)(\d{1,9}))?", value)):
                raise BadInputError(f'"{name}:" takes a number or a range, such as {name}:1-2.')
            return _between(scope, name, max(int(found[1]), 1), int(found[2] or found[1]))
        case "ball":
            if not (found := re.fullmatch(r"(\d{1,9})\.(\d{1,9})", value)):
                raise BadInputError('"ball:" takes a number such as ball:12.3.')
            over, ball = int(found[1]) + 1, int(found[2])
            return _between(scope, "over", over, over) & _between(scope, name, ball, ball)
        case "date":
            return scope.facets.where(name, lambda date: date.startswith(value))
        case "match":
            named = {m.id for m in scope.table.matches if m.id == value or wanted in fold(m.title)}
            return scope.facets.having(name, named)
        case "player":
            return _any(_having(scope, own, [value]) for own in ("batter", "bowler", "player"))
        case "side" | "team":
            sides = ("batting_team", "bowling_team", "team")
            return _any(_having(scope, own, [value]) for own in sides)
    return _having(scope, name, [value])


def _any(masks: Iterable[Mask]) -> Mask:
    rows: Mask = np.logical_or.reduce(list(masks))
    return rows


def _between(scope: Scope, name: str, first: int, last: int | None) -> Mask:
    column = scope.table.columns[name]
    return (column >= first) & (column <= last) if last is not None else column >= first


def _having(scope: Scope, name: str, values: Iterable[str]) -> Mask:
    """A value is matched whole, in any case. Failing that, as some of a name's words."""
    known, chosen = scope.facets.values(name), set()
    for value in values:
        if name in ("batter", "bowler"):
            chosen |= {person.name for person in scope.people.called(value)}
        elif value in known or name in ("match", "date", "innings", "over"):
            chosen.add(value)
        elif words := name_words(value.lower()):
            same = {own for own in known if name_words(own.lower()) == words}
            chosen |= same or {own for own in known if {*words} <= {*name_words(own.lower())}}
    return scope.facets.having(name, chosen)


def _tag_named(text: str) -> str:
    """The kind may be left out of a cricket term: "pull" is "stroke:pull"."""
    return text.lower() if ":" in text else str(SPELLINGS.get(tuple(stems_of(text))) or text)
