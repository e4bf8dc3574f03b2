"""Resumable uploads, a folder each on the media volume, which any API process may continue.

An upload's offset is the size of its file and is recorded nowhere else, so no crash can make the
two disagree.
"""

import json
import shutil
from dataclasses import dataclass
from pathlib import Path

from filelock import FileLock

from app.library.database import Library
from app.library.errors import ConflictError, NotFoundError, TooLargeError
from app.library.media import check_room, idle_folders, storing
from app.library.tables import new_id

KEPT_S = 24 * 3600
"""From an upload's last byte."""


@dataclass(frozen=True)
class Upload:
    folder: Path
    name: str
    length_bytes: int
    metadata: str
    """As the client sent it."""

    @property
    def id(self) -> str:
        return self.folder.name

    @property
    def path(self) -> Path:
        return self.folder / "data"

    def offset(self) -> int:
        try:
            return self.path.stat().st_size
        except FileNotFoundError:
            raise _unknown(self.id) from None

    def expires_at(self) -> float:
        return self.path.stat().st_mtime + KEPT_S

    def check(self, offset: int, count_bytes: int) -> None:
        if offset != (reached := self.offset()):
            raise ConflictError(f"The upload is at byte {reached}, not {offset}.")
        if offset + count_bytes > self.length_bytes:
            raise TooLargeError(f"The upload was declared to be {self.length_bytes} bytes long.")

    def append(self, offset: int, data: bytes) -> int:
        """Returns the new offset.

        Locked for one write and not for a request, so that a connection that died unnoticed keeps
        no client from resuming.
        """
        with storing(), FileLock(self.folder / "lock"):
            self.check(offset, len(data))
            with self.path.open("ab") as file:
                file.write(data)
        return offset + len(data)

    def spend(self, match_id: str) -> None:
        """Give up the bytes, but remember their match for a client that asks again."""
        (self.folder / "match").write_text(match_id)
        self.path.unlink(missing_ok=True)

    def spent_on(self) -> str | None:
        return None if self.path.exists() else _read(self.folder / "match")

    def delete(self) -> None:
        shutil.rmtree(self.folder, ignore_errors=True)


def create_upload(library: Library, name: str, length_bytes: int, metadata: str) -> Upload:
    check_room(library, name, length_bytes)
    upload = Upload(_parent(library) / new_id(), name, length_bytes, metadata)
    with storing():
        upload.folder.mkdir(parents=True)
        (upload.folder / "about").write_text(json.dumps([name, length_bytes, metadata]))
        upload.path.touch()
    return upload


def find_upload(library: Library, upload_id: str) -> Upload:
    folder = _parent(library) / upload_id
    if about := upload_id.isalnum() and _read(folder / "about"):
        return Upload(folder, *json.loads(about))
    raise _unknown(upload_id)


def clear_expired(library: Library) -> None:
    for folder in idle_folders(_parent(library), KEPT_S):
        shutil.rmtree(folder, ignore_errors=True)


def _parent(library: Library) -> Path:
    return library.settings.media_folder / "uploads"


def _read(path: Path) -> str | None:
    try:
        return path.read_text()
    except OSError:
        return None


def _unknown(upload_id: str) -> NotFoundError:
    return NotFoundError(f"No upload has the id {upload_id}: it may have been used, or expired.")
