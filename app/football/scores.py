"""The goals that the score in the bug tells of."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby, pairwise
from typing import NamedTuple

import numpy as np
from rapidfuzz.fuzz import ratio

from app.football.scorebug import Score, Scoreline
from app.span import Span

_GOAL_COST, _TAKEN_BACK_COST, _LEAP_COST = 2.5, 3.5, 8.0
"""In readings. So a change needs three readings, and a change and its undoing seven."""
_GLIMPSE_S = 1.8
_FLICKER_S = 10
_LONGEST_LAG_S = 40
_REPLAY_S = 60
"""An old score that is back for less than this, and then goes again, came with a replay."""


class Reading(NamedTuple):
    video: int
    time_s: float
    line: Scoreline


@dataclass(frozen=True)
class Change:
    """One goal."""

    video: int
    old_s: float
    """When the old score was last seen."""
    new_s: float | None
    """When the new one was first seen, if that was in the same video."""
    score: Score
    side: int
    """Who scored: 0 for the bug's first team, 1 for its second."""
    disallowed: bool = False


@dataclass(frozen=True)
class Scores:
    teams: tuple[str, str] = ("", "")
    changes: tuple[Change, ...] = ()
    spells: tuple[tuple[int, Span, Score], ...] = ()
    """Each video's stretches from the first sight of a score to the last."""

    def rules_out(self, video: int, time_s: float) -> bool:
        """Whether the score stood for so long afterwards that no goal can have counted then."""
        return any(
            own == video and span.start_s - 3 <= time_s < span.end_s - _LONGEST_LAG_S
            for own, span, _ in self.spells
        )


def follow_score(readings: Sequence[Reading]) -> Scores:
    """The readings must be in playing order."""
    if not readings:
        return Scores()
    teams = Counter(reading.line.teams for reading in readings).most_common(1)[0][0]
    # A bug may give the scores of other matches too.
    own = [r for r in readings if ratio(" ".join(r.line.teams), " ".join(teams)) >= 60]
    agreed = [r for r, score in zip(own, _likeliest(own), strict=True) if r.line.score == score]
    # A clip is read several times a second, so three readings are not yet a lasting score.
    lasting = (run for run in _runs(agreed) if abs(run[-1].time_s - run[0].time_s) >= _GLIMPSE_S)
    runs = _without_flashbacks(_runs([reading for run in lasting for reading in run]))
    changes: list[Change] = []
    for old, new in ((before[-1], after[0]) for before, after in pairwise(runs)):
        step = np.subtract(new.line.score, old.line.score).tolist()
        if sorted(step) == [0, 1]:
            new_s = new.time_s if old.video == new.video else None
            changes.append(Change(old.video, old.time_s, new_s, new.line.score, step.index(1)))
        elif sorted(step) == [-1, 0] and changes:
            last = changes[-1]
            if last.score == old.line.score and step[last.side]:
                changes[-1] = replace(last, disallowed=True)
    spells = [list(spell) for run in runs for _, spell in groupby(run, lambda r: r.video)]
    return Scores(
        teams,
        tuple(changes),
        tuple((s[0].video, Span(s[0].time_s, s[-1].time_s), s[0].line.score) for s in spells),
    )


def _likeliest(readings: Sequence[Reading]) -> Iterator[Score]:
    """The true score at each reading, by Viterbi: a misreading costs one, and a change more."""
    scores = [score for score, _ in Counter(r.line.score for r in readings).most_common(40)]
    steps = np.array(scores)[:, None] - np.array(scores)
    moved, gained = abs(steps).sum(axis=2), steps.sum(axis=2)
    costs = np.select(
        [moved == 0, moved > 1, gained > 0], [0, _LEAP_COST, _GOAL_COST], _TAKEN_BACK_COST
    )
    totals, came_from = np.zeros(len(scores)), []
    for reading in readings:
        ways = totals + costs
        came_from.append(ways.argmin(axis=1))
        totals = ways.min(axis=1) + [score != reading.line.score for score in scores]
    path = [int(totals.argmin())]
    for choices in came_from[:0:-1]:
        path.append(choices[path[-1]])
    return (scores[state] for state in reversed(path))


def _runs(readings: Sequence[Reading]) -> list[list[Reading]]:
    return [list(run) for _, run in groupby(readings, lambda reading: reading.line.score)]


def _without_flashbacks(runs: list[list[Reading]]) -> list[list[Reading]]:
    """Drops a score that interrupts another: briefly, from the past, or by an impossible step."""
    at = 1
    while at < len(runs) - 1:
        before, run, after = runs[at - 1 : at + 2]
        gained = np.subtract(run[0].line.score, before[0].line.score)
        lasts_s = run[-1].time_s - run[0].time_s
        limit_s = np.inf if abs(gained).sum() > 1 else _REPLAY_S if gained.sum() < 0 else _FLICKER_S
        if before[0].line.score == after[0].line.score and 0 <= lasts_s < limit_s:
            runs[at - 1 : at + 2] = [before + after]
        else:
            at += 1
    return runs
