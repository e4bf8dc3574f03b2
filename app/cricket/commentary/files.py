"""Chooses a file's reader by its content, and the match within it."""

import gzip
import html
import io
import re
import zipfile
import zlib
from collections.abc import Iterable
from itertools import pairwise

from app import text as plumbing
from app.cricket.commentary import details, pages, tables
from app.cricket.commentary.entry import Account, follows
from app.cricket.commentary.feeds import Feed
from app.cricket.commentary.fields import Record
from app.cricket.commentary.prose import read_prose
from app.cricket.commentary.records import Match, read_records
from app.errors import BadInputError

_LISTED_MATCHES = 250
_OTHER_KINDS = {
    rb"....(?:ftyp|moov|mdat)|RIFF....AVI |\x1aE\xdf\xa3|FLV\x01|\x00\x00\x01\xba": "a video",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP": "a picture",
    rb"%PDF-": "a PDF (save its text as a .txt file)",
    rb"\{\\rtf": "rich text (save it as plain text)",
    rb"\xfd7zXZ|7z\xbc\xaf|Rar!|BZh\d1AY": "an archive (unpack it first)",
}
_YAML_START = re.compile(r"(?:\s*#.*\n)*\s*(?:---|(?:- )?[\w\"']+:\s)")
_SCORECARD = re.compile(
    r"(?i)how[ _]?out|fall of wickets|did not bat|maidens|\b4s\W+6s\b|\bO\W+M\W+R\W+W\b"
)


