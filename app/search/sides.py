"""The players and teams that a query names, and whether each is meant to bat or to bowl."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from app.cricket.domain import Role
from app.cricket.language.vocabulary import ROLES, Tag
from app.cricket.language.words import stems_of
from app.search.clauses import Clause
from app.search.people import Person, name_words
from app.search.results import Choice, Kind
from app.search.snapshot import Scope
from app.search.syntax import quoted
from app.search.table import Mask

MOST_CHOICES = 10
OCCASIONAL = 0.15
"""Below this share of a player's balls, batting or bowling is not what a query has in mind."""
EVERYDAY = 0.02
"""A name that is in lower case this often, for each of its player's balls, is also a word."""

_BEFORE = {"off": "bowler", "facing": "bowler", "to": "batter"}
_AFTER = {"batting": "batter", "facing": "batter", "bowling": "bowler", "to": "bowler"}
_OPPOSED = ("against", "v", "vs", "versus")
_OTHER = {"batter": "bowler", "bowler": "batter"}
_TEAMS = {"batter": "batting_team", "bowler": "bowling_team"}


@dataclass
class Side:
    span: tuple[int, int]
    people: list[Person] = field(default_factory=list)
    teams: list[str] = field(default_factory=list)
    written: Clause | None = None
    everyday: Clause | None = None

    def rows(self, scope: Scope, role: str) -> Mask:
        if self.teams:
            return scope.facets.having(_TEAMS[role], self.teams)
        return scope.facets.having(role, {person.name for person in self.people})

    def share(self, role: str) -> float:
        balls = [sum(person.balls[own] for person in self.people) for own in (role, _OTHER[role])]
        return balls[0] / sum(balls) if self.people else 0.5


def side_at(
    scope: Scope, span: tuple[int, int], words: tuple[str, ...], exactly: bool
) -> Side | None:
    """The team or the players that these words name, if any."""
    teams = [team for team, names in scope.people.teams.items() if words in names]
    if teams:
        return Side(span, teams=teams)
    people = scope.people.meant_by(words)
    if exactly or (len(words) > 1 and _is_spoken(scope, words[0])):
        people = [p for p in people if any(name_words(n)[: len(words)] == words for n in p.names)]
    return Side(span, people) if people else None


def _is_spoken(scope: Scope, word: str) -> bool:
    """ "Smashed smith" is no way to write SPD Smith."""
    return len(word) > 2 and scope.is_everyday(stems_of(word)[0])


def resolve_sides(
    scope: Scope, query: str, parts: Sequence[Clause | Side], tag: Tag | None
) -> list[Clause]:
    sides = [part for part in parts if isinstance(part, Side)]
    tags = [tag for part in parts if isinstance(part, Clause) for tag in part.tags]
    fielded = any(t.kind in ("fielding", "dismissal") for t in tags)
    roles = [_stated_role(query, side, sides, tag) for side in sides]
    # "Kohli against Starc" has one at each end, and a team faces the other's players.
    if len(sides) == 2 and "or" not in _words_between(query, *sides):
        opposed = bool(sides[0].people and sides[1].people) or _is_opposed(query, sides[1])
        if opposed and roles[0] and _word_before(query, sides[1]) not in _BEFORE:
            roles[1] = _OTHER[roles[0]]
        elif opposed and roles[1]:
            roles[0] = _OTHER[roles[1]]
        elif opposed and sides[0].teams != sides[1].teams:
            return _facing(scope, query, parts, sides, fielded)
    chosen = iter(roles)
    return [
        part if isinstance(part, Clause) else _clause(scope, query, part, next(chosen), fielded)
        for part in parts
    ]


def _facing(
    scope: Scope, query: str, parts: Sequence[Clause | Side], sides: list[Side], fielded: bool
) -> list[Clause]:
    """Either may be the batter, so long as the other is the bowler."""
    clauses = [
        part if isinstance(part, Clause) else _clause(scope, query, part, None, fielded)
        for part in parts
    ]
    first, second = sides
    if not fielded and (first.teams or second.teams):
        facing = [first.rows(scope, role) & second.rows(scope, _OTHER[role]) for role in _OTHER]
        clauses[0].scores = clauses[0].scores * (facing[0] | facing[1])
    return clauses


def _stated_role(query: str, side: Side, sides: Sequence[Side], tag: Tag | None) -> str | None:
    before, after = _word_before(query, side), query[side.span[1] :].lower().split()[:1]
    if before in _BEFORE:
        return _BEFORE[before]
    if after and after[0] in _AFTER and (after[0] != "to" or _is_followed(query, side, sides)):
        return _AFTER[after[0]]
    if (
        tag is None
        or ROLES[tag.kind] is Role.OTHER
        or tag.kind == "dismissal"
        or tag.value == "wicket"
    ):
        return None
    role = ROLES[tag.kind].value
    role = _OTHER[role] if _is_opposed(query, side) else role
    return role if side.share(role) >= OCCASIONAL else None


def _is_followed(query: str, side: Side, sides: Sequence[Side]) -> bool:
    return any(_words_between(query, side, other) == ["to"] for other in sides)


def _is_opposed(query: str, side: Side) -> bool:
    return _word_before(query, side) in _OPPOSED


def _word_before(query: str, side: Side) -> str:
    return "".join(query[: side.span[0]].lower().split()[-1:]).rstrip(".")


def _words_between(query: str, first: Side, second: Side) -> list[str]:
    return query[first.span[1] : second.span[0]].lower().split()


def _clause(scope: Scope, query: str, side: Side, role: str | None, fielded: bool) -> Clause:
    scores = np.zeros(len(scope.table), np.float32)
    for own in [role] if role else _OTHER:
        # What a player mostly does comes first.
        np.maximum(
            scores, side.rows(scope, own) * np.float32(0.5 + side.share(own) / 2), out=scores
        )
    kind: Kind = (
        "team" if side.teams else "batter" if role == "batter" else "bowler" if role else "player"
    )
    names = side.teams or [person.name for person in side.people]
    clause = Clause(side.span, kind, " or ".join(names[:MOST_CHOICES]), scores)
    if len(names) > 1:
        field = "side" if side.teams else role or "player"
        before, after = query[: side.span[0]], query[side.span[1] :]
        clause.choices = [
            Choice(label=name, q=f"{before}{field}:{quoted(name)}{after}")
            for name in names[:MOST_CHOICES]
        ]
    if side.written and side.everyday:
        everyday = np.count_nonzero(side.everyday.scores) > EVERYDAY * np.count_nonzero(scores)
        # A catcher is named only in the text.
        if also := side.written if fielded else side.everyday if everyday and not role else None:
            np.maximum(scores, also.scores / 2, out=scores)
            clause.spellings = also.spellings
    return clause
