"""Learns this broadcast's own delivery view from its balls, which label it for free."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import inv
from scipy.ndimage import gaussian_filter1d
from scipy.special import expit, logit, softmax

from app.cricket.alignment.candidates import Candidate
from app.cricket.scorebug import read_bug
from app.cricket.views import Reals, ViewModel
from app.vision.scan import Scan

Numbers = NDArray[np.intp]

_LONGEST_LAG_S = 40
_REPLAYS_S = 25
_MOST_BALLS = 330
_MOST_OTHERS = 750


class Adapter:
    """Works on shots, each the mean of its samples, so that no shot vouches for itself."""

    def __init__(self, scan: Scan, model: ViewModel, chances: Reals) -> None:
        """`chances` are the general classifier's that each sample is the delivery view."""
        self._scan, self._model, self._chances = scan, model, chances
        cut = np.searchsorted(scan.cuts_s, scan.times_s, side="right")
        _, firsts, self._shot, sizes = np.unique(cut, True, True, True)
        self._firsts, self._sizes = firsts, sizes
        self._features = np.split(scan.features, firsts[1:])
        self._own = logit(np.clip(chances, 1e-3, 1 - 1e-3))
        self._general = np.maximum.reduceat(self._own, firsts)
        self._starts_s, self._ends_s = scan.times_s[firsts], scan.times_s[firsts + sizes - 1]

    def by_ticks(self, ground: Reals) -> Reals:
        """Each sample's chance of being the delivery view, given its chance of being the ground.

        The shots before a tick of the score hold one delivery. Which one it is, what such shots
        look like and how long this scorer takes are each estimated from the other two, in turn.
        """
        ticks = list(_before_ticks(self._scan))
        if len(ticks) < 4:
            return self._chances
        bags = [np.unique(self._shot[samples]) for samples in ticks]
        lags_s = [
            np.maximum(self._scan.times_s[samples[-1]] - self._ends_s[bag], 0).astype(int)
            for samples, bag in zip(ticks, bags, strict=True)
        ]
        # The camera that follows the ball over the ground comes next, more often than not.
        followed = 0.25 + np.append(ground[self._firsts[1:]], 0)
        usual = np.exp(-np.arange(_LONGEST_LAG_S + 1) / 8)
        lag, scores, bowled = usual, self._general, np.zeros(len(self._general))
        for lesson in range(4):
            counts = 10 * usual / usual.sum()
            for bag, lag_s in zip(bags, lags_s, strict=True):
                bowled[bag] = softmax(0.7 * scores[bag] + np.log(lag[lag_s] * followed[bag]))
                np.add.at(counts, lag_s, bowled[bag])
            lag = gaussian_filter1d(counts, 1.5)
            if lesson < 3:
                # A delivery view that zooms is taken for several shots, of which one gets the ball.
                beside = np.convolve(bowled, (1, 0, 1), "same") > 0.5
                unsure = beside & (bowled < 0.5) & (np.minimum(scores, self._general) > 0)
                shots = np.unique(np.concatenate(bags))
                scores = self._learn(shots[~unsure[shots]], bowled, scores) + 0.5 * self._general
        # A cut between two keyframes can be missed, so not all of a ball's shot need be the ball.
        alike = self._own > self._general[self._shot] - 3
        return np.asarray(np.maximum(self._by_sample(scores), 0.5 * bowled[self._shot] * alike))

    def by_balls(self, candidates: Sequence[Candidate], chances: Reals) -> Reals:
        """With no bug, a first alignment gives the labels: each candidate's chance of a ball."""
        bowled, replaying = np.zeros(len(self._general)), np.zeros(len(self._general), bool)
        for candidate, chance in zip(candidates, chances, strict=True):
            bowled[self._shot[candidate.samples]] = chance
            if chance > 0.3:
                since_s = self._starts_s - candidate.time_s
                replaying |= (since_s > 0) & (since_s < _REPLAYS_S)
        if np.count_nonzero(bowled > 0.6) < 8:
            return self._chances
        shots = np.flatnonzero((bowled > 0.5) | ~replaying | (self._general < -3))
        learnt = self._learn(shots, np.minimum(1.2 * bowled, 1), self._general)
        return self._by_sample(learnt + 0.2 * self._general)

    def _learn(self, shots: Numbers, bowled: Reals, scores: Reals) -> Reals:
        """Every shot's log odds, by ridge regression. An example is scored as if left out."""
        # Of the many other views, those that were mistaken for a delivery teach the most.
        shots = shots[
            np.argsort(-scores[shots] - np.random.default_rng(0).gumbel(0, 2, len(shots)))
        ]
        balls, others = shots[bowled[shots] > 0.3], shots[bowled[shots] <= 0.3]
        shots = np.append(balls[:: len(balls) // _MOST_BALLS + 1], others[:_MOST_OTHERS])
        x = self._model.standardise(
            np.array([self._features[shot].mean(axis=0, dtype=np.float32) for shot in shots])
        )
        y = (2 * bowled[shots] - 1).astype(np.float32)
        inverse = inv(x @ x.T + 1 + 0.3 * np.eye(len(x), dtype=np.float32), assume_a="pos")
        dual = inverse @ y
        by_sample = self._model.weigh(self._scan.features, dual @ x) + dual.sum()
        learnt = np.bincount(self._shot, by_sample) / self._sizes
        learnt[shots] = y - dual / inverse.diagonal()
        return np.asarray(5 * learnt)

    def _by_sample(self, scores: Reals) -> Reals:
        """Within a shot, the general classifier still says which part is the delivery."""
        return np.asarray(expit(scores[self._shot] + self._own - self._general[self._shot]))


def _before_ticks(scan: Scan) -> Iterator[Numbers]:
    """The samples that show a score, for each score that then moves on by one ball."""
    shown = [(i, best) for i, text in enumerate(scan.texts) if (best := read_bug(text).best)]
    runs = []
    for _, group in groupby(shown, key=lambda pair: (pair[1].first, pair[1].second, pair[1].balls)):
        numbers, figures = zip(*group, strict=True)
        runs.append((np.array(numbers), figures[0]))
    for (samples, old), (following, new) in pairwise(runs):
        times_s = scan.times_s[samples]
        scored = 0 < new.first + new.second - old.first - old.second <= 7
        if old.balls is not None and new.balls is not None and old.balls != new.balls:
            ticked = new.balls == old.balls + 1
        else:  # An extra, unless the score was only provisional.
            ticked = scored and times_s[-1] - times_s[0] > 10
        if ticked and len(samples) > 1 and scan.times_s[following[0]] - times_s[-1] < 120:
            yield samples[times_s > times_s[-1] - _LONGEST_LAG_S]
