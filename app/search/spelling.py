"""Mends a query's typing slips."""

from collections.abc import Collection, Iterable

from app.cricket.language.vocabulary import ENTRIES
from app.cricket.language.words import fold, stems_of, words_of
from app.football.domain import Kind
from app.search.snapshot import Scope

_SPELLINGS = {
    "cricket": [spelling for entry in ENTRIES.values() for spelling in entry.spellings],
    "football": [*(kind.replace("_", " ") for kind in Kind), "header"],
}
TERMS = {
    sport: sorted(
        {
            word
            for spelling in spellings
            for word in f"{spelling.replace('-', ' ')} {spelling.replace('-', '')}".split()
            if word.isalpha()
        }
    )
    for sport, spellings in _SPELLINGS.items()
}
_TERM_STEMS = frozenset(stems_of(" ".join(word for words in TERMS.values() for word in words)))
RARE = 1 / 20_000
"""A word in no greater a share of the records may itself be a commentator's slip."""


def mended(scope: Scope, sport: str, word: str) -> str:
    """The term or the name that an unknown word is a slip or a short form of."""
    stems = stems_of(word)
    if len(word) < 4 or not word.isalpha() or len(stems) != 1 or stems[0] in _TERM_STEMS:
        return word
    names = _names(scope, sport)
    if word in names or scope.count(stems[0]) > RARE * len(scope.table):
        return word
    plurals = (term + ("es" if term.endswith(("x", "ch")) else "s") for term in TERMS[sport])
    known = (known for known in (*TERMS[sport], *names, *plurals) if known[0] == word[0])
    close = _nearest(word, known, 1 if len(word) < 8 else 2)
    return next(iter(close or [name for name in names if name.startswith(word)]), word)


def respelt(scope: Scope, query: str) -> str:
    """The query with each word that occurs nowhere replaced by the nearest that does."""
    known = dict.fromkeys(
        w for sport in scope.sports for w in (*_names(scope, sport), *TERMS[sport])
    )
    for stem, start, end in reversed(words_of(query)[:8]):
        word = fold(query[start:end])
        if len(word) < 3 or not word.isalpha() or query[end : end + 1] == ":":
            continue
        if word in known or stem in _TERM_STEMS or scope.count(stem):
            continue
        slips = 1 if len(word) < 5 else 2 if len(word) < 9 else 3
        counts = {
            near: (near in known) + sum(map(scope.count, stems_of(near)[:1]))
            for near in _nearest(word, [*known, *scope.table.spellings.values()], slips)
        }
        if any(counts.values()):
            query = query[:start] + max(counts, key=counts.__getitem__) + query[end:]
    return query


def _names(scope: Scope, sport: str) -> Collection[str]:
    return scope.people.words if sport == "cricket" else scope.footballers


def _nearest(word: str, known: Iterable[str], slips: int) -> list[str]:
    from rapidfuzz import distance, process  # Most searches never need it.

    close = process.extract(word, list(known), scorer=distance.OSA.distance, score_cutoff=slips)
    return [near for near, count, _ in close if count == close[0][1]]
