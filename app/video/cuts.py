"""Shot boundaries, from thumbnails of consecutive pictures."""

from collections.abc import Sequence

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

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
    frames = np.ascontiguousarray(np.stack(thumbnails)[:, :-11])
    gap_s = float(np.median(np.diff(times_s)))
    steps = _differences(frames, 1)
    if gap_s > SPARSE_GAP_S:
        return [times_s[int(i) + 1] for i in np.flatnonzero(steps > 14)]
    reach = max(2, round(0.3 / max(gap_s, 0.01)))
    # A low frame rate is often padded with repeats, which would make every new picture stand out.
    fresh = np.flatnonzero([True, *~_repeats(steps, reach)])
    hard = fresh[_hard_cuts(frames[fresh], max(3, round(reach * 0.7)))]
    gradual = [i for i in _blends(frames, reach) if not np.any(abs(hard - i) <= reach + 1)]
    return [times_s[int(i)] for i in sorted([*hard, *gradual]) if 1 < i < len(frames) - 1]


def _differences(frames: Image, apart: int) -> NDArray[np.float64]:
    """Mean difference, in grey levels, between each frame and the one `apart` later."""
    pairs = zip(frames, frames[apart:], strict=False)
    return np.array([cv2.norm(a, b, cv2.NORM_L1) / a.size for a, b in pairs])


def _repeats(steps: NDArray[np.float64], reach: int) -> NDArray[np.bool_]:
    windows = sliding_window_view(np.pad(steps, reach, mode="reflect"), 2 * reach + 1)
    return np.asarray(steps < 0.15 * np.sort(windows, axis=1)[:, -3].clip(max=6))


def _hard_cuts(frames: Image, reach: int) -> list[int]:
    """A cut is a change that motion does not explain, and that stands out in its window."""
    steps = _differences(frames, 1)
    if len(steps) < 3:
        return []
    flow = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_ULTRAFAST)
    flow.setFinestScale(0)
    for i in np.flatnonzero(steps > 3):
        steps[i] = min(steps[i], _not_motion(frames[i], frames[i + 1], flow))
    windows = sliding_window_view(np.pad(steps, reach, mode="reflect"), 2 * reach + 1)
    sides = np.median(windows[:, :reach], axis=1), np.median(windows[:, -reach:], axis=1)
    peaks = (steps == windows.max(axis=1)) & (steps > 1.5 + np.add(*sides) + np.maximum(*sides) / 3)
    return [i + 1 for i in np.flatnonzero(peaks & (steps > 4)).tolist() if _lasts(frames, i)]


def _not_motion(a: Image, b: Image, flow: cv2.DISOpticalFlow) -> float:
    """The mean difference left once smooth motion is undone."""
    old, new = (cv2.cvtColor(frame, cv2.COLOR_RGB2GRAY) for frame in (a, b))
    moved = cv2.blur(flow.calc(new, old, np.empty(0)), (15, 9))
    grid = np.indices(old.shape, np.float32)
    undone = cv2.remap(
        a,
        grid[1] + moved[..., 0],
        grid[0] + moved[..., 1],
        cv2.INTER_LINEAR,
        None,
        cv2.BORDER_REPLICATE,
    )
    return cv2.norm(undone, b, cv2.NORM_L1) / b.size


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
    found: list[int] = []
    for i in np.flatnonzero(change > 18):
        if change[max(i - reach, 0) : i + reach + 1].argmax() != min(i, reach):
            continue
        old, middle, new = frames[i : i + 2 * reach + 1 : reach].astype(np.int16)
        outside = abs(middle - np.clip(middle, np.minimum(old, new), np.maximum(old, new))).mean()
        if outside < 0.07 * change[i] and _unexplained(frames[i], frames[i + 2 * reach]) > 15:
            found.append(int(i) + reach)
    return found
