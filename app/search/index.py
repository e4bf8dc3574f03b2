"""Keeps the index on disk in step with the database, from which it can always be rebuilt."""

import logging
import shutil
import threading
import zlib
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TypeVar
from weakref import WeakKeyDictionary

from filelock import FileLock
from sqlalchemy import select
from sqlalchemy.exc import OperationalError
from sqlalchemy.orm import Session

from app.cricket.language.names import identify
from app.errors import SightscreenError
from app.library import players
from app.library.database import Library, library_revision
from app.library.tables import Match
from app.search import postings
from app.search.postings import DamagedIndexError, Postings
from app.search.records import read_records
from app.search.snapshot import Snapshot
from app.search.table import Column, Identity, Listed, Table

VERSION = 5
"""Raise it when the files, or the way in which words are stemmed, change."""
MANY_MATCHES = 100
"""So many take long enough to say why a search waits."""

T = TypeVar("T")
log = logging.getLogger(__name__)
_snapshots: WeakKeyDictionary[Library, Snapshot] = WeakKeyDictionary()
_updating = threading.Lock()


def with_index(library: Library, work: Callable[[Snapshot], T]) -> T:
    """Run `work` on an index that is up to date, rebuilding it if it proves damaged."""
    snapshot = current(library)
    try:
        return work(snapshot)
    except DamagedIndexError:
        log.warning("The search index is damaged. Rebuilding it.")
        return work(rebuild(library))


def current(library: Library) -> Snapshot:
    with library.reading() as session:
        state = library_revision(session)
    snapshot = _snapshots.get(library)
    return snapshot if snapshot and snapshot.state == state else _refresh(library, afresh=False)


def rebuild(library: Library) -> Snapshot:
    return _refresh(library, afresh=True)


def _refresh(library: Library, afresh: bool) -> Snapshot:
    folder = library.settings.index_folder
    try:
        with _updating, FileLock(folder.with_suffix(".lock")), library.reading() as session:
            state = library_revision(session)
            snapshot = _snapshots.get(library)
            if afresh or not snapshot or snapshot.state != state:  # Another thread may have.
                snapshot = None if afresh else _reopen(session, folder)
                _snapshots[library] = snapshot = snapshot or _build(session, folder)
            return snapshot
    except OSError as error:
        raise SightscreenError(f"Cannot write the search index at {folder}: {error}") from None


def _reopen(session: Session, folder: Path) -> Snapshot | None:
    """The index on disk brought up to date, unless it is missing, damaged or another library's."""
    library_id, revision = library_revision(session)
    try:
        table = Table.load(folder / "table.npz")
        # A revision from the future means that the database was restored from a backup.
        usable = (table.library, table.version) == (library_id, VERSION)
        if usable and table.revision <= revision and _intact(folder, table):
            return _update(session, folder, table)
    except OperationalError:  # The database is at fault, and a rebuild would need it too.
        raise
    except Exception as error:  # Bad bytes raise errors of every kind.
        if folder.exists():
            log.warning("The search index cannot be read (%r). Rebuilding it.", error)
    return None


def _build(session: Session, folder: Path) -> Snapshot:
    if folder.exists():
        shutil.rmtree(folder)
    postings.create(folder / "postings")
    return _update(session, folder, Table(library_revision(session)[0], VERSION))


def _update(session: Session, folder: Path, table: Table) -> Snapshot:
    _, revision = library_revision(session)
    if table.revision != revision:
        _update_matches(session, folder / "postings", table)
        table.identities = _identities(session, table)
        table.revision, table.files = revision, _files(folder, table.files)
        table.save(folder / "table.npz")
    return Snapshot(table, Postings(folder / "postings"))


def _update_matches(session: Session, folder: Path, table: Table) -> None:
    details = (Match.title, Match.sport, Match.date, Match.competition, Match.created_at)
    rows = session.execute(select(Match.id, Match.revision, *details).where(Match.revision > 0))
    wanted = {
        (id_, revision): Listed(id_, revision, title, sport, str(date or ""), cup or "", created)
        for id_, revision, title, sport, date, cup, created in rows
    }
    held = {(match.id, match.revision) for match in table.matches}
    removed = {match_id for match_id, _ in held - wanted.keys()}
    new = [match for key, match in wanted.items() if key not in held]
    added: list[tuple[Listed, dict[str, Column]]] = []

    def documents() -> Iterator[tuple[str, dict[str, bytes]]]:
        for match in new:
            records = read_records(session, match.id, table.next_record, table.spellings)
            table.next_record += len(records.rows)
            added.append((match._replace(size=len(records.rows)), table.encode(records.rows)))
            yield match.id, records.packed()

    if len(new) > MANY_MATCHES:
        log.warning("Indexing %d matches before this search.", len(new))
    if removed or new:
        postings.write(folder, removed, documents())
        table.replace(removed, added)


def _identities(session: Session, table: Table) -> list[Identity]:
    who = identify(table.appearances(), players.rulings(session))
    given = {who[alias]: row for alias, row in players.traits(session).items() if alias in who}
    return [
        Identity(*alias, player, row.batting_hand, row.bowling_type)
        if (row := given.get(player))
        else Identity(*alias, player, None, None)
        for alias, player in who.items()
    ]


def _files(folder: Path, known: dict[str, list[int]]) -> dict[str, list[int]]:
    """Each Whoosh file's checksum, size and time. Only a file that has changed is read."""
    files = {}
    for path in (folder / "postings").glob("*_*.*"):
        status = path.stat()
        stamp = [status.st_size, status.st_mtime_ns]
        last = known.get(path.name, [])
        files[path.name] = last if last[1:] == stamp else [zlib.crc32(path.read_bytes()), *stamp]
    return files


def _intact(folder: Path, table: Table) -> bool:
    """Whoosh itself can take a damaged file for one with fewer words."""
    now = _files(folder, table.files)
    return {n: f[0] for n, f in now.items()} == {n: f[0] for n, f in table.files.items()}
