"""Describes a picture as a vector that a linear classifier can sort."""

from functools import cache

import numpy as np

from app.video.decode import Image
from app.vision.backbone import Floats, feature_maps

PICTURE = (224, 128)
"""Width and height of the RGB images that `embed` takes."""


def embed(image: Image) -> Floats:
    """What the picture shows, then a three by three map of where: views differ mostly in layout."""
    middle, last = feature_maps(image[None])
    what = last[0].mean(axis=(1, 2))
    where = _thirds(middle.shape[2]) @ middle[0] @ _thirds(middle.shape[3]).T
    return np.concatenate([np.sign(what) * np.sqrt(abs(what)), where.ravel()], dtype=np.float32)


@cache
def _thirds(length: int) -> Floats:
    """The matrix that averages each third of a row."""
    return np.asarray(np.eye(3).repeat(length, 1).reshape(3, length, 3).sum(2) / length, np.float32)
