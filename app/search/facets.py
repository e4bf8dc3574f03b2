"""The values by which hits are counted and filtered."""

from collections.abc import Callable, Collection, Iterable, Sequence
from functools import cached_property

import numpy as np

from app.search.records import TAG_COLUMNS
from app.search.results import Count
from app.search.table import Column, Mask, Table

NAMES = (
    *("sport", "match", "competition", "date", "batting_team", "bowling_team", "innings", "over"),
    *("batter", "bowler", "batting_hand", "bowling_type", "outcome", "tag"),
    *("kind", "team", "player"),
)
"""Each is also a filter of `Query`."""
MOST_VALUES = {"tag": 200, "over": 200}
CONFIDENCES = (0.9, 0.7, 0.5)


class Facet:
    """Values that follow from one column's codes. A code may have any number of them."""

    def __init__(
        self, column: str, codes: Column, meanings: Sequence[Iterable[str | None]]
    ) -> None:
        self.column, self.codes, self.size = column, codes, len(meanings)
        pairs = [(code, value) for code, values in enumerate(meanings) for value in values if value]
        self.values = list(dict.fromkeys(value for _, value in pairs))
        numbers = {value: number for number, value in enumerate(self.values)}
        self._owners = np.array([code for code, _ in pairs], np.intp)
        self._numbers = np.array([numbers[value] for _, value in pairs], np.intp)

    def having(self, values: Collection[str]) -> Mask:
        wanted = np.array([value in values for value in self.values], np.bool_)
        codes = np.zeros(self.size, np.bool_)
        codes[self._owners[wanted[self._numbers]]] = True
        return codes.take(self.codes)

    def commonest(self, by_code: Column, most: int) -> list[tuple[str, int]]:
        counts = np.bincount(self._numbers, by_code[self._owners], len(self.values))
        best = np.argsort(-counts, kind="stable")[:most]
        return [(self.values[at], int(counts[at])) for at in best if counts[at]]


class Facets:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._made: dict[str, list[Facet]] = {}

    def __getitem__(self, name: str) -> list[Facet]:
        """Tags lie in several columns; the others in one."""
        if name not in self._made:
            self._made[name] = list(map(self._make, TAG_COLUMNS if name == "tag" else [name]))
        return self._made[name]

    def values(self, name: str) -> list[str]:
        return [value for facet in self[name] for value in facet.values]

    def having(self, name: str, values: Collection[str]) -> Mask:
        rows = np.zeros(len(self._table), np.bool_)
        for facet in self[name]:
            if any(value in values for value in facet.values):
                rows |= facet.having(values)
        return rows

    def where(self, name: str, test: Callable[[str], object]) -> Mask:
        return self.having(name, set(filter(test, self.values(name))))

    def count(
        self, rows: Column, names: Iterable[str] = NAMES, most: int = 25
    ) -> dict[str, list[Count]]:
        by_code: dict[str, Column] = {}
        counted = {}
        for name in names:
            limit, counts = max(MOST_VALUES.get(name, 0), most), []
            for facet in self[name]:
                if facet.values:
                    if facet.column not in by_code:
                        codes = facet.codes.take(rows)
                        by_code[facet.column] = np.bincount(codes, minlength=facet.size)
                    counts += facet.commonest(by_code[facet.column], limit)
            counted[name] = [
                Count(value=value, label=self._label(name, value), count=count)
                for value, count in sorted(counts, key=lambda pair: -pair[1])[:limit]
            ]
        return counted

    def count_confidence(self, rows: Column) -> list[Count]:
        own = self._table.columns["confidence"].take(rows)
        counts = {least: np.count_nonzero(own >= np.float32(least)) for least in CONFIDENCES}
        return [
            Count(value=str(least), label=f"{least:.0%} or more", count=int(count))
            for least, count in counts.items()
            if count
        ]

    def _label(self, name: str, value: str) -> str:
        if name == "match":
            return self._titles[value]
        return value.partition(":")[2] if name == "tag" else value.replace("_", " ")

    @cached_property
    def _titles(self) -> dict[str, str]:
        return {match.id: match.title for match in self._table.matches}

    @cached_property
    def _match_codes(self) -> Column:
        return self._table.by_match(np.arange(len(self._table.matches), dtype=np.int32))

    def _make(self, name: str) -> Facet:
        table = self._table
        column: str
        field: str
        meanings: Sequence[Iterable[str | None]]
        match name:
            case "match" | "sport" | "date" | "competition":
                field = "id" if name == "match" else name
                meanings = [[getattr(match, field)] for match in table.matches]
                return Facet("match", self._match_codes, meanings)
            case "innings" | "over":
                column, last = name, int(table.columns[name].max(initial=0))
                meanings = [[], *([str(number)] for number in range(1, last + 1))]
            case "batter" | "bowler" | "batting_hand" | "bowling_type":
                column = "batter" if name.startswith("bat") else "bowler"
                field = "player" if name == column else name
                people = map(table.who().get, table.labels[column])
                meanings = [[who and getattr(who, field)] for who in people]
            case "batting_team" | "bowling_team" | "team":
                column = {"batting_team": "batter", "bowling_team": "bowler"}.get(name, "player")
                meanings = [label[1:] for label in table.labels[column]]
            case "player":
                column, meanings = name, [label[:1] for label in table.labels[name]]
            case _:
                column, meanings = name, table.labels[name]
        return Facet(column, table.columns[column], meanings)
