"""Deliveries for video that has no commentary: each ball's outcome is what it does to the score."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from app.cricket.alignment.observations import Footage
from app.cricket.domain import Delivery, Extra, Score

_TICK_WITHIN_S = 90
_SETTLED_S = 8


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
            (sample, score)
            for sample in range(candidate.samples.start, stop)
            if (score := scores[sample]) and _follows(before, score)
        ]
        if not seen:
            continue
        # Scorers enter a run at once and mend it later, by when highlights have moved on.
        shown = [score for _, score in seen]
        after = max(dict.fromkeys(reversed(shown)), key=shown[len(shown) // 2 :].count)
        final = after.runs - before.runs >= 4 or after.wickets > before.wickets
        stood = times_s[seen[-1][0]] - times_s[seen[0][0]] > _SETTLED_S
        if final or stood or (following and seen[-1][0] in following.samples):
            yield before, after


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
