"""The absolute links that the API hands out."""

import math
import time
from dataclasses import replace
from functools import cached_property
from typing import TypedDict

from fastapi import Request

from app.api.callers import Rights, caller_of
from app.api.signing import PLAYLIST, Grant, Signer
from app.library.database import Library
from app.library.link_secrets import read_secrets
from app.padding import MAX_PADDING_S

MAX_PUBLISHABLE_PADDING_S = 2
"""More would let a site's visitors piece the whole video together."""


class ClipLinks(TypedDict):
    embed_url: str
    clip_url: str
    thumbnail_url: str


def absolute(request: Request, path: str) -> str:
    return f"{links_of(request).base_url}/{path.lstrip('/')}"


def clip_links(
    request: Request,
    record_id: str,
    role: str | None = None,
    before_s: float = 0,
    after_s: float = 0,
) -> ClipLinks:
    """To the part of a ball that phrases of this role describe, else to the whole ball or event."""
    links = links_of(request)
    return links.to_clip(links.grant(record_id, role, before_s, after_s))


def playlist_link(request: Request, playlist_id: str) -> str:
    links = links_of(request)
    return links.to_player(links.grant(playlist_id, PLAYLIST))


class Links:
    """What all of one request's links have in common, worked out once."""

    def __init__(self, request: Request) -> None:
        self._library: Library = request.app.state.library
        settings, caller = self._library.settings, caller_of(request)
        self.base_url = str(settings.public_url or request.base_url).rstrip("/")
        publishable = caller.rights is Rights.PUBLISHABLE
        self._through_id = (publishable and caller.key_id) or ""
        self._max_padding_s = MAX_PUBLISHABLE_PADDING_S if publishable else MAX_PADDING_S
        self._expires_at = 0
        if settings.link_days:
            # In steps, so that the same search gives the same links and browsers can cache them.
            life_s = settings.link_days * 86_400
            step_s = math.ceil(life_s / 100)
            self._expires_at = math.ceil((time.time() + life_s) / step_s) * step_s

    @cached_property
    def signer(self) -> Signer:
        with self._library.reading() as session:
            return Signer(read_secrets(session))

    def grant(
        self, subject_id: str, part: str | None, before_s: float = 0, after_s: float = 0
    ) -> Grant:
        before_ms, after_ms = (
            round(1000 * min(max(padding_s, 0), self._max_padding_s))
            for padding_s in (before_s, after_s)
        )
        return Grant(
            subject_id, part or "", before_ms, after_ms, self._expires_at, self._through_id
        )

    def shortened(self, grant: Grant, life_s: float) -> Grant:
        """A link may end sooner than the library's setting says, but not later."""
        expires_at = math.ceil(time.time() + life_s)
        return replace(grant, expires_at=min(expires_at, grant.expires_at or expires_at))

    def to_player(self, grant: Grant) -> str:
        return f"{self.base_url}/embed/{self.signer.sign(grant)}"

    def to_clip(self, grant: Grant) -> ClipLinks:
        token = self.signer.sign(grant)
        return ClipLinks(
            embed_url=f"{self.base_url}/embed/{token}",
            clip_url=f"{self.base_url}/clips/{token}.mp4",
            thumbnail_url=f"{self.base_url}/clips/{token}.jpg",
        )


def links_of(request: Request) -> Links:
    if not hasattr(request.state, "links"):
        request.state.links = Links(request)
    links: Links = request.state.links
    return links
