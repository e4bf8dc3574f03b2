"""Trains the model that times the stroke."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax, softmax

from app.cricket.stroke import CloseLook
from app.cricket.views import Reals
from app.errors import BadInputError
from app.span import Span
from app.video.decode import pictures


def look_around(video: Path, contact_s: float) -> CloseLook:
    look = CloseLook.of(pictures(video, Span(max(contact_s - 4, 0), contact_s + 2.5)))
    if len(look.times_s) < 2:
        raise BadInputError(f"{video.name} has no pictures near {contact_s} s.")
    return look


def train_stroke(balls: Sequence[tuple[CloseLook, float]], stiffness: float = 0.3) -> Reals:
    """A conditional logit: of all the moments in each look, the one of contact should win."""
    clues = [look.clues() for look, _ in balls]
    # Labels are right to about a tenth of a second.
    wanted = [softmax(-0.5 * ((look.moments_s - at_s) / 0.08) ** 2) for look, at_s in balls]

    def loss(weights: Reals) -> tuple[float, Reals]:
        total, slope = stiffness * weights @ weights / 2, stiffness * weights
        for rows, target in zip(clues, wanted, strict=True):
            logs = log_softmax(rows @ weights)
            total -= target @ logs
            slope += (np.exp(logs) - target) @ rows
        return float(total), slope

    return np.asarray(minimize(loss, np.zeros(clues[0].shape[1]), jac=True, method="L-BFGS-B").x)
