"""Joins the frame and flow streams into the one vector that the SVM sees."""

from dataclasses import dataclass
from enum import StrEnum
from typing import Self

import numpy as np

from app.vision.backbone import Floats

_COMPONENTS = 64
_HIDDEN = 96
_SPARSITY = 0.1
"""The share of windows for which a hidden unit should be active."""
_SPARSITY_WEIGHT = 0.1
_DECAY = 1e-3


def sigmoid(values: Floats) -> Floats:
    return np.asarray((1 + np.tanh(values / 2)) / 2)


class Fusion(StrEnum):
    FRAMES = "frames"
    FLOW = "flow"
    CONCATENATED = "concatenated"
    AUTOENCODER = "autoencoder"


@dataclass(frozen=True)
class Layer:
    weights: Floats
    bias: Floats

    def __call__(self, rows: Floats) -> Floats:
        return rows @ self.weights + self.bias

    @classmethod
    def principal(cls, rows: Floats) -> Self:
        """The leading components, scaled to a total variance of one so that streams weigh alike."""
        from sklearn.decomposition import PCA

        pca = PCA(min(_COMPONENTS, *rows.shape), svd_solver="randomized", random_state=0).fit(rows)
        weights = pca.components_.T / np.sqrt(pca.explained_variance_.sum() + 1e-9)
        return cls(weights, -pca.mean_ @ weights)

    @classmethod
    def sparse_encoder(cls, rows: Floats) -> Self:
        """The first half of an autoencoder, learnt with no labels. A sigmoid follows it."""
        from scipy.optimize import minimize

        # Inputs of about unit spread keep the sigmoids out of their linear range.
        scale = 1 / (rows.std() + 1e-9)
        size = rows.shape[1]
        start = np.random.default_rng(0).normal(0, size**-0.5, (2 * size + 1) * _HIDDEN + size)
        found = minimize(
            autoencoder_loss, start, (rows * scale,), "L-BFGS-B", True, options={"maxiter": 60}
        )
        encoder, _ = _layers(found.x, size)
        return cls(encoder.weights * scale, encoder.bias)


def autoencoder_loss(parameters: Floats, rows: Floats) -> tuple[float, Floats]:
    """Reconstruction error, weight decay and each unit's KL divergence from `_SPARSITY`.

    The gradient comes second.
    """
    count, size = rows.shape
    encoder, decoder = _layers(parameters.astype(rows.dtype), size)
    hidden = sigmoid(encoder(rows))
    error = decoder(hidden) - rows
    active = hidden.mean(axis=0).clip(1e-6, 1 - 1e-6)
    on, off = _SPARSITY / active, (1 - _SPARSITY) / (1 - active)
    weight = _SPARSITY_WEIGHT * size
    loss = (
        (error**2).sum() / count / 2
        + _DECAY * ((encoder.weights**2).sum() + (decoder.weights**2).sum()) / 2
        + weight * (_SPARSITY * np.log(on) + (1 - _SPARSITY) * np.log(off)).sum()
    )
    back = (error @ decoder.weights.T + weight * (off - on)) * hidden * (1 - hidden) / count
    gradient = (
        rows.T @ back + _DECAY * encoder.weights,
        back.sum(axis=0),
        hidden.T @ error / count + _DECAY * decoder.weights,
        error.mean(axis=0),
    )
    return float(loss), np.concatenate([part.ravel() for part in gradient], dtype=float)


def _layers(parameters: Floats, size: int) -> tuple[Layer, Layer]:
    parts = np.split(parameters, np.cumsum([size * _HIDDEN, _HIDDEN, size * _HIDDEN]))
    return Layer(parts[0].reshape(size, -1), parts[1]), Layer(parts[2].reshape(-1, size), parts[3])


@dataclass(frozen=True)
class Fuser:
    frames: Layer | None = None
    flow: Layer | None = None
    encoder: Layer | None = None

    @classmethod
    def fit(cls, frames: Floats, flow: Floats, fusion: Fusion) -> Self:
        """Takes the windows of every class, and none of their labels."""
        joined = cls(
            None if fusion is Fusion.FLOW else Layer.principal(frames),
            None if fusion is Fusion.FRAMES else Layer.principal(flow),
        )
        if fusion is not Fusion.AUTOENCODER:
            return joined
        return cls(joined.frames, joined.flow, Layer.sparse_encoder(joined(frames, flow)))

    def __call__(self, frames: Floats, flow: Floats) -> Floats:
        streams = ((self.frames, frames), (self.flow, flow))
        joined = np.hstack([layer(rows) for layer, rows in streams if layer])
        return sigmoid(self.encoder(joined)) if self.encoder else joined
