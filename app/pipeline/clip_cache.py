"""Files made on demand, of which the least recently used go. Processes may share the folder."""

import os
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from filelock import FileLock

from app.library.tables import new_id
from app.settings import Settings

_IN_USE_S = 2
"""A file that was asked for this lately may not have been opened yet."""
_ABANDONED_S = 3600
_SLACK = 0.05
"""The share of the room that is cleared ahead, so that the folder is not listed for every file."""


class ClipCache:
    def __init__(self, settings: Settings) -> None:
        self._folder = settings.home / "clips"
        self._limit_bytes = settings.clip_cache_mb * 10**6
        self._room_bytes = 0

    def find(self, name: str) -> Path | None:
        try:
            os.utime(self._folder / name)
        except FileNotFoundError:
            return None
        return self._folder / name

    def make(self, name: str, write: Callable[[Path], object]) -> Path:
        """Those who ask for one file at once wait for the first of them to write it."""
        with FileLock(self._folder / "locks" / name[:2]):
            if found := self.find(name):
                return found
            part = self._folder / f"{new_id()}.part"
            try:
                write(part)
                self._room_bytes -= part.stat().st_size
                path = part.replace(self._folder / name)
            finally:
                part.unlink(missing_ok=True)
        if self._room_bytes < 0:
            self._trim()
        return path

    def forget(self, video_id: str) -> None:
        for path in self._folder.glob(f"*-{video_id}.*"):
            path.unlink(missing_ok=True)

    def _trim(self) -> None:
        files, now = [], time.time()
        for entry in os.scandir(self._folder):
            with suppress(OSError):
                stat = entry.stat()
                if not entry.name.endswith(".part"):
                    files += [(stat.st_mtime, stat.st_size, entry.path)] if entry.is_file() else []
                elif now - stat.st_mtime > _ABANDONED_S:
                    Path(entry.path).unlink()
        slack_bytes = round(self._limit_bytes * _SLACK)
        room_bytes = self._limit_bytes - sum(size for _, size, _ in files)
        for used_at, size, path in sorted(files):
            if room_bytes >= slack_bytes or now - used_at < _IN_USE_S:
                break
            with suppress(OSError):
                Path(path).unlink()
            room_bytes += size
        self._room_bytes = min(room_bytes, slack_bytes)  # Other processes write here too.
