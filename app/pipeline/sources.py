"""Users' files on their way in: named, read, checked against the limits and stored."""

import filecmp
import hashlib
import os
import shutil
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from enum import Enum, auto
from functools import cached_property
from pathlib import Path
from typing import BinaryIO

from app import text
from app.errors import BadInputError
from app.library import jobs, media
from app.library.database import Library
from app.library.errors import TooLargeError
from app.library.tables import Json, Video, new_id
from app.pipeline.clip_cache import ClipCache
from app.pipeline.sandbox import CrashError, Sandbox
from app.pipeline.sport import Files

MAX_NAME_LENGTH = 300
SAMPLES, SAMPLE_BYTES = 64, 2**14


class Keep(Enum):
    """How the library comes by a video."""

    COPY = auto()
    LINK = auto()
    """For an upload, which is on the media volume already and which nobody will change."""
    IN_PLACE = auto()


@dataclass(frozen=True)
class Source:
    """A file on this machine, and the name that the user knows it by."""

    name: str
    path: Path

    @contextmanager
    def open(self) -> Iterator[BinaryIO]:
        try:
            with self.path.open("rb") as file:
                yield file
        except OSError as error:
            cause = error.strerror or "it is not an ordinary file"
            raise BadInputError(f"{self.name} cannot be opened: {cause}.") from None

    @cached_property
    def fingerprint(self) -> str:
        """Of the size and of samples throughout: reading all would take as long as the scan."""
        with self.open() as file:
            size_bytes = file.seek(0, os.SEEK_END)
            digest = hashlib.sha256(str(size_bytes).encode())
            for offset in range(0, size_bytes, max(size_bytes // SAMPLES, SAMPLE_BYTES)):
                file.seek(offset)
                digest.update(file.read(SAMPLE_BYTES))
        return digest.hexdigest()

    def is_copy_of(self, library: Library, video: Video) -> bool:
        """A mended recording can have the fingerprint of the damaged one, so compare them all."""
        path = library.path_of(video)
        if self.fingerprint != video.fingerprint or not path.is_file():
            return False
        return path.samefile(self.path) or filecmp.cmp(path, self.path, shallow=False)


def sources_at(paths: Iterable[Path]) -> list[Source]:
    return [Source(path.name, path) for path in paths]


def lasting_path(source: Source) -> str:
    """What the database holds for a file in place."""
    path = str(source.path.resolve())
    if path != path.encode(errors="replace").decode():
        raise BadInputError(f"{path!a} cannot be used in place: its path is not valid UTF-8.")
    return path


def tidy(name: str | None) -> str | None:
    """One line that any database can hold, or None for a blank."""
    line = " ".join((name or "").replace("\0", " ").split())
    if len(line) > MAX_NAME_LENGTH:
        raise BadInputError(f'"{line[:30]}..." is longer than {MAX_NAME_LENGTH} characters.')
    return line.encode(errors="replace").decode() or None


def distinct(names: Iterable[str]) -> list[str]:
    """Cameras and recorders reuse names, but a name is how a clip tells its video."""
    taken: dict[str, None] = {}
    for given in names:
        printable = "".join(letter for letter in given[-MAX_NAME_LENGTH:] if letter >= " ")
        name = first = printable.encode(errors="replace").decode() or "unnamed"
        stem, dot, suffix = first.rpartition(".") if "." in first else (first, "", "")
        number = 1
        while name in taken:
            number += 1
            name = f"{stem} ({number}){dot}{suffix}"
        taken[name] = None
    return list(taken)


def read_files(commentary: Sequence[Source]) -> Files:
    """The limit is on all of a match's commentary together, since all is read at once."""
    files, room = [], text.MAX_BYTES
    for name, source in zip(distinct(s.name for s in commentary), commentary, strict=True):
        with source.open() as file:
            content = file.read(room + 1)
        if (room := room - len(content)) < 0:
            limit = f"{text.MAX_BYTES >> 20} MB a match"
            raise TooLargeError(f"{name} is too large for commentary: the limit is {limit}.")
        files.append((name, content))
    return files


def examine(library: Library, sandbox: Sandbox, match_id: str, source: Source, keep: Keep) -> Video:
    """The row for a video that is usable and within the limits."""
    settings, name, fingerprint = library.settings, source.name, source.fingerprint
    size_bytes = source.path.stat().st_size
    (media.check_room if keep is Keep.COPY else media.check_size)(library, name, size_bytes)
    try:
        info = sandbox.call(settings.step_timeout_s, _probe, name, source.path.absolute())
    except CrashError as error:
        raise BadInputError(f"{name} is not a usable video: the decoder {error} on it.") from None
    if (hours := info["duration_s"] / 3600) > settings.max_video_hours:
        limit = f"{settings.max_video_hours:g} hours"
        raise TooLargeError(f"{name} lasts {hours:.1f} hours: the limit is {limit}.")
    if info["width"] * info["height"] > settings.max_megapixels * 10**6:
        size, limit = f"{info['width']}x{info['height']}", f"{settings.max_megapixels:g} megapixels"
        raise TooLargeError(f"{name} has a resolution of {size}: the limit is {limit}.")
    video_id = new_id()
    path = lasting_path(source) if keep is Keep.IN_PLACE else f"{match_id}/{video_id}"
    return Video(
        id=video_id,
        name=name,
        path=path,
        size_bytes=size_bytes,
        fingerprint=fingerprint,
        duration_s=info["duration_s"],
        info=info,
    )


@contextmanager
def staged(
    library: Library, videos: Sequence[Video], sources: Sequence[Source], keep: Keep
) -> Iterator[Callable[[], None]]:
    """Brings videos onto the media volume, and yields the instant function that keeps them.

    Call it in the transaction that adds their rows, within this block: if that fails, they go.
    """
    if keep is Keep.IN_PLACE or not videos:
        yield lambda: None
        return
    places = [library.path_of(video) for video in videos]

    def move_in() -> None:
        with media.storing():
            places[0].parent.mkdir(exist_ok=True)
            for place in places:
                (folder / place.name).rename(place)

    with media.incoming(library) as folder:
        with media.storing():
            for place, source in zip(places, sources, strict=True):
                (_link if keep is Keep.LINK else shutil.copyfile)(source.path, folder / place.name)
        try:
            yield move_in
        except BaseException:
            _unlink(library, videos)
            raise


def discard(library: Library, videos: Sequence[Video]) -> None:
    """Delete the library's copies, and the clips and reels cut from them."""
    _unlink(library, videos)
    jobs.forget(library, [video.id for video in videos])
    for video in videos:
        ClipCache(library.settings).forget(video.id)


def _unlink(library: Library, videos: Iterable[Video]) -> None:
    for video in videos:
        if not video.in_place:
            library.path_of(video).unlink(missing_ok=True)
            with suppress(OSError):  # Unless it holds more.
                library.path_of(video).parent.rmdir()


def _link(source: Path, place: Path) -> None:
    try:
        place.hardlink_to(source)
    except OSError:  # Some network shares have no links.
        shutil.copyfile(source, place)


def _probe(name: str, path: Path) -> Json:
    from app.video.probe import probe

    return asdict(probe(path, name))
