"""The web page. Every address gets the same empty shell, which its scripts fill from the API."""

from pathlib import Path

from fastapi import APIRouter
from fastapi.responses import HTMLResponse
from jinja2 import Template

from app.labelled import VIDEO_SUFFIXES

_TEMPLATE = Path(__file__).with_name("shell.html")
SHELL = Template(_TEMPLATE.read_text("utf-8")).render(video_suffixes=VIDEO_SUFFIXES)
PATHS = (
    "/",
    "/upload",
    "/library",
    "/players",
    "/matches/{match_id}",
    "/playlists",
    "/playlists/{playlist_id}",
)

router = APIRouter(include_in_schema=False)


def page() -> HTMLResponse:
    return HTMLResponse(SHELL, headers={"Cache-Control": "no-cache"})


for path in PATHS:
    router.add_api_route(path, page)
