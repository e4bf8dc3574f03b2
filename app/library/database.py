"""The library's entry point: its database, brought up to date, and its media folder."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Connection, Engine, create_engine, event, make_url, select, update
from sqlalchemy.exc import ArgumentError, DBAPIError, OperationalError
from sqlalchemy.orm import Session

from app.errors import SightscreenError
from app.library.migrate import migrate
from app.library.tables import Match, State, Video
from app.settings import Settings, read_settings


class UnavailableError(SightscreenError):
    """The database is down, or its disk is full. What was asked of it can be asked again."""


class Library:
    """Safe to share between threads, and to open from several processes at once."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings = settings or read_settings()
        url = settings.database_url or URL.create(
            "sqlite", database=str(settings.home / "library.db")
        )
        try:
            settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
            settings.media_folder.mkdir(parents=True, exist_ok=True)
            self.engine = _engine(make_url(url))
            migrate(self.engine, settings.home)
        except (OSError, ArgumentError, DBAPIError) as error:
            cause = getattr(error, "orig", error)
            raise SightscreenError(f"Cannot open the library at {settings.home}: {cause}") from None
        sqlite = self.engine.name == "sqlite"
        self._writer = self.engine.execution_options(writing=True)
        self._reader = (
            self.engine
            if sqlite
            else self.engine.execution_options(isolation_level="REPEATABLE READ")
        )

    def reading(self) -> Session:
        """For a `with` block that sees one moment of the library and blocks nobody."""
        return Session(self._reader)

    @contextmanager
    def writing(self) -> Iterator[Session]:
        """One transaction. Keep it short: SQLite has one writer at a time."""
        with Session(self._writer, expire_on_commit=False) as session, session.begin():
            yield session

    def path_of(self, video: Video) -> Path:
        return self.settings.media_folder / video.path

    def close(self) -> None:
        self.engine.dispose()


@lru_cache(maxsize=1)
def shared_library(settings: Settings) -> Library:
    """For a child process, which is given the settings anew with each call."""
    return Library(settings)


@contextmanager
def reporting_outages() -> Iterator[None]:
    try:
        yield
    except OperationalError as error:
        cause = str(error.orig).partition("\n")[0]
        raise UnavailableError(f"The database is down, or its disk is full ({cause}).") from None


def take_turns(session: Session) -> None:
    """Wait for, and keep out, every other transaction that calls this. Lock no match after it."""
    session.execute(select(State.id).with_for_update())


def touch(session: Session, match: Match | None = None) -> None:
    """Tell the indexes that a match's searchable records have changed, or that one is deleted."""
    rise = update(State).values(revision=State.revision + 1).returning(State.revision)
    revision = session.scalars(rise).one()
    if match:
        match.revision = revision


def library_revision(session: Session) -> tuple[str, int]:
    """The library's id and revision. An index that was built at this pair is current."""
    state = session.execute(select(State.id, State.revision)).one()
    return state.id, state.revision


def _engine(url: URL) -> Engine:
    if url.get_backend_name() != "sqlite":
        # Hosting services hand out URLs that name no driver.
        url = url.set(drivername="postgresql+psycopg") if "postgres" in url.drivername else url
        return create_engine(url, pool_pre_ping=True, max_overflow=40)
    engine = create_engine(
        url, max_overflow=-1, connect_args={"timeout": 60, "isolation_level": None}
    )

    @event.listens_for(engine, "connect")
    def configure(connection: Any, _: object) -> None:
        connection.executescript("PRAGMA foreign_keys = ON; PRAGMA synchronous = NORMAL")

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A transaction that reads first and writes later fails at once if another wrote between.
        writing = connection.get_execution_options().get("writing")
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")

    return engine
