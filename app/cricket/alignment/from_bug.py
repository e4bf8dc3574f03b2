"""Deliveries for video that has no commentary: each ball's outcome is what it does to the score."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from app.cricket.alignment.observations import Footage
from app.cricket.domain import Delivery, Extra, Score

_TICK_WITHIN_S = 90


def deliveries_from_bug(
    videos: Sequence[Footage], wickets_first: bool | None
) -> tuple[Delivery, ...]:
    """The balls whose score was seen both before and after. Innings are counted as they come."""
    innings: list[dict[Score, Score]] = [{}]
    for footage in videos:
        last = None
        for before, after in _ticks(footage, wickets_first):
            if last and before.balls < last.balls - 12 and before.runs < last.runs:
                innings.append({})
            innings[-1].setdefault(before, after)
            last = before
    return tuple(
        _delivery(number, sequence, before, balls[before])
        for number, balls in enumerate(innings, 1)
        for sequence, before in enumerate(sorted(balls, key=lambda s: (s.balls, s.runs)), 1)
    )


def _ticks(footage: Footage, wickets_first: bool | None) -> Iterator[tuple[Score, Score]]:
    times_s = footage.scan.times_s
    scores = [
        Score(*best.orders(wickets_first)[0], best.balls)
        if (best := reading.best) and best.balls is not None
        else None
        for reading in footage.readings
    ]
    bowled = []
    for candidate in footage.candidates:
        votes = Counter(score for sample in candidate.samples if (score := scores[sample]))
        if votes and candidate.chance > 0.3:
            bowled.append((candidate, votes.most_common(1)[0][0]))
    for number, (candidate, before) in enumerate(bowled):
        stop = int(np.searchsorted(times_s, candidate.time_s + _TICK_WITHIN_S))
        following = next((c for c, score in bowled[number + 1 :] if score != before), None)
        stop = min(stop, following.samples.stop) if following else stop
        seen = [
            score
            for score in scores[candidate.samples.start : stop]
            if score and _follows(before, score)
        ]
        if seen:
            # The first score shown is often provisional, so later sightings weigh more.
            yield before, max(dict.fromkeys(reversed(seen)), key=seen[len(seen) // 2 :].count)


def _follows(before: Score, after: Score) -> bool:
    balls, runs = after.balls - before.balls, after.runs - before.runs
    return (
        balls in (0, 1)
        and 1 - balls <= runs <= 7 - balls
        and after.wickets - before.wickets in (0, 1)
    )


def _delivery(innings: int, sequence: int, before: Score, after: Score) -> Delivery:
    runs = after.runs - before.runs
    ball = f"{before.balls // 6}.{before.balls % 6 + 1}"
    delivery = Delivery(
        innings, ball, sequence, "", "", runs, after.wickets > before.wickets, "", before
    )
    if after.balls == before.balls:  # the bug cannot tell a wide from a no-ball
        return replace(
            delivery, extra=Extra.NO_BALL if runs == 7 else Extra.WIDE, boundary=6 * (runs == 7)
        )
    return replace(delivery, boundary=runs if runs in (4, 6) else 0)
