"""Pictures from a video: every one in a span, or a sample that decodes as little as it can."""

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from pathlib import Path

import av
import cv2
import numpy as np
from av.video.reformatter import VideoReformatter
from av.video.stream import VideoStream
from numpy.typing import NDArray

from app.span import Span
from app.video.container import Source, open_video

Image = NDArray[np.uint8]
"""Rows by columns by RGB, or rows by columns of grey."""

_Group = list[tuple[float, "av.Packet[VideoStream]"]]


def resized(image: Image, size: tuple[int, int]) -> Image:
    return np.asarray(cv2.resize(image, size, interpolation=cv2.INTER_AREA), np.uint8)


class Picture:
    """A decoded frame, converted only when someone looks at it."""

    def __init__(self, time_s: float, frame: av.VideoFrame, decoder: "_Decoder") -> None:
        self.time_s = time_s
        self.matrix = frame.colorspace
        self._frame = frame
        self._decoder = decoder
        self._turns = round(frame.rotation / 90) % 4

    @property
    def size(self) -> tuple[int, int]:
        """Width and height as a player shows it: upright, in square pixels."""
        width, height = round(self._frame.width * self._decoder.pixel_aspect), self._frame.height
        return (height, width) if self._turns % 2 else (width, height)

    def rgb(self, size: tuple[int, int] | None = None) -> Image:
        return self._converted(size or self.size, "rgb24")

    def grey(self, size: tuple[int, int] | None = None) -> Image:
        return self._converted(size or self.size, "gray")

    def _converted(self, size: tuple[int, int], pixels: str) -> Image:
        width, height = size[::-1] if self._turns % 2 else size
        # Setting up a scaler costs more than using it, so each size keeps its own.
        scaler = self._decoder.scalers.setdefault((width, height, pixels), VideoReformatter())
        frame = scaler.reformat(self._frame, width, height, pixels, interpolation="AREA", threads=1)
        return np.ascontiguousarray(np.rot90(frame.to_ndarray(), self._turns), np.uint8)


class _Decoder:
    def __init__(self, source: Source, *, coarse: bool) -> None:
        self.source = source
        self.codec = source.stream.cctx
        if coarse:
            self.codec.options = {"skip_loop_filter": "all"}
        self.pixel_aspect = float(source.stream.sample_aspect_ratio or 1)
        self.scalers: dict[tuple[int, int, str], VideoReformatter] = {}

    def decode(self, packets: Iterable["av.Packet[VideoStream] | None"]) -> Iterator[Picture]:
        """Damaged packets are passed over. `None` drains the decoder."""
        for packet in packets:
            with suppress(av.FFmpegError):
                for frame in self.codec.decode(packet):
                    stated = self.source.pts_of(frame)  # An AVI's drained frames have none.
                    if (pts := frame.pts if stated is None else stated) is not None:
                        yield Picture(self.source.seconds(pts), frame, self)


def pictures(path: Path, span: Span, *, quick: bool = False) -> Iterator[Picture]:
    """Every picture in the span. `quick` gives coarser ones, and about half as many."""
    with open_video(path) as source:
        decoder = _Decoder(source, coarse=quick)
        if not quick:
            decoder.codec.open()  # AV1's decoder keeps the `skip_frame` that it opened with.

        def packets() -> Iterator["av.Packet[VideoStream] | None"]:
            for time_s, packet in source.packets(span.start_s):
                decoder.codec.skip_frame = "NONREF" if quick or time_s < span.start_s else "DEFAULT"
                yield packet
            yield None

        for picture in decoder.decode(packets()):
            if picture.time_s >= span.end_s:
                return
            if picture.time_s >= span.start_s:
                yield picture


def samples(path: Path, span: Span, gap_s: float) -> Iterator[Picture]:
    """Pictures at most about `gap_s` apart: keyframes alone where they come that often."""
    with open_video(path) as source:
        decoder = _Decoder(source, coarse=True)
        decoder.codec.open()  # Opened while skipping, AV1's decoder would show only keyframes.
        decoder.codec.skip_frame = "NONREF"
        last_s = -math.inf
        for group in _groups(source, span):
            start_s, end_s = group[0][0], max(time_s for time_s, _ in group)
            count = max(1, math.ceil((end_s - start_s) / gap_s))
            due_s = [
                time_s
                for time_s in np.linspace(start_s, end_s, count, endpoint=False)
                if span.start_s <= time_s < span.end_s and end_s - last_s > gap_s
            ]
            if not due_s:
                continue
            needed = 1 + next(i for i, (time_s, _) in enumerate(group) if time_s >= due_s[-1])
            for picture in decoder.decode([*(packet for _, packet in group[:needed]), None]):
                if due_s and picture.time_s >= due_s[0] and picture.time_s < span.end_s:
                    last_s = picture.time_s
                    due_s = [time_s for time_s in due_s if time_s > last_s]
                    yield picture
            decoder.codec.flush_buffers()


def _groups(source: Source, span: Span) -> Iterator[_Group]:
    """Each keyframe with the packets that follow it."""
    group: _Group = []
    for time_s, packet in source.packets(span.start_s):
        if packet.is_keyframe and group:
            yield group
            group = []
        if packet.is_keyframe and time_s >= span.end_s:
            return
        if group or packet.is_keyframe:
            group.append((time_s, packet))
            if time_s > span.end_s + 30:
                break
    if group:
        yield group
