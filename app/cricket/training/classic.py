"""Learns the vocabulary and the colours behind the cricket paper's features."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import MiniBatchKMeans
from sklearn.linear_model import LogisticRegression

from app.cricket.classic import COLOURS, CONCEPTS, colour_histogram, colour_shares
from app.cricket.placement import View
from app.cricket.training.labels import Example
from app.cricket.views import VIEWS, ViewModel
from app.vision.backbone import Floats

# Where in a 320 by 180 picture of each view a concept is to be found.
_PLACES: dict[str, tuple[View, tuple[slice, slice]]] = {
    "pitch": (View.RUNUP, np.s_[70:140, 140:180]),
    "ground": (View.GROUND, np.s_[80:145, :]),
    "sky": (View.CROWD, np.s_[:90, :]),
    "closeup": (View.CLOSEUP, np.s_[40:140, 120:200]),
    "scorecard": (View.GRAPHICS, np.s_[40:140, 60:260]),
}


def learn_words(descriptors: Sequence[Floats], count: int) -> NDArray[np.uint8]:
    means = MiniBatchKMeans(count, init="random", batch_size=4096, max_iter=5, random_state=0)
    return np.asarray(means.fit(np.concatenate(descriptors)).cluster_centers_.round(), np.uint8)


def learn_concepts(examples: Sequence[Example]) -> NDArray[np.uint8]:
    """For each colour, the concept in which it is most common."""
    histograms = np.zeros((len(CONCEPTS), COLOURS))
    for histogram, concept in zip(histograms, CONCEPTS, strict=True):
        view, place = _PLACES[concept]
        histogram += np.mean(
            [colour_histogram(e.image[place]) for e in examples if e.view is view], 0
        )
    return np.asarray(histograms.argmax(axis=0), np.uint8)


def train_colour_views(examples: Sequence[Example], concepts: NDArray[np.uint8]) -> ViewModel:
    """A logistic regression: on five shares, an SVM cannot part one view from all the rest."""
    shares = np.array([colour_shares(example.image, concepts) for example in examples])
    fit = LogisticRegression(C=30, max_iter=1000)
    fit.fit(shares, [VIEWS.index(example.view) for example in examples])
    centre, unchained = np.zeros(len(CONCEPTS)), np.zeros((len(VIEWS), len(VIEWS)))
    return ViewModel(centre, centre + 1, fit.coef_.T, fit.intercept_, unchained)
