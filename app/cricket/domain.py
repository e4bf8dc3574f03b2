"""A match's commentary in the sport's own words, whatever file it came from."""

import datetime as dt
from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import StrEnum


class Role(StrEnum):
    """Whose action a phrase describes."""

    BOWLER = "bowler"
    BATTER = "batter"
    OTHER = "other"


class Outcome(StrEnum):
    DOT = "dot"
    RUNS = "runs"
    FOUR = "four"
    SIX = "six"
    WICKET = "wicket"


class Extra(StrEnum):
    WIDE = "wide"
    NO_BALL = "no_ball"
    BYE = "bye"
    LEG_BYE = "leg_bye"


@dataclass(frozen=True, slots=True)
class Score:
    """An innings' state. `balls` counts legal balls, because overs are not decimals."""

    runs: int
    wickets: int
    balls: int

    @property
    def overs(self) -> str:
        overs, balls = divmod(self.balls, 6)
        return f"{overs}.{balls}" if balls else str(overs)


@dataclass(frozen=True, slots=True)
class Delivery:
    innings: int
    ball: str
    """Cricinfo numbering, "12.3": a wide carries the number of the next legal ball."""
    sequence: int
    """From 1 among the innings' deliveries present, extras counted."""
    bowler: str
    batter: str
    runs: int
    """All runs off the ball."""
    wicket: bool
    text: str
    """The description, without the ball number, the players and the outcome that head it."""
    before: Score
    """What the score bug shows as the ball is bowled."""
    score_exact: bool = True
    """False after missing balls, when the runs and wickets in `before` are only lower bounds."""
    boundary: int = 0
    """4 or 6 when the batter hit one, else 0."""
    extra: Extra | None = None
    dismissal: str | None = None
    batting_team: str | None = None
    bowling_team: str | None = None
    bowled_at: dt.datetime | None = None
    """The wall-clock time that some feeds carry."""
    codes: Mapping[str, str] = field(default_factory=dict)
    """What a scorer coded beside the text: stroke, length, line, variation, field."""

    @property
    def legal(self) -> bool:
        return self.extra not in (Extra.WIDE, Extra.NO_BALL)

    @property
    def after(self) -> Score:
        before = self.before
        return Score(
            before.runs + self.runs, before.wickets + self.wicket, before.balls + self.legal
        )

    @property
    def outcome(self) -> Outcome:
        if self.wicket:
            return Outcome.WICKET
        if self.boundary:
            return Outcome.SIX if self.boundary == 6 else Outcome.FOUR
        return Outcome.RUNS if self.runs else Outcome.DOT


@dataclass(frozen=True, slots=True)
class Commentary:
    """One match's deliveries in playing order."""

    deliveries: tuple[Delivery, ...]
    warnings: tuple[str, ...] = ()
    teams: tuple[str, ...] = ()
    date: dt.date | None = None
    competition: str | None = None
    players: tuple[str, ...] = ()
    """Names that the file gives beyond the deliveries' own, such as the line-ups."""
    balls_per_over: int = 6
    """5 in The Hundred, where "12.3" is the third ball of the thirteenth set."""
