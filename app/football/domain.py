"""A football match as its commentary tells it."""

import datetime as dt
from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Series = NDArray[np.float64]
"""One value for each of some moments."""

PERIOD_STARTS_S = {1: 0, 2: 45 * 60, 3: 90 * 60, 4: 105 * 60, 5: 120 * 60}
"""On the match clock: two halves, two of extra time, and the shoot-out."""


class Kind(StrEnum):
    GOAL = "goal"
    GOAL_CANDIDATE = "goal_candidate"
    GOAL_DISALLOWED = "goal_disallowed"
    SHOT = "shot"
    SAVE = "save"
    PENALTY = "penalty"
    SHOOT_OUT = "shoot_out"
    FREE_KICK = "free_kick"
    CORNER = "corner"
    THROW_IN = "throw_in"
    GOAL_KICK = "goal_kick"
    FOUL = "foul"
    OFFSIDE = "offside"
    YELLOW_CARD = "yellow_card"
    RED_CARD = "red_card"
    SUBSTITUTION = "substitution"
    INJURY = "injury"
    CROSS = "cross"
    DRIBBLE = "dribble"
    TACKLE = "tackle"
    INTERCEPTION = "interception"
    CLEARANCE = "clearance"
    OUT_OF_PLAY = "out_of_play"
    KICK_OFF = "kick_off"
    WHISTLE = "whistle"
    COMMENT = "comment"
    PASSAGE = "passage"
    """The stretch of the match that a short clip shows."""


class MatchTime(NamedTuple):
    period: int
    clock_s: float
    """As a bug shows it. Added time runs on, so 46:00 comes in both halves."""

    def __str__(self) -> str:
        return "{:02}:{:02}".format(*divmod(int(self.clock_s), 60))


def period_at(clock_s: float) -> int:
    """Leaving added time aside."""
    return max(period for period in range(1, 5) if PERIOD_STARTS_S[period] <= max(clock_s, 0))


@dataclass(frozen=True)
class Entry:
    """One thing that the commentary reports."""

    kind: str
    text: str
    time: MatchTime | None
    slack_s: float = 0
    """How far either side of its likeliest time the thing may have happened."""
    team: str | None = None
    player: str | None = None
    details: tuple[str, ...] = ()
    lag_s: float = 0
    """How late its feed usually is."""

    @property
    def likeliest(self) -> MatchTime | None:
        if self.time is None:
            return None
        period, clock_s = self.time
        return MatchTime(period, max(clock_s - self.lag_s, PERIOD_STARTS_S[period]))


@dataclass(frozen=True)
class Commentary:
    entries: tuple[Entry, ...] = ()
    """In playing order."""
    teams: tuple[str, ...] = ()
    date: dt.date | None = None
    warnings: tuple[str, ...] = ()
