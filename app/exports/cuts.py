"""What reels and data sets share: stretches of video, kept as JSON until a worker cuts them."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from sqlalchemy import select

from app.errors import BadInputError
from app.exports.selection import Entry, Selection
from app.library.database import Library
from app.library.errors import NotFoundError, TooLargeError
from app.library.tables import Json, Video


class Cut(NamedTuple):
    video_id: str
    start_s: float
    end_s: float


def cuts_of(entries: Sequence[Entry]) -> list[Cut]:
    return [Cut(entry.hit.video_id or "", *entry.span) for entry in entries]


def plan_of(selection: Selection, cuts: Sequence[Cut], max_hours: float) -> Json:
    """A job's arguments. They hold seconds, so a corrected ball makes a new job."""
    selection.check_shown()
    if not cuts:
        raise BadInputError("There are no hits, so there is nothing to cut.")
    length_s = sum(cut.end_s - cut.start_s for cut in cuts)
    if length_s > max_hours * 3600:
        raise TooLargeError(
            f"That is {length_s / 3600:.1f} hours of video, and the limit is {max_hours:g}."
        )
    return {
        "title": selection.title,
        "video_ids": sorted({cut.video_id for cut in cuts}),
        "cuts": cuts,
        "length_s": round(length_s, 3),
    }


def files_of(library: Library, plan: Json) -> dict[str, tuple[str, Path]]:
    """Each video's name and path, by id. All of them must be there."""
    with library.reading() as session:
        videos = session.scalars(select(Video).where(Video.id.in_(plan["video_ids"]))).all()
    if len(videos) < len(plan["video_ids"]):
        raise NotFoundError("One of the videos has been deleted. Export again.")
    for video in videos:
        if video.missing:
            raise BadInputError(video.how_to_relink)
    return {video.id: (video.name, library.path_of(video)) for video in videos}
