"""The absolute links that the API hands out."""

from typing import TypedDict

from fastapi import Request


class ClipLinks(TypedDict):
    embed_url: str
    clip_url: str
    thumbnail_url: str


def absolute(request: Request, path: str) -> str:
    return f"{request.base_url}{path.lstrip('/')}"


def clip_links(request: Request, hit_id: str) -> ClipLinks:
    return ClipLinks(
        embed_url=absolute(request, f"/embed/{hit_id}"),
        clip_url=absolute(request, f"/clips/{hit_id}.mp4"),
        thumbnail_url=absolute(request, f"/clips/{hit_id}.jpg"),
    )
