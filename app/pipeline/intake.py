"""Takes users' files into the library: all are checked first, so a refusal leaves nothing."""

import hashlib
from collections.abc import Iterable, Sequence

from sqlalchemy import select, update
from sqlalchemy.orm import Session, selectinload

from app.errors import BadInputError
from app.library import steps
from app.library.database import Library, take_turns, touch
from app.library.errors import NotFoundError
from app.library.matches import find_match, settle_details
from app.library.tables import CommentaryFile, Delivery, Event, Match, Phrase, Status, Video, new_id
from app.pipeline.management import relink_to
from app.pipeline.sandbox import Sandbox
from app.pipeline.sources import Keep, Source, discard, distinct, examine, read_files, staged, tidy
from app.pipeline.sport import Files, sport_named


def add_match(
    library: Library,
    sandbox: Sandbox,
    videos: Sequence[Source],
    commentary: Sequence[Source],
    *,
    keep: Keep,
    sport: str = "cricket",
    title: str | None = None,
    pick: str | None = None,
) -> str:
    """Queue a new match and return its id, or the id of the match that these files made before.

    That one resumes if it had failed or been cancelled. A different title asks for a new match.
    """
    game = sport_named(sport)
    if not videos and not commentary:
        raise BadInputError("A match needs a video, commentary or both.")
    files, pick, title = read_files(commentary), tidy(pick), tidy(title)
    fingerprint = fingerprint_of(sport, pick, (source.fingerprint for source in videos), files)
    with library.reading() as session:
        alike = _alike(session, fingerprint, title)
    for twin in alike:
        if not _sort_out(library, twin.videos, videos, keep)[1]:
            return resume(library, twin.id)

    match = Match(
        id=new_id(),
        sport=sport,
        pick=pick,
        fingerprint=fingerprint,
        stated=game.details(files, pick) if files else {},
        corrected={"title": title} if title else {},
        commentary_files=_commentary_rows(files),
    )
    rows = [examine(library, sandbox, match.id, source, keep) for source in videos]
    _arrange(match, rows)
    with staged(library, rows, videos, keep) as move_in, library.writing() as session:
        take_turns(session)
        known = {twin.id for twin in alike}
        for twin in _alike(session, fingerprint, title):
            if twin.id not in known:  # The same upload, sent at the same time.
                return twin.id
        steps.check_queue(library, session)
        settle_details(session, match)
        session.add(match)
        session.flush()
        steps.begin(session, match)
        move_in()
    return match.id


def set_commentary(
    library: Library,
    match_id: str,
    commentary: Sequence[Source],
    *,
    replace: bool,
    pick: str | None = None,
) -> None:
    """Add to a match's commentary, or replace it, and align it with the kept scan."""
    if not commentary:
        raise BadInputError("No commentary file was given.")
    files, pick = read_files(commentary), tidy(pick)
    with library.reading() as session:
        match = find_match(session, match_id)
        seen = [file.id for file in match.commentary_files]
        if not replace:
            kept = _files_of(match)
            known = {content for _, content in kept}
            files = [*kept, *(file for file in files if file[1] not in known)]
            pick = pick or match.pick
    sport_named(match.sport).details(files, pick)
    with library.writing() as session:
        match = find_match(session, match_id, lock=True)
        if replace or seen == [file.id for file in match.commentary_files]:
            match.commentary_files, match.pick = _commentary_rows(files), pick
            _begin_anew(session, match)
            return
    # Another file was added meanwhile, and must not be lost.
    set_commentary(library, match_id, commentary, replace=False, pick=pick)


def set_videos(
    library: Library,
    sandbox: Sandbox,
    match_id: str,
    videos: Sequence[Source],
    *,
    keep: Keep,
    replace: bool,
) -> None:
    """Add to a match's videos, or replace them. One that it has already keeps its scan and pins."""
    if not videos:
        raise BadInputError("No video was given.")
    with library.reading() as session:
        held = list(find_match(session, match_id).videos)
    again, new = _sort_out(library, held, videos, keep)
    rows = [examine(library, sandbox, match_id, source, keep) for source in new]
    with staged(library, rows, new, keep) as move_in, library.writing() as session:
        match = find_match(session, match_id, lock=True)
        overtaken = {video.id for video in match.videos} != {video.id for video in held}
        dropped = [video for video in match.videos if replace and video.id not in again]
        if not overtaken and (dropped or rows):
            _change_videos(session, match, dropped, rows)
            move_in()
    if overtaken:  # Perhaps by this very video, sent twice at once.
        set_videos(library, sandbox, match_id, videos, keep=keep, replace=replace)
    else:
        discard(library, dropped)


