"""Takes users' files into the library: all are checked first, so a refusal leaves nothing."""

import shutil
from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from enum import Enum, auto
from pathlib import Path

from sqlalchemy import delete

from app.errors import BadInputError, SightscreenError
from app.library import steps
from app.library.database import Library
from app.library.errors import TooLargeError
from app.library.matches import find_match, settle_details
from app.library.media import incoming, match_folder
from app.library.tables import CommentaryFile, Json, Match, RefinedWindow, ScanChunk, Video, new_id
from app.pipeline.sandbox import CrashError, Sandbox
from app.pipeline.sport import Files, sport_named

MAX_COMMENTARY_BYTES = 64 * 2**20
MAX_NAME_LENGTH = 300


class Keep(Enum):
    """How the library comes by a video."""

    COPY = auto()
    MOVE = auto()
    IN_PLACE = auto()


@dataclass(frozen=True)
class Source:
    """A file on this machine, and the name that the user knows it by."""

    name: str
    path: Path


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
    """Queue a new match, and return its id."""
    game = sport_named(sport)
    if not videos and not commentary:
        raise BadInputError("A match needs a video, commentary or both.")
    files, pick, title = _read(commentary), tidy(pick), tidy(title)
    match = Match(
        id=new_id(),
        sport=sport,
        pick=pick,
        stated=game.details(files, pick) if files else {},
        corrected={"title": title} if title else {},
        commentary_files=_commentary_rows(files),
    )
    names = _distinct(source.name for source in videos)
    for position, (name, source) in enumerate(zip(names, videos, strict=True)):
        info = _probe(library, sandbox, name, source.path)
        video_id = new_id()
        place = source.path.resolve() if keep is Keep.IN_PLACE else Path(match.id, video_id)
        video = Video(id=video_id, position=position, name=name, path=str(place), info=info)
        video.duration_s, video.size_bytes = info["duration_s"], source.path.stat().st_size
        match.videos.append(video)

    folder = match_folder(library, match.id)
    try:
        if videos and keep is not Keep.IN_PLACE:
            _store(library, match, videos, keep)
        with library.writing() as session:
            settle_details(session, match)
            session.add(match)
            session.flush()
            steps.begin(session, match)
    except BaseException:
        shutil.rmtree(folder, ignore_errors=True)
        raise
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
    files, pick = _read(commentary), tidy(pick)
    with library.reading() as session:
        match = find_match(session, match_id)
        seen = [file.id for file in match.commentary_files]
        if not replace:
            kept = [(file.name, file.content) for file in match.commentary_files]
            known = {content for _, content in kept}
            files = [*kept, *(file for file in files if file[1] not in known)]
            pick = pick or match.pick
    sport_named(match.sport).details(files, pick)
    with library.writing() as session:
        match = find_match(session, match_id, lock=True)
        if replace or seen == [file.id for file in match.commentary_files]:
            match.commentary_files, match.pick = _commentary_rows(files), pick
            steps.begin(session, match)
            return
    # Another file was added meanwhile, and must not be lost.
    set_commentary(library, match_id, commentary, replace=False, pick=pick)


def annotate_again(library: Library, match_id: str, *, rescan: bool = False) -> None:
    with library.writing() as session:
        match = find_match(session, match_id, lock=True)
        if rescan:
            for table in (ScanChunk, RefinedWindow):
                ids = [video.id for video in match.videos]
                session.execute(delete(table).where(table.video_id.in_(ids)))
        steps.begin(session, match)


def tidy(name: str | None) -> str | None:
    """One line that any database can hold, or None for a blank."""
    line = " ".join((name or "").replace("\0", " ").split())
    if len(line) > MAX_NAME_LENGTH:
        raise BadInputError(f'"{line[:30]}..." is longer than {MAX_NAME_LENGTH} characters.')
    return line.encode(errors="replace").decode() or None


def _distinct(names: Iterable[str]) -> list[str]:
    """Cameras and recorders reuse names, but a name is how a clip tells its video."""
    taken: list[str] = []
    for given in names:
        name = first = given.replace("\0", "").encode(errors="replace").decode() or "unnamed"
        stem, dot, suffix = first.rpartition(".") if "." in first else (first, "", "")
        number = 1
        while name in taken:
            number += 1
            name = f"{stem} ({number}){dot}{suffix}"
        taken.append(name)
    return taken


def _read(commentary: Sequence[Source]) -> Files:
    files = []
    for name, source in zip(_distinct(s.name for s in commentary), commentary, strict=True):
        try:
            with source.path.open("rb") as file:
                content = file.read(MAX_COMMENTARY_BYTES + 1)
        except OSError as error:
            raise BadInputError(f"{name} cannot be opened: {error.strerror}.") from None
        if len(content) > MAX_COMMENTARY_BYTES:
            limit = f"{MAX_COMMENTARY_BYTES // 2**20} MB"
            raise TooLargeError(f"{name} is too large for commentary: the limit is {limit}.")
        files.append((name, content))
    return files


def _commentary_rows(files: Files) -> list[CommentaryFile]:
    return [
        CommentaryFile(position=position, name=name, content=content)
        for position, (name, content) in enumerate(files)
    ]


def _probe(library: Library, sandbox: Sandbox, name: str, path: Path) -> Json:
    try:
        return sandbox.call(library.settings.step_timeout_s, _probe_in_child, name, path.absolute())
    except CrashError as error:
        raise BadInputError(f"{name} is not a usable video: the decoder {error} on it.") from None


def _probe_in_child(name: str, path: Path) -> Json:
    from app.video.probe import probe

    return asdict(probe(path, name))


def _store(library: Library, match: Match, sources: Sequence[Source], keep: Keep) -> None:
    transfer = shutil.copyfile if keep is Keep.COPY else shutil.move
    try:
        with incoming(library) as folder:
            for video, source in zip(match.videos, sources, strict=True):
                transfer(source.path, folder / video.id)
            folder.rename(match_folder(library, match.id))
    except OSError as error:
        raise SightscreenError(
            f"The media folder cannot take the video: {error.strerror}."
        ) from None
