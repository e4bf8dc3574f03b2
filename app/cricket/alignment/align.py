"""Runs the dynamic programme over each video, and keeps the placements that it is sure of."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

import numpy as np
from scipy.special import expit

from app.cricket.alignment.evidence import Predictions
from app.cricket.alignment.from_bug import deliveries_from_bug
from app.cricket.alignment.observations import Footage
from app.cricket.alignment.shots import nearest
from app.cricket.alignment.solver import Solution, solve
from app.cricket.domain import Commentary
from app.cricket.method import DEFAULT, Method
from app.cricket.placement import Alignment, Pin, Placement, Shot, View
from app.cricket.scorebug import wickets_come_first
from app.cricket.views import Reals
from app.span import Span
from app.vision.scan import Scan

_SCENE_LASTS_S = 120
_TRUST_IN_THE_UPLOAD = 2.5
"""Log odds, before any is read, that the commentary is of the match in the video."""
_TRUST_IN_ONE_CLUE = 0.89
"""A ball placed by its view alone, or by the bug alone, is never called sure."""


def align(
    commentary: Commentary | None,
    scans: Sequence[Scan],
    pins: Mapping[int, Pin | None],
    method: Method = DEFAULT,
) -> Alignment:
    """Videos may come in any order. A pin of None says that no video shows the ball."""
    videos = {
        video: Footage(
            scan, method, {b: pin.stroke_s for b, pin in pins.items() if pin and pin.video == video}
        )
        for video, scan in enumerate(scans)
        if len(scan.times_s)
    }
    wickets_first = wickets_come_first(r for footage in videos.values() for r in footage.readings)
    given = commentary is not None
    commentary = commentary or Commentary(deliveries_from_bug([*videos.values()], wickets_first))
    deliveries = commentary.deliveries
    if max(pins, default=-1) >= len(deliveries):  # A pin changed which balls the bug gives.
        return align(
            commentary if given else None,
            scans,
            {b: pin for b, pin in pins.items() if b < len(deliveries)},
            method,
        )

    solutions: dict[int, Solution] = {}
    if deliveries:
        predictions = Predictions(commentary, wickets_first)
        balls = deliveries if method.clock else [replace(d, bowled_at=None) for d in deliveries]
        solutions = {
            video: solve(footage, balls, predictions, [*pins])
            for video, footage in videos.items()
            if footage.candidates
        }
    placements: dict[int, Placement] = {}
    for video, solution in solutions.items():
        right_match = (
            _right_match(solution, [*solutions.values()]) if given and method.cautious else 1
        )
        for ball, placement in _placements(video, videos[video], right_match * solution.posteriors):
            if ball not in placements or placement.confidence > placements[ball].confidence + 0.05:
                placements[ball] = placement
    for ball, pin in pins.items():
        if pin:
            moment = Span(pin.stroke_s, pin.stroke_s)
            placements[ball] = Placement(pin.video, moment, 1, pin.stroke_s)

    shots = tuple(
        shot for video, footage in videos.items() for shot in _shots(video, footage, placements)
    )
    placed = {placement.video for placement in placements.values()}
    warnings = [
        ("" if len(scans) == 1 else f"Video {video + 1} of {len(scans)}: ")
        + "No ball was placed: "
        + _why_nothing(footage, given, solutions[video].support if video in solutions else 0)
        for video, footage in videos.items()
        if video not in placed
    ]
    return Alignment(deliveries, placements, shots, tuple(warnings))


def _right_match(solution: Solution, every: Sequence[Solution]) -> float:
    """One file of another match spoils no other, but files that fit vouch a little for the rest."""
    vouched = sum(max(other.support, 0) for other in every if other is not solution)
    return float(expit(_TRUST_IN_THE_UPLOAD + solution.support + min(vouched, 3)))


def _placements(video: int, footage: Footage, posteriors: Reals) -> Iterator[tuple[int, Placement]]:
    method = footage.method
    sure_enough = 0.6 if method.cautious else 0.2
    times_s = np.array([candidate.time_s for candidate in footage.candidates])
    near_s = max(1.5, 1.1 * float(np.median(np.diff(footage.scan.times_s, prepend=0))))
    for ball in np.flatnonzero(posteriors.sum(axis=0) >= sure_enough):
        chances = posteriors[:, ball]
        best = footage.candidates[int(np.flatnonzero(chances > chances.max() - 0.05)[0])]
        # One delivery view can be cut in two; the halves share its chance.
        confidence = min(float(chances[abs(times_s - best.time_s) < near_s].sum()), 0.999)
        window = best.window
        if method.neighbourhood:
            window = nearest(footage.shots, window.middle_s, View.STROKE, method.neighbourhood).span
        if confidence >= sure_enough:
            stroke_s = best.time_s if footage.fixed_camera else None
            # A tick alone can also come of a ball that was cut out, so the view must agree.
            confidence *= 1 if footage.has_bug and best.chance > 0.5 else _TRUST_IN_ONE_CLUE
            yield int(ball), Placement(video, window, round(confidence, 3), stroke_s)


def _shots(video: int, footage: Footage, placements: Mapping[int, Placement]) -> Iterator[Shot]:
    """Each shot belongs to the last ball bowled."""
    balls = sorted((p.window, ball) for ball, p in placements.items() if p.video == video)
    starts_s = [window.start_s for window, _ in balls]
    for shot in footage.shots:
        last = int(np.searchsorted(starts_s, shot.span.middle_s, side="right")) - 1
        if last < 0 or shot.span.start_s > balls[last][0].end_s + _SCENE_LASTS_S:
            yield Shot(video, shot.span, shot.view, False, None)
            continue
        window, ball = balls[last]
        if footage.has_bug:
            of_play = shot.view in (View.RUNUP, View.STROKE, View.GROUND, View.CLOSEUP)
            repeated = of_play and not any(footage.scan.texts[sample] for sample in shot.samples)
        else:
            repeated = (
                shot.view in (View.RUNUP, View.STROKE) and shot.span.start_s < window.end_s + 40
            )
        replay = repeated and shot.span.middle_s > window.end_s and not footage.fixed_camera
        yield Shot(video, shot.span, shot.view, replay, ball)


def _why_nothing(footage: Footage, has_commentary: bool, support: float) -> str:
    if not any(candidate.chance > 0.5 for candidate in footage.candidates):
        return "nothing in the video looks like a cricket ball being bowled."
    if not has_commentary:
        return "no score bug was seen to change after a ball. Add commentary."
    if footage.has_bug and support < -_TRUST_IN_THE_UPLOAD / 2:
        return "the score on screen does not fit. Is this that match's commentary?"
    if footage.has_bug:
        return "the score on screen does not single one out. Pin a ball to place it."
    return (
        "there is no score bug, and the camera views do not follow this commentary. "
        "If it is the right match, pin a ball."
    )
