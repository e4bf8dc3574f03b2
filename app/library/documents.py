"""The public objects, the same over HTTP and from `--json`."""

import datetime as dt
import time
from collections.abc import Sequence

from pydantic import BaseModel, ConfigDict, Field
from sqlalchemy import case, func, select
from sqlalchemy.orm import Session, selectinload

from app.library import tables
from app.library.tables import Status, Tags


class Document(BaseModel):
    model_config = ConfigDict(from_attributes=True, defer_build=True)


class Clip(Document):
    video: str
    start_s: float
    end_s: float
    confidence: float


class DeliveryClip(Clip):
    stroke_s: float = Field(description="When the ball reaches the batter.")


class EventClip(Clip):
    moment_s: float


class Pin(Document):
    """Both are null for a ball marked absent."""

    video: str | None
    stroke_s: float | None


class Delivery(Document):
    id: str
    innings: int
    ball: str
    sequence: int
    bowler: str
    batter: str
    batting_team: str | None
    bowling_team: str | None
    runs: int
    wicket: bool
    outcome: str
    extra: str | None
    dismissal: str | None
    text: str
    tags: Tags
    clip: DeliveryClip | None = None
    pin: Pin | None = None
    corrected: bool = Field(default=False, description="A user has set its text or tags.")


class Event(Document):
    id: str
    kind: str
    text: str
    period: int | None
    clock_s: float | None
    team: str | None
    player: str | None
    tags: Tags
    clip: EventClip | None = None


class Video(Document):
    id: str
    name: str
    duration_s: float
    size_bytes: int
    missing: bool = Field(description="A file in place has moved or changed.")


class Poster(Document):
    """The moment of a match's first clip, for a picture of it."""

    video_id: str
    at_s: float


class MatchSummary(Document):
    id: str
    title: str
    sport: str
    date: dt.date | None
    competition: str | None
    teams: list[str]
    status: Status
    stage: str | None
    progress: float
    seconds_left: int | None = None
    error: str | None = Field(description="Why the match failed.")
    warnings: list[str]
    created_at: dt.datetime
    videos: list[Video]
    commentary: list[str] = Field(default=[], description="The commentary files' names.")
    records: int = Field(default=0, description="How many deliveries or events it has.")
    placed: int = Field(default=0, description="How many of them have a clip.")
    poster: Poster | None = None


class Match(MatchSummary):
    deliveries: list[Delivery] = []
    events: list[Event] = []


class Matches(Document):
    total: int
    matches: list[MatchSummary]


class Shot(Document):
    video: str
    start_s: float
    end_s: float
    view: str
    replay: bool
    record_id: str | None = Field(description="The delivery or event that it shows or replays.")


class Annotation(Document):
    delivery_id: str
    innings: int
    ball: str
    sequence: int
    phrase: str
    role: str
    start_offset: int = Field(description="In characters of the delivery's text.")
    end_offset: int
    video: str | None
    start_s: float | None
    end_s: float | None


def describe_match(session: Session, match: tables.Match) -> Match:
    pins, corrected = _pins(session, match), _corrected(session, match)
    return Match(
        **dict(summarise_match(session, match)),
        deliveries=[_delivery(row, pins, corrected) for row in match.deliveries],
        events=[_event(row) for row in match.events],
    )


def describe_delivery(session: Session, row: tables.Delivery) -> Delivery:
    match = session.get_one(tables.Match, row.match_id)
    return _delivery(row, _pins(session, match), _corrected(session, match))


def summarise_match(session: Session, match: tables.Match) -> MatchSummary:
    return _summaries(session, [match])[0]


def list_matches(session: Session, limit: int, offset: int) -> Matches:
    """Newest first."""
    page = (
        select(tables.Match)
        .options(selectinload(tables.Match.videos), selectinload(tables.Match.commentary_files))
        .order_by(tables.Match.created_at.desc(), tables.Match.id)
        .limit(limit)
        .offset(offset)
    )
    total = session.scalars(select(func.count(tables.Match.id))).one()
    return Matches(total=total, matches=_summaries(session, session.scalars(page).all()))


def list_shots(match: tables.Match) -> list[Shot]:
    names = {video.id: video.name for video in match.videos}
    return [Shot.model_validate(vars(row) | {"video": names[row.video_id]}) for row in match.shots]


def list_annotations(session: Session, match: tables.Match) -> list[Annotation]:
    phrase, delivery = tables.Phrase, tables.Delivery
    rows = session.execute(
        select(
            *phrase.__table__.columns,
            phrase.text.label("phrase"),
            delivery.innings,
            delivery.ball,
            delivery.sequence,
            tables.Video.name.label("video"),
        )
        .join(delivery, phrase.delivery_id == delivery.id)
        .outerjoin(tables.Video, delivery.video_id == tables.Video.id)
        .where(delivery.match_id == match.id)
        .order_by(delivery.position, phrase.position)
    )
    return [Annotation.model_validate(row) for row in rows]


def _summaries(session: Session, matches: Sequence[tables.Match]) -> list[MatchSummary]:
    summaries = {match.id: _summary(match) for match in matches}
    for table, moment in (
        (tables.Delivery, tables.Delivery.stroke_s),
        (tables.Event, tables.Event.moment_s),
    ):
        first_placed = func.min(case((table.video_id.is_not(None), table.position)))
        counts = (
            select(table.match_id, func.count(), func.count(table.video_id), first_placed)
            .where(table.match_id.in_(summaries))
            .group_by(table.match_id)
        )
        for match_id, records, placed, position in session.execute(counts).all():
            summary = summaries[match_id]
            summary.records, summary.placed = records, placed
            if placed:
                first = select(table.video_id, moment.label("at_s"))
                row = session.execute(first.filter_by(match_id=match_id, position=position)).one()
                summary.poster = Poster.model_validate(row)
    return list(summaries.values())


def _summary(match: tables.Match) -> MatchSummary:
    summary = MatchSummary.model_validate(match)
    summary.commentary = [file.name for file in match.commentary_files]
    summary.warnings += [video.how_to_relink for video in match.videos if video.missing]
    if match.started_at and match.progress:
        summary.seconds_left = round((time.time() - match.started_at) * (1 / match.progress - 1))
    return summary


def _pins(session: Session, match: tables.Match) -> dict[str, Pin]:
    names: dict[str | None, str] = {video.id: video.name for video in match.videos}
    rows = session.scalars(select(tables.Pin).where(tables.Pin.match_id == match.id))
    return {r.delivery_id: Pin(video=names.get(r.video_id), stroke_s=r.stroke_s) for r in rows}


def _corrected(session: Session, match: tables.Match) -> set[str]:
    rows = session.scalars(select(tables.Correction).filter_by(match_id=match.id))
    return {row.delivery_id for row in rows if row.tags or row.text is not None}


def _delivery(row: tables.Delivery, pins: dict[str, Pin], corrected: set[str]) -> Delivery:
    delivery = Delivery.model_validate(row)
    delivery.pin, delivery.corrected = pins.get(row.id), row.id in corrected
    if row.video:
        delivery.clip = DeliveryClip.model_validate(vars(row) | {"video": row.video.name})
    return delivery


def _event(row: tables.Event) -> Event:
    event = Event.model_validate(row)
    if row.video:
        event.clip = EventClip.model_validate(vars(row) | {"video": row.video.name})
    return event
