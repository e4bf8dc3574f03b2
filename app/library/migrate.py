"""Brings a database's schema up to date."""

from contextlib import closing
from pathlib import Path

from sqlalchemy import Engine, func, inspect, select, update

import migrations
from app.errors import SightscreenError
from app.library.tables import State

FOLDER = Path(migrations.__file__).parent
POSTGRES_LOCK = 0x51647


def migrate(engine: Engine, home: Path) -> None:
    files = " ".join(sorted(path.stem for path in FOLDER.glob("versions/*.py")))
    with engine.connect() as connection:
        known = inspect(connection).has_table(State.__tablename__)
        if known and connection.scalar(select(State.migrations)) == files:
            return

    from alembic import command
    from alembic.config import Config
    from alembic.util import CommandError
    from filelock import FileLock

    with FileLock(home / "migrate.lock"):
        if engine.name == "sqlite":
            with closing(engine.raw_connection()) as raw:  # Not allowed within a transaction.
                raw.cursor().execute("PRAGMA journal_mode = WAL")
        with engine.execution_options(writing=True).begin() as connection:
            if engine.name == "postgresql":  # Other hosts do not see the file lock.
                connection.execute(select(func.pg_advisory_xact_lock(POSTGRES_LOCK)))
            config = Config(attributes={"connection": connection})
            config.set_main_option("script_location", str(FOLDER).replace("%", "%%"))
            try:
                command.upgrade(config, "heads")
            except CommandError as error:
                raise SightscreenError(
                    f"The library was made by a newer Sightscreen: upgrade this one. ({error})"
                ) from None
            connection.execute(update(State).values(migrations=files))
