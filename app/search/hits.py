"""Reads the chosen records from the database, and picks each one's phrase and seconds."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

from sqlalchemy import Select, bindparam, select

from app.cricket.domain import Role
from app.cricket.language.incidents import incidents_in
from app.cricket.language.vocabulary import Stems, Tag, mentions, with_wider
from app.cricket.language.words import words_of
from app.cricket.placement import Action
from app.library.database import Library
from app.library.tables import Delivery, Event, Match, Phrase, Video
from app.search.results import Hit, Offsets, Whole

IDS_AT_ONCE = 2000


@dataclass(frozen=True)
class Focus:
    """What a search was after."""

    role: Role | None = None
    """Whose seconds to show. None leaves it to the phrase that holds the words."""
    deciding: Tag | None = None
    tags: Sequence[Tag] = ()
    spellings: Sequence[Stems] = ()
    whole: bool = False
    lead_s: float = 0
    lag_s: float = 0


def hits_by_id(
    library: Library,
    ids: Sequence[str],
    role: Role | None = None,
    lead_s: float = 0,
    lag_s: float = 0,
) -> list[Hit]:
    """In the order given, without unknown ids. With no role, a hit is the whole delivery."""
    focus = Focus(role, whole=role is None, lead_s=lead_s, lag_s=lag_s)
    return read_hits(library, [id_ for id_ in ids if id_.isprintable()], defaultdict(lambda: focus))


def read_hits(library: Library, ids: Sequence[str], focus: dict[str, Focus]) -> list[Hit]:
    """`focus` is by sport."""
    found = {}
    with library.reading() as session:
        for start in range(0, len(ids), IDS_AT_ONCE):
            some = {"ids": ids[start : start + IDS_AT_ONCE]}
            phrases = defaultdict(list)
            for phrase in session.execute(_phrases(), some):
                phrases[phrase.delivery_id].append(phrase)
            for row in session.execute(_records(Delivery), some).mappings():
                found[row["id"]] = _delivery(row, phrases[row["id"]], focus[row["sport"]])
            if rest := [id_ for id_ in some["ids"] if id_ not in found]:
                for row in session.execute(_records(Event), {"ids": rest}).mappings():
                    found[row["id"]] = _event(row, focus[row["sport"]])
    return [found[id_] for id_ in ids if id_ in found]


@cache
def _records(record: type[Delivery | Event]) -> Select[Any]:
    own, match, video = record.__table__, Match.__table__, Video.__table__
    return (
        select(
            *(column for column in own.c if column.name not in ("codes", "odds")),
            match.c.title.label("match_title"),
            match.c.sport,
            video.c.name.label("video"),
            video.c.duration_s,
        )
        .join(match, match.c.id == own.c.match_id)
        .outerjoin(video, video.c.id == own.c.video_id)
        .where(own.c.id.in_(bindparam("ids", expanding=True)))
    )


@cache
def _phrases() -> Select[Any]:
    own = Phrase.__table__
    return (
        select(own.c.delivery_id, own.c.text, own.c.role, own.c.start_offset, own.c.end_offset)
        .where(own.c.delivery_id.in_(bindparam("ids", expanding=True)))
        .order_by(own.c.delivery_id, own.c.position)
    )


def _delivery(row: Any, phrases: Sequence[Any], focus: Focus) -> Hit:
    marks = sorted(_marks(row["text"], focus))
    incident = focus.deciding and focus.role is Role.OTHER

    def fit(phrase: Any) -> tuple[bool, int, bool]:
        own = [
            weight for start, _, weight in marks if phrase.start_offset <= start < phrase.end_offset
        ]
        if incident and focus.deciding in incidents_in(phrase.text):
            own.append(200)
        of_role = phrase.role == (focus.role or Role.BATTER)
        # A role filter must be met. A tag's own role gives way to the phrase that names the tag.
        filtered = bool(of_role and own and focus.role and not focus.deciding)
        return filtered, sum(own), of_role

    phrase = max(phrases, key=fit)
    start, end = phrase.start_offset, phrase.end_offset
    highlights = _joined(marks)
    inside = [(a - start, min(b, end) - start) for a, b in highlights if start <= a < end]
    role = focus.role or (Role(phrase.role) if inside else Role.BATTER)
    fields = {"phrase": phrase.text, "role": role, "highlights": inside}
    if row["video_id"]:
        action = Action(row["start_s"], row["stroke_s"], row["end_s"])
        seconds = (action.start_s, action.end_s) if focus.whole else action.seconds_of(role)
        fields |= _times(row, *seconds, focus)
    return Hit.model_validate({**row, **fields, "text_highlights": highlights})


def _event(row: Any, focus: Focus) -> Hit:
    highlights = _joined(sorted(_marks(row["text"], focus)))
    fields = {
        "phrase": row["text"] or row["kind"].replace("_", " "),
        "role": Role.OTHER,
        "highlights": highlights,
        "text_highlights": highlights,
    }
    if row["video_id"]:
        fields |= _times(row, row["start_s"], row["end_s"], focus)
    return Hit.model_validate({**row, **fields})


def _times(row: Any, start_s: float, end_s: float, focus: Focus) -> dict[str, Any]:
    return {
        "start_s": round(max(start_s - focus.lead_s, 0), 3),
        "end_s": round(min(end_s + focus.lag_s, max(row["duration_s"], end_s)), 3),
        "clip": Whole.model_validate(dict(row)),
    }


def _marks(text: str, focus: Focus) -> Iterator[tuple[int, int, int]]:
    """The start, end and weight of each place where the text says what was asked for."""
    if not (focus.tags or focus.spellings):
        return
    words = words_of(text)
    stems = tuple(word.stem for word in words)
    for start, end, tag in mentions(stems) if focus.tags else ():
        if tag and (meant := set(with_wider(tag)).intersection(focus.tags)):
            yield words[start].start, words[end - 1].end, 100 if focus.deciding in meant else 1
    for spelling in focus.spellings:
        for start, stem in enumerate(stems):
            if stem == spelling[0] and stems[start : start + len(spelling)] == spelling:
                yield words[start].start, words[start + len(spelling) - 1].end, 2


def _joined(marks: Sequence[tuple[int, int, int]]) -> Offsets:
    joined: Offsets = []
    for start, end, _ in marks:
        if joined and start <= joined[-1][1]:
            joined[-1] = (joined[-1][0], max(end, joined[-1][1]))
        else:
            joined.append((start, end))
    return joined
