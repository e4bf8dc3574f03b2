"""Rows of CSV, TSV or a workbook as records: finds the header, or does without one."""

import re
from collections import Counter
from itertools import islice, takewhile

from app.cricket.commentary.details import read_number
from app.cricket.commentary.headings import Record, meanings, spelling
from app.cricket.commentary.wording import read_headline, split_number
from app.text import SEPARATORS, Rows, check_count, separated_rows

MAX_ROWS = 400_000
MAX_COLUMNS = 1000

# Cricsheet's original CSV has no header: its rows begin "info" or "ball".
_CRICSHEET_START = "_ innings ball batting_team striker non_striker bowler runs_off_bat extras"
_CRICSHEET_EXTRAS = "wides noballs byes legbyes penalty"
_CRICSHEET_END = "wicket_type player_dismissed"
_HEADER_ROWS = 30
_SCOREBOOK_BOX = re.compile(r"(?i)(?:ball ?|b)?\d\d?")
_OF_AN_OVER = {"match", "innings", "over", "bowler", "batting_team"}
_LABEL = re.compile(r"(?:^|[,;|\t] ?)([A-Za-z][A-Za-z _]{1,20}): ", re.M)


def text_rows(text: str) -> Rows:
    """Split in the way that gives the best header, or else the most regular rows."""

    def merit(separator: str) -> tuple[int, int]:
        rows = separated_rows(text[:20_000], separator)
        return _header(rows)[0], _regular(rows) * (1 if separator == "," else 2)

    check_count(text.count("\n"), MAX_ROWS, "lines")
    separator = max(SEPARATORS, key=merit)
    # Tabs and bars are seldom quoted, so there a remark may open a quote that it never closes.
    styles = (True, False) if separator in "\t|" and '"' in text else (True,)
    return max((separated_rows(text, separator, quoted=style) for style in styles), key=_regular)


def headed_records(rows: Rows) -> list[Record]:
    """Nothing if no row near the top names the columns."""
    if facts := cricsheet_facts(rows):
        balls = [row for row in rows if row[0] == "ball"]
        extras = _CRICSHEET_EXTRAS if balls and len(balls[0]) > 13 else ""
        header = f"{_CRICSHEET_START} {extras} {_CRICSHEET_END}".split()
        return [facts | dict(zip(header, row, strict=False)) for row in balls]
    merit, top = _header(rows)
    if not merit:
        return []
    names = [name.strip() for name in rows[top][:MAX_COLUMNS]]
    header = [
        name if name and names.index(name) == at else f"{name} #{at}"
        for at, name in enumerate(names)
    ]
    last = len(header) - 1
    records: list[Record] = []
    for row in rows[top + 1 :]:
        if len(row) > len(header):  # An unquoted last column spills over at each comma.
            row = [*row[:last], ", ".join(filter(None, row[last:]))]
        if row != rows[top]:
            records.append(dict(zip(header, map(str.strip, row), strict=False)))
    boxes = [name for name in header if _SCOREBOOK_BOX.fullmatch(name)]
    if 5 <= len(boxes) <= 12 and any("over" in meanings(name) for name in header):
        return [ball for over in records[:1000] for ball in _balls_of(over, boxes)]
    return records


def _balls_of(over: Record, boxes: list[str]) -> list[Record]:
    """A scorebook has a row for each over, with a box for each ball and then the over's totals."""
    shared = {name: cell for name, cell in over.items() if meanings(name).keys() & _OF_AN_OVER}
    marks = filter(None, map(over.get, boxes))
    return [shared | {"ball": str(at), "outcome": mark} for at, mark in enumerate(marks, 1)]


def labelled_records(text: str) -> list[Record]:
    """Text such as "Over: 0.1, Bowler: Starc, Runs: 4": a label that recurs opens the next ball."""
    labels = [found for found in islice(_LABEL.finditer(text), 100_000) if meanings(found[1])]
    ends = [*(label.start() for label in labels[1:]), len(text)]
    records: list[dict[str, str]] = []
    for label, end in zip(labels, ends, strict=False):
        if not records or label[1] in records[-1]:
            records.append({})
        records[-1][label[1]] = text[label.end() : end].strip().partition("\n")[0]
    return list(records)


def unheaded_records(rows: Rows) -> list[Record]:
    return [{f"#{at}": cell.strip() for at, cell in enumerate(row[:MAX_COLUMNS])} for row in rows]


def is_regular(rows: Rows) -> bool:
    """Whether nearly all rows are as wide, for text has its commas anywhere."""
    return _regular(rows) >= 0.95 * len(rows)


def lines(rows: Rows) -> str:
    return "\n".join(", ".join(filter(None, row)) for row in rows)


def cricsheet_facts(rows: Rows) -> dict[str, str]:
    """The "info" rows of either of Cricsheet's CSV formats, keyed as in its JSON."""
    facts: dict[str, list[str]] = {}
    if rows and rows[0][:1] in (["version"], ["info"]):
        for row in rows[:200]:
            cells = list(filter(None, row))
            if len(cells) > 2 and cells[0] == "info":
                key = {"team": "teams", "player": "players", "event": "competition"}.get(cells[1])
                facts.setdefault(f"info.{key or cells[1]}", []).append(cells[-1])
    return {key: "\n".join(values) for key, values in facts.items()}


def _regular(rows: Rows) -> int:
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)


def _header(rows: Rows) -> tuple[int, int]:
    """How many known names the likeliest header has, and its index."""
    above_balls = takewhile(lambda row: not any(map(_tells_ball, row[:50])), rows[:_HEADER_ROWS])
    merits = [_known_names(row[:MAX_COLUMNS]) for row in above_balls] or [0]
    return max(merits), merits.index(max(merits))


def _tells_ball(cell: str) -> bool:
    place, words = split_number(cell[:200].strip())
    headline = read_headline(words)
    return bool(headline and (place or headline.result))


def _known_names(row: list[str]) -> int:
    if len(row) < 2 or any("." in cell and read_number(cell) for cell in row):
        return 0
    known = {spelling(cell) for cell in row if len(cell) < 50 and meanings(cell)}
    plainly_names = len(row) < 8 and all(len(cell) < 25 for cell in row)
    return len(known) if len(known) > 1 or plainly_names else 0
