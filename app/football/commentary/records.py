"""Commentary with one record per event: a table's rows, or SoccerNet's annotations."""

import datetime as dt
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from app.errors import BadInputError
from app.football.commentary.times import (
    TAGGED_SLACK_S,
    TIME,
    Stated,
    in_playing_order,
    stated_time,
)
from app.football.commentary.wording import entry_from
from app.football.domain import PERIOD_STARTS_S, Commentary, Kind
from app.text import Rows, cell_text

Record = Mapping[str, str]

_NAMES = {
    "time": "gametime matchtime matchclock clock minute minutes min mins matchminute time",
    "second": "second seconds sec secs",
    "added": "added addedtime stoppage stoppagetime injurytime extra extraminute",
    "period": "period half",
    "text": "description text commentary comment comments details detail note notes update",
    "label": "label type eventtype kind event action",
    "team": "team teamname side club",
    "player": "player playername scorer",
    "position": "position",
    "match": "matchid fixtureid gameid match fixture game",
}
_PERIODS = {"first": 1, "second": 2, "pen": 5, "shoot": 5}
_KICKS = (Kind.GOAL, Kind.PENALTY, Kind.SAVE, Kind.SHOT)
_EXTRA_TIME = re.compile(r"extra|(?<![a-z])et(?![a-z])")
_SPREADSHEET_TIME = re.compile(r"(?:(\d) days?, )?(\d{1,3}):(\d\d):00")
_CAPTION_TIMING_S = (10, 35)
"""Lag and slack. SoccerNet's captions come from live text; its labels were tagged on video."""


def read_table(rows: Rows) -> Commentary | None:
    """None if no row near the top names a time and some words, and the rows hold no such pair."""
    for at, header in enumerate(rows[:20]):
        columns = _columns(header)
        if "time" in columns and columns.keys() & {"text", "label"}:
            body = (row for row in rows[at + 1 :] if _columns(row) != columns)
            return read_records([_record(columns, row, len(header)) for row in body])
    pairs = [row for row in rows if len(row) == 2 and TIME.fullmatch(row[0].strip())]
    if pairs and len(pairs) >= 0.8 * len(rows):
        return read_records([{"time": time, "text": text} for time, text in pairs])
    return None


def read_objects(objects: Sequence[Mapping[str, Any]], head: Mapping[str, Any]) -> Commentary:
    """`head` is the object around the list, where SoccerNet names the teams and the date."""
    records = []
    for item in objects:
        plain = {name: value for name, value in item.items() if not isinstance(value, dict | list)}
        cells = [cell_text(value) for value in plain.values()]
        records.append(_record(_columns(list(plain)), cells, len(cells)))
    sides = {side: cell_text(head.get(f"game{side.title()}Team")) for side in ("home", "away")}
    date = None
    with suppress(ValueError):
        date = dt.datetime.strptime(cell_text(head.get("gameDate"))[:10], "%d/%m/%Y").date()
    teams = tuple(sides.values()) if all(sides.values()) else ()
    return replace(read_records(records, sides), teams=teams, date=date)


def read_records(records: Sequence[Record], sides: Mapping[str, str] = {}) -> Commentary:
    records = _minutes_restored([r for r in records if r.get("text") or r.get("label")])
    if len(matches := list(dict.fromkeys(r["match"] for r in records if r.get("match")))) > 1:
        listed = " and ".join(match[:80] for match in matches[:2])
        raise BadInputError(f"it holds {len(matches)} matches, such as {listed}: give it one")
    labelled = any(record.get("label") for record in records)
    reports, unread = [], []
    for record in records:
        team = record.get("team", "")
        team = sides.get(team) or ("" if team == "not applicable" else team)
        label = record.get("label") or ("comment" if labelled else "")
        text = record.get("text") or (label if len(label) > 30 else "")
        entry = entry_from(text, "" if text == label else label, team, record.get("player"))
        if entry.kind in _KICKS and _period(record) == 5:
            entry = replace(entry, kind=Kind.SHOOT_OUT)
        time = _time(record)
        if time and time.period and record.get("position", "").isdecimal():
            lag_s, slack_s = _CAPTION_TIMING_S if text else (0, TAGGED_SLACK_S)
            entry = replace(entry, lag_s=lag_s, slack_s=slack_s)
        if time is None and record.get("time", "").upper() not in ("", "HT", "FT"):
            unread.append(record["time"][:20])
        reports.append((time, entry))
    warning = f'{len(unread)} entries have no clip: "{"".join(unread[:1])}" is not a match time.'
    return Commentary(tuple(in_playing_order(reports)), warnings=(warning,) if unread else ())


def _columns(header: Sequence[str]) -> dict[str, int]:
    plain = [re.sub(r"\(.*|[^a-z]", "", name[:40].lower()) for name in header]
    found = {
        field: next((plain.index(name) for name in names.split() if name in plain), None)
        for field, names in _NAMES.items()
    }
    return {field: at for field, at in found.items() if at is not None}


def _record(columns: Mapping[str, int], row: Sequence[str], width: int) -> Record:
    # Typed by hand, the last column's commas are not quoted.
    row = [*row[: width - 1], ", ".join(filter(None, row[width - 1 :]))]
    return {field: " ".join(row[at].split()) for field, at in columns.items() if at < len(row)}


def _minutes_restored(records: Sequence[Record]) -> Sequence[Record]:
    """A spreadsheet takes 23:15 for a time of day, and saves it as 23:15:00."""
    found = [_SPREADSHEET_TIME.fullmatch(record.get("time", "")) for record in records]
    if any(
        r.get("time", "").count(":") == 2 and not f for r, f in zip(records, found, strict=True)
    ):
        return records
    return [
        {**record, "time": f"{24 * int(time[1] or 0) + int(time[2])}:{time[3]}"} if time else record
        for record, time in zip(records, found, strict=True)
    ]


def _time(record: Record) -> Stated | None:
    written = re.sub(r"^(\d+)[.,]0+$", r"\1", record.get("time", "").lstrip("'"))
    if added := re.fullmatch(r"\+?([1-9]\d?)(\.0+)?'?", record.get("added", "")):
        written += f"+{added[1]}"
    elif (second := re.match(r"\d\d?\b", record.get("second", ""))) and written.isdecimal():
        written += f":{int(second[0]):02}"
    found = TIME.fullmatch(written)
    time = found and stated_time(found, _period(record))
    if time and found and found["period"] and record.get("position", "").isdecimal():
        # SoccerNet's position is its game time to the millisecond.
        exact_s = PERIOD_STARTS_S[int(found["period"])] + int(record["position"][:9]) / 1000
        return replace(time, clock_s=exact_s) if abs(exact_s - time.clock_s) <= 1 else time
    return time


def _period(record: Record) -> int | None:
    half = record.get("period", "").lower()
    period = next((number for name, number in _PERIODS.items() if name in half), None)
    if not period and (digit := re.search("[1-5]", half)):
        period = int(digit[0])
    return period + 2 if period and period <= 2 and _EXTRA_TIME.search(half) else period
