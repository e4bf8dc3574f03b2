"""The parts of an understood query, and how well each row answers them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import reduce

import numpy as np
from numpy.typing import NDArray

from app.cricket.domain import Role
from app.cricket.language.vocabulary import ENTRIES, ROLES, Stems, Tag
from app.search.records import FULL_WEIGHT, Mark
from app.search.results import Choice, Kind
from app.search.snapshot import Found, Scope
from app.search.table import Column, Mask

Scores = NDArray[np.float32]
"""One for each row. Zero is no match."""

TYPICAL_WORDS = 25


@dataclass
class Clause:
    span: tuple[int, int]
    """Where it stands in the query."""
    kind: Kind
    value: str
    scores: Scores | Mask
    tags: list[Tag] = field(default_factory=list)
    spellings: list[Stems] = field(default_factory=list)
    """The words to highlight, beside those that name its tags."""
    found: list[Found] = field(default_factory=list)
    """Where those words are, which tells whose action they describe."""
    choices: list[Choice] = field(default_factory=list)
    excluded: bool = False

    def __or__(self, other: "Clause") -> "Clause":
        return Clause(
            (self.span[0], other.span[1]),
            self.kind,
            f"{self.value} or {other.value}",
            np.maximum(self.scores, other.scores),
            self.tags + other.tags,
            self.spellings + other.spellings,
            self.found + other.found,
            self.choices + other.choices,
        )


def tag_clause(scope: Scope, span: tuple[int, int], tag: Tag) -> Clause:
    found = scope.find(str(tag))
    scores = np.zeros(len(scope.table), np.float32)
    scores[found.rows] = found.weights / np.float32(FULL_WEIGHT)
    if tag in ENTRIES:  # A user who corrects a ball to "hook" need not add "pull".
        for narrower in (other for other, entry in ENTRIES.items() if entry.within == tag):
            found = scope.find(str(narrower))
            rows = found.rows[found.weights == FULL_WEIGHT]
            scores[rows[scores[rows] == 0]] = 1
    return Clause(span, "tag", str(tag), scores, tags=[tag])


def words_clause(
    scope: Scope, span: tuple[int, int], written: str, stems: Stems, marked: int = 0
) -> Clause:
    """The words side by side and in order, scored as BM25 does. A fact outranks any text."""
    found = occurrences(scope, stems)
    if marked:
        found = _only(found, found.marks & marked != 0)
    scores = np.zeros(len(scope.table), np.float32)
    firsts = np.flatnonzero(np.diff(found.rows, prepend=-1))
    rows, counts = found.rows[firsts], np.diff(firsts, append=len(found.rows))
    lengths = scope.table.columns["words"][rows] / TYPICAL_WORDS
    scores[rows] = counts / (counts + 1.2 * (0.25 + 0.75 * lengths))
    scores[found.rows[found.marks & Mark.FACT != 0]] = 1
    kind: Kind = "phrase" if len(stems) > 1 else "word"
    return Clause(span, kind, written, scores, spellings=[stems], found=[found])


def occurrences(scope: Scope, stems: Stems) -> Found:
    """Where each run of these words begins."""
    found = scope.find(stems[0])
    for distance, stem in enumerate(stems[1:], 1):
        if not len(found.rows) or not len(following := _keys(scope.find(stem))):
            return _only(found, slice(0))
        wanted = _keys(found) + distance
        at = np.searchsorted(following, wanted).clip(max=len(following) - 1)
        found = _only(found, following[at] == wanted)
    return found


def _keys(found: Found) -> Column:
    keys: Column = found.rows.astype(np.int64) << 17 | found.places
    return keys


def _only(found: Found, which: Mask | slice) -> Found:
    return Found(*(column[which] for column in found))


def combine(rows: Mask, clauses: Sequence[Clause]) -> Scores:
    """Every clause must hold."""
    parts = (clause.scores == 0 if clause.excluded else clause.scores for clause in clauses)
    return reduce(np.multiply, parts, rows.astype(np.float32))


def deciding_tag(clauses: Sequence[Clause]) -> Tag | None:
    """The tag whose seconds the hits show: "bumrah yorker wicket" shows the yorker."""
    tags = [tag for clause in clauses if not clause.excluded for tag in clause.tags]
    kinds = list(ROLES)
    known = [tag for tag in tags if tag.kind in ROLES]
    return min(known, key=lambda tag: kinds.index(tag.kind), default=None)


def role_of(tag: Tag | None) -> Role | None:
    """Whose action a tag is. What the scorebook says is the whole ball's."""
    return None if tag is None or tag.kind in ("outcome", "runs") else ROLES[tag.kind]
