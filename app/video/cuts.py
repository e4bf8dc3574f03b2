"""Shot boundaries, from thumbnails of consecutive pictures."""

from collections.abc import Sequence
from typing import Any

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray
from scipy.ndimage import maximum_filter1d

from app.video.decode import Image

THUMBNAIL = (64, 36)
"""Width and height of the RGB images that `find_cuts` takes."""

SPARSE_GAP_S = 0.5
"""Pictures further apart than this share little, even within a shot."""


def find_cuts(times_s: Sequence[float], thumbnails: Sequence[Image]) -> list[float]:
    """The time of the first picture of each new shot; for a dissolve or a wipe, of its middle."""
    if len(times_s) < 2:
        return []
    # The bottom rows hold the score bug, which outlasts a cut, and captions, which mimic one.
    frames = np.stack(thumbnails)[:, :-11]
    gap_s = float(np.median(np.diff(times_s)))
    if gap_s > SPARSE_GAP_S:
        found = np.flatnonzero(_differences(frames, 1) > 14) + 1
    else:
        reach = max(2, round(0.3 / max(gap_s, 0.01)))
        found = _hard_cuts(frames, reach)
        gradual = [i for i in _blends(frames, reach) if not np.any(abs(found - i) <= reach + 1)]
        found = np.sort([*found, *gradual])
    return [times_s[int(i)] for i in found]


def _differences(frames: Image, apart: int) -> NDArray[np.float64]:
    """Mean difference, in grey levels, between each frame and the one `apart` later."""
    pairs = zip(frames, frames[apart:], strict=False)
    return np.array([cv2.norm(a, b, cv2.NORM_L1) for a, b in pairs]) / frames[0].size


def _hard_cuts(frames: Image, reach: int) -> NDArray[Any]:
    """A cut is a difference that stands out in its window: a pan raises its neighbours too."""
    step = _differences(frames, 1)
    windows = sliding_window_view(np.pad(step, reach), 2 * reach + 1)
    close = windows[:, reach - 2 : reach].max(axis=1) + windows[:, reach + 1 : reach + 3].max(
        axis=1
    )
    # Where a low frame rate was padded with repeats, every new picture is a step like the others.
    usual = np.sort(windows, axis=1)[:, -3]
    peaks = (
        (step > 3) & (step == windows.max(axis=1)) & (step > 0.8 * close + 1) & (step > 1.5 * usual)
    )
    peaks[:2] = peaks[-2:] = False
    return np.array([i + 1 for i in np.flatnonzero(peaks) if _lasts(frames, i)], int)


def _lasts(frames: Image, last: int) -> bool:
    """Whether the picture after `last` is a new one: not a flash, nor a jump along a pan."""
    change = _unexplained(frames[last], frames[last + 1])
    pairs = [(last - back, last + 1 + on) for back in (0, 1, 2) for on in (0, 1, 2)]
    across = [(frames[a], frames[b]) for a, b in pairs if a >= 0 and b < len(frames)]
    return change > 2.5 and all(_unexplained(a, b) > 0.6 * change for a, b in across)


def _unexplained(a: Image, b: Image) -> float:
    """The mean difference left at the best shift of up to a few pixels."""
    inner = b[3:-3, 6:-6]
    _, _, (x, y), _ = cv2.minMaxLoc(cv2.matchTemplate(a, inner, cv2.TM_SQDIFF))
    return cv2.norm(a[y : y + len(inner), x : x + inner.shape[1]], inner, cv2.NORM_L1) / inner.size


def _blends(frames: Image, reach: int) -> list[int]:
    """In a dissolve or a wipe, each pixel lies between the old shot's and the new one's."""
    change = _differences(frames, 2 * reach)
    if not len(change):
        return []
    found: list[int] = []
    for i in np.flatnonzero((change > 18) & (change == maximum_filter1d(change, 2 * reach + 1))):
        old, middle, new = frames[i : i + 2 * reach + 1 : reach].astype(np.int16)
        outside = abs(middle - np.clip(middle, np.minimum(old, new), np.maximum(old, new))).mean()
        if outside < 0.07 * change[i] and _unexplained(frames[i], frames[i + 2 * reach]) > 15:
            found.append(int(i) + reach)
    return found
