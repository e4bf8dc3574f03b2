"""The formats that are written at once, and how a selection becomes one file to download.

A format is a module with `write(selection) -> bytes`, and a line in FORMATS.
"""

import importlib
import io
import zipfile
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from app.exports.naming import file_stem
from app.exports.selection import Entry, Needs, Selection

MAX_HITS = 100_000
MAX_EDL_EVENTS = 999
MAX_EDL_S = 23 * 3600
"""Timecodes wrap round at midnight."""


@dataclass(frozen=True)
class Format:
    suffix: str
    media_type: str
    module: str
    per: Literal["export", "video", "match", "999 events"] = "export"
    """What one file can describe. Several files are zipped."""
    needs: Needs = Needs(MAX_HITS)  # noqa: RUF009


_LIST = Needs(MAX_HITS, video=False)
FORMATS = {
    "csv": Format(".csv", "text/csv; charset=utf-8", "app.exports.spreadsheet", needs=_LIST),
    "json": Format(".json", "application/json", "app.exports.listing", needs=_LIST),
    "vtt": Format(".vtt", "text/vtt; charset=utf-8", "app.exports.webvtt", per="video"),
    "sportscode": Format(".xml", "application/xml", "app.exports.sportscode", per="video"),
    "edl": Format(".edl", "text/plain; charset=utf-8", "app.exports.edl", per="999 events"),
    "soccernet": Format(".json", "application/json", "app.exports.soccernet", per="match"),
    "otio": Format(".otio", "application/json", "app.exports.timeline", needs=Needs(10_000)),
}


class Download(NamedTuple):
    name: str
    media_type: str
    content: bytes
    files: int = 1


def export(selection: Selection, form: Format, *, zipped: bool = False) -> Download:
    if form.needs.video:
        selection.check_shown()
    write = importlib.import_module(form.module).write
    stem = file_stem(selection.title)
    parts = list(_parts(selection, form)) or [(stem, selection)]
    if len(parts) == 1 and not zipped:
        return Download(stem + form.suffix, form.media_type, write(selection))
    archive, taken = io.BytesIO(), set()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as files:
        for number, (name, part) in enumerate(parts, 1):
            while name.casefold() in taken:  # As on Windows and macOS.
                name += f" ({number})"
            taken.add(name.casefold())
            with files.open(name + form.suffix, "w") as file:
                file.write(write(part))
    return Download(f"{stem}.zip", "application/zip", archive.getvalue(), len(parts))


def _parts(selection: Selection, form: Format) -> Iterator[tuple[str, Selection]]:
    """Each with its name, less the suffix. A video's has the video's name, as players expect."""
    if form.per == "999 events":
        for number, entries in enumerate(_edl_parts(selection.entries), 1):
            yield f"{file_stem(selection.title)} {number:03}", selection.part(entries)
    elif form.per != "export":
        groups = defaultdict(list)
        for entry in selection.entries:
            groups[entry.hit.video_id if form.per == "video" else entry.hit.match_id].append(entry)
        several = len({entries[0].hit.match_id for entries in groups.values()}) > 1
        for entries in groups.values():
            hit = entries[0].hit
            name = file_stem(hit.match_title)
            if form.per == "video":
                video = hit.video or ""
                name = f"{name}/" * several + file_stem(video.rpartition(".")[0] or video)
            yield name, selection.part(entries)


def _edl_parts(entries: Sequence[Entry]) -> list[list[Entry]]:
    parts: list[list[Entry]] = []
    length_s = 0.0
    for entry in entries:
        length_s += entry.span.length_s
        if not parts or len(parts[-1]) == MAX_EDL_EVENTS or length_s > MAX_EDL_S:
            parts.append([])
            length_s = entry.span.length_s
        parts[-1].append(entry)
    return parts
