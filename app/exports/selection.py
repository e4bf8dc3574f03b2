"""What an export holds: the hits of a search, a playlist or a match, and their videos."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from sqlalchemy import select

from app.cricket.domain import Role
from app.errors import BadInputError
from app.exports.headings import heading_of
from app.exports.naming import file_stem
from app.library.database import Library
from app.library.errors import TooLargeError
from app.library.matches import find_match
from app.library.playlists import Item, find_playlist
from app.library.tables import Delivery, Event, Video
from app.search import Hit, Query, every_hit, hits_by_id, search
from app.span import Span


@dataclass(frozen=True, slots=True)
class Entry:
    hit: Hit
    role: Role | None = None
    """Whose seconds the hit has, or None for the whole ball's."""
    before_s: float = 0
    after_s: float = 0
    note: str = ""

    @property
    def span(self) -> Span:
        assert self.hit.start_s is not None and self.hit.end_s is not None
        return Span(self.hit.start_s, self.hit.end_s)

    @property
    def heading(self) -> str:
        return heading_of(self.hit)

    @property
    def words(self) -> str:
        """The commentary that goes with its seconds."""
        return self.hit.phrase if self.role else self.hit.text or self.hit.phrase


@dataclass(frozen=True)
class Source:
    video: Video
    location: str
    """Where an editor should look for the file. No two sources have the same."""


@dataclass(frozen=True)
class Selection:
    title: str
    entries: Sequence[Entry]
    sources: dict[str, Source]
    """By video id."""
    without_video: int = 0
    """How many hits were left out because no video shows them."""
    whole_match: bool = False

    def source_of(self, entry: Entry) -> Source:
        return self.sources[entry.hit.video_id or ""]

    def check_shown(self) -> None:
        """An empty timeline would hide that there were hits."""
        if self.without_video and not self.entries:
            raise BadInputError(
                f"No video shows any of the hits ({self.without_video:,}). "
                "CSV and JSON can list them."
            )

    def part(self, entries: Sequence[Entry]) -> Self:
        return replace(self, entries=entries)

    def in_place(self) -> Self:
        """For an editor on the library's own machine, who can open files used in place."""
        sources = {
            video_id: replace(source, location=source.video.path)
            for video_id, source in self.sources.items()
            if source.video.in_place
        }
        return replace(self, sources=self.sources | sources)


@dataclass(frozen=True)
class Needs:
    """What a kind of export asks of a selection."""

    max_hits: int
    video: bool = True

    def check(self, hits: int) -> None:
        if hits > self.max_hits:
            raise TooLargeError(
                f"That is {hits:,} hits, and this kind of export takes {self.max_hits:,} at most. "
                "Narrow the search, say by match or by date."
            )


Select = Callable[[Needs], Selection]
"""One of the three functions below, with all but its `needs` given."""


def of_search(library: Library, query: Query, needs: Needs) -> Selection:
    """Every hit, whatever the query's limit and offset."""
    query = query.model_copy(update={"all": query.all and not needs.video, "facets": False})
    counted = search(library, query.model_copy(update={"limit": 0}))
    needs.check(counted.total)
    entries = [Entry(hit, hit.role, query.lead_s, query.lag_s) for hit in every_hit(library, query)]
    selection = _selection(library, query.q.strip() or "Search", entries, needs)
    return replace(selection, without_video=counted.without_video)


def of_playlist(library: Library, playlist_id: str, needs: Needs) -> Selection:
    with library.reading() as session:
        playlist = find_playlist(session, playlist_id)
    entries = entries_of(library, playlist.items)
    selection = _selection(library, playlist.title, list(filter(None, entries)), needs)
    return replace(selection, without_video=len(entries) - len(selection.entries))


def of_match(library: Library, match_id: str, needs: Needs) -> Selection:
    """Every delivery or event, whole, in playing order."""
    with library.reading() as session:
        match = find_match(session, match_id)
        table = Delivery if match.sport == "cricket" else Event
        ids = select(table.id).where(table.match_id == match.id).order_by(table.position)
        record_ids = session.scalars(ids).all()
    entries = [Entry(hit) for hit in hits_by_id(library, record_ids)]
    return replace(_selection(library, match.title, entries, needs), whole_match=True)


def entries_of(library: Library, items: Sequence[Item]) -> list[Entry | None]:
    """Each item as it stands now: None where its ball or event has gone."""
    alike = defaultdict(list)
    for item in items:
        alike[item.cut[1:]].append(item.record_id)
    hits = {
        (hit.id, *how): hit for how, ids in alike.items() for hit in hits_by_id(library, ids, *how)
    }
    return [
        Entry(hits[item.cut], *item.cut[1:], item.note) if item.cut in hits else None
        for item in items
    ]


def _selection(library: Library, title: str, entries: Sequence[Entry], needs: Needs) -> Selection:
    titles = {entry.hit.video_id: entry.hit.match_title for entry in entries if entry.hit.video_id}
    with library.reading() as session:
        videos = {v.id: v for v in session.scalars(select(Video).where(Video.id.in_(titles)))}
    kept = [entry for entry in entries if entry.hit.video_id in videos or not needs.video]
    needs.check(len(kept))
    sources = _sources([videos[id_] for id_ in titles if id_ in videos], titles)
    return Selection(title, kept, {s.video.id: s for s in sources}, len(entries) - len(kept))


def _sources(videos: Sequence[Video], titles: dict[str, str]) -> Iterable[Source]:
    """Editors take files of one name for one file, so namesakes go in their matches' folders."""
    names = Counter(video.name.casefold() for video in videos)
    for video in videos:
        folder = f"{file_stem(titles[video.id])} {video.match_id[:6]}/"
        yield Source(video, folder * (names[video.name.casefold()] > 1) + video.name)
