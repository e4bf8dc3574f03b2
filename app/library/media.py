"""The media folder: a folder per match, and `incoming` for files that are still arriving."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from app.library.database import Library
from app.library.tables import new_id

ABANDONED_AFTER_S = 6 * 3600


@contextmanager
def incoming(library: Library) -> Iterator[Path]:
    """A scratch folder on the media volume, so that keeping a file in it is only a rename."""
    parent = library.settings.media_folder / "incoming"
    folder = parent / new_id()
    folder.mkdir(parents=True)
    _clear_abandoned(parent)
    try:
        yield folder
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def match_folder(library: Library, match_id: str) -> Path:
    return library.settings.media_folder / match_id


def _clear_abandoned(parent: Path) -> None:
    """A process that is killed during an upload leaves its folder behind."""
    for folder in parent.iterdir():
        with suppress(OSError):
            written_at = max(path.stat().st_mtime for path in (folder, *folder.iterdir()))
            if time.time() - written_at > ABANDONED_AFTER_S:
                shutil.rmtree(folder)
