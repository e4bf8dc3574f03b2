"""What was understood of a match's commentary, for the user to check."""

import datetime as dt
from collections.abc import Iterator

from pydantic import BaseModel

from app.football.domain import Commentary, MatchTime


class ReadEvent(BaseModel):
    kind: str
    text: str
    period: int | None
    clock_s: float | None
    team: str | None
    player: str | None
    details: tuple[str, ...]


class FootballReport(BaseModel):
    events: list[ReadEvent]
    teams: tuple[str, ...]
    date: dt.date | None
    warnings: tuple[str, ...]

    def lines(self) -> Iterator[str]:
        for event in self.events:
            time = MatchTime(event.period, event.clock_s or 0) if event.period else ""
            yield f"{event.period or '':1} {time!s:>6}  {event.kind:<15} {event.text}"
        yield f"{' v '.join(self.teams) or 'The match'}: {len(self.events)} events"


def report(commentary: Commentary) -> FootballReport:
    events = [
        ReadEvent(
            **vars(entry),
            **(entry.time._asdict() if entry.time else dict.fromkeys(MatchTime._fields)),
        )
        for entry in commentary.entries
    ]
    return FootballReport(events=events, **vars(commentary))
