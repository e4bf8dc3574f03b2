"""Where deliveries lie in a match's videos. Videos and deliveries are named by list position."""

from collections.abc import Mapping
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from app.cricket.domain import Delivery, Role
from app.span import Span


class View(StrEnum):
    """What the camera shows. The delivery view is a run-up followed by a stroke."""

    RUNUP = "runup"
    STROKE = "stroke"
    CLOSEUP = "closeup"
    UMPIRE = "umpire"
    GROUND = "ground"
    CROWD = "crowd"
    GRAPHICS = "graphics"
    OTHER = "other"


@dataclass(frozen=True, slots=True)
class Shot:
    video: int
    span: Span
    view: View
    replay: bool
    delivery: int | None
    """The ball whose scene this shot belongs to, or that it replays."""


@dataclass(frozen=True, slots=True)
class Pin:
    """A user's word that a ball reaches the batter at this time."""

    video: int
    stroke_s: float


@dataclass(frozen=True, slots=True)
class Placement:
    video: int
    window: Span
    """Where the scan saw the delivery view; `refine` finds the exact times around it."""
    confidence: float
    stroke_s: float | None = None
    """Given when there is nothing to refine: the user pinned it, or the camera is fixed."""


@dataclass(frozen=True, slots=True)
class Alignment:
    deliveries: tuple[Delivery, ...]
    """The commentary's or, when there is none, those read from the score bug."""
    placements: Mapping[int, Placement]
    """By delivery. A ball that cannot be placed has none."""
    shots: tuple[Shot, ...]
    warnings: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Action:
    """One ball's exact times: its delivery view begins, the ball reaches the batter, it is over."""

    start_s: float
    stroke_s: float
    end_s: float

    @classmethod
    def around(cls, stroke_s: float, duration_s: float) -> Self:
        """When only the stroke is known."""
        return cls(max(stroke_s - 4, 0), stroke_s, max(min(stroke_s + 8, duration_s), stroke_s))

    def seconds_of(self, role: Role) -> Span:
        """The part of the ball that a phrase of this role describes."""
        before_s, after_s = {Role.BOWLER: (4, 1), Role.BATTER: (1.5, 4), Role.OTHER: (1.5, 12)}[
            role
        ]
        return Span(
            max(self.start_s, self.stroke_s - before_s), min(self.end_s, self.stroke_s + after_s)
        )
