"""Which spellings of a name are one player: "Kohli" and "V Kohli" are, two Currans are not."""

import re
from collections import defaultdict
from collections.abc import Mapping, Set
from dataclasses import dataclass, field
from functools import lru_cache
from typing import NamedTuple

from app.cricket.language.words import fold

_TOKEN = re.compile(r"[^\W_]+(?:['\u2019][^\W_]+)*")


class Alias(NamedTuple):
    """A name as a file writes it, on one side. The team is empty where it is not known."""

    name: str
    team: str


class Name(NamedTuple):
    initials: str
    words: tuple[str, ...]

    @property
    def bare(self) -> bool:
        return not self.initials and len(self.words) < 2

    @property
    def unique(self) -> bool:
        """Whether it is safe to take for one person on whichever side it appears."""
        return len(self.initials) > 1 or len(self.words) > 1


@lru_cache(maxsize=50_000)
def parse_name(name: str) -> Name:
    tokens = _TOKEN.findall(name)
    longest = 2 if name.isupper() else 5
    initials = ""
    while len(tokens) > 1 and len(tokens[0]) <= (longest if tokens[0].isupper() else 1):
        initials += fold(tokens.pop(0))
    return Name(initials, tuple(map(fold, tokens)))


def may_be_one(a: Name, b: Name) -> bool:
    if a.initials and b.initials:
        return a.words == b.words and (
            a.initials.startswith(b.initials) or b.initials.startswith(a.initials)
        )
    a, b = sorted((a, b), key=lambda name: (len(name.words), not name.initials))
    if a.initials:
        given = b.words[: len(b.words) - len(a.words)]
        return b.words[len(given) :] == a.words and (not given or given[0][0] == a.initials[0])
    rest = iter(b.words)
    return all(word in rest for word in a.words)


def fullness(name: str) -> tuple[int, int, bool, int, str]:
    """Sorts the fullest spelling first."""
    parsed = parse_name(name)
    return (
        -len(parsed.words),
        -len(parsed.initials),
        name.isupper() or name.islower(),
        len(name),
        name,
    )


@dataclass(eq=False)
class _Player:
    name: str
    names: set[Name] = field(default_factory=set)
    teams: set[str] = field(default_factory=set)
    matches: dict[Name, set[int]] = field(default_factory=lambda: defaultdict(set))

    def may_be(self, name: Name, matches: Set[int], team_mate: bool) -> bool:
        known = [other for other in self.names if not other.bare]
        fits = (any if name.bare else all)(may_be_one(name, other) for other in known)
        # Within a match, initials are there to tell one Sharma from another.
        rival = any(
            matches & seen
            for other, seen in self.matches.items()
            if other != name and not (name.bare and team_mate and not other.initials)
        )
        return bool(known) and fits and not rival


def identify(seen: Mapping[Alias, Set[int]], rulings: Mapping[Alias, str]) -> dict[Alias, str]:
    """Each alias's player, from the matches in which it is seen and from the users' rulings.

    An alias joins a player only when no other fits as well. A ruling with no team holds for all.
    """
    players: dict[Name, _Player] = {}
    by_word: dict[str, set[_Player]] = defaultdict(set)
    found: dict[Alias, str] = {}

    def join(player_name: str, aliases: list[Alias]) -> None:
        player = players.setdefault(parse_name(player_name), _Player(player_name))
        for alias in aliases:
            name = parse_name(alias.name)
            player.names.add(name)
            player.teams.add(alias.team)
            player.matches[name] |= seen[alias]
            found[alias] = player.name
            for word in name.words:
                by_word[word].add(player)

    units: dict[tuple[Name, str], list[Alias]] = defaultdict(list)
    for alias in sorted(seen, key=lambda alias: (fullness(alias.name), alias.team)):
        name = parse_name(alias.name)
        if ruled := rulings.get(alias) or rulings.get(Alias(alias.name, "")):
            join(ruled, [alias])
        else:
            units[name, "" if name.unique else alias.team].append(alias)

    for (name, _), aliases in units.items():
        matches = set().union(*(seen[alias] for alias in aliases))
        teams = {alias.team for alias in aliases} - {""}
        near = by_word[name.words[-1]] if name.words else ()
        fitting = [
            player for player in near if player.may_be(name, matches, bool(player.teams & teams))
        ]
        best = [player for player in fitting if player.teams & teams] or fitting
        join(best[0].name if len(best) == 1 else aliases[0].name, aliases)
    return found
