"""Stretches of video that may be a ball being bowled."""

from dataclasses import dataclass

import numpy as np
from scipy.ndimage import gaussian_filter1d, median_filter

from app.cricket.scorebug import read_bug
from app.cricket.views import Reals
from app.span import Span
from app.video.cuts import SPARSE_GAP_S
from app.vision.scan import Scan

_RUN_UP_S = 3
"""From when a burst of motion opens to the stroke."""


@dataclass(frozen=True)
class Candidate:
    samples: range
    chance: float
    """That this is the delivery view, live or replayed."""
    time_s: float
    """About when the ball reaches the batter."""
    window: Span
    """From the sample before it to the sample after it."""


def delivery_views(scan: Scan, chances: Reals) -> list[Candidate]:
    """Runs of samples that look like the delivery view, given each sample's chance of it."""
    times_s = scan.times_s
    shot = np.searchsorted(scan.cuts_s, times_s, side="right")
    scores = [
        (best := read_bug(text).best) and (best.first, best.second, best.balls)
        for text in scan.texts
    ]

    def same_shot(a: int, b: int) -> bool:
        # Between sparse samples the zoom looks like a cut, so only the bug can part two balls.
        sparse = abs(times_s[a] - times_s[b]) > SPARSE_GAP_S
        return bool(shot[a] == shot[b] or (sparse and scores[a] == scores[b]))

    taken = np.zeros(len(times_s), bool)
    found = []
    for peak in np.argsort(-chances)[: np.count_nonzero(chances > 0.02)]:
        if taken[peak]:
            continue
        ends = []
        for step in (-1, 1):
            end = at = peak
            while 0 <= at + step < len(taken) and not taken[at + step] and same_shot(at, at + step):
                at += step
                if chances[at] > (0.3 if shot[at] == shot[peak] else 0.7) * chances[peak]:
                    end = at
                elif abs(times_s[at] - times_s[end]) > 0.7:
                    break
            ends.append(int(end))
        first, last = ends
        taken[first : last + 1] = True
        found.append(
            _candidate(scan, first, last, _pooled(times_s, chances, first, last), times_s[last])
        )
    # The frames on either side of a delivery view resemble it, and must not compete with it.
    found.sort(key=lambda candidate: candidate.time_s)
    return [
        c
        for i, c in enumerate(found)
        if not any(_eclipses(o, c) for o in found[max(i - 2, 0) : i + 3])
    ]


def motion_bursts(scan: Scan) -> list[Candidate]:
    """For a fixed camera: everyone moves at once when a ball is bowled."""
    from scipy.signal import find_peaks, peak_widths  # Takes a second, and is seldom needed.

    gap_s = float(np.median(np.diff(scan.times_s)))
    motion = gaussian_filter1d(np.sqrt(scan.motion), 0.6 / gap_s)
    motion -= median_filter(motion, round(60 / gap_s))
    peaks, found = find_peaks(motion, distance=max(8 / gap_s, 1), prominence=0.15 * motion.std())
    if not len(peaks):
        return []
    _, _, firsts, lasts = peak_widths(motion, peaks, 0.6)
    strengths = found["prominences"] / np.percentile(found["prominences"], 75)
    bursts, taken = [], -1
    for first, last, strength in zip(firsts, lasts, strengths, strict=True):
        first = min(max(int(first), taken + 1), len(motion) - 1)
        taken = max(int(min(last, first + (_RUN_UP_S + 1) / gap_s)), first)
        stroke_s = min(scan.times_s[first] + _RUN_UP_S, scan.times_s[-1])
        bursts.append(_candidate(scan, first, taken, min(strength**3, 0.9), stroke_s))
    return bursts


def _pooled(times_s: Reals, chances: Reals, first: int, last: int) -> float:
    """A glimpse in a dense scan is no delivery: the ball takes half a second to arrive."""
    best = np.sort(chances[first : last + 1])[-2:]
    around_s = times_s[min(last + 1, len(times_s) - 1)] - times_s[max(first - 1, 0)]
    return float(best.mean() if around_s > 1 or len(best) > 1 else best[0] / 2)


def _candidate(scan: Scan, first: int, last: int, chance: float, time_s: float) -> Candidate:
    edges_s = np.array(
        [scan.span.start_s, *scan.times_s[max(first - 1, 0) : last + 2], scan.span.end_s]
    )
    window = Span(
        float(edges_s[int(first > 0)]), float(edges_s[-1 - (last + 1 < len(scan.times_s))])
    )
    return Candidate(range(first, last + 1), chance, float(time_s), window)


def _eclipses(strong: Candidate, weak: Candidate) -> bool:
    apart_s = max(
        strong.window.start_s - weak.window.end_s, weak.window.start_s - strong.window.end_s
    )
    return apart_s < 0 and strong.chance > 2 * weak.chance
