"""Chooses a file's reader by its content."""

import re
from collections.abc import Iterable
from contextlib import suppress

from app.cricket.commentary import pages, tables
from app.cricket.commentary.details import read_number
from app.cricket.commentary.entry import MAX_DELIVERIES, Account
from app.cricket.commentary.feeds import Feed
from app.cricket.commentary.prose import read_prose
from app.cricket.commentary.records import read_details, read_records
from app.errors import BadInputError
from app.text import (
    MalformedError,
    Rows,
    check_count,
    check_syntax,
    json_documents,
    python_document,
    yaml_document,
)
from app.unpacking import unpack

MAX_SHEETS = 200

_QUOTED_CELL = re.compile(r'(?:^|[,;\t|])(?:"[^"\n]*+")++(?=[,;\t|]|$)', re.M)
_SCORECARD = re.compile(
    r"(?i)how[ _]?out|fall of wickets|did not bat|maidens|\b4s\W++6s\b|\bO\W++M\W++R\W++W\b"
)


def read_file(content: bytes, pick: str | None) -> list[Account]:
    """The file's accounts of one match: one, or one for each sheet of a workbook."""
    held = unpack(content)
    if isinstance(held, dict):
        return _read_sheets(held, pick)
    if account := _read_text(held, pick):
        return [account]
    check_syntax(held)
    raise _no_deliveries(held)


def _read_sheets(sheets: dict[str, Rows], pick: str | None) -> list[Account]:
    check_count(len(sheets), MAX_SHEETS, "sheets")
    if pick and pick in sheets:
        sheets, pick = {pick: sheets[pick]}, None
    accounts = []
    for name, rows in sheets.items():
        if account := _read_table(rows, pick):
            account.source = name
            accounts.append(account)
    if not accounts:
        raise _no_deliveries("\n".join(map(tables.lines, sheets.values())))
    return accounts


def _read_text(text: str, pick: str | None) -> Account | None:
    if (document := python_document(text) or json_documents(text)) is not None:
        return _read_feed(document, pick)
    if pages.is_page(text):
        return _read_page(pages.read_page(text), pick)
    with suppress(MalformedError):  # Typed text can open as YAML does.
        if (document := yaml_document(text)) and (account := _read_feed(document, pick)):
            return account
    rows = tables.text_rows(text)
    if (facts := tables.cricsheet_facts(rows)) and not any(row[0] == "ball" for row in rows):
        return read_details(facts)
    return _read_table(rows, pick, text)


def _read_table(rows: Rows, pick: str | None, text: str = "") -> Account | None:
    """Unless a header heads regular rows, only what comes of them tells a table from prose."""
    headed = _read_headed(rows, pick)
    regular = tables.is_regular(rows)
    if headed and (regular or len(rows) > MAX_DELIVERIES):
        return headed
    typed = re.search(r"(?m)^\d+\.\d, ", text[:2000])
    if not text or len(_QUOTED_CELL.findall(text)) * 2 > len(rows) > 0:
        text = tables.lines(rows)
    as_text = read_prose(text)
    # Text can have as many commas on every line, but does not set its ball numbers apart.
    tabular = regular and not typed and any(read_number(cell) for row in rows[:5] for cell in row)
    unheaded = read_records(tables.unheaded_records(rows), None) if tabular else None
    told = _fullest([headed or unheaded, as_text])
    if told and all(entry.batter for entry in told.entries[:20] if not entry.doubtful):
        return told
    return _fullest([told, read_records(tables.labelled_records(text), pick)])


def _read_headed(rows: Rows, pick: str | None) -> Account | None:
    return read_records(tables.headed_records(rows), pick)


def _read_page(page: pages.Page, pick: str | None) -> Account | None:
    accounts = [*(_read_headed(rows, pick) for rows in page.tables), read_prose(page.text)]
    for script in page.scripts:
        with suppress(BadInputError):  # Most of a page's scripts are about other things.
            accounts.append(_read_feed(json_documents(script), pick))
    return _fullest(accounts)


def _read_feed(document: object, pick: str | None) -> Account | None:
    feed, best = Feed(document), None
    for size, records in feed.tables():
        if best and size < len(best.entries):
            break
        best = _fullest([best, read_records(records(), pick)])
    if best and len(best.entries) > 1:
        return best
    return _fullest([best, read_prose("\n".join(feed.strings))])


def _fullest(accounts: Iterable[Account | None]) -> Account | None:
    """The first of those that tell most."""

    def fullness(account: Account) -> int:
        sure = (entry for entry in account.entries if not entry.doubtful)
        return sum(e.has_result + bool(e.batter) + bool(e.text) + (e.ball >= 0) for e in sure)

    return max(filter(None, accounts), key=fullness, default=None)


def _no_deliveries(text: str) -> BadInputError:
    if _SCORECARD.search(text[:1_000_000]):
        return BadInputError(
            "it is a scorecard, with no deliveries: give the ball-by-ball commentary"
        )
    return BadInputError(
        'no deliveries found. A ball reads like "12.3 Starc to Kohli, FOUR, pulled hard", '
        "and a table needs columns for the ball number and its outcome or commentary"
    )
