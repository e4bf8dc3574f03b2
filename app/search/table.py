"""Every record's facts as NumPy columns, for filters, facets and order. A match's rows adjoin."""

import json
from collections import defaultdict
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field, fields
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from app.cricket.language.names import Alias
from app.search.records import LABELLED, Label

Column = NDArray[Any]
Mask = NDArray[np.bool_]

NUMBERS = ("record", "innings", "over", "ball", "roles", "words")


class Listed(NamedTuple):
    """One match."""

    id: str
    revision: int
    title: str
    sport: str
    date: str
    competition: str
    created_at: float
    size: int = 0


class Identity(NamedTuple):
    """An alias, and who it is."""

    name: str
    team: str
    player: str
    batting_hand: str | None
    bowling_type: str | None


@dataclass
class Table:
    library: str
    version: int
    revision: int = -1
    next_record: int = 0
    """Records are numbered once and for all, so that postings outlive changes to the rows."""
    files: dict[str, list[int]] = field(default_factory=dict)
    """The Whoosh files that go with this table."""
    matches: list[Listed] = field(default_factory=list)
    identities: list[Identity] = field(default_factory=list)
    spellings: dict[str, str] = field(default_factory=dict)
    labels: dict[str, list[Label]] = field(default_factory=lambda: {n: [()] for n in LABELLED})
    """What the codes in each of the labelled columns stand for."""
    columns: dict[str, Column] = field(default_factory=lambda: _columns([], {}))

    def __len__(self) -> int:
        return len(self.columns["id"])

    def by_match(self, values: Sequence[Any] | Column) -> Column:
        """A column that repeats each match's value."""
        return np.repeat(values, np.array([match.size for match in self.matches], np.intp))

    def encode(self, rows: Sequence[dict[str, Any]]) -> dict[str, Column]:
        """Columns for new rows, whose labels this table learns."""
        codes = {}
        for name, labels in self.labels.items():
            known = dict(zip(labels, range(len(labels)), strict=True))
            codes[name] = [known.setdefault(row.get(name, ()), len(known)) for row in rows]
            self.labels[name] = list(known)
        return _columns(rows, codes)

    def replace(
        self, removed: Collection[str], added: Iterable[tuple[Listed, dict[str, Column]]]
    ) -> None:
        parts = list(added)
        kept = (
            self.by_match([m.id not in removed for m in self.matches]) if removed else slice(None)
        )
        self.columns = {
            name: np.concatenate([column[kept], *(columns[name] for _, columns in parts)])
            for name, column in self.columns.items()
        }
        self.matches = [match for match in self.matches if match.id not in removed]
        self.matches += [match for match, _ in parts]

    def who(self) -> dict[Label, Identity]:
        """By the batter's or the bowler's label."""
        return {identity[:2]: identity for identity in self.identities}

    def appearances(self) -> dict[Alias, set[int]]:
        """The matches, by position, in which each alias bats or bowls."""
        seen: dict[Label, set[int]] = defaultdict(set)
        start = 0
        for position, match in enumerate(self.matches):
            for name in ("batter", "bowler"):
                for code in set(self.columns[name][start : start + match.size].tolist()):
                    seen[self.labels[name][code]].add(position)
            start += match.size
        return {Alias(*label): matches for label, matches in seen.items() if label and label[0]}

    def save(self, path: Path) -> None:
        head = {f.name: getattr(self, f.name) for f in fields(self) if f.name != "columns"}
        arrays: dict[str, Any] = {"head": np.frombuffer(json.dumps(head).encode(), np.uint8)}
        draft = path.with_suffix(".draft.npz")
        np.savez(draft, allow_pickle=False, **arrays | self.columns)
        draft.replace(path)

    @classmethod
    def load(cls, path: Path) -> Self:
        with path.open("rb") as file:
            columns = dict(np.load(file))
        table = cls(**json.loads(columns.pop("head").tobytes()), columns=columns)
        table.matches = list(map(Listed._make, table.matches))
        table.identities = list(map(Identity._make, table.identities))
        table.labels = {name: list(map(tuple, labels)) for name, labels in table.labels.items()}
        return table


def _columns(rows: Sequence[dict[str, Any]], codes: dict[str, list[int]]) -> dict[str, Column]:
    whole = {name: codes.get(name, []) for name in LABELLED}
    whole |= {name: [row.get(name, 0) for row in rows] for name in NUMBERS}
    return {
        **{name: np.array(v, np.min_scalar_type(max(v, default=0))) for name, v in whole.items()},
        "id": np.array([row["id"].encode() for row in rows], np.bytes_),
        "confidence": np.array([row["confidence"] for row in rows], np.float32),
    }
