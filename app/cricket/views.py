"""Sorts pictures and shots by camera view: a linear SVM, then a linear-chain CRF over the shots."""

from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray
from scipy.special import softmax

from app.cricket.placement import View
from app.weights import load_weights

VIEWS = tuple(View)
DELIVERY = [VIEWS.index(View.RUNUP), VIEWS.index(View.STROKE)]
WEIGHTS = Path(__file__).with_name("weights")

Reals = NDArray[np.float64]


@dataclass(frozen=True)
class ViewModel:
    centre: NDArray[Any]
    scale: NDArray[Any]
    weights: NDArray[Any]
    """Features by views: the SVM, scaled so that the softmax of its scores is calibrated."""
    bias: NDArray[Any]
    transitions: NDArray[Any]
    """The CRF's log potential for a shot of each view (row) followed by each view (column)."""

    @classmethod
    def load(cls, name: str = "views") -> Self:
        return cls(**load_weights(WEIGHTS / f"{name}.npz"))

    def standardise(self, features: NDArray[Any]) -> NDArray[np.float32]:
        rows = features.reshape(-1, len(self.centre)).astype(np.float32)
        rows -= self.centre
        rows /= self.scale
        return rows

    def weigh(self, features: NDArray[Any], weights: NDArray[Any]) -> Reals:
        """Standardised features times `weights`, in blocks: a day's video is too big to copy."""
        rows = features.reshape(-1, len(self.centre))
        blocks = np.array_split(rows, len(rows) // 128 + 1)
        return np.concatenate([self.standardise(block) @ weights for block in blocks], dtype=float)

    def chances(self, features: NDArray[Any]) -> Reals:
        """Pictures by views."""
        return np.asarray(softmax(self.weigh(features, self.weights) + self.bias, axis=1))

    def among(self, before: int = 0, after: int = 0) -> Self:
        """For features that stand among others, which it is to ignore."""
        return replace(
            self,
            centre=np.pad(self.centre, (before, after)),
            scale=np.pad(self.scale, (before, after), constant_values=1),
            weights=np.pad(self.weights, ((before, after), (0, 0))),
        )


def in_sequence(chances: Reals, transitions: NDArray[Any]) -> Reals:
    """The CRF: each shot's views given its neighbours', by forward-backward."""
    follows = np.exp(transitions)
    forward, backward = chances.copy(), np.ones_like(chances)
    for shot in range(1, len(chances)):
        forward[shot] *= forward[shot - 1] @ follows
        forward[shot] /= forward[shot].sum()
        backward[-shot - 1] = follows @ (chances[-shot] * backward[-shot])
        backward[-shot - 1] /= backward[-shot - 1].sum()
    both = forward * backward
    return np.asarray(both / both.sum(axis=1, keepdims=True))