def read_file(content: bytes, pick: str | None) -> list[Account]:
    """The file's accounts of one match: one, or one for each sheet of a workbook."""
    plumbing.check_size(len(content))
    for signature, kind in _OTHER_KINDS.items():
        if re.match(signature, content, re.S):
            raise BadInputError(f"it is {kind}, not commentary")
    try:
        if content.startswith(b"\x1f\x8b"):
            content = gzip.GzipFile(fileobj=io.BytesIO(content)).read(plumbing.MAX_BYTES + 1)
            plumbing.check_size(len(content), " when unpacked")
        if content.startswith(b"PK\x03\x04"):
            archive = plumbing.open_zip(content)
            if "word/document.xml" in archive.namelist():
                return _read_text(_paragraphs(archive.read("word/document.xml")), pick)
            if not {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
                raise BadInputError("it is an archive (unpack it first), not commentary")
    except (zipfile.BadZipFile, zlib.error, OSError, EOFError, NotImplementedError) as error:
        raise BadInputError(f"it is damaged and cannot be unpacked ({error})") from error
    if content.startswith((b"PK\x03\x04", b"\xd0\xcf\x11\xe0")):
        return _read_workbook(content, pick)
    if re.match(rb"(?:From|MIME-Version):", content) and b"multipart/related" in content[:2000]:
        content = pages.unwrap_archive(content)
    return _read_text(plumbing.decode(content), pick)


def _paragraphs(document: bytes) -> str:
    """The text of a Word document."""
    markup = re.sub(r"</w:p>|<w:br/>", "\n", plumbing.decode(document)).replace("<w:tab/>", " ")
    return html.unescape(re.sub(r"<[^<>]*>", "", markup))


def _read_workbook(content: bytes, pick: str | None) -> list[Account]:
    sheets = plumbing.workbook_rows(content)
    if pick in sheets:
        sheets = {pick: sheets[pick]}
    accounts = []
    for name, rows in sheets.items():
        if account := _read_rows(rows, pick) or _read_prose(_lines(rows)):
            account.source = name
            accounts.append(account)
    if not accounts:
        raise _no_deliveries("\n".join(map(_lines, sheets.values())))
    return accounts


def _read_text(text: str, pick: str | None) -> list[Account]:
    if not text.strip():
        raise BadInputError("it is empty")
    if (documents := plumbing.json_documents(text)) is not None:
        account = _read_feed(documents, pick)
    elif pages.is_page(text):
        account = _read_page(pages.read_page(text), pick)
    else:
        rows = tables.text_rows(text)
        account = _read_table(tables.table_records(rows), pick)
        if not account and _YAML_START.match(text) and re.search(r"\n *- ", text):
            account = _read_feed(plumbing.yaml_document(text), pick)
        if not account and text.lstrip().startswith('"'):
            account = _read_prose(_lines(rows))
        account = account or _read_prose(text) or _read_table(tables.unheaded_records(rows), pick)
        if not account and (facts := tables.cricsheet_facts(rows)):
            account = Account(
                teams=facts.get("info.teams", "").splitlines(),
                players=facts.get("info.players", "").splitlines(),
                date=details.read_date(facts.get("info.date", "")),
                competition=facts.get("info.competition"),
            )
    if not account:
        raise _no_deliveries(text)
    return [account]


def _lines(rows: plumbing.Rows) -> str:
    return "\n".join(", ".join(filter(None, row)) for row in rows)


def _read_rows(rows: plumbing.Rows, pick: str | None) -> Account | None:
    return _read_table(tables.table_records(rows), pick)


def _read_page(page: pages.Page, pick: str | None) -> Account | None:
    accounts = [_read_rows(rows, pick) for rows in page.tables]
    accounts.append(_read_prose(page.text))
    if not any(accounts):
        accounts = [_read_feed(plumbing.json_documents(script), pick) for script in page.scripts]
    return _fullest(accounts)


def _read_feed(document: object, pick: str | None) -> Account | None:
    feed, best = Feed(document), None
    for records in feed.tables():
        if best and len(records) <= len(best.entries):
            break
        best = _fullest([best, _read_table(records, pick)])
    return best or _read_prose("\n".join(feed.strings))


def _fullest(accounts: Iterable[Account | None]) -> Account | None:
    def fullness(account: Account) -> int:
        return sum(
            e.has_result + bool(e.batter) + bool(e.text) for e in account.entries if not e.doubtful
        )

    return max(filter(None, accounts), key=fullness, default=None)


def _read_prose(text: str) -> Account | None:
    account = read_prose(text)
    sure = [entry for entry in account.entries if not entry.doubtful]
    places = [entry.place for entry in account.entries if entry.text]
    steps = sum(a != b and (follows(a, b) or follows(b, a)) for a, b in pairwise(places))
    if steps >= 3 and len(sure) * 2 < steps:
        for entry in account.entries:
            entry.doubtful = not entry.text
    return account if any(entry.bowler for entry in sure) or steps >= 3 else None


def _read_table(records: list[Record], pick: str | None) -> Account | None:
    matches = read_records(records) if records else []
    if len(matches) > 1:
        return _choose(matches, pick).read()
    return matches[0].read() if matches else None


def _choose(matches: list[Match], pick: str | None) -> Match:
    labels = {match: f"{match.key}  {match.describe()}".strip() for match in matches}
    if pick is None:
        problem = f"it holds {len(matches)} matches"
    else:
        words = pick.lower().split()
        found = [match for match in matches if match.key == pick] or [
            match for match in matches if all(word in labels[match].lower() for word in words)
        ]
        if len(found) == 1:
            return found[0]
        problem = f"{len(found) or 'none'} of its {len(matches)} matches fit {pick!r}"
        matches = found or matches
    listed = [f"\n  {labels[match]}" for match in matches[:_LISTED_MATCHES]]
    more = f"\n  and {len(matches) - len(listed)} more" * (len(matches) > len(listed))
    raise BadInputError(f"{problem}. Pick one with --match:{''.join(listed)}{more}")


def _no_deliveries(text: str) -> BadInputError:
    if _SCORECARD.search(text):
        return BadInputError(
            "it is a scorecard, with no deliveries: give the ball-by-ball commentary"
        )
    return BadInputError(
        'no deliveries found. A ball reads like "12.3 Starc to Kohli, FOUR, pulled hard", '
        "and a table needs columns for the ball number and its outcome or commentary"
    )
