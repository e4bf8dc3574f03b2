"""Finds the moment of the stroke within a delivery view.

The ball is too small to follow, but the camera operator follows it: the zoom and the tilt peak as
it reaches the batter, and the director cuts soon after. A linear model scores each moment by the
camera's moves, the cuts and the views around it.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Self

import cv2
import numpy as np
from scipy.special import softmax

from app.cricket.placement import Action
from app.cricket.views import DELIVERY, WEIGHTS, Reals, ViewModel
from app.span import Span
from app.video.camera import camera_move
from app.video.cuts import SPARSE_GAP_S, THUMBNAIL, find_cuts
from app.video.decode import Picture, pictures, resized
from app.video.probe import VideoInfo
from app.vision.features import PICTURE, embed
from app.weights import load_weights

_STEP_S = 0.04
_MOVE_GAP_S = 0.07
_VIEW_GAP_S = 0.45
_MOVE_LAGS_S = np.arange(-1.0, 0.9, 0.2)
_VIEW_LAGS_S = (-1, -0.4, 0, 0.7)
_CUT_LAGS_S = (0, 0.15, 0.3, 0.5, 0.8, 1.3, 2)


@dataclass(frozen=True)
class CloseLook:
    """What a few seconds of video show, picture by picture."""

    times_s: Reals
    travel: Reals
    """The camera's zoom, pan and tilt since the first picture."""
    cuts_s: Reals
    view_times_s: Reals
    views: Reals
    """The chances of run-up and of stroke."""

    @classmethod
    def of(cls, decoded: Iterable[Picture]) -> Self:
        times_s, greys, thumbnails, view_times_s, features = [], [], [], [], []
        due_s = view_due_s = -math.inf
        for picture in decoded:
            if picture.time_s < due_s:
                continue
            due_s = picture.time_s + _MOVE_GAP_S
            image = picture.rgb(PICTURE)
            times_s.append(picture.time_s)
            greys.append(np.asarray(cv2.resize(image[..., 1], (160, 90)), np.uint8))
            thumbnails.append(resized(image, THUMBNAIL))
            if picture.time_s >= view_due_s:
                view_due_s = picture.time_s + _VIEW_GAP_S
                view_times_s.append(picture.time_s)
                features.append(embed(image))
        cuts_s = np.array(find_cuts(times_s, thumbnails))
        moves = np.array([(0, 0, 0), *(camera_move(*pair) for pair in pairwise(greys))], float)
        moves[:, 1] = np.abs(moves[:, 1])
        moves[np.flatnonzero(np.isin(times_s, cuts_s))] = 0
        views = ViewModel.load().chances(np.array(features))[:, DELIVERY]
        return cls(np.array(times_s), moves.cumsum(axis=0), cuts_s, np.array(view_times_s), views)

    @property
    def moments_s(self) -> Reals:
        return np.arange(self.times_s[0], self.times_s[-1] + _STEP_S / 2, _STEP_S)

    def shot_at(self, moments_s: Reals) -> tuple[Reals, Reals]:
        """The first and the last picture of each moment's shot."""
        firsts = np.append(0, np.searchsorted(self.times_s, self.cuts_s))
        shot = np.searchsorted(self.cuts_s, moments_s, side="right")
        return self.times_s[firsts[shot]], self.times_s[np.append(firsts[1:], 0)[shot] - 1]

    def clues(self) -> Reals:
        """Moments by features, all taken from within the moment's own shot."""
        at_s = self.moments_s[:, None]
        first_s, last_s = self.shot_at(at_s)
        edges_s = np.clip(at_s + _MOVE_LAGS_S, first_s, last_s)
        zoom, pan, tilt = (
            np.diff(np.interp(edges_s, self.times_s, moved)) / 0.2 for moved in self.travel.T
        )
        nearest = np.clip(at_s + _VIEW_LAGS_S, first_s, last_s)
        runup, stroke = (np.interp(nearest, self.view_times_s, view) for view in self.views.T)
        left_s, cut = last_s - at_s + _MOVE_GAP_S / 2, last_s < self.times_s[-1]
        return np.hstack(
            [
                np.tanh(2 * zoom),
                np.tanh(6 * pan),
                np.tanh(6 * tilt),
                runup,
                stroke,
                cut * np.diff(left_s <= _CUT_LAGS_S),
                np.exp(-3 * np.maximum(left_s, 0)),
                np.exp(-2 * (at_s - first_s)),
            ]
        )


def stroke_time_s(look: CloseLook, weights: Reals, seen_s: float) -> float:
    """The middle of the likeliest half second. The scan saw the delivery view at `seen_s`."""
    moments_s = look.moments_s
    own_shot = look.shot_at(moments_s)[0] == look.shot_at(np.array([seen_s]))[0]
    chances = softmax(look.clues() @ weights + 4 * own_shot)
    near = abs(moments_s[:, None] - moments_s) < 0.27
    best = near[(near @ chances).argmax()]
    return float(np.average(moments_s[best], weights=chances[best]))


def refine(path: Path, info: VideoInfo, window: Span) -> Action:
    """`window` runs from the scan's sample before the delivery view to the one after it."""
    # A dense scan's window can end before the cut that follows the stroke.
    span = Span(window.start_s, window.end_s + 0.5)
    look = CloseLook.of(pictures(path, span, quick=info.fps > 20))
    if len(look.times_s) < 2:
        return Action.around(window.middle_s, info.duration_s)
    if np.median(np.diff(look.times_s)) > SPARSE_GAP_S:
        # Mere stills: take the one that looks most like a stroke.
        inside = (look.view_times_s > window.start_s) & (look.view_times_s < window.end_s)
        stroke_s = float(look.view_times_s[(look.views @ (0.3, 1) + inside).argmax()])
        start_s = window.start_s
    else:
        weights = load_weights(WEIGHTS / "stroke.npz")["weights"]
        stroke_s = stroke_time_s(look, weights, window.middle_s)
        start_s = float(look.shot_at(np.array([min(stroke_s, window.middle_s)]))[0][0])
    return Action(
        max(start_s, stroke_s - 8), stroke_s, Action.around(stroke_s, info.duration_s).end_s
    )
