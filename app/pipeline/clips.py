"""Which seconds a delivery or an event has now, and their clips and stills, made on demand."""

import hashlib
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy.orm import Session

from app.cricket.domain import Role
from app.cricket.placement import Action
from app.errors import BadInputError, SightscreenError
from app.library.database import Library
from app.library.errors import NotFoundError
from app.library.tables import Delivery, Event, Video
from app.pipeline.clip_cache import ClipCache
from app.pipeline.sandbox import CrashError, Sandbox
from app.span import Span

_TIMEOUT_S = 180


@dataclass(frozen=True)
class Clip:
    record: Delivery | Event
    video: Video
    span: Span
    moment_s: float
    """The stroke, or the event's moment."""


def find_clip(
    session: Session,
    record_id: str,
    role: str | None = None,
    before_s: float = 0,
    after_s: float = 0,
) -> Clip | None:
    """The part of a ball that phrases of this role describe, else the whole ball or event."""
    if not record_id.isalnum():
        return None
    record = session.get(Delivery, record_id) or session.get(Event, record_id)
    if not record or not record.video or record.start_s is None or record.end_s is None:
        return None
    span = Span(record.start_s, record.end_s)
    moment_s = record.stroke_s if isinstance(record, Delivery) else record.moment_s
    moment_s = span.middle_s if moment_s is None else moment_s
    if role and isinstance(record, Delivery):
        span = Action(span.start_s, moment_s, span.end_s).seconds_of(Role(role))
    start_s = max(span.start_s - before_s, 0)
    end_s = min(span.end_s + after_s, record.video.duration_s)
    return Clip(record, record.video, Span(round(start_s, 3), round(end_s, 3)), moment_s)


@dataclass(frozen=True)
class Cut:
    """An MP4 of a span of a video, or a JPEG of one instant."""

    video: Video
    when: Span | float

    @property
    def name(self) -> str:
        digest = hashlib.sha256(f"{self.video.id} {self.video.size_bytes} {self.when}".encode())
        suffix = "mp4" if isinstance(self.when, Span) else "jpg"
        return f"{digest.hexdigest()[:24]}-{self.video.id}.{suffix}"


class Cutter:
    """Has a sandbox of its own, so that a viewer never waits behind a scan."""

    def __init__(self, library: Library) -> None:
        self._library = library
        self._cache = ClipCache(library.settings)
        self._sandbox = Sandbox()

    def warm_up(self) -> None:
        self._sandbox.start(__name__, "app.video.clips")

    def close(self) -> None:
        self._sandbox.close()

    def find(self, cut: Cut) -> Path | None:
        return self._cache.find(cut.name)

    def make(self, cut: Cut) -> Path:
        source = source_of(self._library, cut.video)
        try:
            return self._cache.make(
                cut.name, lambda out: self._sandbox.call(_TIMEOUT_S, _write, source, cut.when, out)
            )
        except CrashError as error:
            raise BadInputError(f"The decoder {error} on this stretch of the video.") from None
        except OSError as error:
            raise SightscreenError(f"The clip cannot be saved: {error.strerror}.") from None


def source_of(library: Library, video: Video) -> Path:
    if not (path := library.path_of(video)).is_file():
        raise NotFoundError("The video's file has been moved or deleted.")
    return path


def _write(source: Path, when: Span | float, out: Path) -> None:
    from app.video.clips import Piece, write_jpeg, write_mp4

    if isinstance(when, Span):
        write_mp4([Piece(source, when)], out)
    else:
        write_jpeg(source, when, out)
