"""The sound that goes with a stretch of video, on the pictures' clock."""

from collections.abc import Iterator
from contextlib import suppress
from itertools import groupby
from pathlib import Path

import av
import numpy as np
from av.audio.stream import AudioStream
from av.stream import Disposition
from numpy.typing import NDArray

from app.span import Span
from app.video.container import Source, main_video, open_container

RATE_HZ = 48_000
_JITTER = RATE_HZ // 25
"""Samples by which a timestamp may be out before it means a gap."""
_MUX_SLACK_S = 3
"""How far apart in a file a picture and its sound may lie."""

Samples = NDArray[np.float32]
"""Left and right by time."""


def has_sound(path: Path) -> bool:
    with open_container(path) as container:
        video = main_video(container)
        return bool(video and main_sound(Source(container, video)))


def sound_of(path: Path, span: Span) -> Samples:
    """Exactly the span's length, with silence wherever the file has no sound."""
    sound = np.zeros((2, round(span.length_s * RATE_HZ)), np.float32)
    end = None
    for time_s, samples in _blocks(path, span):
        stated = round((time_s - span.start_s) * RATE_HZ)
        start = end if end is not None and abs(stated - end) < _JITTER else stated
        end = start + samples.shape[1]
        low, high = max(start, 0), min(end, sound.shape[1])
        if low < high:
            sound[:, low:high] = samples[:, low - start : high - start]
    return sound


def _blocks(path: Path, span: Span) -> Iterator[tuple[float, Samples]]:
    with open_container(path) as container:
        video = main_video(container)
        if not video or not (track := main_sound(source := Source(container, video))):
            return
        # A broadcast can switch between stereo and surround.
        kinds = groupby(
            _frames(source, track, span), lambda f: (f.format.name, f.layout.name, f.rate)
        )
        for _, frames in kinds:
            # Without the cap, surround that is mixed down in floats would clip.
            mixer = av.AudioResampler("fltp", "stereo", RATE_HZ, options={"rematrix_maxval": "1"})
            for frame in frames:
                for block in mixer.resample(frame):
                    if block.time is not None:
                        samples = block.to_ndarray().astype(np.float32, copy=False)
                        yield block.time - source.origin_s, samples


def _frames(source: Source, track: AudioStream, span: Span) -> Iterator[av.AudioFrame]:
    with suppress(av.FFmpegError):
        if span.start_s > _MUX_SLACK_S:
            from_s = span.start_s - _MUX_SLACK_S + source.origin_s
            source.container.seek(
                int(from_s / (source.stream.time_base or 1)), stream=source.stream
            )
        # The pictures' packets tell when to stop, should the sound end early.
        for packet in source.container.demux(track, source.stream):
            time_s = span.start_s
            if packet.pts is not None:
                time_s = float(packet.pts * packet.time_base) - source.origin_s
            if time_s > span.end_s + _MUX_SLACK_S:
                return
            if packet.stream is track and span.start_s - 1 < time_s < span.end_s + 0.1:
                with suppress(av.FFmpegError):
                    yield from (f for f in packet.decode() if isinstance(f, av.AudioFrame))


def main_sound(source: Source) -> AudioStream | None:
    """The main sound of the programme that the pictures belong to."""
    programmes = (p.streams for p in source.container.programs if source.stream in p.streams)
    tracks = [
        stream
        for stream in next(programmes, source.container.streams)
        if isinstance(stream, AudioStream) and stream.codec_context and stream.codec_context.rate
    ]
    return min(
        tracks,
        key=lambda track: (
            Disposition.visual_impaired in track.disposition,
            Disposition.default not in track.disposition,
        ),
        default=None,
    )
