"""Completes a half-typed query with the tags, players and teams that the library has."""

from collections.abc import Iterator

import numpy as np

from app.cricket.language.vocabulary import ENTRIES
from app.cricket.language.words import fold, words_of
from app.library.database import Library
from app.search.index import with_index
from app.search.results import Choice, Reply
from app.search.snapshot import Scope, Within

LONGEST_TERM = 4
"""In words."""


class Completion(Choice):
    kind: str


class Completions(Reply):
    suggestions: list[Completion]


def complete(library: Library, text: str, limit: int = 8, within: Within = None) -> Completions:
    """The last words are completed, as many of them as begin something."""
    terms = with_index(library, lambda snapshot: _terms(snapshot.scope(within)))
    found: dict[str, Completion] = {}
    for start in dict.fromkeys(word.start for word in words_of(text)[-LONGEST_TERM:]) or [0]:
        typed = _key(text[start:])
        for key, label, kind in terms:
            if typed in key and len(found) < limit:
                found.setdefault(label, Completion(q=text[:start] + label, label=label, kind=kind))
        if found:
            break
    return Completions(suggestions=list(found.values()))


def _key(text: str) -> str:
    return " " + fold(text).replace("-", " ")


def _terms(scope: Scope) -> list[tuple[str, str, str]]:
    """The key, label and kind of everything to offer, the commonest first."""
    if scope.terms is None:
        ranked = sorted(_counted(scope), key=lambda term: -term[0])
        scope.terms = [(_key(label), label, kind) for _, label, kind in ranked]
    return scope.terms


def _counted(scope: Scope) -> Iterator[tuple[float, str, str]]:
    names = {
        "tag": "tag",
        "batting_team": "team",
        "team": "team",
        "kind": "kind",
        "player": "player",
    }
    counted = scope.facets.count(np.flatnonzero(scope.rows), names, most=100_000)
    tags = {count.value: count.count for count in counted["tag"]}
    for name, counts in counted.items():
        yield from ((count.count, count.label, names[name]) for count in counts)
    for tag, entry in ENTRIES.items():
        if count := tags.get(str(tag)):  # Other spellings come after everything else.
            yield from ((-1 / count, spelling, "tag") for spelling in entry.spellings[1:])
    yield from ((sum(p.balls.values()), p.name, "player") for p in scope.people.everyone)
