"""Cuts stretches of video into one MP4 that every browser plays, and takes stills."""

import math
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from fractions import Fraction
from itertools import chain
from pathlib import Path
from typing import NamedTuple

import av
import numpy as np
import PIL.Image
from av.container import OutputContainer
from av.video.frame import PictureType

from app.errors import BadInputError, SightscreenError
from app.span import Span
from app.video.conform import Look, conformed, look_of
from app.video.sizes import CLIP_HEIGHT, STILL_HEIGHT, capped
from app.video.soundtrack import RATE_HZ, Samples, has_sound, sound_of

_QUICK = {"preset": "ultrafast", "crf": "24", "x264-params": "deblock=0,0"}
_SMALL = {"preset": "veryfast", "crf": "21"}
_THREADS = 4
"""Fixed, so that hosts behind one address make the same bytes for a player's byte ranges."""
_BT709 = 1
_STANDARD_RATES = [Fraction(rate) for rate in (24, 25, 30, 50, 60)]
_STANDARD_RATES += [Fraction(rate * 1000, 1001) for rate in (24, 30, 60)]


class Piece(NamedTuple):
    path: Path
    span: Span


@contextmanager
def _in_users_words() -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise SightscreenError(f"The clip cannot be made: {error.strerror}.") from None
    except av.FFmpegError as error:
        raise BadInputError(f"This stretch of video cannot be read: {error.strerror}.") from None


@_in_users_words()
def write_mp4(
    pieces: Sequence[Piece],
    out: Path,
    *,
    max_height: int = CLIP_HEIGHT,
    sound: bool = True,
    quick: bool = True,
    progress: Callable[[int], None] | None = None,
) -> None:
    """The pieces one after another, to the frame, as H.264 and AAC.

    The file takes the size of the largest piece and, of mixed rates, the standard one nearest the
    fastest. `quick` makes it in half the time at twice the size. `progress` is told how many pieces
    are done.
    """
    starts_s = {piece.path: piece.span.start_s for piece in pieces}
    look = _common([look_of(path, at_s) for path, at_s in starts_s.items()], max_height)
    with av.open(f"file:{out}", "w", "mp4", container_options={"movflags": "faststart"}) as file:
        writer = _Writer(file, look, quick, sound and any(map(has_sound, starts_s)))
        for done, piece in enumerate(pieces, 1):
            writer.add(piece)
            if progress:
                progress(done)
        writer.finish()


@_in_users_words()
def write_jpeg(path: Path, at_s: float, out: Path, max_height: int = STILL_HEIGHT) -> None:
    look = _common([look_of(path, at_s)], max_height)
    with closing(conformed(path, Span(at_s, at_s), look)) as ticks:
        _, frame = next(ticks)
    PIL.Image.fromarray(frame.to_ndarray(format="rgb24")).save(out, "JPEG", quality=82)


def _common(looks: Sequence[Look], max_height: int) -> Look:
    largest = max((look.size for look in looks), key=math.prod)
    fastest = rate = max(look.rate for look in looks)
    if any(look.rate != fastest for look in looks):  # Editors want a standard rate.
        rate = min(_STANDARD_RATES, key=lambda standard: abs(standard - fastest))
    return Look(capped(largest, max_height), rate)


class _Writer:
    def __init__(self, file: OutputContainer, look: Look, quick: bool, sound: bool) -> None:
        self._file, self._look = file, look
        self._frames = self._samples = 0
        self._video = file.add_stream("libx264", look.rate, _QUICK if quick else _SMALL)
        codec = self._video.codec_context
        codec.width, codec.height = look.size
        codec.pix_fmt = "yuv420p"
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
        codec.gop_size = round(2 * look.rate)  # Stepping back a frame stays quick.
        codec.thread_count, codec.thread_type = _THREADS, "FRAME"
        self._audio = None
        if sound:
            self._audio = file.add_stream("aac", RATE_HZ, {"aac_coder": "fast"}, layout="stereo")

    def add(self, piece: Piece) -> None:
        ticks = conformed(piece.path, piece.span, self._look)
        first = next(ticks, None)
        if first is None:
            raise BadInputError(f"The video has no picture at {piece.span.start_s:g} s.")
        start_s, first_sample = first[0], self._samples
        heard = Span(start_s, start_s + piece.span.length_s + float(2 / self._look.rate))
        sound = sound_of(piece.path, heard) if self._audio else None
        for _, frame in chain([first], ticks):
            frame.pts, frame.time_base, frame.duration = self._frames, 1 / self._look.rate, 1
            frame.pict_type = PictureType.NONE
            self._file.mux(self._video.encode(frame))
            self._frames += 1
            if sound is not None:
                due = round(self._frames * RATE_HZ / self._look.rate)
                self._sound(sound[:, self._samples - first_sample : due - first_sample])

    def _sound(self, samples: Samples) -> None:
        assert self._audio
        block = av.AudioFrame.from_ndarray(np.ascontiguousarray(samples), "fltp", "stereo")
        block.rate, block.pts, block.time_base = RATE_HZ, self._samples, Fraction(1, RATE_HZ)
        self._file.mux(self._audio.encode(block))
        self._samples += block.samples

    def finish(self) -> None:
        self._file.mux(self._video.encode())
        if self._audio:
            self._file.mux(self._audio.encode())
