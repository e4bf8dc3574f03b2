"""What is known of a match before the network looks closely, and what it then sees."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from app.football.clock import Timeline
from app.football.domain import Commentary, Entry, Series
from app.football.scores import Change, Scores
from app.span import Span


class Told(NamedTuple):
    """Where the commentary puts an event."""

    video: int
    moment_s: float
    span: Span
    """It may be anywhere in here."""
    shown: float
    """The share of the match time in question that the video shows."""


def told_at(entry: Entry, timeline: Timeline) -> Told | None:
    time = entry.likeliest
    if not (time and timeline.trust and (stretch := timeline.stretch_showing(time, entry.slack_s))):
        return None
    edges_s = np.clip([time.clock_s - entry.slack_s, time.clock_s + entry.slack_s], *stretch.clock)
    shown = float(np.ptp(edges_s)) / (2 * entry.slack_s) if entry.slack_s else 1
    span = Span(*map(stretch.time_at, edges_s))
    return Told(stretch.video, stretch.time_at(time.clock_s), span, shown)


@dataclass(frozen=True)
class Goal:
    """One that the bug or the commentary vouches for, whose moment is still to be found."""

    video: int
    change: Change | None
    entries: tuple[int, ...]
    """Positions in the commentary."""
    told: Told | None
    span: Span = field(default=Span(0, 0))
    """Where to look."""

    def prior(self, times_s: Series) -> Series:
        """What each moment loses for being unlikely, in the units of the network's chance."""
        prior = np.zeros(len(times_s))
        if self.change:
            # The bug follows a goal by some seconds. Once it has gone, what is shown is a replay.
            after_s = times_s - self.change.old_s
            prior += np.interp(after_s, [-240, -60, -20, -6, 2, 8], [-1.1, -0.7, -0.1, 0, 0, -0.6])
            prior -= 3 * (times_s > (self.change.new_s or np.inf) + 0.5)
        if self.told:
            reach_s = self.told.span.length_s / 2 + 3
            prior -= 0.3 * (((times_s - self.told.moment_s) / reach_s) ** 2).clip(max=1)
        return prior


@dataclass(frozen=True)
class Glance:
    """A stretch in which the network is on its own."""

    video: int
    span: Span
    celebrated: bool = False


@dataclass(frozen=True)
class Plan:
    commentary: Commentary
    videos: tuple[Span, ...] = ()
    clips: tuple[int, ...] = ()
    """The videos that are short clips."""
    timeline: Timeline = field(default_factory=Timeline)
    scores: Scores = field(default_factory=Scores)
    goals: tuple[Goal, ...] = ()
    glances: tuple[Glance, ...] = ()
    warnings: tuple[str, ...] = ()

    @property
    def windows(self) -> list[tuple[int, Span]]:
        places: list[Goal | Glance] = [*self.goals, *self.glances]
        return sorted({(place.video, place.span) for place in places})


@dataclass(frozen=True)
class Look:
    """A stretch of video, step by step."""

    steps_s: list[float]
    wide: list[bool]
    loudness_db: list[float | None]
    windows_s: list[float]
    chances: dict[str, list[float]]
    """For each kind of event that has a detector, at `windows_s`."""
