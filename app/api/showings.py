"""What a signed link shows: one clip, or a playlist's clips."""

from dataclasses import dataclass

from sqlalchemy.orm import Session

from app.api.signing import PLAYLIST, Grant
from app.library.database import Library
from app.library.errors import NotFoundError
from app.library.tables import Delivery, Match
from app.pipeline.clips import Clip, find_clip
from app.video.sizes import Size


@dataclass(frozen=True)
class Item:
    grant: Grant
    clip: Clip
    match_title: str
    note: str = ""

    @property
    def caption(self) -> str:
        record = self.clip.record
        if isinstance(record, Delivery):
            players = " to ".join(filter(None, (record.bowler, record.batter)))
            return f"{record.ball} {players}".strip()
        return ", ".join(filter(None, (record.kind.replace("_", " ").capitalize(), record.player)))

    @property
    def size(self) -> Size:
        """The video's."""
        return self.clip.video.info.get("width", 1280), self.clip.video.info.get("height", 720)


@dataclass(frozen=True)
class Showing:
    title: str
    description: str
    items: list[Item]


def find_showing(library: Library, grant: Grant) -> Showing:
    item = find_item(library, grant)
    return Showing(f"{item.caption} · {item.match_title}", item.clip.record.text, [item])


def find_item(library: Library, grant: Grant) -> Item:
    with library.reading() as session:
        if grant.part != PLAYLIST and (item := _item(session, grant)):
            return item
    raise NotFoundError("No video in the library shows this.")


def _item(session: Session, grant: Grant, note: str = "") -> Item | None:
    padding_s = grant.before_ms / 1000, grant.after_ms / 1000
    clip = find_clip(session, grant.subject_id, grant.part or None, *padding_s)
    return clip and Item(grant, clip, session.get_one(Match, clip.record.match_id).title, note)
