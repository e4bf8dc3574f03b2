"""A match's deliveries and events, read from the database as the index holds them."""

from array import array
from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from enum import IntFlag
from typing import Any

from sqlalchemy import select
from sqlalchemy.orm import Session

from app.cricket.domain import Role
from app.cricket.language.vocabulary import DESCRIBED
from app.cricket.language.words import fold, words_of
from app.library.tables import Delivery, Event, Phrase

Label = tuple[str, ...]

TAG_COLUMNS = (*DESCRIBED, "facts")
LABELLED = ("batter", "bowler", "outcome", "kind", "player", *TAG_COLUMNS)
FULL_WEIGHT = 250
LAST_PLACE = 0xFFFF


class Mark(IntFlag):
    """What is known of one occurrence of a word."""

    BOWLER = 1
    BATTER = 2
    OTHER = 4
    LOWER_CASE = 8
    FACT = 16
    """It is in an event's kind, player, team or details, not in its text."""


ROLE_MARKS = {role: int(Mark[role.name]) for role in Role}


@dataclass
class Records:
    """Rows for the table and terms for the postings. Records are numbered from `first`."""

    first: int
    spellings: dict[str, str]
    """A way to write each stem, which this adds to."""
    rows: list[dict[str, Any]] = field(default_factory=list)
    terms: dict[str, "array[int]"] = field(default_factory=lambda: defaultdict(lambda: array("Q")))

    def add_delivery(self, row: Any, phrases: Sequence[Any]) -> None:
        marks = [ROLE_MARKS[phrase.role] for phrase in phrases] or [ROLE_MARKS[Role.OTHER]]
        starts = [phrase.start_offset for phrase in phrases[1:]]
        over, _, ball = row.ball.partition(".")
        self._add(
            row,
            row.odds,
            words=self._add_words(row.text, starts, marks),
            roles=sum({*marks, ROLE_MARKS[Role.BATTER]}),
            innings=row.innings,
            over=int(over) + 1,
            ball=int(ball),
            batter=(row.batter, row.batting_team or ""),
            bowler=(row.bowler, row.bowling_team or ""),
            outcome=(row.outcome,),
        )

    def add_event(self, row: Any) -> None:
        other = ROLE_MARKS[Role.OTHER]
        place = length = self._add_words(row.text, [], [other])
        details = row.tags.get("detail", ())
        for fact in filter(None, (row.kind, row.player, row.team, *details)):
            place = self._add_words(fact, [], [other | int(Mark.FACT)], place + 1)
        player = (row.player or "", row.team or "")
        self._add(row, {}, words=length, roles=other, kind=(row.kind,), player=player)

    def _add_words(self, text: str, starts: list[int], marks: list[int], first: int = 0) -> int:
        """Returns the place after the last word."""
        number, lower_case = self.first + len(self.rows), int(Mark.LOWER_CASE)
        words = words_of(text)[: max(LAST_PLACE - first, 0)]
        for place, (stem, start, end) in enumerate(words, first):
            mark = marks[bisect_right(starts, start)] | lower_case * text[start].islower()
            self.terms[stem].append(number | place << 32 | mark << 48)
            if stem not in self.spellings:
                self.spellings[stem] = fold(text[start:end])
        return first + len(words)

    def _add(self, row: Any, odds: dict[str, dict[str, float]], **columns: Any) -> None:
        number = self.first + len(self.rows)
        labels: dict[str, list[str]] = defaultdict(list)
        weights = {}
        for kind, values in row.tags.items():
            for value in values:
                weights[f"{kind}:{value}"] = 1.0
                labels[kind if kind in DESCRIBED else "facts"].append(f"{kind}:{value}")
        weights |= {f"{kind}:{value}": p for kind in odds for value, p in odds[kind].items()}
        for tag, weight in weights.items():
            self.terms[tag].append(number | round(weight * FULL_WEIGHT) << 56)
        self.rows.append(
            {
                **{name: tuple(sorted(tags)) for name, tags in labels.items()},
                **columns,
                "id": row.id,
                "record": number,
                "confidence": -1 if row.video_id is None else row.confidence,
            }
        )

    def packed(self) -> dict[str, bytes]:
        """Each term's occurrences, laid out as `postings.OCCURRENCE`."""
        return {term: occurrences.tobytes() for term, occurrences in self.terms.items()}


def read_records(session: Session, match_id: str, first: int, spellings: dict[str, str]) -> Records:
    phrases = defaultdict(list)
    for phrase in session.execute(
        select(Phrase.delivery_id, Phrase.role, Phrase.start_offset)
        .join(Delivery)
        .where(Delivery.match_id == match_id)
        .order_by(Phrase.position)
    ):
        phrases[phrase.delivery_id].append(phrase)
    records = Records(first, spellings)
    for row in _rows(session, Delivery, match_id):
        records.add_delivery(row, phrases[row.id])
    for row in _rows(session, Event, match_id):
        records.add_event(row)
    return records


def _rows(session: Session, table: type[Delivery | Event], match_id: str) -> Iterator[Any]:
    rows = select(table.__table__).where(table.match_id == match_id).order_by(table.position)
    return iter(session.execute(rows))
