"""The media folder: a folder per match, and `incoming` for files that are still arriving."""

import shutil
import time
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock

from app.library.database import Library
from app.library.errors import NoRoomError, TooLargeError
from app.library.tables import new_id

LOCKED_WITHIN_S = 10
SPARE_BYTES = 200 * 10**6
"""Left free by uploads, because the database may share the disk."""


@contextmanager
def incoming(library: Library) -> Iterator[Path]:
    """A scratch folder on the media volume, so that keeping a file in it is only a rename."""
    clear_abandoned(library)
    folder = library.settings.media_folder / "incoming" / new_id()
    with ExitStack() as stack:
        stack.callback(shutil.rmtree, folder, ignore_errors=True)
        with storing():
            folder.mkdir(parents=True)
            stack.enter_context(FileLock(folder / "lock", thread_local=False))
        yield folder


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
    disk = shutil.disk_usage(library.settings.media_folder)
    room = max(disk.free - min(SPARE_BYTES, disk.total // 20), 0)
    if size_bytes > room:
        raise NoRoomError(
            f"{name} needs {size_bytes / 1e6:,.1f} MB, "
            f"but the media folder's disk is full: it has room for {room / 1e6:,.1f} MB."
        )


def clear_abandoned(library: Library) -> None:
    """Delete what processes that were killed left in `incoming`."""
    for folder in idle_folders(library.settings.media_folder / "incoming", LOCKED_WITHIN_S):
        with suppress(OSError), FileLock(folder / "lock", blocking=False):
            shutil.rmtree(folder)


def idle_folders(parent: Path, idle_s: float) -> Iterator[Path]:
    for folder in parent.glob("*"):
        with suppress(OSError):
            changed_at = max(path.stat().st_mtime for path in (folder, *folder.iterdir()))
            if time.time() - changed_at > idle_s:
                yield folder
