"""Linear classifiers over words, trained with scikit-learn and applied with NumPy alone."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

WEIGHTS = Path(__file__).with_name("weights")


def damping(count: int) -> float:
    """What each of a text's features counts for: a word says less in a long comment."""
    return float((count + 20) ** -0.5)


def pack(strings: Iterable[str]) -> NDArray[np.uint8]:
    return np.frombuffer("\n".join(strings).encode(), np.uint8)


def unpack(array: NDArray[np.uint8]) -> list[str]:
    return array.tobytes().decode().split("\n")


@dataclass(frozen=True)
class Linear:
    """One yes-or-no classifier for each label."""

    features: dict[str, int]
    labels: list[str]
    weights: NDArray[np.int8]
    """Features by labels, in units of `step`."""
    step: NDArray[np.float32]
    bias: NDArray[np.float32]

    def scores(self, texts: Sequence[Iterable[str]]) -> NDArray[np.float32]:
        """Log-odds, texts by labels."""
        sums = np.zeros((len(texts), len(self.labels)), np.float32)
        for row, text in enumerate(texts):
            known = [at for at in set(map(self.features.get, text)) if at is not None]
            sums[row] = self.weights.take(known, axis=0).sum(axis=0) * damping(len(known))
        return sums * self.step + self.bias

    def arrays(self) -> dict[str, Any]:
        return vars(self) | {"features": pack(self.features), "labels": pack(self.labels)}

    @classmethod
    def of(cls, arrays: Mapping[str, Any]) -> "Linear":
        features = {feature: row for row, feature in enumerate(unpack(arrays["features"]))}
        return cls(
            features, unpack(arrays["labels"]), arrays["weights"], arrays["step"], arrays["bias"]
        )
