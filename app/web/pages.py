"""The web page. Every address gets the same empty shell, which its scripts fill from the API."""

from pathlib import Path

from fastapi import APIRouter
from fastapi.responses import FileResponse

SHELL = Path(__file__).with_name("shell.html")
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


def page() -> FileResponse:
    return FileResponse(SHELL, headers={"Cache-Control": "no-cache"})


for path in PATHS:
    router.add_api_route(path, page)
