"""What a file says, as every reader hands it on: not yet ordered, numbered or scored."""

import datetime as dt
from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import pairwise

from app.cricket.domain import Extra

MAX_DELIVERIES = 10_000


@dataclass(slots=True)
class Result:
    """A ball's outcome. `runs` is None where the words leave it open, as "wide" and "OUT" do."""

    runs: int | None = None
    extra: Extra | None = None
    boundary: int = 0
    wicket: bool = False
    byes: bool = False
    """None of the runs are the batter's, which "no ball" alone leaves open."""


@dataclass(slots=True)
class Entry:
    """One ball. `over` counts from 0 and `ball` from 1; either is -1 until it is known."""

    over: int = -1
    ball: int = -1
    count: int = 0
    """Its place in the innings, where a file has that for a number, as The Hundred's do."""
    bowler: str = ""
    batter: str = ""
    text: str = ""
    runs: int = 0
    extra: Extra | None = None
    boundary: int = 0
    wicket: bool = False
    dismissal: str | None = None
    has_result: bool = False
    has_runs: bool = False
    doubtful: bool = False
    """It may be chatter, so it stays only where it fills a hole in the numbering."""
    extras: int = 0
    """Runs that are known not to be the batter's."""
    has_penalty: bool = False
    head_start: int = 0
    """Penalty runs with which its innings began."""
    batter_id: str = ""
    innings: int | None = None
    batting_team: str = ""
    bowling_team: str = ""
    side_hint: str = ""
    """The batting side as a score line abbreviates it."""
    bowled_at: dt.datetime | None = None
    codes: dict[str, str] = field(default_factory=dict)
    run_totals: dict[str, int] = field(default_factory=dict)
    """Figures that may be the team's score, by column. Scoring decides which to believe."""
    wicket_totals: dict[str, int] = field(default_factory=dict)

    @property
    def place(self) -> tuple[int, int]:
        return self.over, self.ball

    @property
    def number(self) -> str:
        return f"{self.over}.{self.ball}"

    @property
    def legal(self) -> bool:
        return self.extra is not Extra.WIDE and self.extra is not Extra.NO_BALL

    @property
    def has_unnamed_extras(self) -> bool:
        return self.extras > 0 and not self.extra

    def take(self, *results: Result | None) -> None:
        """Sets the outcome from several accounts of it, the most trusted first."""
        given = [result for result in results if result]
        self.has_result = bool(given)
        self.extra = next((r.extra for r in given if r.extra), None)
        self.wicket = any(r.wicket for r in given)
        counts = [r.runs for r in given if r.runs is not None]
        self.has_runs = bool(counts)
        self.runs = max(counts[0] if counts else 0, int(bool(self.extra)))
        if self.extra and any(r.byes for r in given):
            self.extras = self.runs
        elif self.extra in (None, Extra.NO_BALL):
            self.boundary = max((r.boundary for r in given if r.boundary <= self.runs), default=0)


@dataclass(slots=True)
class Account:
    """One match, or part of one, as a single file or sheet tells it."""

    entries: list[Entry] = field(default_factory=list)
    source: str = ""
    teams: list[str] = field(default_factory=list)
    players: list[str] = field(default_factory=list)
    date: dt.date | None = None
    competition: str | None = None
    ids: dict[tuple[str, ...], str] = field(default_factory=dict)
    """The match's id, by the columns of the layout that gives it: each source has its own ids."""
    balls_per_over: int | None = None
    tells_wickets: bool = True
    warnings: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Innings:
    entries: list[Entry]
    number: int | None = None
    """What the file states."""
    balls_per_over: int = 6


def steps(places: Iterable[tuple[int, int]]) -> int:
    """How many ball numbers are one on from, or one back from, the number before them."""
    return sum(a != b and (follows(a, b) or follows(b, a)) for a, b in pairwise(places))


def listed(items: list[str], most: int = 10) -> str:
    """The first few of a warning's items."""
    return ", ".join(items[:most]) + f" and {len(items) - most} more" * (len(items) > most)


def follows(earlier: tuple[int, int], later: tuple[int, int]) -> bool:
    """Whether one ball number can come straight after another."""
    if later[0] == earlier[0]:
        return 0 <= later[1] - earlier[1] <= 1
    return later == (earlier[0] + 1, 1) and earlier[1] >= 5
