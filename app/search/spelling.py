"""Mends a query's typing slips."""

from collections.abc import Iterable

from app.cricket.language.vocabulary import ENTRIES
from app.cricket.language.words import fold, stems_of, words_of
from app.search.snapshot import Scope

CRICKET_WORDS = frozenset(
    word
    for entry in ENTRIES.values()
    for spelling in entry.spellings
    for word in (*spelling.replace("-", " ").split(), *spelling.replace("-", "").split())
    if word.isalpha()
)
RARE = 1 / 20_000
"""A word in no greater a share of the balls may itself be a commentator's slip."""


def mended(scope: Scope, word: str) -> str:
    """The cricket term or the name that an unknown word is a slip or a short form of."""
    names, stems = scope.people.by_word, stems_of(word)
    if len(word) < 4 or not word.isalpha() or word in names or word in CRICKET_WORDS:
        return word
    if len(stems) != 1 or stems[0] in _CRICKET_STEMS:
        return word
    if scope.count(stems[0]) > RARE * len(scope.table):
        return word
    known = [*sorted(CRICKET_WORDS), *names]
    known += [
        f"{term}{'es' if term.endswith(('x', 'ch')) else 's'}" for term in sorted(CRICKET_WORDS)
    ]
    close = _nearest(word, (k for k in known if k[0] == word[0]), 1 if len(word) < 8 else 2)
    return next(iter(close or [name for name in names if name.startswith(word)]), word)


def respelt(scope: Scope, query: str) -> str:
    """The query with each word that occurs nowhere replaced by the nearest that does."""
    spellings = scope.table.spellings
    for stem, start, end in reversed(words_of(query)[:12]):
        word = fold(query[start:end])
        known = word in scope.people.by_word or stem in _CRICKET_STEMS or scope.count(stem)
        if known or len(word) < 3 or not word.isalpha() or query[end : end + 1] == ":":
            continue
        words = [*scope.people.by_word, *sorted(CRICKET_WORDS), *spellings.values()]
        counts = {
            near: len(scope.people.by_word.get(near, ()))
            + (near in CRICKET_WORDS)
            + sum(map(scope.count, stems_of(near)[:1]))
            for near in _nearest(word, words, 1 if len(word) < 5 else 2 if len(word) < 9 else 3)
        }
        if any(counts.values()):
            query = query[:start] + max(counts, key=counts.__getitem__) + query[end:]
    return query


def _nearest(word: str, known: Iterable[str], slips: int) -> list[str]:
    from rapidfuzz import distance, process  # Most searches never need it.

    close = process.extract(word, list(known), scorer=distance.OSA.distance, score_cutoff=slips)
    return [near for near, count, _ in close if count == close[0][1]]


_CRICKET_STEMS = frozenset(stems_of(" ".join(CRICKET_WORDS)))
