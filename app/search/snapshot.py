"""The index at one revision of the library, with what searches share worked out on first use."""

from collections.abc import Callable, Collection
from functools import cached_property, lru_cache, partial
from typing import NamedTuple

import numpy as np

from app.cricket.language.words import stems_of
from app.search.facets import Facets
from app.search.people import People, name_words
from app.search.postings import Postings
from app.search.records import Mark
from app.search.table import Column, Mask, Table

Within = Collection[str] | None
"""The ids of the matches that a caller may see, or None for all."""


class Found(NamedTuple):
    """A term's occurrences, in the order of the rows."""

    rows: Column
    places: Column
    marks: Column
    weights: Column


def _find(postings: Postings, row_of: Column, term: str) -> Found:
    found = postings.of(term)
    if np.any(found["record"][1:] < found["record"][:-1]):  # Merges reorder the matches.
        found = found[np.argsort(found["record"], kind="stable")]
    return Found(row_of[found["record"]], *(found[n].copy() for n in ("place", "marks", "weight")))


class Snapshot:
    """Its caches do not refer back to it, so its arrays are freed as soon as it is replaced."""

    def __init__(self, table: Table, postings: Postings) -> None:
        self.table = table
        self.state = (table.library, table.revision)
        row_of = np.zeros(table.next_record, np.int32)
        row_of[table.columns["record"]] = np.arange(len(table))
        find = lru_cache(maxsize=256)(partial(_find, postings, row_of))
        self._scope = lru_cache(maxsize=8)(partial(Scope, table, Facets(table), find))

    def scope(self, within: Within) -> "Scope":
        return self._scope(None if within is None else frozenset(within))

    @cached_property
    def order(self) -> Column:
        """Each row's place in match order: by the match's date, then as played."""
        matches = self.table.matches
        sizes = np.array([match.size for match in matches], np.int32)
        keys = [(match.date or "9999", match.created_at, match.id) for match in matches]
        by_date = sorted(range(len(matches)), key=keys.__getitem__)
        moves = -(np.cumsum(sizes) - sizes)
        moves[by_date] += np.cumsum(sizes[by_date]) - sizes[by_date]
        return np.arange(len(self.table), dtype=np.int32) + self.table.by_match(moves)


class Scope:
    """The part of a snapshot that a caller may see. No name or spelling comes from beyond it."""

    def __init__(
        self, table: Table, facets: Facets, find: Callable[[str], Found], within: Within
    ) -> None:
        self.table, self.facets, self.find = table, facets, find
        seen = [
            match.sport if within is None or match.id in within else "" for match in table.matches
        ]
        self.sports: dict[str, Mask] = {
            sport: table.by_match([own == sport for own in seen])
            for sport in sorted(set(seen) - {""})
        }
        self.rows: Mask = table.by_match(np.array([bool(sport) for sport in seen], np.bool_))
        self._competitions = {m.competition for m, s in zip(table.matches, seen, strict=True) if s}
        self.terms: list[tuple[str, str, str]] | None = None
        """What `completion` offers, once it has been asked."""

    @cached_property
    def people(self) -> People:
        return People(self.table, self.rows)

    @cached_property
    def competitions(self) -> dict[str, str]:
        """Each one's stems."""
        return {name: " ".join(stems_of(name)) for name in sorted(self._competitions - {""})}

    @cached_property
    def footballers(self) -> dict[str, None]:
        """The words of their names and of their teams'."""
        codes = np.flatnonzero(np.bincount(self.table.columns["player"][self.rows]))
        names = (name for code in codes for name in self.table.labels["player"][code])
        return dict.fromkeys(word for name in names for word in name_words(name))

    def count(self, term: str) -> int:
        return int(np.count_nonzero(self.rows[self.find(term).rows]))

    def is_everyday(self, stem: str) -> bool:
        """Whether commentary writes it in lower case, as it does not a name."""
        found = self.find(stem)
        return bool(self.rows[found.rows[found.marks & Mark.LOWER_CASE != 0]].any())
