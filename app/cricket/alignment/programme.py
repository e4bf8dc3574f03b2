"""The dynamic programme: forward-backward over which ball is next, through one video.

A state is a row and a column. The column is the next ball to be bowled. Row `a` says that the ball
before it was shown `a` candidates ago, so its time is known; the last row is adrift, after an edit
or a break. At every step the video may jump to a later ball. Time and memory grow with the video's
length times the number of balls.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from app.cricket.alignment.pace import Pace
from app.cricket.views import Reals

_MEMORY = 8
"""How many candidates back the last ball may lie and still set the pace."""

_IN_PLAY_S = 4
_TICK_LAG_S = 7
"""The scorer's usual delay, once the ball is dead."""


@dataclass(frozen=True)
class Step:
    """A candidate, or a reading of the bug between candidates."""

    time_s: float
    bug: Reals | None = None
    """Likelihood ratios for the score before each ball (row 0) and after it (row 1)."""
    ball: Reals | None = None
    """For a candidate: the odds of its being each ball against its being none."""
    replay: float = 0
    """For a candidate with no score on screen: its chance of being the delivery view."""
    pinned: bool = False


class Programme:
    def __init__(self, steps: Sequence[Step], pace: Pace, duration_s: float) -> None:
        self._steps, self._pace = steps, pace
        times_s = np.array([step.time_s for step in steps])
        self._hazards = pace.hazard(np.diff(times_s, prepend=0))
        self._jumps = (1 - 1 / pace.jump_balls) ** np.arange(6 * pace.jump_balls) / pace.jump_balls
        # Only a score or a pin can show a jump back: views alone would use it to fit more balls.
        self._back = 0.003 if any(step.bug is not None for step in steps) else 1e-100
        self._since_s, recent_s = [], [-np.inf] * _MEMORY
        for step in steps:
            self._since_s.append(np.minimum(step.time_s - np.array(recent_s), 1e5))
            if step.ball is not None:
                recent_s = [step.time_s, *recent_s[:-1]]
        self._end = pace.ending(duration_s - times_s[-1])
        self._bowled: dict[int, Reals] = {}
        self._totals = np.ones(len(steps))
        self.log_likelihood = self._forward()

    def posteriors(self) -> Reals:
        """Candidates by balls."""
        future = np.tile(self._end / self._final, (_MEMORY + 1, 1))
        rows = np.empty((len(self._bowled), len(self._end) - 1), np.float32)
        unfilled = iter(rows[::-1])
        for number in reversed(range(len(self._steps))):
            step = self._steps[number]
            future /= self._totals[number]
            if step.ball is None:
                future *= self._passing(number)
            else:
                shown = future[0, 1:]
                next(unfilled)[:] = self._bowled[number] * shown
                future = future[[*range(1, _MEMORY + 1), _MEMORY]] * self._passing(number)
                direct, one_missed = self._pace.gaps(self._since_s[number]) * (step.ball * shown)
                future[:, :-1] += direct
                future[:, :-2] += one_missed[:, 1:]
            hazard = self._hazards[number]
            landed = self._spread((future[-1] * self._pace.landing)[::-1])[::-1]
            future = (1 - hazard) * future + hazard * landed
        return np.asarray(rows)

    def _forward(self) -> float:
        state = np.zeros((_MEMORY + 1, len(self._end)))
        state[-1] = self._pace.opening
        for number, step in enumerate(self._steps):
            hazard = self._hazards[number]
            jumped = self._spread(state.sum(axis=0)) * self._pace.landing
            state *= 1 - hazard
            state[-1] += hazard * jumped
            passed = state * self._passing(number)
            if step.ball is None:
                state = passed
            else:
                direct, one_missed = self._pace.gaps(self._since_s[number])
                paced = (state[:, :-1] * direct).sum(axis=0)
                paced[1:] += (state[:, :-2] * one_missed[:, 1:]).sum(axis=0)
                self._bowled[number] = paced * step.ball
                state[0, 0], state[0, 1:], state[1:] = 0, self._bowled[number], passed[:-1]
                state[-1] += passed[-1]
            self._totals[number] = state.sum()
            state /= self._totals[number]
        self._final = float(state.sum(axis=0) @ self._end)
        return float(np.log(self._totals).sum() + np.log(self._final))

    def _passing(self, number: int) -> Reals | float:
        """The likelihood of a step in each state, if no ball is bowled in it."""
        step = self._steps[number]
        if step.pinned:
            return 0
        if step.bug is None:
            return 1 + step.replay * (self._pace.replays(self._since_s[number]) - 1)
        before, after = step.bug
        settled = np.maximum(np.append(before, 0), np.append(0, after))
        lagging = np.append(before[0], before)
        dead_s = np.maximum(self._since_s[number] - _IN_PLAY_S, 0)
        lag = 0.01 + 0.9 * np.exp(-np.append(dead_s, 2 * _TICK_LAG_S) / _TICK_LAG_S)
        ahead = self._pace.unseen * np.append(after, 0) * (step.ball is None)
        return np.asarray(settled + ahead + lag[:, None] * (lagging - settled))

    def _spread(self, mass: Reals) -> Reals:
        """Where jumps from each column land: mostly a little ahead, and very rarely behind."""
        near = np.convolve(mass, self._jumps)[: len(mass)]
        far = 0.3 * np.cumsum(mass) + self._back * mass.sum()
        return np.asarray(0.7 * near + far / len(mass))
