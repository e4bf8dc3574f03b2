"""Finds each ball's posterior in one video, at whichever pace explains the video best."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from app.cricket.alignment.evidence import Predictions
from app.cricket.alignment.observations import Footage
from app.cricket.alignment.pace import Pace, RealTime, Tempo
from app.cricket.alignment.programme import Programme, Step
from app.cricket.alignment.scenes import OUTCOMES, SceneModel, scenes_after
from app.cricket.domain import Delivery
from app.cricket.views import Reals

_SHUFFLES = 3
_LESSONS = 3
_REPLAYED_WITHIN_S = 18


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
    tried = ((tempo, seen.programme(deliveries, tempo, model)) for tempo in _tempos(footage))
    tempo, best = max(tried, key=lambda pair: pair[1].log_likelihood)
    posteriors = best.posteriors()
    if footage.pins:
        support = np.inf
    elif footage.has_bug:
        support = seen.support(posteriors.sum(axis=1))
    else:
        # With only the views to go by, the test is whether the balls fit worse in another order.
        others = (_shuffled(deliveries, seed) for seed in range(_SHUFFLES))
        rival = max(seen.programme(order, tempo, model).log_likelihood for order in others)
        support = best.log_likelihood - rival - 9

    if tempo and footage.method.adapt and not footage.has_bug:
        outcomes = np.eye(len(OUTCOMES))[_outcomes(deliveries)]
        # Each alignment teaches the next about this match's bowlers, director and cameras.
        for _ in range(_LESSONS):
            times_s = np.array([candidate.time_s for candidate in footage.candidates])
            own_tempo = tempo.fitted(deliveries, times_s[posteriors.argmax(0)], posteriors.max(0))
            own_model = model.taught(seen.scenes[False], posteriors @ outcomes)
            if not footage.fixed_camera:
                footage.learn(posteriors.sum(axis=1))
                seen = _Observations(footage, len(deliveries), predictions, pinned)
            posteriors = seen.programme(deliveries, own_tempo, own_model).posteriors()
    return Solution(posteriors, support)


class _Observations:
    """The programme's steps, but for what depends on the pace and on the balls' order."""

    def __init__(
        self, footage: Footage, balls: int, predictions: Predictions, pinned: Sequence[int]
    ) -> None:
        self._footage = footage
        candidates = footage.candidates
        self._sightings = [footage.sighting(found, predictions, balls) for found in candidates]
        self._interludes = list(footage.interludes(predictions))
        self._odds = np.array([sighting.ball for sighting in self._sightings], np.float32)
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
        self, order: Sequence[Delivery], tempo: Tempo | None, model: SceneModel
    ) -> Programme:
        footage = self._footage
        # The scene models are rough: beside a bug they should only break ties.
        scenes = model.ratios(self.scenes[not tempo]) ** (0.4 if footage.has_bug else 1)
        odds = self._odds * scenes.astype(np.float32)[:, _outcomes(order)]
        steps = [
            Step(candidate.time_s, sighting.bug, ball, candidate.chance, number in footage.pins)
            for number, (candidate, sighting, ball) in enumerate(
                zip(footage.candidates, self._sightings, odds, strict=True)
            )
        ]
        return Programme(
            sorted(steps + self._interludes, key=lambda step: step.time_s),
            RealTime(order, tempo) if tempo else Pace(order),
            footage.scan.span.end_s,
        )


def _outcomes(deliveries: Sequence[Delivery]) -> list[int]:
    return [OUTCOMES.index(delivery.outcome) for delivery in deliveries]


def _tempos(footage: Footage) -> list[Tempo | None]:
    """Edited (None), and in real time with the video's own wait after a dot ball."""
    times_s = [-np.inf]
    for candidate in footage.candidates:
        if candidate.chance > 0.5 and candidate.time_s > times_s[-1] + _REPLAYED_WITHIN_S:
            times_s.append(candidate.time_s)
    waits_s = np.diff(times_s[1:])
    if len(waits_s) < 3:
        return [None]
    # The longer waits follow boundaries, overs and missed balls.
    return [None, Tempo(min(float(np.percentile(waits_s, 35)), 45))]


def _shuffled(deliveries: Sequence[Delivery], seed: int) -> list[Delivery]:
    """Whole overs change places, which keeps the rhythm that any match has."""
    overs = [(delivery.innings, delivery.ball.split(".")[0]) for delivery in deliveries]
    random = np.random.default_rng(seed)
    place = {over: random.random() for over in dict.fromkeys(overs)}
    order = sorted(range(len(deliveries)), key=lambda ball: (overs[ball][0], place[overs[ball]]))
    return [deliveries[ball] for ball in order]
