"""The cricketers in some matches, and which of them a name may mean."""

from collections import defaultdict
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from app.cricket.language.names import Alias, parse_name
from app.cricket.language.words import fold
from app.search.table import Mask, Table

_NOT_A_TEAM = ("new", "north", "south", "east", "west", "the", "old", "royal", "rising", "united")


@dataclass(eq=False)
class Person:
    name: str
    batting_hand: str | None
    bowling_type: str | None
    aliases: set[Alias] = field(default_factory=set)
    balls: dict[str, int] = field(default_factory=lambda: {"batter": 0, "bowler": 0})

    @property
    def names(self) -> set[str]:
        return {self.name, *(alias.name for alias in self.aliases)}


def name_words(name: str) -> tuple[str, ...]:
    """As a query's words would be, with the initials as one."""
    initials, words = parse_name(name)
    return (initials, *words) if initials else words


class People:
    def __init__(self, table: Table, rows: Mask) -> None:
        who = table.who()
        found: dict[str, Person] = {}
        for role in ("batter", "bowler"):
            balls = np.bincount(table.columns[role][rows]).tolist()
            for label, count in zip(table.labels[role], balls, strict=False):
                if count and (identity := who.get(label)):
                    if identity.player not in found:
                        found[identity.player] = Person(*identity[2:])
                    found[identity.player].aliases.add(Alias(*label))
                    found[identity.player].balls[role] += count
        self.everyone = sorted(found.values(), key=lambda p: (-sum(p.balls.values()), p.name))
        self.by_word: dict[str, list[Person]] = defaultdict(list)
        for person in self.everyone:
            for word in {word for name in person.names for word in parse_name(name).words}:
                self.by_word[word].append(person)

    @cached_property
    def teams(self) -> dict[str, set[tuple[str, ...]]]:
        """What a query may call each team: its name, the start of it, or its initials."""
        called = {}
        for team in sorted({alias.team for person in self.everyone for alias in person.aliases}):
            if words := name_words(team.lower()):
                starts = range(1 + (words[0] in _NOT_A_TEAM), len(words))
                called[team] = {words, *(words[:count] for count in starts)}
                if len(words) > 1:
                    called[team].add(("".join(word[0] for word in words),))
        for names in called.values():  # "Chennai" also means the side that a file calls "CSK".
            for team in filter(str.isupper, called):
                if (fold(team),) in names:
                    called[team] |= names
        return called

    @cached_property
    def words(self) -> dict[str, None]:
        """Of the players' names, the most seen first, and then of the teams'."""
        teams = (word for names in self.teams.values() for name in sorted(names) for word in name)
        return dict.fromkeys([*self.by_word, *teams])

    def called(self, name: str) -> list[Person]:
        """The player of this name, else those with this alias, else any whom it may mean."""
        words, wanted = parse_name(name).words, fold(name.strip())
        near = self.by_word.get(words[-1], []) if words else self.everyone
        return (
            [person for person in near if fold(person.name) == wanted]
            or [person for person in near if wanted in map(fold, person.names)]
            or (self.meant_by(name_words(name)) if words else [])
        )

    def meant_by(self, words: tuple[str, ...]) -> list[Person]:
        """Those whose names hold these words, the most seen first."""
        near = self.by_word.get(words[-1], [])
        if len(words) == 1:
            return near
        spelt = [p for p in near if any(_holds(name_words(name), words) for name in p.names)]
        given, surname = words[0], words[1:]
        return spelt or [
            person
            for person in near
            if any(_begins_as(given, surname, name) for name in person.names)
        ]


def _holds(name: tuple[str, ...], words: tuple[str, ...]) -> bool:
    rest = iter(name)
    return all(word in rest for word in words)


def _begins_as(given: str, surname: tuple[str, ...], name: str) -> bool:
    """Whether "v kohli" or "vir kohli" may be this name, or "virat kohli" this "V Kohli"."""
    first, *rest = name_words(name)
    if not _holds(tuple(rest), surname):
        return False
    return first[0] == given[0] if parse_name(name).initials else first.startswith(given)
