"""Routes that export a search, a playlist or a match as a file, at once."""

import threading
from enum import StrEnum
from functools import partial
from typing import Annotated

import fastapi
from fastapi import APIRouter, Request, Response

from app.api.deps import LibraryDep
from app.api.downloads import attachment, gives_file
from app.api.playlists import add_links
from app.exports.formats import FORMATS, export
from app.exports.selection import Select, of_match, of_playlist, of_search
from app.search import Query

router = APIRouter(prefix="/api/v1", tags=["exports"])

_WRITERS = threading.Semaphore(2)
"""The largest export holds most of a gigabyte, and more threads would be no quicker."""

FormatName = StrEnum("FormatName", {name: name for name in FORMATS})  # type: ignore[misc]
_CSV = FormatName("csv")


_AT_ONCE = gives_file("application/zip", *(form.media_type for form in FORMATS.values()))


class ExportQuery(Query):
    format: FormatName = _CSV


@router.get("/search/export", **_AT_ONCE)
def export_search(
    query: Annotated[ExportQuery, fastapi.Query()], library: LibraryDep, request: Request
) -> Response:
    """Every hit of a search, whatever its `limit` and `offset`. Several files come as a zip."""
    return _download(request, partial(of_search, library, query), query.format)


@router.get("/playlists/{playlist_id}/export", **_AT_ONCE)
def export_playlist(
    playlist_id: str, library: LibraryDep, request: Request, format: FormatName = _CSV
) -> Response:
    """A playlist's items, with their notes. Several files come as a zip."""
    return _download(request, partial(of_playlist, library, playlist_id), format)


@router.get("/matches/{match_id}/export", **_AT_ONCE)
def export_match(
    match_id: str, library: LibraryDep, request: Request, format: FormatName = _CSV
) -> Response:
    """A match's deliveries or events, whole and in order. Several files come as a zip."""
    return _download(request, partial(of_match, library, match_id), format)


def _download(request: Request, select: Select, format_name: str) -> Response:
    form = FORMATS[format_name]
    with _WRITERS:
        selection = select(form.needs)
        if not form.needs.video:
            add_links(request, selection.entries)
        file = export(selection, form)
    headers = attachment(file.name) | {"Sightscreen-Without-Video": str(selection.without_video)}
    return Response(file.content, headers=headers, media_type=file.media_type)
