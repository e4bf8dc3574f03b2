"""What a video file holds, found without decoding more than its first picture."""

from dataclasses import dataclass
from pathlib import Path

import av

from app.errors import BadInputError
from app.span import Span
from app.video.container import open_video
from app.video.decode import pictures

_MATRICES = {8: "YCgCo", 10: "BT.2020 constant luminance", 14: "ICtCp"}  # By ITU-T H.273's numbers.


@dataclass(frozen=True)
class VideoInfo:
    duration_s: float
    """When the last picture ends, whatever the container claims."""
    width: int
    """As a player shows it: upright, in square pixels."""
    height: int
    fps: float
    codec: str
    stated_duration_s: float
    """What the container claims: more than `duration_s` when the file was cut short."""
    sound: bool = False
    timecode: str | None = None
    """Of the first picture, as "10:00:00:00", in files that carry one."""


def probe(path: Path, name: str | None = None) -> VideoInfo:
    """Raises BadInputError, naming the file as `name`, if it is not a video that can be decoded."""
    name = name or path.name
    try:
        return _probe(path, name)
    except (FileNotFoundError, IsADirectoryError, PermissionError) as error:
        raise BadInputError(f"{name} cannot be opened: {error.strerror}.") from error
    except LookupError as error:
        raise BadInputError(f"{name} is not a video: {error}.") from error
    except av.FFmpegError as error:
        cause = "it is in no video format, or its start or index is damaged"
        cause = cause if path.stat().st_size else "the file is empty"
        raise BadInputError(f"{name} is not a video: {cause}.") from error


def _probe(path: Path, name: str) -> VideoInfo:
    with open_video(path) as source:
        stream = source.stream
        fps = float(stream.average_rate or stream.guessed_rate or 25)
        codec = stream.cctx.codec.canonical_name
        stated_s = (source.container.duration or 0) / av.time_base
        if source.origin_s - (source.container.start_time or 0) / av.time_base > 1:
            stated_s = 0  # A multiplex's duration spans its programmes' unrelated clocks.
        sound = bool(source.container.streams.audio)
        tags = [stream.metadata, source.container.metadata]
        tags += [other.metadata for other in source.container.streams]
        timecode = next((tag["timecode"] for tag in tags if "timecode" in tag), None)
    first = next(pictures(path, Span(0, float("inf"))), None)
    if first is None:
        raise LookupError("none of its pictures can be decoded")
    try:
        first.rgb((16, 16))
    except OSError:
        matrix = _MATRICES.get(first.matrix, f"number {first.matrix}")
        cause = f"its colour matrix, {matrix}, is not supported"
        raise BadInputError(f"{name} cannot be used: {cause}. Export it as BT.709.") from None
    duration_s = round(_end_s(path, stated_s - 5, fps) or _end_s(path, 0, fps), 3)
    return VideoInfo(duration_s, *first.size, fps, codec, stated_s, sound, timecode)


def _end_s(path: Path, from_s: float, fps: float) -> float:
    with open_video(path) as source:
        tick_s = float(source.stream.time_base or 0)
        ends_s = (
            at_s + ((p.duration or 0) * tick_s or 1 / fps) for at_s, p in source.packets(from_s)
        )
        return max(ends_s, default=0)
