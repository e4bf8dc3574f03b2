"""Users' corrections. Each is kept apart from the records, and applied at every annotation."""

from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import delete, insert, select, update
from sqlalchemy.orm import Session

from app.errors import BadInputError
from app.library import steps
from app.library.database import Library, touch
from app.library.matches import find_delivery, find_match, settle_details
from app.library.tables import Correction, Delivery, Json, Match, Phrase, Pin, Video
from app.pipeline.delivery_rows import word_rows


def pin(library: Library, delivery_id: str, stroke_s: float, video_name: str | None = None) -> str:
    """Fix when a ball reaches the batter, and queue the re-alignment. Returns the match's id."""
    with _match_of(library, delivery_id) as (session, match):
        video = _video(match, video_name)
        if not 0 <= stroke_s <= video.duration_s:
            raise BadInputError(
                f"{stroke_s:g} s is outside {video.name}, which lasts {video.duration_s:g} s."
            )
        session.merge(
            Pin(delivery_id=delivery_id, match_id=match.id, video_id=video.id, stroke_s=stroke_s)
        )
        steps.begin(session, match)
    return match.id


def mark_absent(library: Library, delivery_id: str) -> str:
    with _match_of(library, delivery_id) as (session, match):
        session.merge(Pin(delivery_id=delivery_id, match_id=match.id, video_id=None, stroke_s=None))
        steps.begin(session, match)
    return match.id


def unpin(library: Library, delivery_id: str) -> str:
    with _match_of(library, delivery_id) as (session, match):
        if found := session.get(Pin, delivery_id):
            session.delete(found)
            steps.begin(session, match)
    return match.id


def correct_delivery(library: Library, delivery_id: str, changes: Json) -> None:
    """Change `text`, or `tags` kind by kind, at once. None takes a correction back."""
    with _match_of(library, delivery_id) as (session, match):
        correction = session.get(Correction, delivery_id) or Correction(
            delivery_id=delivery_id, match_id=match.id, tags={}
        )
        correction.text = changes.get("text", correction.text)
        if "tags" in changes:
            tags = {} if changes["tags"] is None else correction.tags | changes["tags"]
            correction.tags = {kind: values for kind, values in tags.items() if values is not None}
        session.add(correction)

        # The whole match, because a phrase is understood by the players' names.
        whole = select(Delivery.__table__).filter_by(match_id=match.id).order_by(Delivery.position)
        rows = [dict(row) for row in session.execute(whole).mappings()]
        words, phrases = word_rows(rows, {delivery_id: correction})
        position = find_delivery(session, delivery_id).position
        session.execute(update(Delivery).filter_by(id=delivery_id).values(words[position]))
        session.execute(delete(Phrase).filter_by(delivery_id=delivery_id))
        session.execute(insert(Phrase), [p for p in phrases if p["delivery_id"] == delivery_id])
        touch(session, match)
        if match.stage == "write":  # That step has read the corrections already.
            steps.begin(session, match)


def correct_match(library: Library, match_id: str, changes: Json) -> None:
    """Change `title`, `date`, `competition` or `teams`. None takes a correction back."""
    with library.writing() as session:
        match = find_match(session, match_id, lock=True)
        corrected = match.corrected | changes
        match.corrected = {name: value for name, value in corrected.items() if value is not None}
        settle_details(session, match)
        touch(session, match)


@contextmanager
def _match_of(library: Library, delivery_id: str) -> Iterator[tuple[Session, Match]]:
    with library.writing() as session:
        match_id = find_delivery(session, delivery_id).match_id
        session.expire_all()  # The ball may be rewritten while we wait for the lock.
        yield session, find_match(session, match_id, lock=True)


def _video(match: Match, name: str | None) -> Video:
    if not match.videos:
        raise BadInputError("This match has no video to pin a ball in.")
    found = [video for video in match.videos if name in (None, video.name)]
    if len(found) != 1:
        names = ", ".join(video.name for video in match.videos)
        raise BadInputError(f"Say which video shows the ball: {names}.")
    return found[0]
