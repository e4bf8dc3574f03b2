"""Routes that keep playlists."""

from collections.abc import Iterable
from typing import Annotated

from fastapi import APIRouter, Request
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from app.api.deps import LibraryDep
from app.api.links import clip_links, playlist_link
from app.exports.naming import one_line
from app.exports.selection import Entry, entries_of
from app.library import playlists
from app.library.database import Library
from app.library.playlists import MAX_ITEMS, Item, Note, find_playlist
from app.search import Hit

router = APIRouter(prefix="/api/v1/playlists", tags=["playlists"])


def _title(text: str) -> str:
    if not (title := one_line(text)):
        raise ValueError("a title cannot be blank")
    return title


Title = Annotated[str, StringConstraints(min_length=1, max_length=200), AfterValidator(_title)]
Items = Annotated[list[Item], Field(max_length=MAX_ITEMS)]


class NewItems(BaseModel):
    model_config = ConfigDict(extra="forbid")

    items: Items


class NewPlaylist(NewItems):
    title: Title
    note: Note = ""
    items: Items = []


class PlaylistChanges(BaseModel):
    """A field that is left out stays as it is."""

    model_config = ConfigDict(extra="forbid")

    title: Title | None = None
    note: Note | None = None
    items: Items | None = Field(default=None, description="All of them, in their new order.")


class PlaylistItem(Item):
    hit: Hit | None = Field(description="As it stands now. Null if its ball or event has gone.")


class Playlist(BaseModel):
    id: str
    title: str
    note: str
    embed_url: str = Field(description="Its player: the link to share, or to put in an iframe.")
    items: list[PlaylistItem]


class PlaylistSummary(BaseModel):
    id: str
    title: str
    note: str
    count: int
    thumbnail_url: str | None


class Playlists(BaseModel):
    playlists: list[PlaylistSummary]


@router.get("")
def list_playlists(library: LibraryDep, request: Request) -> Playlists:
    """Every playlist, the last changed first."""
    with library.reading() as session:
        return Playlists(
            playlists=[
                PlaylistSummary(
                    id=row.id,
                    title=row.title,
                    note=row.note,
                    count=len(row.stored_items),
                    thumbnail_url=(first := playlists.first_with_video(session, row))
                    and clip_links(request, *first.cut)["thumbnail_url"],
                )
                for row in playlists.list_playlists(session)
            ]
        )


@router.post("", status_code=201)
def create_playlist(new: NewPlaylist, library: LibraryDep, request: Request) -> Playlist:
    """Make a playlist. Its items follow their balls through corrections and re-annotation."""
    row = playlists.Playlist(title=new.title, note=new.note)
    with library.writing() as session:
        playlists.set_items(session, row, new.items)
        session.add(row)
    return _described(row, library, request)


@router.get("/{playlist_id}")
def get_playlist(playlist_id: str, library: LibraryDep, request: Request) -> Playlist:
    """A playlist, its share link, and each item's hit."""
    with library.reading() as session:
        row = find_playlist(session, playlist_id)
    return _described(row, library, request)


@router.patch("/{playlist_id}")
def change_playlist(
    playlist_id: str, changes: PlaylistChanges, library: LibraryDep, request: Request
) -> Playlist:
    """Rename it, change its note, or order, annotate and remove its items."""
    with library.writing() as session:
        row = find_playlist(session, playlist_id, lock=True)
        row.title = changes.title or row.title
        row.note = row.note if changes.note is None else changes.note
        if changes.items is not None:
            playlists.set_items(session, row, changes.items)
    return _described(row, library, request)


@router.post("/{playlist_id}/items")
def add_to_playlist(
    playlist_id: str, new: NewItems, library: LibraryDep, request: Request
) -> Playlist:
    """Append items, except those that it has already."""
    with library.writing() as session:
        row = find_playlist(session, playlist_id, lock=True)
        playlists.add_items(session, row, new.items)
    return _described(row, library, request)


@router.delete("/{playlist_id}", status_code=204)
def delete_playlist(playlist_id: str, library: LibraryDep) -> None:
    """Delete a playlist, and end the links that were shared to it."""
    with library.writing() as session:
        playlists.delete_playlist(session, find_playlist(session, playlist_id, lock=True))


def add_links(request: Request, entries: Iterable[Entry | None]) -> None:
    for entry in entries:
        if entry and entry.hit.video:
            links = clip_links(request, entry.hit.id, entry.role, entry.before_s, entry.after_s)
            vars(entry.hit).update(links)


def _described(row: playlists.Playlist, library: Library, request: Request) -> Playlist:
    items = row.items
    entries = entries_of(library, items)
    add_links(request, entries)
    return Playlist(
        id=row.id,
        title=row.title,
        note=row.note,
        embed_url=playlist_link(request, row.id),
        items=[
            PlaylistItem(**vars(item), hit=entry.hit if entry else None)
            for item, entry in zip(items, entries, strict=True)
        ],
    )
