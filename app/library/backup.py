"""Backup and restore. A backup is a folder with an SQLite database, the videos and detectors.

Rows are copied through SQLAlchemy, so a backup of either database restores into either.
"""

import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import URL, MetaData, NullPool, create_engine, delete, func, insert, select, update
from sqlalchemy.orm import Session

from app.errors import BadInputError, SightscreenError
from app.library.database import Library, library_revision
from app.library.tables import Match, State, Video, new_id
from app.settings import Settings

DATABASE = "backup.db"
ROWS_AT_ONCE = 200
NOT_COPIED = ("alembic_version", "jobs")


def back_up(library: Library, folder: Path) -> list[Video]:
    """Safe while the service runs. Returns the videos left out: those in place, or lost.

    Backing up to the same folder again copies only new videos, and drops those since deleted.
    """
    earlier = (folder / DATABASE).exists()
    if folder.exists() and not earlier and not (folder.is_dir() and _is_vacant(folder)):
        raise BadInputError(f"{folder} is neither empty nor a backup.")
    with _naming(folder):
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)  # It holds the links' secrets.
        if earlier:
            _check_same_library(library, folder)
        draft = folder / "draft"
        shutil.rmtree(draft, ignore_errors=True)
        with closing(_library_at(draft)) as copy, copy.writing() as session:
            with library.reading() as source:
                _copy_rows(source, session)
            videos = session.scalars(select(Video)).all()
        left_out = _copy_videos(videos, library.settings.media_folder, folder / "videos")
        detectors = library.settings.detector_folder
        _copy_detectors(detectors, folder / "detectors")
        (draft / "library.db").replace(folder / DATABASE)
        shutil.rmtree(draft)
        wanted = {folder / "videos" / video.path for video in videos}
        wanted |= {folder / "detectors" / path.name for path in detectors.glob("*.npz")}
        for path in {*folder.glob("videos/*/*"), *folder.glob("detectors/*.npz")} - wanted:
            path.unlink()
    return left_out


def restore(library: Library, folder: Path) -> list[Video]:
    """Into a library that has no matches. Returns the videos that the backup does not hold."""
    if not (folder / DATABASE).is_file():
        raise BadInputError(f"{folder} is not a backup: it has no {DATABASE}.")
    with library.reading() as session:
        _check_empty(session)
    with _naming(folder), _opened(folder) as backup, backup.reading() as source:
        videos = source.scalars(select(Video)).all()
        left_out = _copy_videos(videos, folder / "videos", library.settings.media_folder)
        _copy_detectors(folder / "detectors", library.settings.detector_folder)
        with library.writing() as session:
            _check_empty(session)
            _copy_rows(source, session)
            session.execute(update(State).values(id=new_id()))  # So that every index rebuilds.
    return left_out


def _is_vacant(folder: Path) -> bool:
    """Empty, or left by a first backup that was cut short."""
    return (folder / "draft" / "library.db").exists() or not any(folder.iterdir())


def _check_empty(session: Session) -> None:
    if session.scalar(select(func.count(Match.id))):
        raise BadInputError("The library has matches already: restore into an empty one.")


def _check_same_library(library: Library, folder: Path) -> None:
    """A job that runs with the wrong SIGHTSCREEN_HOME must not wipe the only good copy."""
    with library.reading() as session:
        ours = library_revision(session)[0]
    engine = create_engine(
        URL.create("sqlite", database=str(folder / DATABASE)), poolclass=NullPool
    )
    with Session(engine) as session:
        if library_revision(session)[0] != ours:
            raise BadInputError(f"{folder} is the backup of another library: choose a new folder.")


def _library_at(home: Path) -> Library:
    return Library(Settings(home=home, media=None, database_url=None))


@contextmanager
def _opened(folder: Path) -> Iterator[Library]:
    """A copy, because opening an older backup migrates it."""
    with tempfile.TemporaryDirectory() as home:
        shutil.copyfile(folder / DATABASE, Path(home, "library.db"))
        with closing(_library_at(Path(home))) as library:
            yield library


@contextmanager
def _naming(folder: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SightscreenError(f"{error.filename or folder}: {error.strerror}.") from None


def _copy_rows(source: Session, target: Session) -> None:
    """The tables are reflected, so that none can be forgotten."""
    ours, theirs = MetaData(), MetaData()
    ours.reflect(source.connection())
    theirs.reflect(target.connection())
    tables = [table for table in theirs.sorted_tables if table.name not in NOT_COPIED]
    for table in reversed(tables):
        target.execute(delete(table))
    for table in tables:
        rows = source.execute(
            select(ours.tables[table.name]), execution_options={"yield_per": ROWS_AT_ONCE}
        )
        for batch in rows.mappings().partitions():
            target.execute(insert(table), [dict(row) for row in batch])


def _copy_videos(videos: Sequence[Video], source: Path, target: Path) -> list[Video]:
    """A stored video never changes, so one of the right size is there already."""
    left_out = []
    for video in videos:
        copy = target / video.path
        if not video.in_place and copy.exists() and copy.stat().st_size == video.size_bytes:
            continue
        if video.in_place or not (source / video.path).exists():
            left_out.append(video)
        else:
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copyfile(source / video.path, copy)
    return left_out


def _copy_detectors(source: Path, target: Path) -> None:
    for path in source.glob("*.npz"):
        target.mkdir(exist_ok=True)
        shutil.copyfile(path, target / path.name)
