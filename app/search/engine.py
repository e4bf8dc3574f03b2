"""Runs a search: understands it for each sport, then filters, ranks and counts."""

from dataclasses import dataclass

import numpy as np

from app.cricket.domain import Role
from app.library.database import Library
from app.search.clauses import Clause, combine, deciding_tag, role_of
from app.search.filters import filtered
from app.search.hits import Focus, read_hits
from app.search.index import with_index
from app.search.query import Query
from app.search.records import ROLE_MARKS
from app.search.results import Count, Hit, Results, Understood
from app.search.snapshot import Scope, Snapshot, Within
from app.search.spelling import respelt
from app.search.table import Column, Mask
from app.search.understanding import understand


@dataclass
class Matched:
    rows: Column
    scores: Column
    """These and `roles` go with `rows`."""
    roles: Column
    without_video: int
    clauses: dict[str, list[Clause]]
    """By sport."""


def search(library: Library, query: Query, within: Within = None) -> Results:
    """One page of hits among the matches `within`, with their total and facets."""

    def run(snapshot: Snapshot) -> Results:
        scope = snapshot.scope(within)
        matched = _match(scope, query)
        page = slice(query.offset, query.offset + query.limit)
        nothing = not len(matched.rows) and not matched.without_video
        return Results(
            total=len(matched.rows),
            without_video=matched.without_video,
            understood=_understood(scope, query, matched),
            suggestion=_suggestion(scope, query) if nothing else None,
            facets=_facets(scope, matched) if query.facets else {},
            hits=_hits(library, snapshot, query, matched, page),
        )

    return with_index(library, run)


def every_hit(library: Library, query: Query, within: Within = None) -> list[Hit]:
    """Whatever the query's limit and offset."""

    def run(snapshot: Snapshot) -> list[Hit]:
        matched = _match(snapshot.scope(within), query)
        return _hits(library, snapshot, query, matched, slice(0, len(matched.rows)))

    return with_index(library, run)


def _match(scope: Scope, query: Query) -> Matched:
    """The sport that understands more of the query answers it: "six" is not the six-yard box."""
    allowed = filtered(scope, query)
    read = {sport: understand(scope, sport, query.q) for sport in scope.sports}
    left = {sport: _words_left(clauses) for sport, clauses in read.items()}
    attempts = [
        _match_sports(scope, query, allowed, {s: read[s] for s in read if left[s] == fewest})
        for fewest in sorted(set(left.values())) or [0]
    ]
    return next((m for m in attempts if len(m.rows) or m.without_video), attempts[0])


def _words_left(clauses: list[Clause]) -> int:
    return sum(len(c.spellings[0]) for c in clauses if c.kind in ("word", "phrase"))


def _match_sports(
    scope: Scope, query: Query, allowed: Mask, by_sport: dict[str, list[Clause]]
) -> Matched:
    columns = scope.table.columns
    scores, roles = np.zeros(len(allowed), np.float32), columns["roles"]
    for sport, clauses in by_sport.items():
        own = scope.sports[sport]
        if clauses or not query.q.strip(" \t\n*"):
            scores += combine(own & allowed, clauses)
        if sport == "cricket":
            roles = np.where(own, _roles(scope, clauses), roles)
    rows = np.flatnonzero(scores > 0)
    if query.role:
        rows = rows[roles[rows] & ROLE_MARKS[query.role] != 0]
    shown = rows if query.all else rows[columns["confidence"][rows] >= 0]
    return Matched(shown, scores[shown], roles[shown], len(rows) - len(shown), by_sport)


def _roles(scope: Scope, clauses: list[Clause]) -> Column:
    """Whose seconds each ball could show for these clauses, as `Mark`s."""
    if role := role_of(deciding_tag(clauses)):
        return np.array(ROLE_MARKS[role], np.uint8)
    words = [found for clause in clauses if not clause.excluded for found in clause.found]
    if not words:
        return scope.table.columns["roles"]
    roles = np.zeros(len(scope.table), np.uint8)
    for found in words:
        for mark in ROLE_MARKS.values():
            roles[found.rows[found.marks & mark != 0]] |= mark
    return roles


def _hits(
    library: Library, snapshot: Snapshot, query: Query, matched: Matched, page: slice
) -> list[Hit]:
    keys = snapshot.order[matched.rows].astype(np.int64)
    if query.sort == "relevance":  # Positive floats sort as their bits do.
        keys -= matched.scores.view(np.int32).astype(np.int64) << 32
    best = np.argpartition(keys, page.stop)[: page.stop] if page.stop < len(keys) else None
    chosen = (np.argsort(keys) if best is None else best[np.argsort(keys[best])])[page]
    ids = [id_.decode() for id_ in snapshot.table.columns["id"][matched.rows[chosen]].tolist()]
    scores = dict(zip(ids, matched.scores[chosen].tolist(), strict=True))
    focus = {sport: _focus(query, clauses) for sport, clauses in matched.clauses.items()}
    hits = read_hits(library, ids, focus)
    for hit in hits:
        hit.score = round(scores[hit.id], 4)
    return hits


def _focus(query: Query, clauses: list[Clause]) -> Focus:
    wanted = [clause for clause in clauses if not clause.excluded]
    deciding = deciding_tag(wanted)
    has_words = any(clause.found for clause in wanted)
    return Focus(
        role=query.role or role_of(deciding) or (None if has_words else Role.BATTER),
        deciding=deciding if role_of(deciding) else None,
        tags=[tag for clause in wanted for tag in clause.tags],
        spellings=[spelling for clause in wanted for spelling in clause.spellings],
        lead_s=query.lead_s,
        lag_s=query.lag_s,
    )


def _facets(scope: Scope, matched: Matched) -> dict[str, list[Count]]:
    roles = {role: int(np.count_nonzero(matched.roles & mark)) for role, mark in ROLE_MARKS.items()}
    return scope.facets.count(matched.rows) | {
        "role": [Count(value=role, label=role, count=n) for role, n in roles.items() if n],
        "min_confidence": scope.facets.count_confidence(matched.rows),
    }


def _understood(scope: Scope, query: Query, matched: Matched) -> list[Understood]:
    """As read for the sport that has the most hits."""
    hits = {sport: np.count_nonzero(scope.sports[sport][matched.rows]) for sport in matched.clauses}
    sport = max(hits, key=lambda sport: (hits[sport], sport in query.sport), default="")
    return [
        Understood(
            text=query.q[slice(*clause.span)],
            kind=clause.kind,
            value=clause.value,
            excluded=clause.excluded,
            choices=clause.choices,
        )
        for clause in matched.clauses.get(sport, [])
    ]


def _suggestion(scope: Scope, query: Query) -> str | None:
    text = respelt(scope, query.q)
    if text != query.q and len(
        _match(scope, query.model_copy(update={"q": text, "all": True})).rows
    ):
        return text
    return None
