"""Finds each ball's posterior in one video, at whichever pace explains the video best."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from app.cricket.alignment.evidence import Predictions
from app.cricket.alignment.observations import Footage
from app.cricket.alignment.pace import Pace, RealTime
from app.cricket.alignment.programme import Programme, Step
from app.cricket.alignment.scenes import OUTCOMES, SceneModel, scenes_after
from app.cricket.domain import Delivery
from app.cricket.views import Reals

_SHUFFLES = 3
_LESSONS = 2


@dataclass(frozen=True)
class Solution:
    posteriors: Reals
    """Candidates by balls."""
    support: float
    """The log of how much better this commentary explains the video than another match's would."""


def solve(
    footage: Footage,
    deliveries: Sequence[Delivery],
    predictions: Predictions,
    pinned: Sequence[int],
) -> Solution:
    """`pinned` balls, in this video or not, are out of the running for every other candidate."""
    model = SceneModel.load()
    seen = _Observations(footage, len(deliveries), predictions, pinned)
    tried = {wait_s: seen.programme(deliveries, wait_s, model) for wait_s in _paces(footage)}
    dot_ball_s, best = max(tried.items(), key=lambda pair: pair[1].log_likelihood)
    if footage.has_bug:
        posteriors = best.posteriors()
        return Solution(
            posteriors, np.inf if footage.pins else seen.support(posteriors.sum(axis=1))
        )

    if footage.method.adapt and dot_ball_s and not footage.fixed_camera:
        for _ in range(_LESSONS):
            footage.learn(best.posteriors().sum(axis=1))
            seen = _Observations(footage, len(deliveries), predictions, pinned)
            best = seen.programme(deliveries, dot_ball_s, model)
    support = np.inf
    if not footage.pins:
        # With only the views to go by, the test is whether the balls fit worse in another order.
        others = (_shuffled(deliveries, seed) for seed in range(_SHUFFLES))
        rival = max(seen.programme(order, dot_ball_s, model).log_likelihood for order in others)
        support = best.log_likelihood - rival - 8
    if footage.method.adapt and dot_ball_s:
        outcomes = best.posteriors() @ np.eye(len(OUTCOMES))[_outcomes(deliveries)]
        best = seen.programme(deliveries, dot_ball_s, model.taught(seen.scenes[False], outcomes))
    return Solution(best.posteriors(), support)


class _Observations:
    """The programme's steps, but for what depends on the pace and on the balls' order."""

    def __init__(
        self, footage: Footage, balls: int, predictions: Predictions, pinned: Sequence[int]
    ) -> None:
        self._footage = footage
        candidates = footage.candidates
        self._sightings = [footage.sighting(found, predictions, balls) for found in candidates]
        self._interludes = list(footage.interludes(predictions))
        self._odds = np.array([sighting.ball for sighting in self._sightings])
        self._odds[:, pinned] = 0
        for number, ball in footage.pins.items():
            self._odds[number] = np.arange(balls) == ball
        self.scenes = {
            edited: scenes_after(candidates, footage.scene_shots, edited=edited)
            for edited in (False, True)
        }

    def support(self, bowled: Reals) -> float:
        """Each distinct score counts once, as far as its candidate may be a ball."""
        by_score: dict[object, float] = {}
        for found, sighting, chance in zip(
            self._footage.candidates, self._sightings, bowled, strict=True
        ):
            weighed = max(found.chance, chance) * sighting.support
            by_score[sighting.score] = max(by_score.get(sighting.score, 0), weighed, key=abs)
        return sum(by_score.values())

    def programme(
        self, order: Sequence[Delivery], dot_ball_s: float | None, model: SceneModel
    ) -> Programme:
        footage = self._footage
        # The scene models are rough: beside a bug they should only break ties.
        scenes = model.ratios(self.scenes[not dot_ball_s]) ** (0.4 if footage.has_bug else 1)
        odds = self._odds * scenes[:, _outcomes(order)]
        steps = [
            Step(candidate.time_s, sighting.bug, ball, candidate.chance, number in footage.pins)
            for number, (candidate, sighting, ball) in enumerate(
                zip(footage.candidates, self._sightings, odds, strict=True)
            )
        ]
        return Programme(
            sorted(steps + self._interludes, key=lambda step: step.time_s),
            RealTime(order, dot_ball_s) if dot_ball_s else Pace(order),
            footage.scan.span.end_s,
        )


def _outcomes(deliveries: Sequence[Delivery]) -> list[int]:
    return [OUTCOMES.index(delivery.outcome) for delivery in deliveries]


def _paces(footage: Footage) -> list[float | None]:
    """Edited (None), and in real time with the video's own wait after a dot ball, in seconds."""
    times_s = [candidate.time_s for candidate in footage.candidates if candidate.chance > 0.5]
    waits_s = [wait_s for wait_s in np.diff(times_s) if wait_s > 12]
    if len(waits_s) < 3:
        return [None]
    usual_s = float(np.clip(np.median(waits_s), 15, 45))
    return [None, usual_s] if footage.has_bug else [None, 0.85 * usual_s, usual_s, 1.15 * usual_s]


def _shuffled(deliveries: Sequence[Delivery], seed: int) -> list[Delivery]:
    """Whole overs change places, which keeps the rhythm that any match has."""
    overs = [(delivery.innings, delivery.ball.split(".")[0]) for delivery in deliveries]
    random = np.random.default_rng(seed)
    place = {over: random.random() for over in dict.fromkeys(overs)}
    order = sorted(range(len(deliveries)), key=lambda ball: (overs[ball][0], place[overs[ball]]))
    return [deliveries[ball] for ball in order]
