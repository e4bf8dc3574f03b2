"""Kombu's SQLAlchemy transport, made fit to be the default broker on SQLite."""

from typing import Any

from kombu.transport import sqlalchemy
from sqlalchemy import Engine, create_engine, event


class Channel(sqlalchemy.Channel):
    def _engine_from_config(self) -> Engine:
        engine = create_engine(self.connection.client.hostname, connect_args={"timeout": 60})

        @event.listens_for(engine, "connect")
        def configure(connection: Any, _: object) -> None:
            connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = NORMAL")

        return engine

    def _get(self, queue: str, timeout: float | None = None) -> Any:
        """Kombu only hides a delivered message, so its table would grow for ever."""
        message = super()._get(queue)  # type: ignore[no-untyped-call]
        self.session.query(self.message_cls).filter_by(visible=False).delete()
        self.session.commit()
        return message


class Transport(sqlalchemy.Transport):
    Channel = Channel
    polling_interval = 0.1

    def drain_events(self, connection: Any, *_: Any, **__: Any) -> None:
        """Celery acknowledges messages only between drains, and takes no more until it has."""
        super().drain_events(connection, self.polling_interval)  # type: ignore[no-untyped-call]
