"""A stretch of one video."""

from typing import NamedTuple


class Span(NamedTuple):
    """Seconds on the player's clock, from `start_s` up to but not including `end_s`."""

    start_s: float
    end_s: float

    @property
    def length_s(self) -> float:
        return self.end_s - self.start_s

    @property
    def middle_s(self) -> float:
        return (self.start_s + self.end_s) / 2
