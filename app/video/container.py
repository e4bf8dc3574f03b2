"""Opens a video file safely, and gives its times on the player's clock."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import av
from av.container import InputContainer
from av.stream import Discard, Disposition
from av.video.stream import VideoStream

# Playlists and concat lists would have FFmpeg open other files and hosts, and it takes any text
# file for ANSI art, so only formats that hold their own video are allowed.
_FORMATS = "mov,matroska,avi,mpegts,mpeg,flv,asf,ogg,mxf,dv,wtv"


@dataclass(frozen=True)
class Source:
    container: InputContainer
    stream: VideoStream

    @cached_property
    def origin_s(self) -> float:
        """The presentation time that a player shows as zero."""
        container_s = (self.container.start_time or 0) / av.time_base
        own_s = (self.stream.start_time or 0) * float(self.stream.time_base or 0)
        # Each programme in a multiplex has a clock of its own, hours from the others'.
        return own_s if own_s - container_s > 60 else container_s

    def seconds(self, pts: int) -> float:
        return pts * float(self.stream.time_base or 0) - self.origin_s

    def pts_of(self, frame: av.VideoFrame) -> int | None:
        """AVI stores no presentation times, and FFmpeg's guesses at them can be out of order."""
        return frame.dts if frame.pts is None or self.container.format.name == "avi" else frame.pts

    def packets(self, from_s: float = 0) -> Iterator[tuple[float, "av.Packet[VideoStream]"]]:
        """Packets and their times in decoding order, from a keyframe no later than `from_s`.

        A file that breaks off gives what it has.
        """
        with suppress(av.FFmpegError):
            if from_s > 0:
                self._seek(from_s)
            yield from self._timed()

    def _timed(self) -> Iterator[tuple[float, "av.Packet[VideoStream]"]]:
        pts = None
        for packet in self.container.demux(self.stream):
            # MPEG streams need not time every packet, and the decoder needs them all.
            pts = next((t for t in (packet.pts, packet.dts) if t is not None), pts)
            if packet.size and pts is not None:
                yield self.seconds(pts), packet

    def _seek(self, to_s: float) -> None:
        # Formats with no index, such as MPEG-TS, land between keyframes: step back to an early one.
        # The first keyframe is decoded before it is shown, so it lies a little before zero.
        for back_s in (0, 2, 8, 30, 120, to_s + 2):
            pts = int((max(to_s - back_s, -2) + self.origin_s) / (self.stream.time_base or 1))
            self.container.seek(pts, stream=self.stream)
            if next((at_s for at_s, p in self._timed() if p.is_keyframe), to_s + 1) <= to_s:
                break
        self.container.seek(pts, stream=self.stream)


def open_container(path: Path) -> InputContainer:
    options = {"format_whitelist": _FORMATS, "protocol_whitelist": "file"}
    return av.open(f"file:{path}", container_options=options)


def main_video(container: InputContainer) -> VideoStream | None:
    """The largest moving picture: cover art and a multiplex's empty programmes do not count."""
    streams = [
        stream
        for stream in container.streams.video
        if stream.cctx and stream.cctx.width and Disposition.attached_pic not in stream.disposition
    ]
    return max(streams, key=lambda stream: stream.cctx.width * stream.cctx.height, default=None)


@contextmanager
def open_video(path: Path) -> Iterator[Source]:
    """The main video stream alone, decoded on one thread: the workers fill the cores."""
    with open_container(path) as container:
        stream = main_video(container)
        if stream is None:
            raise LookupError("it has no video track")
        for other in container.streams:
            if other is not stream:
                other.discard = Discard.all
        stream.cctx.thread_count = 1
        yield Source(container, stream)
