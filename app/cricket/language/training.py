"""Trains the tagger on deliveries that have both commentary and a scorer's codes."""

import warnings
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from app.cricket.domain import Delivery
from app.cricket.language.features import ball_features, masked_words, nameless
from app.cricket.language.fitting import compact, fit_weights, vectorise
from app.cricket.language.material import Matches, fold_of
from app.cricket.language.tagger import Tagger, in_context
from app.cricket.language.vocabulary import Tag, coded_tags
from app.errors import BadInputError
from app.weights import save_weights

FEWEST_BALLS = 100
"""For a tag to be learnt. A rarer one is found by its spellings alone."""
STEPS = 4000
"""How many batches a network sees at least, so that a few matches are gone through more often."""
_STOCK_BALLS = {
    "NoMovement": "pace",
    "OffBreak": "off-spin",
    "LegSpinner": "leg-spin",
    "StockBall": "left-arm spin",
    "LeftArmLegspin": "left-arm spin",
}


def _bowling_types(deliveries: Iterable[Delivery]) -> dict[str, str]:
    """Each bowler's type in one match, by the stock ball that the scorer coded most."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for delivery in deliveries:
        if stock := _STOCK_BALLS.get(delivery.codes.get("variation", "")):
            counts[delivery.bowler][stock] += 1
    return {bowler: count.most_common(1)[0][0] for bowler, count in counts.items()}


def fit_tagger(matches: Matches) -> Tagger:
    balls, truths, folds, spells = [], [], [], []
    for match, deliveries in matches.items():
        # Never shown as a tag: the network learns from it what kind of bowler this is.
        types = _bowling_types(deliveries)
        for delivery in deliveries:
            if delivery.text and (coded := coded_tags(delivery.codes)):
                stems = nameless(word.stem for word in masked_words(delivery))
                balls.append(ball_features(delivery, stems))
                truths.append(coded | {Tag("bowling", types.get(delivery.bowler, "unknown"))})
                folds.append(fold_of(match if len(matches) >= 50 else match + delivery.ball))
                spells.append((match, delivery.innings, delivery.bowler))
    counts = Counter(tag for tags in truths for tag in tags)
    tags = sorted(tag for tag, n in counts.items() if min(n, len(balls) - n) >= FEWEST_BALLS)
    if len(tags) < 2:
        raise BadInputError(
            f"Only {len(balls)} deliveries have both words and codes. To be learnt, "
            f"a tag needs {FEWEST_BALLS} with its code and as many without."
        )
    truth = np.array([[tag in coded for tag in tags] for coded in truths])
    features, matrix = vectorise(balls, min_texts=6)

    def fit(rows: Any) -> list[Any]:
        model = LogisticRegression(C=3.5, solver="liblinear", dual=True, tol=0.1, random_state=0)
        chosen = matrix[rows]
        return [fit_weights(model, chosen, column) for column in truth[rows].T]

    # The network learns from scores of matches that the linear models had not seen, as in use.
    scores = np.zeros(truth.shape, np.float32)
    for fold in set(folds):
        unseen = np.array(folds) == fold
        table = np.stack(fit(~unseen), axis=1)
        scores[unseen] = matrix[unseen] @ table[:-1] + table[-1]
    centre = scores.mean(axis=0)
    inputs = in_context(scores - centre, spells)
    passes = max(20, STEPS * 256 // len(balls))
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # Stopped early.
        networks = [
            MLPClassifier(
                (128,), alpha=0.01, batch_size=256, max_iter=passes, random_state=seed
            ).fit(inputs, truth)
            for seed in range(3)
        ]
    return Tagger(  # Side by side, the networks are one that gives the mean of their log-odds.
        linear=compact(features, list(map(str, tags)), fit(slice(None))),
        rates=truth.mean(axis=0, dtype=np.float32),
        centre=centre,
        hidden=np.hstack([network.coefs_[0] for network in networks]),
        hidden_bias=np.hstack([network.intercepts_[0] for network in networks]),
        output=np.vstack([network.coefs_[1] for network in networks]) / len(networks),
        output_bias=np.mean([network.intercepts_[1] for network in networks], axis=0),
    )


def train_tags(matches: Matches, out: Path) -> list[Tag]:
    """Writes tags.npz in the folder `out`, and returns the tags that were learnt."""
    model = fit_tagger(matches)
    network = {k: v.astype(np.float16) for k, v in vars(model).items() if k != "linear"}
    save_weights(out / "tags.npz", model.linear.arrays() | network)
    return [tag for tag in model.tags if tag.kind != "bowling"]
