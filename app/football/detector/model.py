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
from app.weights import Arrays

SHIPPED = Path(__file__).parents[1] / "weights"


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

    def save(self, path: Path) -> None:
        arrays: dict[str, Any] = {"backbone": np.array(self.backbone)}
        for part, classifier in (("windows", self.windows), ("stills", self.stills)):
            arrays |= {f"{part}.{name}": array for name, array in classifier.arrays().items()}
        # A worker may be reading the folder.
        unfinished = path.with_suffix(".part")
        with unfinished.open("wb") as file:
            np.savez_compressed(file, **arrays)
        unfinished.replace(path)


def load_detectors(folder: Path | None = None) -> Mapping[str, Detector]:
    """The shipped goal detector and those in `folder`, by kind of event. The folder's prevail."""
    return {kind: _read(path, path.stat().st_mtime_ns) for kind, path in _files(folder).items()}


def fingerprint(folder: Path | None = None) -> str:
    """Changes when any detector does."""
    files = _files(folder).items()
    return f"{zlib.crc32(b''.join(kind.encode() + path.read_bytes() for kind, path in files)):08x}"


def _files(folder: Path | None) -> dict[str, Path]:
    folders = (SHIPPED, folder) if folder else (SHIPPED,)
    return {path.stem: path for place in folders for path in sorted(place.glob("*.npz"))}


@lru_cache(maxsize=32)
def _read(path: Path, modified_ns: int) -> Detector:
    with np.load(path) as file:
        arrays = dict(file)
    windows, stills = (Classifier.from_arrays(arrays, part) for part in ("windows.", "stills."))
    return Detector(str(arrays["backbone"]), windows, stills)
