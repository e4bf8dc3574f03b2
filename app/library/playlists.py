"""Playlists. An item holds a delivery's or an event's id and no seconds, so it follows its ball."""

import time
from collections.abc import Sequence
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints
from sqlalchemy import select, union_all
from sqlalchemy.orm import Mapped, Session, mapped_column

from app.cricket.domain import Role
from app.library.errors import NotFoundError, TooLargeError
from app.library.link_secrets import revoke_links
from app.library.matches import find_row
from app.library.tables import Base, Delivery, Event, Id, Json
from app.padding import Padding

MAX_ITEMS = 1000

Note = Annotated[
    str,
    StringConstraints(max_length=2000, strip_whitespace=True),
    AfterValidator(lambda note: note.replace("\0", "")),  # PostgreSQL cannot store it.
]


class Item(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True)

    record_id: str = Field(
        pattern="^[0-9A-Za-z]{1,64}$", description="A hit's, delivery's or event's `id`."
    )
    role: Role | None = Field(default=None, description="A hit's `role`. Null is the whole ball.")
    before_s: Padding = 0
    after_s: Padding = 0
    note: Note = ""

    @property
    def cut(self) -> tuple[str, Role | None, float, float]:
        """Items that agree in this play the same seconds."""
        return self.record_id, self.role, self.before_s, self.after_s


class Playlist(Base):
    __tablename__ = "playlists"

    id: Mapped[Id]
    changed_at: Mapped[float] = mapped_column(default=time.time, onupdate=time.time)
    title: Mapped[str]
    note: Mapped[str] = mapped_column(default="")
    stored_items: Mapped[list[Json]] = mapped_column(default=list)

    @property
    def items(self) -> tuple[Item, ...]:
        return tuple(map(Item.model_validate, self.stored_items or ()))


def list_playlists(session: Session) -> Sequence[Playlist]:
    return session.scalars(select(Playlist).order_by(Playlist.changed_at.desc())).all()


def find_playlist(session: Session, playlist_id: str, *, lock: bool = False) -> Playlist:
    """Lock it to change it."""
    return find_row(session, Playlist, playlist_id, lock=lock)


def set_items(session: Session, playlist: Playlist, items: Sequence[Item]) -> None:
    """An item whose ball has gone may stay: corrected commentary can bring the ball back."""
    if len(items) > MAX_ITEMS:
        raise TooLargeError(f"A playlist holds {MAX_ITEMS:,} clips at most, not {len(items):,}.")
    new = {item.record_id for item in items} - {item.record_id for item in playlist.items}
    known = union_all(*(select(table.id).where(table.id.in_(new)) for table in (Delivery, Event)))
    if unknown := new.difference(session.scalars(known)):
        raise NotFoundError(f"No delivery or event has the id {min(unknown)}.")
    playlist.stored_items = [item.model_dump(mode="json") for item in items]


def add_items(session: Session, playlist: Playlist, items: Sequence[Item]) -> None:
    """Append those that it does not have yet."""
    held = list(playlist.items)
    cuts = {item.cut for item in held}
    for item in items:
        if item.cut not in cuts:
            cuts.add(item.cut)
            held.append(item)
    set_items(session, playlist, held)


def first_with_video(session: Session, playlist: Playlist) -> Item | None:
    for stored in playlist.stored_items:
        for table in (Delivery, Event):
            if session.scalar(select(table.video_id).where(table.id == stored["record_id"])):
                return Item.model_validate(stored)
    return None


def delete_playlist(session: Session, playlist: Playlist) -> None:
    revoke_links(session, playlist.id)
    session.delete(playlist)
