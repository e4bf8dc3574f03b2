"""StatsBomb's events, put into words. Ordinary passes, carries and pressing are left out."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from app.errors import BadInputError
from app.football.commentary.times import TAGGED_SLACK_S
from app.football.domain import PERIOD_STARTS_S, Commentary, Entry, Kind, MatchTime
from app.text import cell_text

Event = Mapping[str, Any]

_TYPES = {
    "Foul Committed": Kind.FOUL,
    "Offside": Kind.OFFSIDE,
    "Interception": Kind.INTERCEPTION,
    "Clearance": Kind.CLEARANCE,
    "Dribble": Kind.DRIBBLE,
    "Injury Stoppage": Kind.INJURY,
}
_RESTARTS = {
    "Corner": Kind.CORNER,
    "Free Kick": Kind.FREE_KICK,
    "Throw-in": Kind.THROW_IN,
    "Goal Kick": Kind.GOAL_KICK,
    "Kick Off": Kind.KICK_OFF,
    "Penalty": Kind.PENALTY,
}
_OUTCOMES = {
    "Saved": "on target",
    "Saved to Post": "on target",
    "Blocked": "blocked",
    "Post": "woodwork",
}


def is_statsbomb(objects: Sequence[Event]) -> bool:
    return isinstance(objects[0].get("type"), dict) and "period" in objects[0]


def read_statsbomb(events: Sequence[Event]) -> Commentary:
    teams = tuple(dict.fromkeys(filter(None, (_name(event, "team") for event in events))))
    if len(teams) > 2:
        raise BadInputError(f"it holds more than one match: it names {', '.join(teams[:3])}")
    entries: list[Entry] = []
    for number, event in enumerate(events, 1):
        try:
            period = int(event["period"])
            hours, minutes, seconds = map(float, event["timestamp"].split(":"))
            time = MatchTime(
                period, PERIOD_STARTS_S[period] + 3600 * hours + 60 * minutes + seconds
            )
            if not math.isfinite(time.clock_s):
                raise ValueError
            entries += _entries(event, time, teams)
        except (KeyError, ValueError, TypeError, AttributeError) as error:
            raise BadInputError(f"its event {number} has no valid period and timestamp") from error
    entries.sort(key=lambda entry: entry.time or ())
    return Commentary(tuple(entries), teams if len(teams) == 2 else ())


def _entries(event: Event, time: MatchTime, teams: Sequence[str]) -> Iterator[Entry]:
    team, player, name = _name(event, "team"), _name(event, "player"), _name(event, "type")
    who = f"{player} ({team})" if player else team

    def entry(kind: Kind, words: str = "", *details: str) -> Entry:
        text = f"{kind.replace('_', ' ').capitalize()}, {who}{words and ': '}{words}."
        return Entry(kind, text, time, TAGGED_SLACK_S, team or None, player or None, details)

    if name in _TYPES:
        yield entry(_TYPES[name])
    if card := _name(event, "foul_committed", "card") or _name(event, "bad_behaviour", "card"):
        second = ("second yellow",) if card == "Second Yellow" else ()
        kind = Kind.YELLOW_CARD if card == "Yellow Card" else Kind.RED_CARD
        yield entry(kind, "".join(second), *second)
    if restart := _RESTARTS.get(_name(event, "pass", "type") or _name(event, "shot", "type")):
        if time.period < 5:
            yield entry(restart)
    elif name == "Pass" and event.get("pass", {}).get("cross"):
        yield entry(Kind.CROSS)
    if _name(event, "pass", "outcome") == "Pass Offside":
        caught = _name(event, "pass", "recipient")
        yield replace(entry(Kind.OFFSIDE, caught and f"pass to {caught}"), player=caught or None)
    if _name(event, "duel", "type") == "Tackle":
        yield entry(Kind.TACKLE)
    if "Saved" in _name(event, "goalkeeper", "type"):
        yield entry(Kind.SAVE)
    if name == "Substitution":
        yield entry(Kind.SUBSTITUTION, f"replaced by {_name(event, 'substitution', 'replacement')}")
    if name == "Half End" and team not in teams[1:]:  # Each team has one.
        yield Entry(Kind.WHISTLE, f"End of period {time.period}.", time, TAGGED_SLACK_S)
    if name == "Own Goal Against":
        yield entry(Kind.GOAL, "own goal", "own goal")
    if name == "Shot":
        outcome, details = _name(event, "shot", "outcome"), _shot_details(event)
        if time.period == 5:
            yield entry(Kind.SHOOT_OUT, "scored" if outcome == "Goal" else "not scored")
        elif outcome == "Goal":
            crossed = MatchTime(time.period, time.clock_s + float(event.get("duration") or 0))
            yield replace(entry(Kind.GOAL, ", ".join(details), *details), time=crossed)
        else:
            details.append(_OUTCOMES.get(outcome, "off target"))
            yield entry(Kind.SHOT, ", ".join(details), *details)


def _shot_details(event: Event) -> list[str]:
    named = (_name(event, "shot", field).lower() for field in ("body_part", "technique", "type"))
    plain = ("", "other", "normal", "open play")
    return ["header" if name == "head" else name for name in named if name not in plain]


def _name(event: Event, *path: str) -> str:
    value: Any = event
    for step in (*path, "name"):
        value = value.get(step) if isinstance(value, dict) else None
    return cell_text(value) if isinstance(value, str) else ""
