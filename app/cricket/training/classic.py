"""Learns the vocabulary and the colours behind the cricket paper's features."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from sklearn.cluster import MiniBatchKMeans

from app.cricket.classic import COLOURS, CONCEPTS, colour_histogram
from app.cricket.placement import View
from app.cricket.training.labels import Example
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