def remove_video(library: Library, match_id: str, video_id: str) -> None:
    with library.writing() as session:
        match = find_match(session, match_id, lock=True)
        dropped = [video for video in match.videos if video.id == video_id]
        if not dropped:
            raise NotFoundError(f"The match has no video with the id {video_id}.")
        if len(match.videos) == 1 and not match.commentary_files:
            raise BadInputError("That video is all that the match has: delete the match instead.")
        _change_videos(session, match, dropped, ())
    discard(library, dropped)


def resume(library: Library, match_id: str) -> str:
    """Queue the match again if it had failed or been cancelled."""
    with library.writing() as session:
        match = find_match(session, match_id, lock=True)
        if match.status in (Status.FAILED, Status.CANCELLED):
            steps.begin(session, match)
    return match_id


def fingerprint_of(sport: str, pick: str | None, videos: Iterable[str], files: Files) -> str:
    """Of a match's files, whatever their names and order. `videos` are the videos' own."""
    commentary = (hashlib.sha256(content).hexdigest() for _, content in files)
    return hashlib.sha256(
        repr((sport, pick, sorted(videos), sorted(commentary))).encode()
    ).hexdigest()


def _alike(session: Session, fingerprint: str, title: str | None) -> list[Match]:
    same = select(Match).filter_by(fingerprint=fingerprint).order_by(Match.created_at)
    found = session.scalars(same.options(selectinload(Match.videos)))
    return [match for match in found if title in (None, match.title)]


def _sort_out(
    library: Library, held: Sequence[Video], sources: Sequence[Source], keep: Keep
) -> tuple[set[str], list[Source]]:
    """The ids of the videos held that are among the sources, and the sources that are new."""
    if keep is not Keep.LINK:
        relink_to(library, held, sources)
    again, new = set(), []
    for source in sources:
        same = {video.id for video in held if source.is_copy_of(library, video)}
        again |= same
        new += [] if same else [source]
    return again, new


def _arrange(match: Match, videos: Sequence[Video]) -> None:
    names = distinct(video.name for video in videos)
    for position, (video, name) in enumerate(zip(videos, names, strict=True)):
        video.position, video.name = position, name
    match.videos = list(videos)


def _change_videos(
    session: Session, match: Match, dropped: Sequence[Video], added: Sequence[Video]
) -> None:
    if ids := [video.id for video in dropped]:  # Their clips go now, and their pins by cascade.
        no_clip = dict.fromkeys(("video_id", "start_s", "end_s", "confidence"))
        shown = select(Delivery.id).where(Delivery.video_id.in_(ids))
        for change in (
            update(Phrase).where(Phrase.delivery_id.in_(shown)).values(start_s=None, end_s=None),
            update(Delivery).where(Delivery.video_id.in_(ids)).values(**no_clip, stroke_s=None),
            update(Event).where(Event.video_id.in_(ids)).values(**no_clip, moment_s=None),
        ):
            session.execute(change)
        touch(session, match)
    _arrange(match, [*(video for video in match.videos if video not in dropped), *added])
    _begin_anew(session, match)


def _begin_anew(session: Session, match: Match) -> None:
    videos = (video.fingerprint for video in match.videos)
    match.fingerprint = fingerprint_of(match.sport, match.pick, videos, _files_of(match))
    steps.begin(session, match)


def _files_of(match: Match) -> Files:
    return [(file.name, file.content) for file in match.commentary_files]


def _commentary_rows(files: Files) -> list[CommentaryFile]:
    return [
        CommentaryFile(position=position, name=name, content=content)
        for position, (name, content) in enumerate(files)
    ]
