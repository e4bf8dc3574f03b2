"""The schema. Everything of a match hangs from it by a cascading foreign key.

Annotation replaces a match's deliveries, events, shots and phrases, so a table that must outlive it
holds a delivery's or an event's id with no foreign key, as pins and corrections do.
"""

import datetime as dt
import secrets
import time
from enum import StrEnum
from pathlib import Path
from typing import Annotated, Any, ClassVar

from sqlalchemy import JSON, BigInteger, Double, ForeignKey, MetaData, Text
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

Json = dict[str, Any]
Tags = dict[str, list[str]]


def new_id() -> str:
    return secrets.token_hex(8)


Id = Annotated[str, mapped_column(primary_key=True, default=new_id)]
MatchId = Annotated[str, mapped_column(ForeignKey("matches.id", ondelete="CASCADE"), index=True)]
VideoId = Annotated[str, mapped_column(ForeignKey("videos.id", ondelete="CASCADE"), index=True)]
MatchKey = Annotated[
    str, mapped_column(ForeignKey("matches.id", ondelete="CASCADE"), primary_key=True)
]
VideoKey = Annotated[
    str, mapped_column(ForeignKey("videos.id", ondelete="CASCADE"), primary_key=True)
]


class Base(DeclarativeBase):
    metadata = MetaData(
        naming_convention={
            "pk": "pk_%(table_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "ix": "ix_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        str: Text,
        float: Double,
        Json: JSON,
        Tags: JSON,
        list[str]: JSON,
        list[Json]: JSON,
    }


class Status(StrEnum):
    QUEUED = "queued"
    PROCESSING = "processing"
    READY = "ready"
    FAILED = "failed"
    CANCELLED = "cancelled"


class State(Base):
    """The library's one row about itself."""

    __tablename__ = "state"

    id: Mapped[Id]
    """Random, so that an index can tell this library from another."""
    revision: Mapped[int] = mapped_column(BigInteger)
    """Rises whenever any match's searchable records change or a match is deleted."""
    migrations: Mapped[str]
    """The migration files applied, which spares a current library the import of Alembic."""


class Match(Base):
    __tablename__ = "matches"

    id: Mapped[Id]
    created_at: Mapped[float] = mapped_column(default=time.time)
    """Unix time, as are all columns that end in `_at`."""
    sport: Mapped[str] = mapped_column(default="cricket")
    title: Mapped[str]
    date: Mapped[dt.date | None]
    competition: Mapped[str | None]
    teams: Mapped[list[str]] = mapped_column(default=list)
    stated: Mapped[Json] = mapped_column(default=dict)
    """The four details above as the files state them."""
    corrected: Mapped[Json] = mapped_column(default=dict)
    """Those of them that the user has set, which prevail."""
    pick: Mapped[str | None]
    """Which match to read from a commentary file that holds several."""
    fingerprint: Mapped[str] = mapped_column(default="", index=True)
    """Of its files, by which the same upload is known again."""

    status: Mapped[str] = mapped_column(default=Status.QUEUED)
    stage: Mapped[str | None]
    progress: Mapped[float] = mapped_column(default=0.0)
    started_at: Mapped[float | None]
    error: Mapped[str | None]
    warnings: Mapped[list[str]] = mapped_column(default=list)
    revision: Mapped[int] = mapped_column(BigInteger, default=0)
    """The library's revision when this match's searchable records last changed; 0 before any."""
    identities: Mapped[list[Json]] = mapped_column(default=list, deferred=True)
    """What the sport remembers of every record that it has given an id, to give it again."""

    videos: Mapped[list["Video"]] = relationship(
        order_by="Video.position", cascade="all, delete-orphan", passive_deletes=True
    )
    commentary_files: Mapped[list["CommentaryFile"]] = relationship(
        order_by="CommentaryFile.position", cascade="all, delete-orphan", passive_deletes=True
    )
    deliveries: Mapped[list["Delivery"]] = relationship(order_by="Delivery.position", viewonly=True)
    events: Mapped[list["Event"]] = relationship(order_by="Event.position", viewonly=True)
    shots: Mapped[list["Shot"]] = relationship(order_by="Shot.position", viewonly=True)


class Video(Base):
    __tablename__ = "videos"

    id: Mapped[Id]
    match_id: Mapped[MatchId]
    position: Mapped[int]
    name: Mapped[str]
    """The user's file name, unique within the match. It is never used as a path."""
    path: Mapped[str]
    """Relative to the media folder, or absolute for a file in place: see `Library.path_of`."""
    size_bytes: Mapped[int] = mapped_column(BigInteger, default=0)
    fingerprint: Mapped[str] = mapped_column(default="")
    """Of its content, by which a file that has moved is known again."""
    duration_s: Mapped[float] = mapped_column(default=0.0)
    info: Mapped[Json] = mapped_column(default=dict)
    """All that the probe found."""

    @property
    def in_place(self) -> bool:
        """Whether the file is the user's own, which is never changed or deleted."""
        return Path(self.path).is_absolute()

    @property
    def missing(self) -> bool:
        """Whether a file in place has gone, or another has taken its name."""
        try:
            return self.in_place and Path(self.path).stat().st_size != self.size_bytes
        except OSError:
            return True

    @property
    def how_to_relink(self) -> str:
        return f"{self.name} has moved or changed. Run `sightscreen relink` with its new folder."


class CommentaryFile(Base):
    """Kept as it came, so that every annotation reads it afresh."""

    __tablename__ = "commentary_files"

    id: Mapped[Id]
    match_id: Mapped[MatchId]
    position: Mapped[int]
    name: Mapped[str]
    content: Mapped[bytes] = mapped_column(deferred=True)


class Kept:
    """The result of decoding one stretch of a video, which no commentary can change."""

    video_id: Mapped[VideoKey]
    start_s: Mapped[float] = mapped_column(primary_key=True)
    end_s: Mapped[float] = mapped_column(primary_key=True)
    version: Mapped[str]
    """Of the code that made it: any other is stale."""


class ScanChunk(Kept, Base):
    __tablename__ = "scan_chunks"

    data: Mapped[bytes]


class RefinedWindow(Kept, Base):
    __tablename__ = "refined_windows"

    result: Mapped[Json]


class Record:
    """What a search finds: a delivery or an event. Its clip's columns are all null, or none is."""

    id: Mapped[Id]
    match_id: Mapped[MatchId]
    position: Mapped[int]
    """From 0, in playing order."""
    text: Mapped[str] = mapped_column(default="")
    tags: Mapped[Tags] = mapped_column(default=dict)
    video_id: Mapped[str | None] = mapped_column(
        ForeignKey("videos.id", ondelete="SET NULL"), index=True
    )
    start_s: Mapped[float | None]
    end_s: Mapped[float | None]
    confidence: Mapped[float | None]


class Delivery(Record, Base):
    __tablename__ = "deliveries"

    innings: Mapped[int]
    ball: Mapped[str]
    sequence: Mapped[int]
    bowler: Mapped[str]
    batter: Mapped[str]
    batting_team: Mapped[str | None]
    bowling_team: Mapped[str | None]
    runs: Mapped[int]
    wicket: Mapped[bool]
    outcome: Mapped[str]
    boundary: Mapped[int] = mapped_column(default=0)
    extra: Mapped[str | None]
    dismissal: Mapped[str | None]
    codes: Mapped[Json] = mapped_column(default=dict)
    odds: Mapped[Json] = mapped_column(default=dict)
    """By kind and value, the probability of each tag that was read from the words."""
    runs_before: Mapped[int] = mapped_column(default=0)
    wickets_before: Mapped[int] = mapped_column(default=0)
    balls_before: Mapped[int] = mapped_column(default=0)
    original_text: Mapped[str | None]
    """The commentary's words, when `text` is a user's correction."""
    stroke_s: Mapped[float | None]

    video: Mapped[Video | None] = relationship(viewonly=True)
    phrases: Mapped[list["Phrase"]] = relationship(order_by="Phrase.position", viewonly=True)


class Event(Record, Base):
    __tablename__ = "events"

    kind: Mapped[str]
    period: Mapped[int | None]
    clock_s: Mapped[float | None]
    """On the match clock."""
    team: Mapped[str | None]
    player: Mapped[str | None]
    moment_s: Mapped[float | None]

    video: Mapped[Video | None] = relationship(viewonly=True)


class Phrase(Base):
    """A piece of a delivery's text, and the seconds of its clip that the piece describes.

    Every delivery has at least one: a ball with no words has its headline, at offsets 0 to 0.
    """

    __tablename__ = "phrases"

    delivery_id: Mapped[str] = mapped_column(
        ForeignKey("deliveries.id", ondelete="CASCADE"), primary_key=True
    )
    position: Mapped[int] = mapped_column(primary_key=True)
    text: Mapped[str]
    role: Mapped[str]
    start_offset: Mapped[int]
    end_offset: Mapped[int]
    start_s: Mapped[float | None]
    end_s: Mapped[float | None]


class Shot(Base):
    __tablename__ = "shots"

    match_id: Mapped[MatchKey]
    position: Mapped[int] = mapped_column(primary_key=True)
    video_id: Mapped[VideoId]
    start_s: Mapped[float]
    end_s: Mapped[float]
    view: Mapped[str]
    replay: Mapped[bool]
    record_id: Mapped[str | None]
    """The delivery or event whose scene this shot belongs to, or that it replays."""

    video: Mapped[Video] = relationship(viewonly=True)


class Pin(Base):
    """A user's word on when a ball reaches the batter or, with no video, that none shows it."""

    __tablename__ = "pins"

    delivery_id: Mapped[str] = mapped_column(primary_key=True)
    match_id: Mapped[MatchId]
    video_id: Mapped[str | None] = mapped_column(ForeignKey("videos.id", ondelete="CASCADE"))
    stroke_s: Mapped[float | None]


class Correction(Base):
    """A user's text and tags for a ball. Each kind of tag given replaces the learnt one."""

    __tablename__ = "corrections"

    delivery_id: Mapped[str] = mapped_column(primary_key=True)
    match_id: Mapped[MatchId]
    text: Mapped[str | None]
    tags: Mapped[Tags] = mapped_column(default=dict)


class Leased:
    """Work that one worker holds at a time, and that passes to another if that one dies."""

    id: Mapped[Id]
    arguments: Mapped[Json] = mapped_column(deferred=True)
    attempts: Mapped[int] = mapped_column(default=0)
    lease: Mapped[str | None]
    """Random for each claim, so that a worker that lost the work cannot finish it."""
    free_at: Mapped[float] = mapped_column(default=0.0)
    """When the lease runs out, or the pause before a retry."""


class Step(Leased, Base):
    """A piece of a match's annotation that is still to do. Finishing it deletes it."""

    __tablename__ = "steps"

    match_id: Mapped[MatchId]
    stage: Mapped[str]
    rank: Mapped[int]
    """The join: a step waits until its match has no step of a lower rank."""
    position: Mapped[int]
    share: Mapped[float]
    """Of the match's progress."""


class Job(Leased, Base):
    """Background work that belongs to no match and makes one file, such as a reel."""

    __tablename__ = "jobs"

    kind: Mapped[str]
    created_at: Mapped[float] = mapped_column(default=time.time)
    status: Mapped[str] = mapped_column(default=Status.QUEUED)
    progress: Mapped[float] = mapped_column(default=0.0)
    error: Mapped[str | None]
