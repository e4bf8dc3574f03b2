"""A trained detector of one kind of event, and its file."""

import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any, Self

import numpy as np

from app.football.detector.fusion import Fuser, Layer, sigmoid
from app.football.detector.streams import Windows
from app.football.domain import Series
from app.vision.backbone import Floats
from app.weights import Arrays, load_weights

_GOAL = Path(__file__).parents[1] / "weights" / "goal.npz"


@dataclass(frozen=True)
class Classifier:
    """An SVM with a Gaussian kernel, on fused streams."""

    fuser: Fuser
    support: Floats
    gamma: float
    vote: Layer
    """From kernel values to the log odds that a clip whose best window this is shows the event."""

    def chances(self, frames: Floats, flow: Floats) -> Series:
        rows = self.fuser(frames, flow)
        squares = (rows**2).sum(1)[:, None] + (self.support**2).sum(1) - 2 * rows @ self.support.T
        return np.asarray(sigmoid(self.vote(np.exp(-self.gamma * squares))), float)

    def arrays(self) -> Arrays:
        arrays = {"support": self.support.astype(np.float16), "gamma": np.array(self.gamma)}
        for name, layer in (vars(self.fuser) | {"vote": self.vote}).items():
            if layer:
                precision = np.float32 if layer is self.vote else np.float16
                arrays[f"{name}.weights"] = layer.weights.astype(precision)
                arrays[f"{name}.bias"] = np.asarray(layer.bias, np.float32)
        return arrays

    @classmethod
    def from_arrays(cls, arrays: Arrays, prefix: str) -> Self:
        own = {
            name.removeprefix(prefix): array.astype(np.float32)
            for name, array in arrays.items()
            if name.startswith(prefix)
        }
        names = (name.removesuffix(".bias") for name in own if name.endswith(".bias"))
        layers = {name: Layer(own[f"{name}.weights"], own[f"{name}.bias"]) for name in names}
        vote = layers.pop("vote")
        return cls(Fuser(**layers), own["support"], float(own["gamma"]), vote)


@dataclass(frozen=True)
class Detector:
    backbone: str
    windows: Classifier
    stills: Classifier
    """Judges single frames of the default backbone, to say where windows are worth their cost."""

    def chances(self, windows: Windows) -> Series:
        return self.windows.chances(windows.frames, windows.flow)

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        windows, stills = (Classifier.from_arrays(arrays, part) for part in ("windows.", "stills."))
        return cls(str(arrays["backbone"]), windows, stills)

    def save(self, path: Path) -> None:
        arrays: dict[str, Any] = {"backbone": np.array(self.backbone)}
        for part, classifier in (("windows", self.windows), ("stills", self.stills)):
            arrays |= {f"{part}.{name}": array for name, array in classifier.arrays().items()}
        # A worker may be reading the folder.
        unfinished = path.with_suffix(".part")
        with unfinished.open("wb") as file:
            np.savez_compressed(file, **arrays)
        unfinished.replace(path)


def load_detectors(folder: Path) -> Mapping[str, Detector]:
    """The goal detector and those in `folder`, by kind of event. The folder's prevail."""
    own = {p.stem: _read(p, p.stat().st_mtime_ns) for p in sorted(folder.glob("*.npz"))}
    return {_GOAL.stem: Detector.from_arrays(load_weights(_GOAL))} | own


def fingerprint(detectors: Mapping[str, Detector]) -> str:
    """Changes when any detector does."""
    parts = (kind.encode() + one.windows.vote.weights.tobytes() for kind, one in detectors.items())
    return f"{zlib.crc32(b''.join(parts)):08x}"


@lru_cache(maxsize=32)
def _read(path: Path, modified_ns: int) -> Detector:
    """By time too, because a worker outlives a retraining."""
    with np.load(path) as file:
        return Detector.from_arrays(dict(file))
