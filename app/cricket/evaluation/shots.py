"""Measures of cuts, views and scenes. An F1 score too is a part of a whole."""

from bisect import bisect
from collections import Counter
from collections.abc import Sequence
from itertools import groupby

from app.cricket.alignment.shots import SeenShot, nearest
from app.cricket.placement import Alignment, Shot, View
from app.cricket.truth import Counts
from app.labelled import Row

CUT_WITHIN_S = 0.25
NEIGHBOURHOODS = (0, 1, 2, 5, 10)

_DELIVERY = (View.RUNUP, View.STROKE)


def count_cuts(true_s: Sequence[float], found_s: Sequence[float]) -> Counts:
    left_s = list(found_s)
    for cut_s in true_s:
        if near_s := [time_s for time_s in left_s if abs(time_s - cut_s) <= CUT_WITHIN_S]:
            left_s.remove(near_s[0])
    return {"cuts_f1": (2 * (len(found_s) - len(left_s)), len(true_s) + len(found_s))}


def count_views(labels: Sequence[tuple[float, View, bool]], shots: Sequence[Shot]) -> Counts:
    """A true shot is a run of one label. It is given the view that most of it was given."""
    starts_s = [shot.span.start_s for shot in shots]
    pairs = []
    for (view, replay), run in groupby(labels, key=lambda label: label[1:]):
        given = [shots[max(bisect(starts_s, time_s + 0.01) - 1, 0)] for time_s, _, _ in run]
        most = Counter((shot.view, shot.replay) for shot in given).most_common(1)[0][0]
        pairs.append(((view, replay), most))
    return {
        "shot_view": (sum(true[0] == given[0] for true, given in pairs), len(pairs)),
        "delivery_view_f1": _f1([(a[0] in _DELIVERY, b[0] in _DELIVERY) for a, b in pairs]),
        "replay_f1": _f1([(true[1], given[1]) for true, given in pairs]),
    }


def count_scenes(truth: Sequence[Row], alignment: Alignment) -> Counts:
    """A shot's true scene is that of the last ball to begin before its middle."""
    balls = sorted((float(row["start_s"]), row["innings"], row["ball"]) for row in truth)
    starts_s, right = [start_s for start_s, _, _ in balls], []
    for shot in alignment.shots:
        if last := bisect(starts_s, shot.span.middle_s):
            given = None if shot.delivery is None else alignment.deliveries[shot.delivery]
            right.append(bool(given and (str(given.innings), given.ball) == balls[last - 1][1:]))
    return {"shots_in_right_scene": (sum(right), len(right))}


def count_neighbours(
    truth: Sequence[Row], alignment: Alignment, shots: Sequence[SeenShot]
) -> Counts:
    """The balls whose bowler's and batter's shots are found, by the search's reach."""
    placed = [(alignment.deliveries[n], place) for n, place in alignment.placements.items()]

    def found(row: Row, view: View, reach: int) -> bool:
        return any(
            float(row["start_s"]) - 1
            <= nearest(shots, place.window.middle_s, view, reach).span.middle_s
            <= float(row["end_s"]) + 1
            for ball, place in placed
            if (str(ball.innings), ball.ball) == (row["innings"], row["ball"])
        )

    return {
        f"{role}_shot_within_{reach}": (sum(found(row, view, reach) for row in truth), len(truth))
        for role, view in zip(("bowler", "batter"), _DELIVERY, strict=True)
        for reach in NEIGHBOURHOODS
    }


def _f1(pairs: Sequence[tuple[bool, bool]]) -> tuple[int, int]:
    return 2 * sum(map(all, pairs)), sum(map(sum, pairs))
