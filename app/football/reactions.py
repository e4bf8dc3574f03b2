"""How crowd and director react to a goal: a roar, then close-ups and replays in place of play."""

from dataclasses import dataclass

import numpy as np

from app.football.domain import Series


@dataclass(frozen=True)
class Reactions:
    """Each measure runs from 0 to 1, for a goal at each of the times asked about."""

    times_s: Series
    loudness_db: Series
    """NaN where there is no sound."""
    in_play: Series
    """1 in the main camera's live view, else 0."""

    def roar(self, at_s: Series, lasting_s: float = 4) -> Series:
        before = self._mean(self.loudness_db, at_s - 5, at_s)
        after = self._mean(self.loudness_db, at_s, at_s + lasting_s)
        return np.asarray(np.tanh(np.nan_to_num(after - before).clip(0) / 8))

    def stoppage(self, at_s: Series, lasting_s: float = 15) -> Series:
        before = self._mean(self.in_play, at_s - 4, at_s + 1)
        after = self._mean(self.in_play, at_s + 3, at_s + lasting_s)
        return np.nan_to_num(before * (1 - after))

    def strength(self, at_s: Series) -> Series:
        return 0.8 * self.roar(at_s) + 0.7 * self.stoppage(at_s)

    def celebrated(self, at_s: Series) -> Series:
        """A near miss gets a roar and a replay too, but both are soon over."""
        return np.minimum(self.roar(at_s, 15), self.stoppage(at_s, 45))

    def _mean(self, values: Series, from_s: Series, to_s: Series) -> Series:
        known = ~np.isnan(values)
        sums, counts = (np.append(0, np.cumsum(v)) for v in (np.nan_to_num(values), known))
        first, end = (np.searchsorted(self.times_s, edge_s) for edge_s in (from_s, to_s))
        with np.errstate(invalid="ignore"):
            return np.asarray((sums[end] - sums[first]) / (counts[end] - counts[first]))
