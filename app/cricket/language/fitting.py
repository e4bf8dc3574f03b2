"""Fits the linear classifiers. Only training imports this, and with it scikit-learn."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy import sparse
from sklearn.feature_extraction.text import CountVectorizer

from app.cricket.language.linear import Linear, damping


def vectorise(texts: Sequence[Iterable[str]], min_texts: int) -> tuple[dict[str, int], Any]:
    """The features that enough texts share, and the matrix that `Linear.scores` would see."""
    counter = CountVectorizer(analyzer=list, binary=True, min_df=min_texts)
    matrix = counter.fit_transform(texts)
    scale = sparse.diags([damping(count) for count in matrix.getnnz(axis=1)])
    names = counter.get_feature_names_out()
    return {str(name): column for column, name in enumerate(names)}, (scale @ matrix).tocsr()


def fit_weights(
    classifier: Any, matrix: Any, truth: NDArray[np.bool_], importance: Any = None
) -> NDArray[np.float64]:
    """The weights, then the bias. The more a feature tells the classes apart, the freer it is."""
    present, everywhere = matrix[truth].getnnz(axis=0), matrix.getnnz(axis=0)
    elsewhere = everywhere - present + 1
    expected = elsewhere / elsewhere.sum() * present.sum()
    telling = np.abs(np.log((present + 2) / (expected + 2))) + 0.25
    classifier.fit((matrix @ sparse.diags(telling)).tocsr(), truth, importance)
    return np.append(classifier.coef_[0] * telling, classifier.intercept_)


def compact(features: dict[str, int], labels: list[str], fitted: Sequence[Any]) -> Linear:
    """One byte a weight, which costs no measurable accuracy."""
    table = np.stack(fitted, axis=1).astype(np.float32)
    step = np.abs(table[:-1]).max(axis=0) / 127
    return Linear(features, labels, np.round(table[:-1] / step).astype(np.int8), step, table[-1])
