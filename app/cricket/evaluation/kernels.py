"""The cricket paper's study of shot classifiers: features, kernels and the CRF, within a match."""

from collections.abc import Iterator, Sequence
from itertools import groupby
from pathlib import Path

import numpy as np
from scipy.special import softmax
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

from app.cricket.classic import bag, sift
from app.cricket.training.classic import learn_words
from app.cricket.training.labels import Example, labelled_case
from app.cricket.training.views import transitions
from app.cricket.truth import Counts
from app.cricket.views import VIEWS, Reals, in_sequence
from app.video.decode import resized
from app.vision.backbone import Floats
from app.vision.features import PICTURE, embed

KERNELS = ("linear", "poly", "rbf", "sigmoid")


def compare_classifiers(case: Path) -> Counts:
    """Each half of the labelled shots is classified by what the other half taught."""
    frames = list(labelled_case(case))
    runs = [list(run) for _, run in groupby(range(len(frames)), lambda at: frames[at].view)]
    shots = [frames[run[0]] for run in runs]
    views = np.array([VIEWS.index(shot.view) for shot in shots])
    counts = {}
    for name, features in _features(frames):
        rows = np.array([features[run].mean(axis=0) for run in runs])
        for kernel in KERNELS:
            alone, chained = _cross_validated(rows, shots, kernel)
            counts[f"{name}_{kernel}"] = int((alone.argmax(1) == views).sum()), len(views)
            counts[f"{name}_{kernel}_crf"] = int((chained.argmax(1) == views).sum()), len(views)
    return counts


def _features(frames: Sequence[Example]) -> Iterator[tuple[str, Floats]]:
    images = [resized(frame.image, PICTURE) for frame in frames]
    descriptors = [sift(image) for image in images]
    for count in (300, 1000):
        words = learn_words(descriptors, count)
        yield f"sift_{count}", np.array([bag(found, words) for found in descriptors])
    yield "cnn", np.array([embed(image) for image in images])


def _cross_validated(rows: Floats, shots: Sequence[Example], kernel: str) -> tuple[Reals, Reals]:
    """Each shot's chance of each view, before and after the CRF."""
    views = np.array([VIEWS.index(shot.view) for shot in shots])
    alone, chained = np.zeros((2, len(rows), len(VIEWS)))
    halves = np.array_split(np.arange(len(rows)), 2)
    for train, test in (halves, halves[::-1]):
        scaled = StandardScaler().fit(rows[train]).transform(rows)
        scores = np.full((len(test), len(VIEWS)), -3.0)
        for view in np.unique(views[train]):
            svm = SVC(kernel=kernel, C=3, coef0=kernel == "poly")
            svm.fit(scaled[train], views[train] == view)
            scores[:, view] = svm.decision_function(scaled[test])
        alone[test] = softmax(4 * scores, axis=1)
        chained[test] = in_sequence(alone[test], transitions([shots[at] for at in train]))
    return alone, chained
