"""Fits a classifier to clips, and judges it on matches that it has not seen."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.metrics.pairwise import rbf_kernel
from sklearn.svm import SVC

from app.football.detector.fusion import Fuser, Fusion, Layer
from app.football.detector.model import Classifier
from app.football.detector.streams import WINDOW_S, Windows
from app.football.domain import Series

_WELL_BEFORE_S = 3
_MOST_NEGATIVES = 4000
"""Windows, to bound the kernel's size."""
_FOLDS = 10

Labels = NDArray[np.int_]
"""For each window: 1 shows the event, 0 does not, -1 is left out."""


@dataclass(frozen=True)
class Example:
    windows: Windows
    mirrored: Windows
    """Play runs both ways, so each clip also teaches its mirror image."""
    shows: bool
    moment_s: float | None
    match: str


def fit(examples: Sequence[Example], fusion: Fusion) -> Classifier:
    views = [view for example in examples for view in (example.windows, example.mirrored)]
    frames, flow = np.vstack([v.frames for v in views]), np.vstack([v.flow for v in views])
    clips = np.repeat(np.arange(len(views)) // 2, [len(view.times_s) for view in views])
    times_s = np.concatenate([view.times_s for view in views])
    shows = np.array([example.shows for example in examples])
    kept = _thinned(shows[clips], clips)
    frames, flow, clips, times_s = frames[kept], flow[kept], clips[kept], times_s[kept]

    fuser = Fuser.fit(frames, flow, fusion)
    rows = fuser(frames, flow)
    gamma = 1 / (2 * float(rows.var(axis=0).sum()) + 1e-9)
    kernel = rbf_kernel(rows, gamma=gamma).astype(float)

    moments_s = np.array([np.nan if e.moment_s is None else e.moment_s for e in examples])
    labels = _labels(times_s, moments_s[clips], shows[clips])
    if len(untimed := np.flatnonzero(shows & np.isnan(moments_s))):
        # The event is where the clip looks most like other matches' clips of its kind.
        margins = _held_out(kernel, labels, examples, clips)
        for clip in untimed:
            moments_s[clip] = times_s[clips == clip][margins[clips == clip].argmax()]
        labels = _labels(times_s, moments_s[clips], shows[clips])

    margins = _held_out(kernel, labels, examples, clips)
    peaks = np.array([margins[clips == clip].max() for clip in range(len(examples))])
    slope, offset = _calibration(peaks, shows)
    support, vote = _svm(kernel, labels)
    odds = Layer(slope * vote.weights, slope * vote.bias + offset)
    return Classifier(fuser, rows[support], gamma, odds)


def cross_validate(examples: Sequence[Example], fusion: Fusion) -> Iterator[tuple[int, Classifier]]:
    """Each example's position, with a classifier of which no part has seen its match."""
    for fold in _folds(examples):
        classifier = fit([e for e, out in zip(examples, fold, strict=True) if not out], fusion)
        yield from ((int(position), classifier) for position in np.flatnonzero(fold))


def _folds(examples: Sequence[Example]) -> list[NDArray[np.bool_]]:
    """Matches are dealt out in turn, those with the event first, so that each fold has both."""
    ordered = dict.fromkeys(e.match for e in sorted(examples, key=lambda e: (not e.shows, e.match)))
    numbers = {match: position % _FOLDS for position, match in enumerate(ordered)}
    dealt = np.array([numbers[example.match] for example in examples])
    return [dealt == number for number in np.unique(dealt)]


def _thinned(shows: NDArray[np.bool_], clips: Labels) -> NDArray[np.bool_]:
    every = 1 + np.count_nonzero(~shows) // _MOST_NEGATIVES
    first = np.diff(clips, prepend=-1) > 0
    return np.asarray(shows | first | (np.arange(len(shows)) % every == 0))


def _labels(times_s: Series, moments_s: Series, shows: NDArray[np.bool_]) -> Labels:
    """The build-up is a negative from the event's own broadcast; what follows may be a replay."""
    holds = np.isnan(moments_s) | (abs(times_s - moments_s) <= WINDOW_S / 2 + 0.01)
    return np.select([~shows, holds, times_s < moments_s - _WELL_BEFORE_S], [0, 1, 0], -1)


def _svm(kernel: Series, labels: Labels) -> tuple[NDArray[np.intp], Layer]:
    used = np.flatnonzero(labels >= 0)
    svm = SVC(kernel="precomputed", class_weight="balanced")
    svm.fit(kernel[np.ix_(used, used)], labels[used])
    return used[svm.support_], Layer(svm.dual_coef_[0], svm.intercept_)


def _held_out(kernel: Series, labels: Labels, examples: Sequence[Example], clips: Labels) -> Series:
    margins = np.zeros(len(labels))
    for fold in _folds(examples):
        out = fold[clips]
        rest = np.where(out, -1, labels)
        # With so few matches that the rest hold one class, there is nothing to hold out.
        support, vote = _svm(kernel, rest if {0, 1} <= {*rest} else labels)
        margins[out] = vote(kernel[np.ix_(out, support)].astype(np.float32))
    return margins


def _calibration(peaks: Series, shows: NDArray[np.bool_]) -> tuple[float, float]:
    """Slope and offset from a clip's best margin to log odds, with even odds at the best split.

    The SVM's own boundary is no good: margins shrink on matches that it has not seen.
    """
    curve = LogisticRegression(C=10, class_weight="balanced").fit(peaks[:, None], shows)
    slope = max(float(curve.coef_[0, 0]), 1.0)
    splits = np.linspace(peaks.min(), peaks.max(), 100)
    sides = np.tanh((peaks[:, None] - splits) / 0.15)
    gains = sides[shows].mean(axis=0) - sides[~shows].mean(axis=0)
    return slope, -slope * float(splits[gains.argmax()])
