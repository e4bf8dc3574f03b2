"""Routes that make a signed link to order, and that revoke one."""

import datetime as dt
from typing import Self

from fastapi import APIRouter, Request
from pydantic import BaseModel, ConfigDict, Field, model_validator

from app.api.deps import LibraryDep
from app.api.links import links_of
from app.api.showings import find_showing
from app.api.signing import PLAYLIST, token_in
from app.cricket.domain import Role
from app.library.link_secrets import revoke_links
from app.padding import Padding

router = APIRouter(prefix="/api/v1/links", tags=["embedding"])


class NewLink(BaseModel):
    model_config = ConfigDict(extra="forbid")

    record_id: str | None = Field(default=None, description="A hit's, delivery's or event's `id`.")
    playlist_id: str | None = None
    role: Role | None = Field(default=None, description="A hit's `role`. Null is the whole ball.")
    before_s: Padding = 0
    after_s: Padding = 0
    expires_in_s: float | None = Field(default=None, gt=0, le=10**9)

    @model_validator(mode="after")
    def _one_subject(self) -> Self:
        if bool(self.record_id) == bool(self.playlist_id):
            raise ValueError('give either "record_id" or "playlist_id"')
        return self


class Link(BaseModel):
    embed_url: str
    clip_url: str | None = Field(default=None, description="Null for a playlist.")
    thumbnail_url: str | None = None
    expires_at: dt.datetime | None


class OldLink(BaseModel):
    url: str = Field(description="An `embed_url`, a `clip_url` or a `thumbnail_url`.")


@router.post("")
def create_link(new: NewLink, library: LibraryDep, request: Request) -> Link:
    """Links to a ball, an event or a playlist, padded or short-lived. Hits carry plain ones."""
    links = links_of(request)
    if new.playlist_id:
        grant = links.grant(new.playlist_id, PLAYLIST)
    else:
        grant = links.grant(new.record_id or "", new.role, new.before_s, new.after_s)
    if new.expires_in_s:
        grant = links.shortened(grant, new.expires_in_s)
    find_showing(library, grant)
    urls = {"embed_url": links.to_player(grant)} if new.playlist_id else links.to_clip(grant)
    return Link.model_validate({**urls, "expires_at": grant.expires_at or None})


@router.post("/revoke", status_code=204)
def revoke_link(old: OldLink, library: LibraryDep, request: Request) -> None:
    """End this link and every other made so far to the same ball, event or playlist."""
    grant = links_of(request).signer.read(token_in(old.url), even_expired=True)
    with library.writing() as session:
        revoke_links(session, grant.subject_id)
