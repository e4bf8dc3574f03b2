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
    candidates, duration_s = footage.candidates, footage.scan.span.end_s
    sightings = [
        footage.sighting(candidate, predictions, len(deliveries)) for candidate in candidates
    ]
    interludes = list(footage.interludes(predictions))
    odds = np.array([sighting.ball for sighting in sightings])
    odds[:, pinned] = 0
    for number, ball in footage.pins.items():
        odds[number] = np.arange(len(deliveries)) == ball
    model = SceneModel.load()

    def programme(order: Sequence[Delivery], dot_ball_s: float | None) -> Programme:
        outcomes = [OUTCOMES.index(delivery.outcome) for delivery in order]
        scenes = model.ratios(scenes_after(candidates, footage.shots, edited=not dot_ball_s))
        steps = [
            Step(candidate.time_s, sighting.bug, ball, number in footage.pins)
            for number, (candidate, sighting, ball) in enumerate(
                zip(candidates, sightings, odds * scenes[:, outcomes], strict=True)
            )
        ]
        pace = RealTime(order, dot_ball_s) if dot_ball_s else Pace(order)
        return Programme(sorted(steps + interludes, key=lambda step: step.time_s), pace, duration_s)

    tried = {dot_ball_s: programme(deliveries, dot_ball_s) for dot_ball_s in _paces(footage)}
    dot_ball_s, best = max(tried.items(), key=lambda pair: pair[1].log_likelihood)
    if footage.pins:
        support = np.inf
    elif footage.has_bug:
        seen = {
            footage.readings[c.samples[0]].best: c.chance * s.support
            for c, s in zip(candidates, sightings, strict=True)
        }
        support = sum(seen.values())
    else:
        # With only the views to go by, the test is whether the same balls fit worse in another order.
        others = [programme(_shuffled(deliveries, seed), dot_ball_s) for seed in range(_SHUFFLES)]
        support = best.log_likelihood - max(other.log_likelihood for other in others) - 8
    return Solution(best.posteriors(), support)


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
