"""Our own trained weights: small arrays that ship in the package."""

import os
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

Arrays = dict[str, NDArray[Any]]


def load_weights(shipped: Path) -> Arrays:
    """The shipped .npz file, unless SIGHTSCREEN_WEIGHTS names a folder with a retrained one."""
    folder = os.environ.get("SIGHTSCREEN_WEIGHTS")
    retrained = Path(folder, shipped.name) if folder else shipped
    return _read(retrained if retrained.exists() else shipped)


def save_weights(path: Path, arrays: Arrays) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(path, allow_pickle=False, **arrays)
    _read.cache_clear()


@cache
def _read(path: Path) -> Arrays:
    with np.load(path) as arrays:
        return dict(arrays)
