"""What the cameras show after a ball depends on its outcome: one Markov chain of views for each."""

from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Self

import numpy as np

from app.cricket.alignment.candidates import Candidate
from app.cricket.alignment.shots import SeenShot
from app.cricket.domain import Outcome
from app.cricket.views import DELIVERY, VIEWS, WEIGHTS, Reals
from app.weights import load_weights

OUTCOMES = tuple(Outcome)

_SCENE_S = 27
"""Few balls follow this soon on the last, so a delivery view within it counts as a replay."""

POSITIONS = 3
"""The first two shots follow the ball; from the third on, the director has a choice."""


@dataclass(frozen=True)
class SceneModel:
    counts: Reals
    """Outcomes by position in the scene by last view by next view."""

    @classmethod
    def load(cls) -> Self:
        return cls(load_weights(WEIGHTS / "scenes.npz")["counts"])

    def taught(self, scenes: Reals, outcomes: Reals) -> Self:
        """With one director's habits added. `outcomes` is scenes by the chance of each outcome."""
        return type(self)(self.counts + np.tensordot(outcomes.T, scenes, 1))

    def ratios(self, scenes: Reals) -> Reals:
        """Scenes by outcomes: how much better than average each outcome explains each scene."""
        chances = self.counts / self.counts.sum(axis=3, keepdims=True)
        logs = scenes.reshape(len(scenes), -1) @ np.log(chances).reshape(len(OUTCOMES), -1).T
        likelihoods = np.exp(logs - logs.max(axis=1, keepdims=True))
        return np.asarray(0.97 * likelihoods / likelihoods.mean(axis=1, keepdims=True) + 0.03)


def scenes_after(
    candidates: Sequence[Candidate], shots: Sequence[SeenShot], *, edited: bool
) -> Reals:
    """For each candidate, the transitions (position, last view, next view) that follow it."""
    starts = [shot.samples.start for shot in shots]
    scenes = np.zeros((len(candidates), POSITIONS, len(VIEWS), len(VIEWS)))
    for scene, candidate in zip(scenes, candidates, strict=True):
        last, position = DELIVERY[0], 0
        for shot in shots[bisect_left(starts, candidate.samples.stop) :]:
            view = int(shot.chances.argmax())
            view = DELIVERY[0] if view in DELIVERY else view
            if shot.span.start_s > candidate.time_s + _SCENE_S or (
                edited and view in DELIVERY and position
            ):
                break
            if view != last:
                scene[min(position, POSITIONS - 1), last, view] += 1
                last, position = view, position + 1
    return scenes
