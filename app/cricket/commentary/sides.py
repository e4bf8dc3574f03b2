"""Who bats and who bowls in each innings, under the fullest names that the files give."""

import re
from collections import Counter
from collections.abc import Iterable
from itertools import zip_longest

from app.cricket.commentary.details import name_words
from app.cricket.commentary.entry import Account, Innings

Sides = tuple[str | None, str | None]


def name_sides(match: list[Innings], stated: list[str]) -> tuple[list[str], list[Sides]]:
    """The teams, and each innings' batting and bowling side."""
    batting = [
        _commonest(entry.batting_team for entry in innings.entries)
        or _commonest(entry.side_hint for entry in innings.entries)
        for innings in match
    ]
    bowling = [_commonest(entry.bowling_team for entry in innings.entries) for innings in match]
    written = [name for name in dict.fromkeys([*batting, *bowling]) if name]
    full = _spelt_out(written, list(map(_plain, stated)))
    teams = list(dict.fromkeys(full.values()))[:2]

    def other(side: str | None) -> str | None:
        return teams[teams[0] == side] if len(teams) == 2 and side in teams else None

    pairs = [
        (full.get(bats), full.get(bowls)) for bats, bowls in zip(batting, bowling, strict=True)
    ]
    return teams, [(bats or other(bowls), bowls or other(bats)) for bats, bowls in pairs]


def distinct_sides(accounts: Iterable[Account]) -> list[str]:
    """A name for each side that the files spell out. A code such as "RSA" could be any side's."""
    sides: list[str] = []
    for account in accounts:
        in_play = (side for e in account.entries for side in (e.batting_team, e.bowling_team))
        for name in [*account.teams, *dict.fromkeys(filter(None, in_play))][:10]:
            known = any(_likeness(name, s) or name_words(name) & name_words(s) for s in sides)
            if not known and len(name) > 4 and not name.isdecimal():
                sides.append(name)
    return sides


def _commonest(names: Iterable[str]) -> str:
    return next((_plain(name) for name, _ in Counter(filter(None, names)).most_common(1)), "")


def _plain(name: str) -> str:
    """Some feeds have "India Men" for the side that all others call "India"."""
    return name.removesuffix(" Men")


def _spelt_out(written: list[str], stated: list[str]) -> dict[str, str]:
    """Each side's name by what is written for it: as it stands, or what "PBKS" is short for."""
    names = {name: name for name in written or stated}
    if len(stated) == 2 and 0 < len(written) < 3:
        ways = [list(zip_longest(written, order)) for order in (stated, stated[::-1])]
        fits = [sum(_likeness(short, team) for short, team in way if short) for way in ways]
        if fits[0] != fits[1]:
            names = {
                short or team: short if short and (len(short) > 4 or short.istitle()) else team
                for short, team in ways[fits[1] > fits[0]]
            }
    return names


def _likeness(one: str, other: str) -> int:
    short, name = sorted((one.lower(), other.lower()), key=len)
    if name.startswith(short) or short == "".join(re.findall(r"\b\w", name)):
        return 2
    letters = iter(name)
    return short[0] == name[0] and all(letter in letters for letter in short)
