"""Seconds on the player's clock as the frames that an editing program counts."""

from contextlib import suppress
from typing import Self

from opentimelineio.opentime import from_timecode

from app.library.tables import Video
from app.span import Span

NTSC = 1000 / 1001
SMPTE_RATES = (25.0, 30.0, 24.0, 50.0, 60.0, 30 * NTSC, 24 * NTSC, 60 * NTSC)
DROP_FRAME_RATES = (30 * NTSC, 60 * NTSC)


def smpte_rate(fps: float) -> float:
    """The rate itself, else one that is a multiple or a fraction of it, else the nearest."""

    def misfit(rate: float) -> tuple[bool, float]:
        ratio = max(rate / fps, fps / rate)
        return abs(ratio / round(ratio) - 1) > 2e-4, ratio

    return min(SMPTE_RATES, key=misfit)


class Clock:
    """A video's frames at some rate, counted from its own start timecode if it has one."""

    def __init__(self, video: Video, rate: float) -> None:
        self.rate = rate
        self.length = max(round(video.duration_s * rate), 1)
        self.start = 0
        if timecode := video.info.get("timecode"):
            own_rate = smpte_rate(video.info["fps"])
            with suppress(ValueError):  # Editors ignore one that makes no sense, too.
                self.start = round(from_timecode(timecode, own_rate).value_rescaled_to(rate))

    @classmethod
    def own(cls, video: Video) -> Self:
        """At the video's rate, which containers round: 29.97 is 30000/1001."""
        fps = video.info["fps"]
        rate = smpte_rate(fps)
        return cls(video, rate if abs(fps / rate - 1) < 2e-4 else fps)

    def frames(self, span: Span) -> range:
        """At least one, and all inside the video."""
        first = min(round(span.start_s * self.rate), self.length - 1)
        end = max(min(round(span.end_s * self.rate), self.length), first + 1)
        return range(self.start + first, self.start + end)
