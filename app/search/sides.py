"""The players and teams that a query names, and whether each is meant to bat or to bowl."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from app.cricket.domain import Role
from app.cricket.language.vocabulary import ROLES, SPELLINGS, Tag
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
_AFTER = {"batting": "batter", "facing": "batter", "bowling": "bowler"}
_OPPOSED = ("against", "v", "vs", "versus")
_OTHER = {"batter": "bowler", "bowler": "batter"}
_KINDS: dict[str | None, Kind] = {"batter": "batter", "bowler": "bowler", None: "player"}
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
    """The first word of "smashed smith" is no name of SPD Smith's."""
    stem = stems_of(word)[0]
    return len(word) > 2 and ((stem,) in SPELLINGS or scope.is_everyday(stem))


def resolve_sides(
    scope: Scope, query: str, parts: Sequence[Clause | Side], tag: Tag | None
) -> list[Clause]:
    sides = [part for part in parts if isinstance(part, Side)]
    others = [part for part in parts if isinstance(part, Clause)]
    fielded = any(own.kind in ("fielding", "dismissal") for part in others for own in part.tags)
    rest = "".join(letter.lower()[0] for letter in query)
    for start, end in (part.span for part in others):  # The "off" of "long off" says nothing.
        rest = rest[:start] + "_" * (end - start) + rest[end:]
    roles = [_stated_role(rest, side, sides, tag) for side in sides]
    opposed = len(sides) == 2 and _are_opposed(rest, *sides)
    if opposed and roles[0] and _word_before(rest, sides[1]) not in _BEFORE:
        roles[1] = _OTHER[roles[0]]
    elif opposed and roles[1]:
        roles[0] = _OTHER[roles[1]]
    chosen = iter(roles)
    clauses = [
        part if isinstance(part, Clause) else _clause(scope, query, part, next(chosen), fielded)
        for part in parts
    ]
    if opposed and not fielded and not any(roles):  # Either may bat, if the other bowls.
        ways = [sides[0].rows(scope, role) & sides[1].rows(scope, _OTHER[role]) for role in _OTHER]
        clauses[0].scores = clauses[0].scores * (ways[0] | ways[1])
    return clauses


def _are_opposed(query: str, first: Side, second: Side) -> bool:
    """Two players are at opposite ends. A team may be the player's own."""
    if "or" in _words_between(query, first, second):
        return False
    return bool(first.people and second.people) or _word_before(query, second) in _OPPOSED


def _stated_role(query: str, side: Side, sides: Sequence[Side], tag: Tag | None) -> str | None:
    """By the words around the name, else by whose action the tag is. A wicket is both players'."""
    before, after = _word_before(query, side), "".join(query[side.span[1] :].split()[:1])
    if before in _BEFORE:
        return _BEFORE[before]
    if after in _AFTER:
        return _AFTER[after]
    if any(_words_between(query, side, other) == ["to"] for other in sides):
        return "bowler"
    if not tag or ROLES[tag.kind] is Role.OTHER or tag.kind == "dismissal" or tag.value == "wicket":
        return None
    role = _OTHER[ROLES[tag.kind]] if before in _OPPOSED else ROLES[tag.kind].value
    return role if side.share(role) >= OCCASIONAL else None


def _word_before(query: str, side: Side) -> str:
    return "".join(query[: side.span[0]].split()[-1:]).rstrip(".")


def _words_between(query: str, first: Side, second: Side) -> list[str]:
    return query[first.span[1] : second.span[0]].split()


def _clause(scope: Scope, query: str, side: Side, role: str | None, fielded: bool) -> Clause:
    scores = np.zeros(len(scope.table), np.float32)
    for own in [role] if role else _OTHER:  # What a player mostly does comes first.
        scores = np.maximum(scores, side.rows(scope, own) * np.float32(0.5 + side.share(own) / 2))
    kind: Kind = "team" if side.teams else _KINDS[role]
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
