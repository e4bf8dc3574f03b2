"""Pictures of any source made fit for a browser: progressive, upright, 8-bit, at a steady rate."""

import math
from collections.abc import Generator, Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import chain, groupby
from pathlib import Path

import av
from av.filter import Graph

from app.errors import BadInputError
from app.span import Span
from app.video.container import Source, open_video
from app.video.sizes import Size, fit

MAX_RATE = 60
_TURNS = {
    1: [("transpose", "cclock")],
    2: [("hflip", ""), ("vflip", "")],
    3: [("transpose", "clock")],
}
_UNSPECIFIED, _BT2020, _PQ = 2, 9, 16  # As ITU-T H.273 numbers them.

Timed = tuple[float, av.VideoFrame]


@dataclass(frozen=True)
class Look:
    size: Size
    """As a player shows it: upright, in square pixels."""
    rate: Fraction


def look_of(path: Path, at_s: float) -> Look:
    with open_video(path) as source:
        source.stream.codec_context.options = {"skip_loop_filter": "all"}
        first = next(_decoded(source, at_s), None)
        if first is None:
            raise BadInputError(f"The video has no picture at {at_s:g} s.")
        stated = source.stream.guessed_rate or source.stream.average_rate or 25
        rate = Fraction(stated.numerator, stated.denominator)
        if (source.stream.base_rate or 0) > 240:  # No steady rate: the mean would drop bursts.
            rate = max(rate, Fraction(30))
        return Look(_shown_size(source, first), rate / math.ceil(rate / MAX_RATE))


def conformed(path: Path, span: Span, look: Look) -> Generator[Timed]:
    """What is on screen at each tick of the rate, with the tick's time in the source.

    The ticks start on the span's first picture, so that at its own rate none is lost or doubled.
    """
    tick_s = float(1 / look.rate)
    with open_video(path) as source:
        source.stream.codec_context.thread_count = 3
        source.stream.codec_context.thread_type = "AUTO"
        frames = _from(_decoded(source, span.start_s), source, span.start_s)
        pictures = _filtered(frames, source, look.size)
        shown, coming = next(pictures, None), next(pictures, None)
        if shown is None:
            return
        early_s = span.start_s - 0.001
        starts_s = (p[0] for p in (shown, coming) if p and early_s <= p[0] < early_s + tick_s)
        start_s = next(starts_s, span.start_s)
        for tick in range(max(1, round(span.length_s / tick_s))):
            now_s = start_s + tick * tick_s
            while coming and coming[0] < now_s + 0.49 * tick_s:
                shown, coming = coming, next(pictures, None)
            if tick and not coming and now_s > shown[0] + _length_s(shown[1], tick_s) - tick_s / 2:
                return
            yield now_s, shown[1]


def _length_s(frame: av.VideoFrame, least_s: float) -> float:
    return max(float(frame.duration * (frame.time_base or 0)), least_s)


def _decoded(source: Source, from_s: float) -> Iterator[av.VideoFrame]:
    """From the keyframe before `from_s`. Damaged packets are passed over."""
    codec, due = source.stream.codec_context, None
    codec.open()  # AV1's decoder would keep for good the `skip_frame` that it opened with.
    for time_s, packet in chain(source.packets(from_s), [(math.inf, None)]):
        codec.skip_frame = "NONREF" if time_s < from_s - 1 else "DEFAULT"
        with suppress(av.FFmpegError):
            for frame in codec.decode(packet):
                stated = source.pts_of(frame)
                frame.pts = due if stated is None else stated
                frame.time_base = source.stream.time_base
                if frame.pts is not None:
                    due = frame.pts + frame.duration
                    yield frame


def _from(frames: Iterator[av.VideoFrame], source: Source, at_s: float) -> Iterator[av.VideoFrame]:
    """From the picture that is on screen at this time."""
    before: list[av.VideoFrame] = []
    for frame in frames:
        if source.seconds(frame.pts or 0) > at_s:
            return chain(before, [frame], frames)
        before = [frame]
    return iter(before)


def _filtered(frames: Iterable[av.VideoFrame], source: Source, size: Size) -> Iterator[Timed]:
    # A broadcast can change its size or format at an advertisement break.
    for _, run in groupby(frames, lambda f: (f.width, f.height, f.format.name)):
        first = next(run)
        graph = _graph(source, first, size)
        for frame in chain([first], run, [None]):
            graph.vpush(frame)
            with suppress(av.BlockingIOError, av.EOFError):
                while True:
                    picture = graph.vpull()
                    time_s = float((picture.pts or 0) * (picture.time_base or 0))
                    yield time_s - source.origin_s, picture


def _graph(source: Source, frame: av.VideoFrame, size: Size) -> Graph:
    width, height = fit(_shown_size(source, frame), size)
    if size[0] - width <= 2 and size[1] - height <= 2:  # Rounding alone must leave no border.
        width, height = size
    turns = _turns(frame)
    scale = f"{height}:{width}" if turns % 2 else f"{width}:{height}"
    scale += ":flags=bilinear:out_color_matrix=bt709:out_range=tv"
    if frame.colorspace == _UNSPECIFIED:  # Guess as players do.
        scale += f":in_color_matrix={'bt709' if frame.height > 576 else 'bt601'}"
    colours = []
    if frame.color_trc == _PQ:  # Tone mapping takes seconds to set up.
        scale += ":out_primaries=bt709:out_transfer=bt709:intent=perceptual"
    elif frame.color_primaries == _BT2020:  # HLG, as from phones, needs only its gamut narrowed.
        colours = [("colorspace", "all=bt709:iprimaries=bt2020:itrc=bt709")]
    steps = [
        (
            "buffer",
            f"video_size={frame.width}x{frame.height}:pix_fmt={frame.format.name}"
            f":time_base={frame.time_base}:colorspace={frame.colorspace}:range={frame.color_range}",
        ),
        ("yadif", "deint=interlaced"),
        # The scaler refuses a logarithmic transfer, even one that it need not convert.
        *([] if frame.color_trc == _PQ else [("setparams", "color_trc=bt709")]),
        ("scale", scale),
        ("format", "yuv420p"),
        *colours,
        *_TURNS.get(turns, []),
        *([("pad", f"{size[0]}:{size[1]}:-1:-1")] if (width, height) != size else []),
        ("setsar", "1"),
        ("buffersink", ""),
    ]
    graph = Graph()
    graph.threads = 2
    graph.link_nodes(*(graph.add(name, options or None) for name, options in steps)).configure()
    return graph


def _turns(frame: av.VideoFrame) -> int:
    return round(frame.rotation / 90) % 4


def _shown_size(source: Source, frame: av.VideoFrame) -> Size:
    width = round(frame.width * float(source.stream.sample_aspect_ratio or 1))
    return (frame.height, width) if _turns(frame) % 2 else (width, frame.height)
