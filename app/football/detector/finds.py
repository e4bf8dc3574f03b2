"""Overlapping windows become one event."""

from typing import NamedTuple

import numpy as np

from app.football.domain import Series

THRESHOLD = 0.5
REPLAYS_S = 45
"""What looks like the same event again within this time is taken for its replay."""


class Find(NamedTuple):
    moment_s: float
    chance: float


def finds(times_s: Series, chances: Series) -> list[Find]:
    """One find for each burst of likely windows, at the first peak that rivals its highest."""
    likely = np.flatnonzero(chances > THRESHOLD)
    found = []
    while len(likely):
        burst = likely[times_s[likely] < times_s[likely[0]] + REPLAYS_S]
        likely = likely[len(burst) :]
        runs = np.split(burst, np.flatnonzero(np.diff(times_s[burst]) > 1.6) + 1)
        best = chances[burst].max()
        live = next(run for run in runs if chances[run].max() >= (best + THRESHOLD) / 2)
        found.append(Find(float(times_s[live[chances[live].argmax()]]), float(best)))
    return found
