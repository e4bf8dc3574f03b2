"""How a video moves through a match: ball after ball in real time, or edited."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Self

import numpy as np
from scipy.special import expit

from app.cricket.domain import Delivery, Outcome
from app.cricket.views import Reals

_WORTH_SHOWING = {
    Outcome.DOT: 1,
    Outcome.RUNS: 1.3,
    Outcome.FOUR: 12,
    Outcome.SIX: 16,
    Outcome.WICKET: 16,
}
_GAP_AFTER = {
    Outcome.DOT: 1,
    Outcome.RUNS: 1.1,
    Outcome.FOUR: 1.2,
    Outcome.SIX: 1.4,
    Outcome.WICKET: 3.3,
}
"""In waits after a dot ball. Medians of the wall-clock times in seven feeds."""
_CHANGE_OF_ENDS_S = 28
_INTERVAL_S = 1000.0
_MISSED = 0.08
"""The chance that a ball is bowled unseen: from another camera, or between two samples."""


@dataclass(frozen=True)
class Tempo:
    """How long one match makes its viewers wait for a ball."""

    dot_ball_s: float
    by_bowler: Mapping[str, float] = field(default_factory=dict)
    """Factors: a spinner gets through an over much sooner than a fast bowler."""

    def waits_s(self, deliveries: Sequence[Delivery]) -> Reals:
        waits_s = [_INTERVAL_S]
        for last, ball in pairwise(deliveries):
            new_over = ball.ball.split(".")[0] != last.ball.split(".")[0] and not last.wicket
            wait_s = self.dot_ball_s * _GAP_AFTER[last.outcome] + _CHANGE_OF_ENDS_S * new_over
            wait_s *= self.by_bowler.get(ball.bowler, 1)
            waits_s.append(wait_s if ball.innings == last.innings else _INTERVAL_S)
        return np.round(waits_s)

    def fitted(self, deliveries: Sequence[Delivery], times_s: Reals, chances: Reals) -> Self:
        """To an alignment: each ball's likeliest time, and the chance of that."""
        late = np.log(np.maximum(np.diff(times_s, prepend=0), 1) / self.waits_s(deliveries))
        trust = chances * np.roll(chances, 1) * (abs(late) < 0.7)
        overall = trust @ late / (trust.sum() + 1)
        names, bowler = np.unique([ball.bowler for ball in deliveries], return_inverse=True)
        own = np.bincount(bowler, trust * (late - overall)) / (np.bincount(bowler, trust) + 3)
        factors = dict(zip(names.tolist(), np.exp(overall + own), strict=True))
        return type(self)(self.dot_ball_s, factors)


class Pace:
    """Highlights and loose clips: any gap, frequent jumps, and mostly to boundaries and wickets."""

    jump_every_s = 8.0
    jump_balls = 12.0
    unseen = 0.0
    """The weight of a score that is one ball ahead. `gaps` charges for the missed ball."""

    def __init__(self, deliveries: Sequence[Delivery]) -> None:
        self._opens = (
            np.diff([delivery.innings for delivery in deliveries], prepend=0, append=0) != 0
        )
        worth = np.array([*(_WORTH_SHOWING[delivery.outcome] for delivery in deliveries), 16])
        worth = np.where(self._opens | np.roll(self._opens, -1), 16, worth)
        self.landing = worth / worth.mean()
        self.opening = self.landing / self.landing.sum()

    def hazard(self, elapsed_s: Reals) -> Reals:
        return np.asarray(-0.99 * np.expm1(-elapsed_s / self.jump_every_s) + 1e-5)

    def ending(self, left_s: float) -> Reals:
        """The weight of ending with each ball next."""
        return np.ones(len(self.landing))

    def gaps(self, since_s: Reals) -> Reals:
        """The weight of each ball (column) coming so long (row) after the last one seen.

        The last row is adrift. There are two such tables: for no ball missed between, and for one.
        """
        weights = np.zeros((2, len(since_s) + 1, len(self.landing) - 1))
        weights[0, :-1] = np.where(since_s < 3, 1e-3, 1)[:, None] * np.minimum(self.landing[:-1], 1)
        weights[0, -1] = 1
        return weights

    def replays(self, since_s: Reals) -> Reals | float:
        """Delivery views a minute that are no new ball, in each state."""
        return 0.7


class RealTime(Pace):
    """A broadcast: the wait for a ball depends on the last one's outcome, or is on the clock."""

    jump_every_s = 20_000.0
    jump_balls = 3.0
    unseen = 0.05

    def __init__(self, deliveries: Sequence[Delivery], tempo: Tempo) -> None:
        super().__init__(deliveries)
        self.landing = np.ones(len(self._opens))
        self.opening = 0.5 * self._opens / self._opens.sum() + 0.5 / len(self._opens)
        clock_s = [np.nan]
        for last, ball in pairwise(deliveries):
            timed = ball.bowled_at and last.bowled_at and ball.bowled_at - last.bowled_at
            clock_s.append(timed.total_seconds() if timed else np.nan)
        waits_s = np.array([tempo.waits_s(deliveries), clock_s])
        self._usual_s, self._clock_s = np.stack([waits_s, waits_s + np.roll(waits_s, 1, 1)], 1)
        self._distinct_s, kinds = np.unique(self._usual_s, return_inverse=True)
        self._kinds = kinds.reshape(2, -1)

    def ending(self, left_s: float) -> Reals:
        return np.asarray(self.opening * len(self.opening))

    def gaps(self, since_s: Reals) -> Reals:
        since_s = np.maximum(since_s, 0.1)[:, None]
        late = np.log(since_s / self._distinct_s)
        density = (
            0.8 * _normal(late, 0.27) + 0.17 * _normal(late, 0.55) + 0.03 * _normal(late - 1.3, 1)
        ) / since_s
        weights = np.zeros((2, len(since_s) + 1, self._kinds.shape[1]))
        for table, kinds, clock_s, chance in zip(
            weights, self._kinds, self._clock_s, (1, _MISSED), strict=True
        ):
            table[:-1] = 60 * chance * density[:, kinds]
            if len(timed := np.flatnonzero(clock_s > 5)):
                off_s = since_s - clock_s[timed]
                by_clock = 0.6 * _normal(off_s, 3) + 0.3 * _normal(off_s, 12)
                table[:-1, timed] = 60 * chance * by_clock + 0.1 * table[:-1, timed]
        weights[0, -1] = np.where(self._opens[:-1], 1, 0.05)
        weights[0] += 1e-6
        return weights

    def replays(self, since_s: Reals) -> Reals:
        over_s = np.minimum(0.8 * self._distinct_s, 80)
        rates = 0.15 + 1.2 * expit((over_s - np.append(since_s, np.inf)[:, None]) / 5)
        return np.asarray(rates[:, np.append(self._kinds[0], -1)])


def _normal(x: Reals, spread: float) -> Reals:
    return np.asarray(np.exp(-0.5 * (x / spread) ** 2) / (spread * np.sqrt(2 * np.pi)))
