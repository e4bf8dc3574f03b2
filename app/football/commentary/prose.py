"""Minute-by-minute text, with each time before its words or on a line above them."""

import datetime as dt
import re
from contextlib import suppress
from dataclasses import dataclass, field

from app.errors import BadInputError
from app.football.commentary.times import TIME, Stated, in_playing_order, stated_time
from app.football.commentary.wording import entry_from, is_heading
from app.football.domain import Commentary

_OPENING = re.compile(r"[\s\"*#>\u2022(\[-]*")
_AFTER_TIME = re.compile(r"[)\]*]*(?:$|(?P<stop>\s*[:|\t\u2013\u2014-]|\.(?!\d))\s*|\s+)")
_POSTED = re.compile(
    r"(?:Posted at )?(\d\d?:\d\d \d\d? \w{3} \d{4})|\d\d?[:.]\d\d ?([ap]m|GMT|BST).{0,5}"
)
_BREAK = re.compile(r"(half.?time|full.?time|HT|FT)\b\s*[:!-]", re.IGNORECASE)


@dataclass
class _Update:
    time: Stated | None
    label: str = ""
    lines: list[str] = field(default_factory=list)


def read_prose(text: str) -> Commentary:
    lines = [line for raw in text.replace("\xa0", " ").split("\n") if (line := raw.strip())]
    _check_times_come_first(lines)
    marked, bare = (_updates(lines, bare=bare) for bare in (False, True))
    # "25 yards out" may open a wrapped line, so a bare figure is a time only where most are bare.
    updates = bare if _times(bare) > max(1.9 * _times(marked), len(lines) / 5, 1) else marked
    reports = [(u.time, entry_from(" ".join(u.lines), u.label)) for u in updates]
    return Commentary(tuple(in_playing_order(reports)), date=_date(lines))


def _check_times_come_first(lines: list[str]) -> None:
    """Words and times by turns, ending on a time, would give each event its neighbour's."""
    alone = (bool(TIME.fullmatch(line)) for line in lines)
    if len(lines) % 2 == 0 and lines and all(timed == at % 2 for at, timed in enumerate(alone)):
        raise BadInputError(
            "each time seems to stand below its words: put it before them or, if the text is only "
            "cut short, delete its last line"
        )


def _updates(lines: list[str], *, bare: bool) -> list[_Update]:
    updates: list[_Update] = []
    for line in lines:
        if _POSTED.fullmatch(line):
            continue
        time, words = _timed(line, bare=bare)
        mid_sentence = updates and updates[-1].lines and updates[-1].lines[-1][-1].islower()
        heading = not time and not mid_sentence and is_heading(words)
        if time or ((heading or _BREAK.match(words)) and (not updates or updates[-1].lines)):
            updates.append(_Update(time))
        if updates and heading:
            updates[-1].label = words
        elif updates and words:
            updates[-1].lines.append(words)
    return [update for update in updates if update.lines or update.label]


def _times(updates: list[_Update]) -> int:
    return sum(update.time is not None for update in updates)


def _timed(line: str, *, bare: bool) -> tuple[Stated | None, str]:
    opening = _OPENING.match(line)
    found = TIME.match(line, opening.end() if opening else 0)
    after = found and _AFTER_TIME.match(line, found.end())
    if found and after:
        words = line[after.end() :]
        marked = found["mark"] or found["added"] or found["seconds"]
        scoreline = after["stop"] and not marked and words[:1].isdigit()
        if (marked or bare) and not scoreline and (time := stated_time(found)):
            return time, words
    return None, line


def _date(lines: list[str]) -> dt.date | None:
    dates = []
    for line in lines:
        if (posted := _POSTED.fullmatch(line)) and posted[1]:
            with suppress(ValueError):
                # The time is the reader's, for whom an evening match may be after midnight.
                posted_at = dt.datetime.strptime(posted[1], "%H:%M %d %b %Y")
                dates.append((posted_at - dt.timedelta(hours=6)).date())
    return min(dates, default=None)
