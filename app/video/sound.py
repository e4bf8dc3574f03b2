"""How loud a video is, moment by moment."""

import math
from contextlib import suppress
from pathlib import Path

import av
import numpy as np
from av.stream import Discard
from numpy.typing import NDArray

from app.span import Span
from app.video.container import Source, main_video, open_container
from app.video.soundtrack import main_sound

_SILENCE_DB = -80


def loudness_db(path: Path, edges_s: NDArray[np.float64]) -> NDArray[np.float64]:
    """The mean level between each time and the next, below full scale; NaN where there is none."""
    times_s, powers = _powers(path, Span(edges_s[0], edges_s[-1]))
    energy, _ = np.histogram(times_s, edges_s, weights=powers)
    counts, _ = np.histogram(times_s, edges_s)
    with np.errstate(divide="ignore", invalid="ignore"):
        levels_db = 10 * np.log10(energy / counts)
    return np.where(levels_db > _SILENCE_DB, levels_db, math.nan)


def _powers(path: Path, span: Span) -> tuple[list[float], list[float]]:
    times_s: list[float] = []
    powers: list[float] = []
    with open_container(path) as container, suppress(av.FFmpegError):
        video = main_video(container)
        if video is None or not (sound := main_sound(source := Source(container, video))):
            return [], []
        origin_s = source.origin_s
        if span.start_s > 0:
            container.seek(int((max(span.start_s - 1, 0) + origin_s) * av.time_base))
        video.discard = Discard.all
        for packet in container.demux(sound):
            with suppress(av.FFmpegError):
                for frame in sound.decode(packet):
                    if frame.time is None:
                        continue
                    if frame.time - origin_s >= span.end_s:
                        return times_s, powers
                    times_s.append(frame.time - origin_s)
                    powers.append(_power(frame))
    return times_s, powers


def _power(frame: av.AudioFrame) -> float:
    samples = frame.to_ndarray().ravel()
    if samples.dtype.kind != "f":
        limits = np.iinfo(samples.dtype.name)
        samples = (samples - (limits.max + limits.min + 1) / 2) / (limits.max - limits.min) * 2
    return float(samples @ samples) / max(len(samples), 1)
