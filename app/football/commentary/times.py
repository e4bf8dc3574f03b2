"""Match times as people write them, and the half that each belongs to."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise

from app.football.domain import PERIOD_STARTS_S, Entry, Kind, MatchTime, period_at

TEXT_SLACK_S = 15
"""How early or late a live text reporter usually is."""
TAGGED_SLACK_S = 2
"""For times that were tagged on the video."""

_MARK = r"(?: ?(?:['`\u00b4\u2018\u2019\u2032]|(?:st|nd|rd|th)? ?min(?:ute)?s?\b\.?))"
_ADDED = rf"(?: ?\+ ?(?P<added>\d{{1,2}})(?::(?P<added_s>[0-5]\d))?{_MARK}?)"
TIME = re.compile(
    r"(?:(?P<period>[1-5]) - (?=\d+:))?"
    r"(?:(?P<hours>0?[0-2]):(?=\d\d:\d\d))?"
    rf"(?P<minutes>\d{{1,3}})(?::(?P<seconds>[0-5]\d(?:\.\d+)?))?(?P<mark>{_MARK})?{_ADDED}?",
    re.IGNORECASE,
)
_LAST_MINUTE = 140
_KEY_KINDS = (Kind.GOAL, Kind.YELLOW_CARD, Kind.RED_CARD, Kind.SUBSTITUTION)
_FIRST_HALF_ENDS = re.compile(r"\W*(half.?time\b|ht\b|(end of the )?first half( ends|\W*$))", re.I)
_HALF_BEGINS = re.compile(r"\W*(first|second) half( extra time)? (begins|starts|kicks)", re.I)


@dataclass(frozen=True)
class Stated:
    """A time as it was written, which may leave its period open."""

    clock_s: float
    slack_s: float
    period: int | None = None


Report = tuple[Stated | None, Entry]


def stated_time(found: re.Match[str], period: int | None = None) -> Stated | None:
    """The 23rd minute runs from 22:00 to 23:00, and 45+2 from 46:00 to 47:00 of the first half."""
    minutes = int(found["minutes"]) + 60 * int(found["hours"] or 0)
    if minutes > _LAST_MINUTE:
        return None
    if found["period"]:
        # SoccerNet's "2 - 47:00" counts from that half's kick-off.
        period = int(found["period"])
        minutes += PERIOD_STARTS_S[period] // 60
    if found["added"]:
        period = period_at(60 * minutes - 1)
        minutes += int(found["added"])
    if seconds := found["added_s"] or (not found["added"] and found["seconds"]):
        return Stated(60 * minutes + float(seconds), TEXT_SLACK_S, period)
    return Stated(max(60 * minutes - 30, 0), 30 + TEXT_SLACK_S, period)


def in_playing_order(reports: Sequence[Report]) -> list[Entry]:
    """Entries with their match times, from a feed that runs either way."""
    reports = list(_once_each(reports))
    clocks_s = (time.clock_s for time, _ in reports if time)
    trend = sum((later > earlier) - (later < earlier) for earlier, later in pairwise(clocks_s))
    reports = reports[::-1] if trend < 0 else reports
    times = _from_kick_off([time for time, _ in reports])
    extra_time = any(time and (time.clock_s > 6360 or (time.period or 0) > 2) for time in times)
    interval = _interval(times, [entry for _, entry in reports])

    entries, places = [], []
    last = MatchTime(1, 0)
    for position, (time, (_, entry)) in enumerate(zip(times, reports, strict=True)):
        if time:
            period = time.period or min(period_at(time.clock_s), 4 if extra_time else 2)
            if not time.period and interval is not None and 2640 <= time.clock_s < 3600:
                period = 1 if position <= interval else 2
            last = MatchTime(period, max(time.clock_s, PERIOD_STARTS_S[period]))
            entry = replace(entry, time=last, slack_s=entry.slack_s or time.slack_s)
        elif begins := _HALF_BEGINS.match(entry.text):
            period = (1 if begins[1].lower() == "first" else 2) + (2 if begins[2] else 0)
            last = MatchTime(period, PERIOD_STARTS_S[period])
            entry = replace(entry, time=last, slack_s=TAGGED_SLACK_S)
        entries.append(entry)
        places.append(last)
    return [entries[at] for at in sorted(range(len(entries)), key=places.__getitem__)]


def _once_each(reports: Sequence[Report]) -> Iterator[Report]:
    """Pasted pages overlap, and key events are listed twice. But a minute can hold two corners."""
    seen: dict[tuple[Stated | None, str], int] = {}
    for position, (time, entry) in enumerate(reports):
        first = seen.setdefault((time, entry.text), position)
        if position - first <= (0 if entry.kind in _KEY_KINDS and entry.player else 4):
            yield time, entry


def _from_kick_off(times: Sequence[Stated | None]) -> Sequence[Stated | None]:
    """Some feeds start the clock again with each period."""
    restarted = {
        time.period
        for time in times
        if time and time.period and time.clock_s < PERIOD_STARTS_S[time.period] - 90
    }
    return [
        replace(time, clock_s=time.clock_s + PERIOD_STARTS_S[time.period])
        if time and time.period and time.period in restarted
        else time
        for time in times
    ]


def _interval(times: Sequence[Stated | None], entries: Sequence[Entry]) -> int | None:
    """The position of the first half's last entry, if the feed shows it."""
    for position, entry in enumerate(entries):
        if entry.kind == Kind.WHISTLE and _FIRST_HALF_ENDS.match(entry.text):
            return position
    timed = [(position, time.clock_s) for position, time in enumerate(times) if time]
    back = (at for (at, one), (_, two) in pairwise(timed) if 2700 <= two < one - 30 < 3600)
    return next(back, None)
