"""The score before each ball: the file's own where its figures bear checking, else a sum."""

from collections.abc import Sequence
from itertools import accumulate, pairwise, product

from app.cricket.commentary.entry import Entry, Innings, listed
from app.cricket.domain import Score

Totals = dict[int, int]
"""The team's runs or wickets after so many of the entries."""


def scores_before(innings: Innings, warnings: list[str]) -> list[tuple[Score, bool]]:
    """Each ball's score, and whether it is exact."""
    entries, per_over = innings.entries, innings.balls_per_over
    gaps = _gaps(innings)
    runs, wickets = [e.runs for e in entries], [int(e.wicket) for e in entries]
    run_totals = _believed([e.run_totals for e in entries], runs, entries, gaps)
    gaps = {at: gap for at, gap in gaps.items() if not _short_over(innings, at, run_totals)}
    wicket_totals = _believed([e.wicket_totals for e in entries], wickets, entries, gaps)
    if gaps:
        warnings.append(f"Innings {innings.number} is missing {listed(list(gaps.values()))}.")
    scores = zip(
        entries,
        _running(runs, run_totals, gaps, entries[0].head_start),
        _running(wickets, wicket_totals, gaps, 0),
        strict=True,
    )
    return [
        (
            Score(run, min(wicket, 10), entry.over * per_over + entry.ball - 1),
            sure and (certain or not wicket_totals),
        )
        for entry, (run, sure), (wicket, certain) in scores
    ]


def _short_over(innings: Innings, at: int, run_totals: Totals) -> bool:
    """Whether the umpire called "over" a ball early, so that nothing is missing before an entry."""
    last, entry = innings.entries[at - 1], innings.entries[at]
    return (
        at in run_totals
        and run_totals.get(at + 1) == run_totals[at] + entry.runs
        and last.ball == innings.balls_per_over - 1
        and entry.place == (last.over + 1, 1)
    )


def _gaps(innings: Innings) -> dict[int, str]:
    """The balls that are missing before an entry, by its index."""
    per_over = innings.balls_per_over
    gaps, expected = {}, 0
    for at, entry in enumerate(innings.entries):
        bowled = entry.over * per_over + min(entry.ball - 1, per_over)
        if bowled > expected:
            (first_over, first), (last_over, last) = (
                divmod(expected, per_over),
                divmod(bowled - 1, per_over),
            )
            balls = f"{first_over}.{first + 1}" + f" to {last_over}.{last + 1}" * (
                bowled - 1 > expected
            )
            overs = (
                f"over {first_over + 1}"
                if first_over == last_over
                else f"overs {first_over + 1} to {last_over + 1}"
            )
            gaps[at] = f"{overs} ({balls})" if (first, last) == (0, per_over - 1) else balls
        expected = entry.over * per_over + min(entry.ball - 1 + entry.legal, per_over)
    return gaps


def _believed(
    columns: Sequence[dict[str, int]], steps: list[int], entries: list[Entry], gaps: dict[int, str]
) -> Totals:
    """The column that rises as the balls say, taken as after, before or at the over's end."""
    sums = [0, *accumulate(steps)]
    stretch = [0, *accumulate(at in gaps for at in range(len(steps)))]
    over_ends = {
        at + 1
        for at, (a, b) in enumerate(pairwise(entries))
        if a.over != b.over and at + 1 not in gaps
    }
    over_ends.add(len(entries))
    best: Totals = {}
    best_merit = 0.0
    for name in dict.fromkeys(name for column in columns for name in column):
        after = {at + 1: column[name] for at, column in enumerate(columns) if name in column}
        before = {at - 1: total for at, total in after.items() if at - 1 not in gaps}
        for totals in (after, before, {at: after[at] for at in after.keys() & over_ends}):
            points = sorted(({0: 0} | totals).items())
            rises = [
                (b - a, sums[j] - sums[i])
                for (i, a), (j, b) in pairwise(points)
                if stretch[i] == stretch[j]
            ]
            tests = [stated == summed for stated, summed in rises if stated or summed]
            # With nothing to test it by, a total is believed if it is at least possible.
            possible = (
                totals is after
                and all(total >= sums[at] for at, total in points)
                and points[-1][1] > sums[points[-1][0]]
            )
            trusted = name == "summary" and possible and len(tests) < 3
            merit = (
                sum(tests)
                if tests and sum(tests) >= 0.6 * len(tests)
                else 0.5 * (trusted or (possible and not tests))
            )
            if merit > best_merit:
                best, best_merit = totals, merit
    return _without_blips(best, sums)


def _without_blips(totals: Totals, sums: list[int]) -> Totals:
    """Drops totals that a later one takes back, as when a wide is added to the wrong over."""
    points = [0, *sorted(totals)]
    surplus = [totals.get(at, 0) - sums[at] for at in points]
    blips: set[int] = set()
    for first, length in product(range(len(points)), (2, 3, 4)):
        if surplus[first + length : first + length + 1] == [surplus[first]]:
            between = range(first + 1, first + length)
            blips |= {
                points[at]
                for at in between
                if points[first] not in blips and surplus[at] != surplus[first]
            }
    return {at: total for at, total in totals.items() if at not in blips}


def _running(
    steps: list[int], totals: Totals, gaps: dict[int, str], total: int
) -> list[tuple[int, bool]]:
    """The total before each entry. After a gap it is worked back from the next stated total."""
    before = []
    exact = True
    for start, end in pairwise([*sorted({0, *gaps}), len(steps)]):
        if start in gaps:
            stated = next((at for at in range(start + 1, end + 1) if at in totals), None)
            worked_back = totals[stated] - sum(steps[start:stated]) if stated else -1
            exact = worked_back >= total
            total = max(total, worked_back)
        for at in range(start, end):
            before.append((total, exact))
            total = totals.get(at + 1, total + steps[at])
    return before
