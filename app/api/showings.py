"""What a signed link shows: one clip, or a playlist's clips."""

from dataclasses import dataclass

from sqlalchemy.orm import Session

from app.api.signing import PLAYLIST, Grant
from app.exports.headings import heading_of
from app.library.database import Library
from app.library.errors import NotFoundError
from app.library.playlists import Item, find_playlist
from app.library.tables import Match
from app.pipeline.clips import Clip, find_clip
from app.video.sizes import Size


@dataclass(frozen=True)
class SignedClip:
    grant: Grant
    clip: Clip
    match_title: str
    note: str = ""

    @property
    def heading(self) -> str:
        return heading_of(self.clip.record)

    @property
    def size(self) -> Size:
        """The video's."""
        return self.clip.video.info.get("width", 1280), self.clip.video.info.get("height", 720)


@dataclass(frozen=True)
class Showing:
    title: str
    description: str
    items: list[SignedClip]


def find_showing(library: Library, grant: Grant) -> Showing:
    if grant.part != PLAYLIST:
        item = find_signed_clip(library, grant)
        return Showing(f"{item.heading} · {item.match_title}", item.clip.record.text, [item])
    with library.reading() as session:
        playlist = find_playlist(session, grant.subject_id)
        titles: dict[str, str] = {}
        found = (_item(session, _through(grant, e), titles, e.note) for e in playlist.items)
        if items := [item for item in found if item]:
            return Showing(playlist.title, playlist.note, items)
    raise NotFoundError("This playlist has no clips to play.")


def find_signed_clip(library: Library, grant: Grant) -> SignedClip:
    with library.reading() as session:
        if grant.part != PLAYLIST and (item := _item(session, grant, {})):
            return item
    raise NotFoundError("No video in the library shows this.")


def _through(playlist: Grant, entry: Item) -> Grant:
    """A clip's link, which ends when the playlist's does."""
    before_ms, after_ms = round(entry.before_s * 1000), round(entry.after_s * 1000)
    ends = playlist.expires_at, playlist.subject_id
    return Grant(entry.record_id, entry.role or "", before_ms, after_ms, *ends)


def _item(
    session: Session, grant: Grant, titles: dict[str, str], note: str = ""
) -> SignedClip | None:
    """`titles` remembers the matches' titles from call to call."""
    padding_s = grant.before_ms / 1000, grant.after_ms / 1000
    clip = find_clip(session, grant.subject_id, grant.part or None, *padding_s)
    if clip is None:
        return None
    if (match_id := clip.record.match_id) not in titles:
        titles[match_id] = session.get_one(Match, match_id).title
    return SignedClip(grant, clip, titles[match_id], note)
