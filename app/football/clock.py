"""Maps match time to video time, from noisy readings of the clock in the bug."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from heapq import nlargest
from itertools import compress, pairwise, product

import numpy as np
from numpy.typing import NDArray

from app.football.domain import PERIOD_STARTS_S, MatchTime, period_at
from app.football.scorebug import Clock, read_clock
from app.span import Span

_HALF_S = PERIOD_STARTS_S[2]
_JUMP_COST = 2.2
"""In readings: a stretch of clock needs more than this many to be believed."""
_MEMORY = 40
"""How many samples of nonsense a steady clock can outlast."""
_BLURRED = {"1": "37", "0": "3689", "5": "36", "6": "58", "3": "58", "8": "036", "2": "7", "9": "0"}
"""What a digit read from small print may really be."""
_LONG_S = 180


@dataclass(frozen=True)
class Stretch:
    """Part of a video through which the clock runs on unbroken."""

    video: int
    times_s: tuple[float, ...]
    clocks_s: tuple[float, ...]
    """At `times_s`. Between them the clock runs evenly: faster than life in a sped-up clip."""
    period: int = 0

    @property
    def span(self) -> Span:
        return Span(self.times_s[0], self.times_s[-1])

    @property
    def clock(self) -> Span:
        return Span(self.clocks_s[0], self.clocks_s[-1])

    def time_at(self, clock_s: float) -> float:
        return float(np.interp(clock_s, self.clocks_s, self.times_s))

    def match_time(self, time_s: float) -> MatchTime:
        return MatchTime(self.period, float(np.interp(time_s, self.times_s, self.clocks_s)))

    def reaching(self, span: Span) -> "Stretch":
        """With the clock run back and on at its true speed, to fill `span`."""
        (start_s, end_s), (first_s, last_s) = self.span, self.clock
        back_s = max(min(start_s - span.start_s, first_s - PERIOD_STARTS_S[self.period]), 0)
        on_s = max(span.end_s - end_s, 0)
        return replace(
            self,
            times_s=(start_s - back_s, *self.times_s, end_s + on_s),
            clocks_s=(first_s - back_s, *self.clocks_s, last_s + on_s),
        )


@dataclass(frozen=True)
class Timeline:
    stretches: tuple[Stretch, ...] = ()
    replays: tuple[tuple[int, Span], ...] = ()
    """Where a video shows the clock of play that it has shown before."""
    trust: float = 1
    """Less where the clock is assumed, or the commentary may be of another match."""

    def replays_at(self, video: int, time_s: float) -> bool:
        spans = (span for own, span in self.replays if own == video)
        return any(span.start_s - 1 <= time_s <= span.end_s + 1 for span in spans)

    def match_time(self, video: int, time_s: float) -> MatchTime | None:
        for stretch in self.stretches:
            if stretch.video == video and stretch.span.start_s <= time_s <= stretch.span.end_s:
                return stretch.match_time(time_s)
        return None

    def stretch_showing(self, time: MatchTime, slack_s: float) -> Stretch | None:
        """The one that shows most of the time within `slack_s`."""

        def shown_s(stretch: Stretch) -> float:
            first_s, last_s = stretch.clock
            return min(last_s, time.clock_s + slack_s) - max(first_s, time.clock_s - slack_s)

        showing = [s for s in self.stretches if s.period == time.period and shown_s(s) >= 0]
        return max(showing, key=shown_s, default=None)


def read_timeline(
    videos: Sequence[tuple[int, Span, Sequence[float], Sequence[str]]],
    goals: Sequence[MatchTime] = (),
) -> Timeline:
    """From each video's position and span, and its samples' times and clock texts.

    The commentary's `goals` settle which half a highlight from 45:00 to 55:00 belongs to.
    """
    stretches: list[Stretch] = []
    replays: list[tuple[int, Span]] = []
    for video, span, times_s, texts in videos:
        chains = (_stretch(video, chain) for chain in _chains(times_s, texts))
        live, others = _rejoined([stretch for stretch in chains if stretch])
        live, repeats = _in_periods(live, stretches, _says_second_half(texts), goals)
        replays += [(video, stretch.span) for stretch in (*others, *repeats)]
        stretches += _extended(live, span, [stretch.span for stretch in repeats])
    return Timeline(tuple(stretches), tuple(replays))


def _candidates(text: str) -> Mapping[int, float]:
    """What the clock may show, each with the share of a reading that speaks for it."""
    readings = text.split("|")
    weights: defaultdict[int, float] = defaultdict(float)
    for clock in filter(None, map(read_clock, readings)):
        options = [{figure: 1.0} for figure in divmod(clock.seconds, 60)]
        if len(readings) > 1:
            # Minutes are misread alike in every picture: a rare plain reading must outweigh that.
            options = [_blurred(clock.seconds // 60, 0.97), _blurred(clock.seconds % 60, 0.4)]
        for (minutes, one), (seconds, two) in product(*(option.items() for option in options)):
            if seconds < 60:
                weights[60 * minutes + seconds] += one * two / len(readings) ** 0.5
    return weights


def _blurred(figure: int, weight: float) -> dict[int, float]:
    digits = f"{figure:02}"
    return {figure: 1.0} | {
        int(digits[:at] + other + digits[at + 1 :]): weight
        for at, digit in enumerate(digits)
        for other in _BLURRED.get(digit, "")
    }


def _ticking(times_s: Sequence[float], texts: Sequence[str]) -> Iterator[tuple[float, str]]:
    """Leaves out where the clock stands still, as many do in added time, with its misreadings."""
    shown = [(at_s, text) for at_s, text in zip(times_s, texts, strict=True) if text]
    moving = np.ones(len(shown), bool)
    sightings: dict[Clock, list[int]] = {}
    for at, (time_s, text) in enumerate(shown):
        if clock := read_clock(text.split("|")[0]):
            seen = sightings.setdefault(clock, [])
            if seen and at - seen[-1] > 5:
                seen.clear()
            seen.append(at)
            if len(seen) > 2 and time_s - shown[seen[0]][0] > 3.5:
                moving[seen[0] : at + 1] = False
    return compress(shown, moving)


def _chains(times_s: Sequence[float], texts: Sequence[str]) -> list[NDArray[np.float64]]:
    """The best choice of readings, as rows of (time, clock), split where the clock jumps."""
    read = [
        (at_s, found) for at_s, text in _ticking(times_s, texts) if (found := _candidates(text))
    ]
    nodes = [
        (sample, time_s, seconds, weight)
        for sample, (time_s, found) in enumerate(read)
        for seconds, weight in nlargest(40, found.items(), key=lambda item: item[1])
    ]
    if not nodes:
        return []
    samples, at_s, shown_s, weights = np.array(nodes).T
    best, before = np.zeros(len(nodes)), np.full(len(nodes), -1)
    linked, leader = np.zeros(len(nodes), bool), -1
    for sample in range(int(samples[-1]) + 1):
        oldest, first, end = np.searchsorted(samples, [sample - _MEMORY, sample, sample + 1])
        now = slice(first, end)
        best[now], before[now] = (best[leader] if leader >= 0 else 0) - _JUMP_COST, leader
        if first:
            gap_s = at_s[first] - at_s[oldest:first]
            run_s = shown_s[now, None] - shown_s[oldest:first]
            steady = (abs(run_s - gap_s) < 1.1 + 0.002 * gap_s) & (run_s >= 0)
            hurried = (gap_s < 1.5) & (run_s > 0) & (run_s < 5 * gap_s + 1)
            totals = best[oldest:first] - np.select([steady, hurried], [0, 0.3], np.inf)
            linked[now] = totals.max(axis=1) >= best[now]
            before[now] = np.where(linked[now], oldest + totals.argmax(axis=1), before[now])
            best[now] = np.maximum(best[now], totals.max(axis=1))
        best[now] += weights[now]
        if best[now].max() > (best[leader] if leader >= 0 else 0):
            leader = first + int(best[now].argmax())
    path = []
    while leader >= 0:
        path.append(leader)
        leader = before[leader]
    path.reverse()
    rows = np.column_stack([at_s[path], shown_s[path]])
    return [chain for chain in np.split(rows, np.flatnonzero(~linked[path])) if len(chain)]


def _stretch(video: int, chain: NDArray[np.float64]) -> Stretch | None:
    times_s, shown_s = chain.T
    values_s = np.unique(shown_s)
    if len(values_s) < 2:
        return None
    # A clock shows each second for the whole of it.
    middles_s = (float(times_s[shown_s == value_s].mean()) for value_s in values_s)
    return Stretch(video, tuple(middles_s), tuple((values_s + 0.5).tolist()))


def _lead_s(earlier: Stretch, later: Stretch) -> float:
    """How much play is missing between two stretches; less than none if the clock went back."""
    return (later.clock.start_s - earlier.clock.end_s) - (later.span.start_s - earlier.span.end_s)


def _rejoined(stretches: Sequence[Stretch]) -> tuple[list[Stretch], list[Stretch]]:
    """The live stretches and the replays: where a clock resumes, what came between is not live."""
    live: list[Stretch] = []
    replays = []
    for stretch in stretches:
        resumed = (at for at, old in enumerate(live) if abs(_lead_s(old, stretch)) < 2)
        if (at := next(resumed, None)) is not None and at >= len(live) - 8:
            old, *between = live[at:]
            del live[at:]
            replays += [other for other in between if -_LONG_S < _lead_s(old, other) < 0]
            times_s, clocks_s = old.times_s + stretch.times_s, old.clocks_s + stretch.clocks_s
            stretch = Stretch(old.video, times_s, clocks_s)
        live.append(stretch)
    return live, replays


def _says_second_half(texts: Sequence[str]) -> bool:
    clocks = [clock for text in texts if (clock := read_clock(text))]
    return 2 * sum(clock.second_half for clock in clocks) > len(clocks) > 0


def _in_periods(
    stretches: Sequence[Stretch],
    earlier: Sequence[Stretch],
    second_half: bool,
    goals: Sequence[MatchTime],
) -> tuple[list[Stretch], list[Stretch]]:
    """Stretches with their periods, and apart from them those that repeat earlier play."""
    live: list[Stretch] = []
    repeats: list[Stretch] = []
    restarted = second_half and all(stretch.clock.start_s < _HALF_S for stretch in stretches[:1])
    for at, stretch in enumerate(stretches):
        shown = [*earlier, *live]
        first_s, short = stretch.clock.start_s, stretch.span.length_s < _LONG_S
        seen = any(old.clock.start_s < stretch.clock.middle_s < old.clock.end_s for old in shown)
        if shown and shown[-1].period == 1 and not restarted:
            # Some broadcasters start the second half from zero.
            back_s = shown[-1].clock.end_s - first_s
            restarted = back_s > 1200 and first_s < _HALF_S and not (seen and short)
            restarted &= bool(live) or back_s > 2400
        if restarted:
            stretch = replace(stretch, clocks_s=tuple(s + _HALF_S for s in stretch.clocks_s))
        period = _period(stretch, live[-1] if live else None, stretches[at + 1 :], goals)
        stretch = replace(stretch, period=max(period, 2) if restarted else period)
        again = any(
            old.period == stretch.period
            and old.clock.start_s < stretch.clock.middle_s < old.clock.end_s
            for old in live
        )
        (repeats if again and short else live).append(stretch)
    return live, repeats


def _period(
    stretch: Stretch, last: Stretch | None, later: Sequence[Stretch], goals: Sequence[MatchTime]
) -> int:
    """The clock alone cannot tell a period's start from the added time of the one before."""
    first_s, last_s = stretch.clock
    period = period_at(first_s)
    start_s = PERIOD_STARTS_S[period]
    if period == 1 or first_s > start_s + 900 or stretch.span.length_s > 780:
        return period
    if last and (last.period >= period or first_s < last.clock.end_s):
        return period
    if any(start_s <= other.clock.start_s < last_s - 2 for other in later):
        return period - 1
    for goal in goals:
        if first_s - 45 < goal.clock_s < last_s + 45 and goal.period in (period - 1, period):
            return goal.period
    if last and abs(_lead_s(last, stretch)) < 20:
        return last.period
    extra_time = any(other.clock.start_s > start_s + 900 for other in later)
    return 2 if period == 3 and not extra_time else period


def _extended(stretches: Sequence[Stretch], whole: Span, repeats: Sequence[Span]) -> list[Stretch]:
    """The bug comes on after a passage has begun, and its clock may stop for added time."""
    extended = []
    spans = [Span(-np.inf, whole.start_s), *(s.span for s in stretches), Span(whole.end_s, np.inf)]
    gaps = [Span(one.end_s, two.start_s) for one, two in pairwise(spans)]
    for stretch, (before, after) in zip(stretches, pairwise(gaps), strict=True):
        (start_s, end_s), last_s = stretch.span, stretch.clock.end_s
        unedited = stretch.span.length_s > _LONG_S
        early_s = before.start_s if stretch is stretches[0] else before.middle_s
        late_s = after.end_s if stretch is stretches[-1] else after.middle_s
        back_s, on_s = (120, 30) if unedited else (5, 5)
        if unedited and abs(last_s - PERIOD_STARTS_S[stretch.period + 1]) < 60:
            late_s, on_s = after.end_s, 720
        late_s = min([late_s, *(span.start_s for span in repeats if span.start_s > end_s)])
        reach = Span(max(early_s, start_s - back_s), min(late_s, end_s + on_s))
        extended.append(stretch.reaching(reach))
    return extended
