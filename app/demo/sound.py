"""The sound track: a murmuring crowd, the crack of the bat, and a roar for the big moments."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

from app.demo.script import Ball

SAMPLE_RATE_HZ = 16_000


def sound_track(length_s: float, contacts: Iterable[tuple[float, Ball]]) -> NDArray[np.float32]:
    times_s = np.arange(round(length_s * SAMPLE_RATE_HZ)) / SAMPLE_RATE_HZ
    hiss = np.random.default_rng(4).standard_normal(len(times_s))
    murmur = np.convolve(hiss, np.hanning(18) / 8, "same")
    track = murmur * (0.06 + 0.012 * np.sin(times_s * 1.3))
    for contact_s, ball in contacts:
        after = slice(*np.searchsorted(times_s, (contact_s, contact_s + 6)))
        since_s = times_s[after] - contact_s
        if not ball.wide:
            knock = np.sin(since_s * 2 * np.pi * 1150) + 0.4 * hiss[after]
            track[after] += 0.5 * knock * np.exp(-since_s * 90)
        if ball.runs >= 4 or ball.wicket:
            track[after] += murmur[after] * np.interp(since_s, (0.2, 1.5, 6), (0, 0.3, 0))
    return track.clip(-1, 1).astype(np.float32)
