"""Retrains the shipped weights from the corpus."""

import csv
import html
import lzma
import re
import warnings
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from app.cricket.domain import Delivery, Extra, Score
from app.cricket.language.features import ball_features, masked_words, nameless
from app.cricket.language.fitting import compact, fit_weights, vectorise
from app.cricket.language.tagger import Tagger, in_context
from app.cricket.language.vocabulary import Tag, coded_tags
from app.errors import BadInputError

BOWLING = "bowling"
FOLDS = 5
_STOCK_BALLS = {
    "NoMovement": "pace",
    "OffBreak": "off-spin",
    "LegSpinner": "leg-spin",
    "StockBall": "left-arm spin",
    "LeftArmLegspin": "left-arm spin",
}
_CODE_COLUMNS = ("stroke", "line", "length", "field_position", "feet", "connection", "variation")


def fold_of(match: str) -> int:
    """Fold 0 is held out: the shipped tags are neither trained nor tuned on it."""
    return zlib.crc32(match.encode()) % FOLDS


def coded_matches(corpus: Path) -> dict[str, list[Delivery]]:
    """Each match's balls that have both commentary and a scorer's codes."""
    path = corpus / "commentary" / "coded.tsv.xz"
    if not path.is_file():
        raise BadInputError(f"{path} is missing: give the corpus folder.")
    matches = defaultdict(list)
    with lzma.open(path, "rt", encoding="utf-8", newline="") as lines:
        for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
            if row["stroke"]:
                matches[row["match"]].append(_coded_delivery(row))
    return matches


def _coded_delivery(row: dict[str, str]) -> Delivery:
    players, _, result = row["headline"].partition(", ")
    bowler, _, batter = players.partition(" to ")
    # A wicket's headline can run on into the description.
    result, _, spill = result.partition("!!")
    result = result.lower()
    boundary = 4 if result.startswith("four") else 6 if result.startswith("six") else 0
    extra = next((e for e in reversed(Extra) if e.replace("_", " ") in result), None)
    return Delivery(
        innings=int(row["innings"]),
        ball=f"{int(row['over']) - 1}.{row['delivery']}",
        sequence=0,
        bowler=bowler,
        batter=batter,
        runs=boundary or (int(result[0]) if result[:1].isdecimal() else int(extra is not None)),
        wicket=result.startswith("out"),
        text=html.unescape(re.sub(r"<[^>]*>", "", f"{spill} {row['text']}")).strip(),
        before=Score(0, 0, 0),
        boundary=boundary,
        extra=extra,
        codes={column: row[column] for column in _CODE_COLUMNS},
    )


def bowling_types(deliveries: Iterable[Delivery]) -> dict[str, str]:
    """Each bowler's type in one match, by the stock ball that the scorer coded most."""
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for delivery in deliveries:
        if stock := _STOCK_BALLS.get(delivery.codes["variation"]):
            counts[delivery.bowler][stock] += 1
    return {bowler: count.most_common(1)[0][0] for bowler, count in counts.items()}


def fit_tagger(matches: dict[str, list[Delivery]]) -> Tagger:
    balls, truths, folds, spells = [], [], [], []
    for match, deliveries in matches.items():
        types = bowling_types(deliveries)
        for delivery in deliveries:
            if delivery.text and delivery.bowler in types:
                stems = nameless(word.stem for word in masked_words(delivery))
                balls.append(ball_features(delivery, stems))
                truths.append(coded_tags(delivery.codes) | {Tag(BOWLING, types[delivery.bowler])})
                folds.append(fold_of(match))
                spells.append((match, delivery.innings, delivery.bowler))
    counts = Counter(tag for tags in truths for tag in tags)
    tags = sorted(tag for tag, count in counts.items() if count >= 100)
    truth = np.array([[tag in coded for tag in tags] for coded in truths])
    features, matrix = vectorise(balls, min_texts=6)

    def fit(rows: Any) -> list[Any]:
        model = LogisticRegression(C=6, solver="liblinear", dual=True, tol=0.01, random_state=0)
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
    with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):  # Stopped early.
        networks = [
            MLPClassifier((128,), alpha=0.01, batch_size=256, max_iter=20, random_state=seed).fit(
                inputs, truth
            )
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


def train_tags(corpus: Path, out: Path) -> Path:
    """Learns the tags from the scorers' codes, and writes tags.npz."""
    model = fit_tagger({m: balls for m, balls in coded_matches(corpus).items() if fold_of(m)})
    network = {k: v.astype(np.float16) for k, v in vars(model).items() if k != "linear"}
    return _save(out / "tags.npz", model.linear.arrays() | network)


def _save(path: Path, arrays: dict[str, Any]) -> Path:
    path.parent.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(path, **arrays)
    return path
