"""Whether innings, and the files that tell them, can be of one match."""

from collections.abc import Sequence
from itertools import permutations

from app.cricket.commentary.details import NO_DAY, name_words
from app.cricket.commentary.entry import Account, Entry, Innings
from app.cricket.commentary.sides import distinct_sides

_LONGEST_MATCH_DAYS = 6


def contradiction(accounts: Sequence[Account]) -> str | None:
    """What the last file states that the others rule out."""
    *others, last = accounts
    for other in others:
        for layout in last.ids.keys() & other.ids.keys():
            if last.ids[layout] != other.ids[layout]:
                return f"its match id is {last.ids[layout][:80]}, not {other.ids[layout][:80]}"
        dated = NO_DAY not in (last.date, other.date)
        apart = dated and last.date and other.date and abs(last.date - other.date)
        if apart and apart.days > _LONGEST_MATCH_DAYS:
            return f"its date is {last.date}, not {other.date}"
    if others and len(sides := distinct_sides(accounts)) > max(len(distinct_sides(others)), 2):
        return f"the files name more than two sides ({', '.join(sides[:4])})"
    return None


def is_one_match(match: list[Innings]) -> bool:
    whole = [one for one in match if one.entries[-1].over > 0]
    if len(match) > 12 or len(whole) > 4 or _strangers(whole[:2], whole[2:]):
        return False
    ran_out_of_overs = any(
        one.entries[-1].place in ((19, 6), (49, 6)) and sum(e.wicket for e in one.entries) < 10
        for one in whole
    )
    limited_overs = ran_out_of_overs and all(one.entries[-1].over < 50 for one in whole)
    if len(whole) == 2 and _bats_twice(*whole) and (limited_overs or _attacks_differ(*whole)):
        return False
    if len(whole) == 2:  # A side that is all but out has shown some of its bowlers.
        pairs = ((a.entries, b.entries) for a, b in permutations(whole))
        return not any(
            len({entry.batter for entry in batted}) > 9
            and len({entry.bowler for entry in bowled}) > 4
            and not (player_words(batted, "batter") | player_words(batted, "bowler"))
            & (player_words(bowled, "bowler") | player_words(bowled, "batter"))
            for batted, bowled in pairs
        )
    return len(whole) < 3 or not limited_overs


def player_words(entries: list[Entry], role: str) -> set[str]:
    return {word for name in _names(entries, role) for word in name_words(name)}


def _names(entries: list[Entry], role: str) -> set[str]:
    return {getattr(entry, role) for entry in entries} - {""}


def _bats_twice(one: Innings, two: Innings) -> bool:
    """Whether both open an innings, with mostly the same batters."""
    first, second = (_names(innings.entries, "batter") for innings in (one, two))
    opening = one.entries[0].over == two.entries[0].over == 0
    return opening and len(first & second) > max(min(len(first), len(second)) / 2, 1)


def _attacks_differ(one: Innings, two: Innings) -> bool:
    known = all(len(_names(innings.entries, "bowler")) > 2 for innings in (one, two))
    return known and not player_words(one.entries, "bowler") & player_words(two.entries, "bowler")


def _strangers(match: list[Innings], more: list[Innings]) -> bool:
    """Whether few of the newcomers' players are known from a match that has shown both sides."""
    known, new = (
        player_words(entries, "bowler") | player_words(entries, "batter")
        for entries in ([entry for one in side for entry in one.entries] for side in (match, more))
    )
    return bool(known) and len(known & new) * 2 < len(new)
