"""Rows of CSV, TSV or a workbook as records: finds the header, or does without one."""

from collections import Counter

from app.cricket.commentary.fields import Record, meanings, read_number, spelling
from app.cricket.commentary.wording import read_headline
from app.text import SEPARATORS, Rows, separated_rows

# Cricsheet's original CSV has no header: its rows begin "info" or "ball".
_CRICSHEET_START = "_ innings ball batting_team striker non_striker bowler runs_off_bat extras"
_CRICSHEET_EXTRAS = "wides noballs byes legbyes penalty"
_CRICSHEET_END = "wicket_type player_dismissed"
_HEADER_ROWS = 30


def text_rows(text: str) -> Rows:
    """Split in the way that gives the best header, or else the most regular rows."""

    def merit(separator: str) -> tuple[int, int]:
        rows = separated_rows(text[:20_000], separator)
        return max(map(_header_merit, rows[:_HEADER_ROWS]), default=0), _regular(rows)

    separator = max(SEPARATORS, key=merit)
    # Tabs and bars are seldom quoted, so there a remark may open a quote that it never closes.
    styles = (True, False) if separator in "\t|" else (True,)
    return max((separated_rows(text, separator, quoted=style) for style in styles), key=_regular)


def _regular(rows: Rows) -> int:
    return max(Counter(len(row) for row in rows if len(row) > 1).values(), default=0)


def table_records(rows: Rows) -> list[Record]:
    """Nothing if no row near the top names the columns."""
    rows = [[cell.strip() for cell in row] for row in rows]
    if facts := cricsheet_facts(rows):
        balls = [row for row in rows if row[0] == "ball"]
        extras = _CRICSHEET_EXTRAS if balls and len(balls[0]) > 13 else ""
        header = f"{_CRICSHEET_START} {extras} {_CRICSHEET_END}".split()
        return [facts | dict(zip(header, row, strict=False)) for row in balls]
    if not rows:
        return []
    top = max(range(min(len(rows), _HEADER_ROWS)), key=lambda at: _header_merit(rows[at]))
    if not _header_merit(rows[top]):
        return []
    names = rows[top]
    header = [
        name if name and names.index(name) == at else f"{name} #{at}"
        for at, name in enumerate(names[:1000])
    ]
    # An unquoted last column spills over at each comma in the commentary.
    last = len(header) - 1
    return [
        dict(zip(header, [*row[:last], ", ".join(filter(None, row[last:]))], strict=False))
        for row in rows[top + 1 :]
        if row != names and any(row)
    ]


def unheaded_records(rows: Rows) -> list[Record]:
    return [{f"#{at}": cell.strip() for at, cell in enumerate(row)} for row in rows]


def cricsheet_facts(rows: Rows) -> dict[str, str]:
    """The "info" rows of either of Cricsheet's CSV formats, keyed as in its JSON."""
    facts: dict[str, list[str]] = {}
    if rows and rows[0][:1] in (["version"], ["info"]):
        for row in rows:
            cells = list(filter(None, row))
            if len(cells) > 2 and cells[0] == "info":
                key = {"team": "teams", "player": "players", "event": "competition"}.get(cells[1])
                facts.setdefault(f"info.{key or cells[1]}", []).append(cells[-1])
    return {key: "\n".join(values) for key, values in facts.items()}


def _header_merit(row: list[str]) -> int:
    if any(read_number(cell) and "." in cell for cell in row) or any(map(read_headline, row)):
        return 0
    known = {spelling(cell) for cell in row[:1000] if len(cell) < 50 and meanings(cell)}
    return (
        len(known)
        if len(known) > 1 or (known and 1 < len(row) < 8 and all(len(c) < 25 for c in row))
        else 0
    )
