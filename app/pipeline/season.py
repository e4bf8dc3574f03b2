"""Imports a folder of matches. Importing it again adds only what is new, and so resumes."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import select
from sqlalchemy.orm import selectinload

from app.errors import BadInputError
from app.labelled import VIDEO_SUFFIXES
from app.library.database import Library
from app.library.tables import Match, Video
from app.pipeline import intake
from app.pipeline.pairing import Pairing, pair
from app.pipeline.sandbox import Sandbox
from app.pipeline.sources import Keep, read_files, sources_at
from app.pipeline.sport import sport_named

TRUTH = "truth.tsv"
"""What `evaluate` measures against. It lists balls, but it is no commentary."""


@dataclass(frozen=True)
class Season:
    matches: list[Pairing]
    skipped: dict[Path, str]
    """The files that are neither video nor commentary, and why not."""


def survey(folder: Path, sport: str) -> Season:
    game = sport_named(sport)
    if not folder.is_dir():
        raise BadInputError(f"{folder} is not a folder.")
    videos, commentary, skipped = [], [], {}
    for path in _files(folder):
        if path.suffix.lower() in VIDEO_SUFFIXES:
            videos.append(path)
            continue
        try:
            game.details(read_files(sources_at([path])), None)
            commentary.append(path)
        except BadInputError as error:
            skipped[path] = str(error).partition("\n")[0].removeprefix(f"{path.name}: ")
    return Season(pair(folder, videos, commentary), skipped)


def take(library: Library, sandbox: Sandbox, files: Pairing, sport: str, keep: Keep) -> str:
    """Queue the match, or whatever of it the library lacks, and return its id."""
    videos, commentary = sources_at(files.videos), sources_at(files.commentary)
    unseen = intake.fingerprint_of(sport, None, (), read_files(commentary))
    seen = Match.videos.any(Video.fingerprint.in_(source.fingerprint for source in videos))
    with library.reading() as session:
        match = session.scalar(
            select(Match)
            .where(Match.sport == sport, seen | (Match.fingerprint == unseen))
            .options(selectinload(Match.commentary_files))
            .order_by(Match.created_at)
        )
    if match is None:
        return intake.add_match(library, sandbox, videos, commentary, keep=keep, sport=sport)
    if videos:
        intake.set_videos(library, sandbox, match.id, videos, keep=keep, replace=False)
    if commentary and not match.commentary_files:  # What it has may be a user's replacement.
        intake.set_commentary(library, match.id, commentary, replace=True)
    return intake.resume(library, match.id)


def _files(folder: Path) -> Iterator[Path]:
    for path in sorted(folder.rglob("*")):
        hidden = any(part.startswith((".", "~$")) for part in path.relative_to(folder).parts)
        if path.is_file() and not hidden and path.name != TRUTH:
            yield path
