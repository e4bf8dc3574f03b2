"""Trains the scene models."""

from collections.abc import Iterable

import numpy as np

from app.cricket.alignment.scenes import OUTCOMES, POSITIONS, SceneModel
from app.cricket.domain import Outcome
from app.cricket.views import VIEWS, Reals

# Labelled footage is mostly boundaries and wickets, so counts start from how cricket is directed:
# the camera follows a hit ball over the ground, a six into the stands, and replays what mattered.
# Columns are the views: delivery, (stroke), close-up, umpire, ground, crowd, graphics, other.
_FIRST_SHOT = {
    Outcome.DOT: (0, 0, 50, 2, 45, 1, 1, 1),
    Outcome.RUNS: (0, 0, 8, 1, 88, 1, 1, 1),
    Outcome.FOUR: (0, 0, 5, 1, 90, 2, 1, 1),
    Outcome.SIX: (0, 0, 4, 1, 50, 43, 1, 1),
    Outcome.WICKET: (0, 0, 35, 5, 50, 8, 1, 1),
}
_LATER_SHOTS = {
    Outcome.DOT: (5, 0, 52, 3, 30, 4, 4, 2),
    Outcome.RUNS: (5, 0, 52, 3, 30, 4, 4, 2),
    Outcome.FOUR: (18, 0, 32, 9, 22, 8, 9, 2),
    Outcome.SIX: (16, 0, 28, 9, 18, 18, 9, 2),
    Outcome.WICKET: (16, 0, 38, 8, 18, 9, 9, 2),
}
_PRIOR_SCENES = 12


def train_scenes(scenes: Iterable[tuple[Outcome, Reals]]) -> SceneModel:
    """From the outcomes of balls and the transitions that followed them."""
    counts = np.zeros((len(OUTCOMES), POSITIONS, len(VIEWS), len(VIEWS)))
    for outcome, rows in zip(OUTCOMES, counts, strict=True):
        rows[0], rows[1:] = _FIRST_SHOT[outcome], _LATER_SHOTS[outcome]
    counts = (counts * (1 - np.eye(len(VIEWS))) + 0.1) * _PRIOR_SCENES / 100
    for outcome, transitions in scenes:
        counts[OUTCOMES.index(outcome)] += transitions
    return SceneModel(counts)
