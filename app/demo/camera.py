"""Perspective. The world is in metres from the middle of the pitch: x towards a right-hander's
leg side, y towards the batter's end, z up."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]
Image = NDArray[np.uint8]
"""RGB."""
Colour = tuple[int, int, int]
Point = tuple[float, float, float]


@dataclass(frozen=True)
class Camera:
    position: Point
    target: Point
    span_m: float
    """How much the picture's width takes in at the target."""
    size_px: tuple[int, int]

    @cached_property
    def focal_px(self) -> float:
        distance_m = np.linalg.norm(np.subtract(self.target, self.position))
        return float(self.size_px[0] * distance_m / self.span_m)

    @cached_property
    def matrix(self) -> Floats:
        """From a direction in the world to a homogeneous pixel."""
        x, y, z = ahead = np.subtract(self.target, self.position, dtype=float)
        axes = np.array([(y, -x, 0), (x * z, y * z, -x * x - y * y), ahead])
        width, height = self.size_px
        lens = np.array([(self.focal_px, 0, width / 2), (0, self.focal_px, height / 2), (0, 0, 1)])
        return np.asarray(lens @ (axes / np.linalg.norm(axes, axis=1, keepdims=True)))

    def project(self, points: ArrayLike) -> tuple[Floats, Floats]:
        """Each point's pixel, and its pixels per metre, which grow as it comes nearer."""
        seen = (np.asarray(points, float) - self.position) @ self.matrix.T
        return seen[..., :2] / seen[..., 2:], self.focal_px / seen[..., 2]


def glide(time_s: float, *keys: tuple[float, ArrayLike], ease: bool = True) -> Floats:
    """The value at `time_s` between (time, value) keys, held before and after them."""
    place = float(np.interp(time_s, [key[0] for key in keys], range(len(keys))))
    index = min(int(place), len(keys) - 2)
    share = place - index
    if ease:
        share = share * share * (3 - 2 * share)
    start, end = (np.asarray(key[1], float) for key in keys[index : index + 2])
    return np.asarray(start + (end - start) * share)
