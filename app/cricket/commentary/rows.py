"""One row of a table, or object of a feed, as a ball."""

import datetime as dt
import re

from app.cricket.commentary.columns import Columns, cell, is_small
from app.cricket.commentary.details import (
    name_words,
    read_count,
    read_innings,
    read_name,
    read_number,
    read_score,
    read_time,
)
from app.cricket.commentary.dismissals import dismissal_named, dismissal_told
from app.cricket.commentary.entry import Entry, Result
from app.cricket.commentary.headings import Record
from app.cricket.commentary.wording import (
    Headline,
    cell_words,
    outcome_in_passing,
    read_headline,
    read_mark,
    read_outcome,
    split_number,
)
from app.cricket.domain import Extra

_YES = frozenset(("true", "yes", "y", "t", "x", "w", "out", "wahr", "vrai"))


def read_row(record: Record, columns: Columns, day: dt.date | None) -> Entry:
    entry = Entry(batter_id=cell(record, columns.batter_id))
    _read_place(entry, record, columns)
    headline = _read_headline(entry, record, columns)
    said = _read_text(entry, record, columns, headline)
    entry.bowler = _fuller(cell(record, columns.bowler), headline.bowler if headline else "")
    entry.batter = _fuller(cell(record, columns.batter), headline.batter if headline else "")
    _read_outcome(entry, record, columns, said)
    _read_totals(entry, record, columns)
    times = (read_time(cell(record, name), day) for name in columns.times)
    entry.bowled_at = next(filter(None, times), None)
    entry.codes = {
        code: value[:80] for code, name in columns.codes.items() if (value := cell(record, name))
    }
    return entry


def _read_place(entry: Entry, record: Record, columns: Columns) -> None:
    if columns.number:
        entry.over, entry.ball = read_number(cell(record, columns.number)) or (-1, -1)
    elif columns.over:
        if (over := read_count(cell(record, columns.over))) is not None:
            entry.over = over - columns.first_over
        if is_small(ball := cell(record, columns.ball)):
            entry.ball = read_count(ball) or 0
    else:
        entry.count = read_count(cell(record, columns.count)) or 0

    number, side = read_innings(cell(record, columns.innings))
    own_number, own_side = read_innings(cell(record, columns.batting_team))
    entry.innings = own_number if number is None else number + 1 - columns.first_innings or None
    entry.batting_team = own_side or side
    entry.bowling_team = read_name(cell(record, columns.bowling_team))


def _read_headline(entry: Entry, record: Record, columns: Columns) -> Headline | None:
    best = None
    for name in columns.headlines:
        place, line = split_number(cell_words(cell(record, name)))
        if place and entry.ball < 0:
            entry.over, entry.ball = place
        if found := read_headline(line):
            best = best or found
            if found.result:
                return found
    return best


def _read_text(
    entry: Entry, record: Record, columns: Columns, headline: Headline | None
) -> Result | None:
    """Sets the entry's text, and gives the outcome that the words state."""
    main, *others = columns.texts or [""]
    said = headline.result if headline else None
    entry.text = cell_words(cell(record, main)).replace("\n", " ")
    if main in columns.headlines and (own := read_headline(split_number(entry.text)[1])):
        entry.text = own.text
    elif not said:
        opening, rest = read_outcome(entry.text)
        # Beside a column of runs, "wide, and left alone" is only a description.
        counted = columns.total or columns.runs or columns.bat_runs or columns.marks
        if opening and (not counted or entry.text[:3].isupper()):
            said, entry.text = opening, rest
    if headline:
        # An editor's fuller account of the ball, among paragraphs of chatter.
        players = f"{headline.bowler} to {headline.batter}"
        for name in others:
            words = cell_words(cell(record, name)).replace(" bowling to ", " to ")
            for paragraph in (one for one in words.split("\n") if players in one):
                before, _, after = paragraph.partition(players)
                rest = read_outcome(before + after.lstrip(", "))[1]
                entry.text = max(entry.text, rest, key=len)
    return said


def _read_outcome(entry: Entry, record: Record, columns: Columns, said: Result | None) -> None:
    def count(name: str) -> int | None:
        return read_count(text) if is_small(text := record.get(name, "")) else None

    def ticked(name: str) -> bool:
        return bool(count(name)) or record.get(name, "").lower() in _YES

    ways = [way[:200] for name in columns.dismissals if (way := cell(record, name))]
    entry.dismissal = next(filter(None, map(dismissal_named, ways)), None)
    out = bool(entry.dismissal or ticked(columns.wicket) or cell(record, columns.dismissed))
    out = out and not any(re.search(r"(?i)hurt|retired.?not", way) for way in ways)
    kind = next((kind for kind, name in columns.kinds.items() if ticked(name)), None)
    four = 4 * ticked(columns.four)
    flags = Result(None, kind, four, out) if kind or out or four else None

    total, runs, bat_runs = count(columns.total), count(columns.runs), count(columns.bat_runs)
    worded = [cell(record, name) for name in columns.marks]
    if columns.runs or columns.bat_runs or columns.total:
        worded = [text for text in worded if read_count(text) is None]
    marks = list(filter(None, map(read_mark, worded)))
    extras = columns.extras_in(record)
    if runs is None and (bat_runs is not None or extras):
        no_ball = kind is Extra.NO_BALL or any(mark.extra is Extra.NO_BALL for mark in marks)
        runs = (bat_runs or 0) + (extras or no_ball)
    exact = [mark for mark in marks if mark.extra and mark.runs and mark.runs > (bat_runs or 0)]
    stated, summed = (None if figure is None else Result(figure) for figure in (total, runs))
    results = [flags, stated, *exact, said, summed, *marks]
    entry.take(*results if any(results) else [outcome_in_passing(entry.text)])

    entry.has_penalty = bool(count(columns.penalty))
    if not entry.has_penalty:
        unexplained = total is not None and bat_runs is not None and not columns.headlines
        entry.extras = extras or entry.extras or unexplained * max(entry.runs - (bat_runs or 0), 0)
    if entry.wicket and not entry.dismissal:
        entry.dismissal = dismissal_told(" ".join([*worded, entry.text]))


def _read_totals(entry: Entry, record: Record, columns: Columns) -> None:
    entry.head_start = read_count(cell(record, columns.head_start)) or 0
    for name in columns.wicket_totals:
        if (wickets := read_count(cell(record, name))) is not None:
            entry.wicket_totals[name] = wickets
    for name in columns.run_totals:
        if (runs := read_count(text := cell(record, name))) is not None:
            entry.run_totals[name] = runs
        elif score := read_score(text[:40]):
            entry.run_totals[name], entry.wicket_totals[name] = score


def _fuller(listed: str, headed: str) -> str:
    """A column's full name, unless the headline is plainly about someone else."""
    listed = read_name(listed)
    if listed and headed and not name_words(listed) & name_words(headed):
        return headed
    return listed or headed
