"""The cricket paper's own features: SIFT words for shots, and shares of colours for scenes."""

import cv2
import numpy as np
from numpy.typing import NDArray

from app.cricket.views import WEIGHTS
from app.video.decode import Image
from app.vision.backbone import Floats
from app.weights import load_weights

CONCEPTS = ("pitch", "ground", "sky", "closeup", "scorecard")
COLOURS = 18 * 4 * 4


def describe(image: Image) -> Floats:
    """The share of each concept's pixels, then the bag of words."""
    learnt = load_weights(WEIGHTS / "classic.npz")
    return np.append(colour_shares(image, learnt["concepts"]), bag(sift(image), learnt["words"]))


def colour_shares(image: Image, concepts: NDArray[np.uint8]) -> Floats:
    """`concepts` gives the one that each colour most likely belongs to."""
    counts = np.bincount(concepts, colour_histogram(image), len(CONCEPTS))
    return counts.astype(np.float32)


def colour_histogram(image: Image) -> Floats:
    hsv = cv2.cvtColor(image, cv2.COLOR_RGB2HSV)
    counts = cv2.calcHist([hsv], [0, 1, 2], None, [18, 4, 4], [0, 180, 0, 256, 0, 256])
    return np.asarray(counts.ravel() / counts.sum(), np.float32)


def sift(image: Image) -> Floats:
    """Grass is smooth, so the contrast asked of a point is low."""
    finder = cv2.SIFT.create(300, contrastThreshold=0.015)
    _, found = finder.detectAndCompute(cv2.cvtColor(image, cv2.COLOR_RGB2GRAY), None)
    return np.asarray([] if found is None else found, np.float32).reshape(-1, 128)


def bag(descriptors: Floats, words: NDArray[np.uint8]) -> Floats:
    """The square root of each visual word's share."""
    centres = words.astype(np.float32)
    nearest = ((centres**2).sum(axis=1) - 2 * descriptors @ centres.T).argmin(axis=1)
    shares = np.bincount(nearest, minlength=len(words)) / max(len(nearest), 1)
    return np.sqrt(shares, dtype=np.float32)
