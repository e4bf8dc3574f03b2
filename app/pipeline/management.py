"""What users do to a whole match: annotate it again, cancel it, delete it, find its files."""

import shutil
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path

from sqlalchemy import delete, select

from app.errors import BadInputError
from app.library import steps
from app.library.database import Library, touch
from app.library.matches import find_match
from app.library.media import match_folder
from app.library.tables import Match, RefinedWindow, ScanChunk, Status, Video
from app.pipeline.sources import Source, discard, lasting_path, sources_at


def annotate_again(library: Library, match_id: str, *, rescan: bool = False) -> None:
    with library.writing() as session:
        match = find_match(session, match_id, lock=True)
        if not steps.is_running(match):
            steps.check_queue(library, session)
        if rescan:
            for video in match.videos:
                find_file(library, video)  # The kept scan would be lost for nothing.
            for table in (ScanChunk, RefinedWindow):
                ids = [video.id for video in match.videos]
                session.execute(delete(table).where(table.video_id.in_(ids)))
        steps.begin(session, match)


def cancel(library: Library, match_id: str) -> None:
    """Stop a run, if there is one. Earlier records stay, and so does what was scanned."""
    with library.writing() as session:
        steps.stop(session, find_match(session, match_id, lock=True), Status.CANCELLED)


def delete_match(library: Library, match_id: str) -> None:
    """With all that hangs from it, and the library's copies of its videos."""
    with library.writing() as session:
        videos = list(find_match(session, match_id, lock=True).videos)
        session.execute(delete(Match).filter_by(id=match_id))
        touch(session)
    discard(library, videos)
    shutil.rmtree(match_folder(library, match_id), ignore_errors=True)


def find_file(library: Library, video: Video) -> Path:
    path = library.path_of(video)
    if video.missing:
        raise BadInputError(video.how_to_relink)
    if not path.is_file():
        raise BadInputError(f"{video.name} is not in the media folder.")
    return path


def missing_videos(library: Library) -> list[Video]:
    with library.reading() as session:
        return [video for video in session.scalars(select(Video)) if video.missing]


def relink(library: Library, places: Iterable[Path]) -> list[Video]:
    """Look among these files and folders for the videos that have moved. Returns those found."""
    paths: list[Path] = []
    for place in places:
        if not place.exists():
            raise BadInputError(f"{place} does not exist.")
        paths += sorted(place.rglob("*")) if place.is_dir() else [place]
    return relink_to(library, missing_videos(library), sources_at(paths))


def relink_to(library: Library, videos: Sequence[Video], sources: Sequence[Source]) -> list[Video]:
    """A match that failed for want of its file is queued again."""
    lost, found = [video for video in videos if video.missing], []
    for source in sources:
        with suppress(OSError):
            size_bytes = source.path.stat().st_size
            for video in [video for video in lost if video.size_bytes == size_bytes]:
                if source.path.is_file() and source.fingerprint == video.fingerprint:
                    lost.remove(video)
                    found.append(_point(library, video, lasting_path(source)))
    return found


def _point(library: Library, lost: Video, path: str) -> Video:
    with library.writing() as session:
        match = find_match(session, lost.match_id, lock=True)
        video = session.get_one(Video, lost.id)
        video.path = lost.path = path
        if match.status == Status.FAILED:
            steps.begin(session, match)
    return video
