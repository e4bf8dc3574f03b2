"""Routes that serve video: a signed link's clip and thumbnail and, with a key, any of a video."""

import re
from collections.abc import Callable
from pathlib import PurePath
from typing import Annotated, TypeVar

from anyio import CapacityLimiter, to_thread
from fastapi import APIRouter, Depends, Path, Query, Request, Response
from fastapi.responses import FileResponse

from app.api.deps import LibraryDep
from app.api.links import links_of
from app.api.showings import SignedClip, find_signed_clip
from app.errors import BadInputError
from app.library.database import Library
from app.library.matches import find_row
from app.library.tables import Video
from app.pipeline.clips import Cut, Cutter, source_of
from app.span import Span

router = APIRouter(tags=["clips"])

MAX_STRETCH_S = 60
VIDEO_TYPES = {
    ".webm": "video/webm",
    ".mkv": "video/x-matroska",
    ".ts": "video/mp2t",
    ".avi": "video/x-msvideo",
}
"""Browsers look at the bytes of anything that is called video, so the rest can pass as MP4."""

Endpoint = TypeVar("Endpoint", bound=Callable[..., object])
Token = Annotated[str, Path(description="From a hit's links, or from `POST /api/v1/links`.")]
Seconds = Annotated[float, Query(ge=0, allow_inf_nan=False, description="On the player's clock.")]


class Projector:
    """Serves cuts. Making them has threads of its own, so that a page of them stalls no search."""

    def __init__(self, library: Library) -> None:
        self.cutter = Cutter(library)
        # Apart, so that a click on a hit does not wait for the other hits' thumbnails.
        self._clips = CapacityLimiter(max(library.settings.concurrency, 2))
        self._stills = CapacityLimiter(library.settings.concurrency)

    async def serve(self, request: Request, cut: Cut, save_as: str | None = None) -> Response:
        headers = {"ETag": f'"{cut.name}"'}
        if headers["ETag"] in request.headers.get("If-None-Match", ""):
            return Response(status_code=304, headers=headers)
        if not (path := self.cutter.find(cut)):
            async with self._clips if isinstance(cut.when, Span) else self._stills:
                if await request.is_disconnected():  # The viewer has moved on.
                    return Response(status_code=499)
                path = await to_thread.run_sync(self.cutter.make, cut, limiter=CapacityLimiter(1))
        return _File(path, headers=headers, filename=save_as)


class _File(FileResponse):
    chunk_size = 1 << 20


async def _projector(request: Request) -> Projector:
    projector: Projector = request.app.state.projector
    return projector


def _signed_clip(token: Token, request: Request, library: LibraryDep) -> SignedClip:
    return find_signed_clip(library, links_of(request).signer.read(token))


def _video(video_id: str, library: LibraryDep) -> Video:
    with library.reading() as session:
        return find_row(session, Video, video_id)


ProjectorDep = Annotated[Projector, Depends(_projector)]
ClipDep = Annotated[SignedClip, Depends(_signed_clip)]
VideoDep = Annotated[Video, Depends(_video)]


def _media_route(path: str, media_type: str) -> Callable[[Endpoint], Endpoint]:
    """GET with byte ranges, and the HEAD that link previews and download managers send first."""
    content = {"content": {media_type: {"schema": {"type": "string", "format": "binary"}}}}
    get = router.get(
        path,
        response_class=Response,
        responses={200: content, 206: content | {"description": "The byte range asked for."}},
    )
    return lambda endpoint: router.head(path, include_in_schema=False)(get(endpoint))


@_media_route("/clips/{token}.mp4", "video/mp4")
async def get_clip(
    item: ClipDep, projector: ProjectorDep, request: Request, download: bool = False
) -> Response:
    """A hit's `clip_url`: H.264 and AAC, cut to the frame, at most 720p."""
    save_as = re.sub(r"[^\w.]+", "-", item.heading)[:80] + ".mp4" if download else None
    return await projector.serve(request, Cut(item.clip.video, item.clip.span), save_as)


@_media_route("/clips/{token}.jpg", "image/jpeg")
async def get_thumbnail(item: ClipDep, projector: ProjectorDep, request: Request) -> Response:
    """A hit's `thumbnail_url`: the stroke, or the event's moment."""
    return await projector.serve(request, Cut(item.clip.video, item.clip.moment_s))


@_media_route("/api/v1/videos/{video_id}/file", "video/*")
def get_video_file(video: VideoDep, library: LibraryDep) -> Response:
    """A whole video, as it was added."""
    media_type = VIDEO_TYPES.get(PurePath(video.name).suffix.lower(), "video/mp4")
    return _File(source_of(library, video), media_type=media_type)


@_media_route("/api/v1/videos/{video_id}/clip.mp4", "video/mp4")
async def get_video_clip(
    video: VideoDep, start_s: Seconds, end_s: Seconds, projector: ProjectorDep, request: Request
) -> Response:
    """Any stretch of up to 60 s, for a video that a browser cannot play as it is."""
    _check_within(video, start_s)
    if not 0 < round(end_s - start_s, 3) <= MAX_STRETCH_S:
        raise BadInputError(f"end_s must be after start_s, by at most {MAX_STRETCH_S} s.")
    span = Span(round(start_s, 3), round(min(end_s, video.duration_s), 3))
    return await projector.serve(request, Cut(video, span))


@_media_route("/api/v1/videos/{video_id}/still.jpg", "image/jpeg")
async def get_video_still(
    video: VideoDep, at_s: Seconds, projector: ProjectorDep, request: Request
) -> Response:
    """The picture at any time."""
    _check_within(video, at_s)
    return await projector.serve(request, Cut(video, round(at_s, 3)))


def _check_within(video: Video, time_s: float) -> None:
    if time_s >= video.duration_s:
        raise BadInputError(
            f"{time_s:g} s is past the end of {video.name}, {video.duration_s:g} s."
        )
