"""Learns this broadcast's own delivery view from the balls themselves, which label it for free."""

from collections.abc import Sequence
from itertools import groupby, pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.linalg import solve
from scipy.special import expit, logit

from app.cricket.alignment.candidates import Candidate
from app.cricket.scorebug import read_bug
from app.cricket.views import Reals
from app.vision.scan import Scan

_LONGEST_LAG_S = 30
_REPLAYS_S = 25
_MOST_EXAMPLES = 900


def adapt_to_ticks(scan: Scan, rows: NDArray[np.float32], chances: Reals) -> Reals:
    """Each sample's chance of being the delivery view, given the general classifier's `chances`.

    The seconds before a tick hold one delivery, somewhere; those after it hold none. The likeliest
    sample before each tick is taken for it, a classifier is fitted, and the choice is made again.
    """
    before, after = _around_ticks(scan)
    if len(before) < 4:
        return chances
    general = logit(np.clip(chances, 1e-4, 1 - 1e-4))
    # Any stretch holds more of other views than of the delivery view: that alone points to it.
    pool = np.unique(np.concatenate([*before, *after]))
    scores = general + _fit(rows, pool, np.isin(pool, np.concatenate(before)), stiffness=3)
    for _ in range(2):
        best = np.array([bag[scores[bag].argmax()] for bag in before])
        near = [
            bag[abs(scan.times_s[bag] - scan.times_s[b]) < 5]
            for bag, b in zip(before, best, strict=True)
        ]
        positive = np.concatenate([bag[scores[bag] >= min(1, scores[bag].max())] for bag in near])
        others = np.setdiff1d(np.arange(len(rows)), np.concatenate(near))
        negative = others[np.isin(others, pool) & (scores[others] < 1) | (scores[others] < -3)]
        examples = np.concatenate([positive, negative])
        scores = 0.5 * general + 5 * _fit(
            rows, examples, np.isin(examples, positive), stiffness=0.3
        )
    return np.asarray(expit(scores))


def adapt_to_balls(
    scan: Scan,
    rows: NDArray[np.float32],
    chances: Reals,
    candidates: Sequence[Candidate],
    bowled: Reals,
) -> Reals:
    """With no bug, a first alignment gives the labels: each candidate's chance of being a ball."""
    general = logit(np.clip(chances, 1e-4, 1 - 1e-4))
    share = np.zeros(len(rows))
    replaying = np.zeros(len(rows), bool)
    for candidate, chance in zip(candidates, bowled, strict=True):
        share[candidate.samples] = chance
        if chance > 0.3:
            replaying |= abs(scan.times_s - candidate.time_s - _REPLAYS_S / 2) < _REPLAYS_S / 2
    positive = np.flatnonzero((share > 0.6) & (chances > 0.2))
    negative = np.flatnonzero((share < 0.15) & (~replaying | (chances < 0.05)))
    if len(positive) < 8:
        return chances
    # The views that were mistaken for a delivery teach the most.
    hardest = negative[np.argsort(-general[negative])[: _MOST_EXAMPLES // 2]]
    examples = np.concatenate(
        [positive, np.union1d(hardest, negative[:: len(negative) // 200 + 1])]
    )
    learnt = _fit(rows, examples, np.isin(examples, positive), stiffness=1)
    return np.asarray(expit(0.5 * general + 5 * learnt))


def _around_ticks(scan: Scan) -> tuple[list[NDArray[np.intp]], list[NDArray[np.intp]]]:
    """The samples just before and just after each time that the score moves on by one ball."""
    shown = [(i, best) for i, text in enumerate(scan.texts) if (best := read_bug(text).best)]
    runs = []
    for _, group in groupby(shown, key=lambda pair: (pair[1].first, pair[1].second, pair[1].balls)):
        samples, figures = zip(*group, strict=True)
        runs.append((np.array(samples), figures[0]))
    before, after = [], []
    for (old_samples, old), (new_samples, new) in pairwise(runs):
        if old.balls is None or new.balls is None:
            ticked = 0 < new.first + new.second - old.first - old.second <= 6
        else:
            ticked = new.balls == old.balls + 1
        tick_s = scan.times_s[new_samples[0]]
        recent = old_samples[scan.times_s[old_samples] > tick_s - _LONGEST_LAG_S]
        if ticked and len(recent) > 1:
            before.append(recent)
            after.append(new_samples[scan.times_s[new_samples] < tick_s + 2])
    return before, after


def _fit(
    rows: NDArray[np.float32],
    examples: NDArray[np.intp],
    positive: NDArray[np.bool_],
    stiffness: float,
) -> Reals:
    """Ridge regression to +1 and -1, applied to every row."""
    keep = np.random.default_rng(0).permutation(len(examples))[:_MOST_EXAMPLES]
    x, y = rows[examples[keep]], np.where(positive[keep], 1, -1).astype(np.float32)
    centre = x.mean(axis=0)
    x -= centre
    weights = (
        solve(x @ x.T + stiffness * np.eye(len(x), dtype=np.float32), y - y.mean(), assume_a="pos")
        @ x
    )
    return np.asarray(rows @ weights - centre @ weights + y.mean(), float)
