"""Trains the view classifier."""

from collections.abc import Callable, Sequence
from itertools import groupby, pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax
from sklearn.model_selection import GroupKFold
from sklearn.svm import SVC

from app.cricket.training.labels import Example
from app.cricket.views import VIEWS, Reals, ViewModel
from app.errors import BadInputError
from app.video.decode import Image, resized
from app.vision.backbone import Floats
from app.vision.features import PICTURE


def train_views(
    examples: Sequence[Example], describe: Callable[[Image], Floats], looks: int = 4
) -> ViewModel:
    """Each picture is seen `looks` times: as it is, and as other broadcasters might show it."""
    if missing := set(VIEWS) - {example.view for example in examples}:
        raise BadInputError(f"The labels have no picture of: {', '.join(sorted(missing))}.")
    if len({example.source for example in examples}) < 4:
        raise BadInputError("The labels must come from four files or more, to be checked apart.")
    random = np.random.default_rng(0)
    images = (
        _varied(e.image, random) if look else e.image for look in range(looks) for e in examples
    )
    features = np.array([describe(resized(image, PICTURE)) for image in images])
    views = np.tile([VIEWS.index(example.view) for example in examples], looks)
    sources = np.tile([str(example.source) for example in examples], looks)

    centre, spread = features.mean(axis=0), features.std(axis=0)
    scale = (spread + 0.3 * np.median(spread) + 1e-6) * np.sqrt(features.shape[1])
    rows = (features - centre) / scale
    scores = np.zeros((len(rows), len(VIEWS)))
    for train, test in GroupKFold(4).split(rows, groups=sources):
        weights, bias = _linear_svm(rows[train], views[train])
        scores[test] = rows[test] @ weights + bias
    sharpness = minimize_scalar(
        lambda k: -log_softmax(k * scores, axis=1)[np.arange(len(views)), views].mean(),
        bounds=(0.1, 20),
    ).x
    weights, bias = _linear_svm(rows, views)
    arrays = (centre, scale, sharpness * weights, sharpness * bias, transitions(examples))
    return ViewModel(*(array.astype(np.float32) for array in arrays))


def _linear_svm(rows: Floats, views: NDArray[Any]) -> tuple[Reals, Reals]:
    """One against the rest, solved in the dual, which is far quicker with so many features."""
    kernel = (rows @ rows.T).astype(float)
    weights, bias = np.zeros((rows.shape[1], len(VIEWS))), np.full(len(VIEWS), -1.0)
    for view in np.unique(views):
        svm = SVC(kernel="precomputed", C=1.5).fit(kernel, views == view)
        weights[:, view], bias[view] = svm.dual_coef_[0] @ rows[svm.support_], svm.intercept_[0]
    return weights, bias


def transitions(examples: Sequence[Example]) -> Reals:
    """How much likelier than chance each view is to follow each other one."""
    counts = np.full((len(VIEWS), len(VIEWS)), 3.0)
    for _, filmed in groupby(examples, key=lambda example: example.source):
        shots = [VIEWS.index(view) for view, _ in groupby(example.view for example in filmed)]
        for first, second in pairwise(shots):
            counts[first, second] += 1
    chance = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
    potentials = np.log(counts / chance)
    # Labels do not show a cut between two shots of one view, and the detector cuts too often.
    np.fill_diagonal(potentials, 1)
    return np.asarray(potentials)


def _varied(image: Image, random: np.random.Generator) -> Image:
    """Cropped, mirrored, regraded, and sometimes blurred or boxed as old footage is."""
    rows, columns = (round(side * random.uniform(0.8, 1)) for side in image.shape[:2])
    top, left = random.integers(1 + np.subtract(image.shape[:2], (rows, columns)))
    image = image[top : top + rows, left : left + columns][:, :: random.choice([1, -1])]
    grey = image.mean(axis=2, keepdims=True)
    gain = random.uniform(0.65, 1.2) * random.uniform(0.9, 1.1, 3)
    image = np.clip((grey + (image - grey) * random.uniform(0.5, 1.4)) * gain, 0, 255).astype(
        np.uint8
    )
    if random.random() < 0.2:
        image = resized(image, (128, 72))
    if random.random() < 0.15:
        image = np.pad(image, ((0, 0), (image.shape[1] // 6,) * 2, (0, 0)))
    return image
