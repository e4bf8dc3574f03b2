"""Several accounts of one match as one, in which each goal, card and corner comes once."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from app.football.domain import Entry, Kind, MatchTime
from app.football.names import same_name

_RARE = (Kind.GOAL, Kind.GOAL_DISALLOWED, Kind.PENALTY, Kind.YELLOW_CARD, Kind.RED_CARD)
"""Two reports of these within a minute or so are likelier one event than two."""


def merge(known: Sequence[Entry], new: Sequence[Entry]) -> list[Entry]:
    """An event in both takes the closer time and the fuller words."""
    if not known:
        return list(new)
    by_kind = defaultdict(list)
    for at, entry in enumerate(known):
        by_kind[entry.kind].append(at)
    pairs = sorted(
        (apart_s, old_at, new_at)
        for new_at, entry in enumerate(new)
        for old_at in by_kind[entry.kind]
        if (apart_s := _apart_s(known[old_at], entry)) is not None
    )
    merged, taken, paired = list(known), set(), set()
    for _, old_at, new_at in pairs:
        if old_at not in taken and new_at not in paired:
            merged[old_at] = _joined(known[old_at], new[new_at])
            taken.add(old_at)
            paired.add(new_at)
    merged += [entry for at, entry in enumerate(new) if at not in paired]
    return sorted(merged, key=lambda entry: entry.time or MatchTime(9, 0))


def _apart_s(one: Entry, two: Entry) -> float | None:
    """None if they cannot be the same event."""
    if (one.text, one.time) == (two.text, two.time):
        return -1
    here, there = one.likeliest, two.likeliest
    if not here or not there or here.period != there.period or one.kind == Kind.COMMENT:
        return None
    apart_s = abs(here.clock_s - there.clock_s)
    if apart_s > one.slack_s + two.slack_s + (45 if one.kind in _RARE else 15):
        return None
    if one.kind != Kind.GOAL:
        for first, second in ((one.team, two.team), (one.player, two.player)):
            if first and second and not same_name(first, second):
                return None
    return apart_s


def _joined(one: Entry, two: Entry) -> Entry:
    closer = min(one, two, key=lambda entry: entry.slack_s)
    fuller, other = sorted((one, two), key=lambda entry: -len(entry.text))
    return replace(
        closer,
        text=fuller.text,
        team=one.team or two.team,
        player=fuller.player or other.player,
        details=tuple(dict.fromkeys(one.details + two.details)),
    )
