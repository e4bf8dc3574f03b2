"""The media folder: a folder per match, and `incoming` for files that are still arriving."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from app.library.database import Library
from app.library.errors import NoRoomError, TooLargeError
from app.library.tables import new_id

ABANDONED_AFTER_S = 3600
SPARE_BYTES = 200 * 10**6
"""Left free by uploads, because the database may share the disk."""


@contextmanager
def incoming(library: Library) -> Iterator[Path]:
    """A scratch folder on the media volume, so that keeping a file in it is only a rename."""
    parent = library.settings.media_folder / "incoming"
    folder = parent / new_id()
    with storing():
        folder.mkdir(parents=True)
    clear_idle(parent, ABANDONED_AFTER_S)  # A process that is killed leaves its folder behind.
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


@contextmanager
def storing() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise NoRoomError(f"The media folder cannot take the file: {error.strerror}.") from None


def match_folder(library: Library, match_id: str) -> Path:
    return library.settings.media_folder / match_id


def check_size(library: Library, name: str, size_bytes: int) -> None:
    if size_bytes > (limit_gb := library.settings.max_upload_gb) * 10**9:
        raise TooLargeError(f"{name} is too large: the limit is {limit_gb:g} GB.")


def check_room(library: Library, name: str, size_bytes: int) -> None:
    """Refuse at the start what could only fail at the end."""
    check_size(library, name, size_bytes)
    if size_bytes > (room := free_bytes(library) - SPARE_BYTES):
        raise NoRoomError(
            f"{name} needs {size_bytes / 1e9:.1f} GB, "
            f"and the media folder has room for {max(room, 0) / 1e9:.1f} GB."
        )


def free_bytes(library: Library) -> int:
    return shutil.disk_usage(library.settings.media_folder).free


def clear_idle(parent: Path, idle_s: float) -> None:
    """Delete the folders in `parent` in which nothing has happened for that long."""
    for folder in parent.glob("*"):
        with suppress(OSError):
            # Not the time of modification, which a link to an old file inherits.
            changed_at = max(path.stat().st_ctime for path in (folder, *folder.iterdir()))
            if time.time() - changed_at > idle_s:
                shutil.rmtree(folder)
