"""The odds that a scorer would have given a ball each code.

Linear classifiers score each tag from the words. A small network then weighs those scores against
one another, and against the same bowler's other balls: a swipe to leg is a pull off a fast bowler
and a slog sweep off a spinner.
"""

from collections.abc import Hashable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import NDArray

from app.cricket.language.linear import WEIGHTS, Linear
from app.cricket.language.vocabulary import ENTRIES, Tag
from app.weights import load_weights

Floats = NDArray[np.float32]

NARROWER_SHARE = 0.4
"""How much a slog sweep counts as a sweep: it is found, but after the plain ones."""


def in_context(scores: Floats, bowlers: Sequence[Hashable]) -> Floats:
    """Each ball's centred scores beside its bowler's mean, which few balls leave near zero."""
    numbers = {bowler: number for number, bowler in enumerate(dict.fromkeys(bowlers))}
    spell = np.array([numbers[bowler] for bowler in bowlers], np.intp)
    totals = np.zeros((len(numbers), scores.shape[1]), np.float32)
    np.add.at(totals, spell, scores)
    means = totals / (np.bincount(spell)[:, None] + 5)
    return np.hstack([scores / 2, means[spell]], dtype=np.float32)


@dataclass(frozen=True)
class Tagger:
    linear: Linear
    rates: Floats
    """Each tag's share of the training balls."""
    centre: Floats
    hidden: Floats
    hidden_bias: Floats
    output: Floats
    output_bias: Floats

    @property
    def tags(self) -> list[Tag]:
        return [Tag(*label.split(":")) for label in self.linear.labels]

    def odds(self, balls: Sequence[Iterable[str]], bowlers: Sequence[Hashable]) -> Floats:
        """Probabilities, balls by tags, from each ball's features."""
        inputs = in_context(self.linear.scores(balls) - self.centre, bowlers)
        logits = np.maximum(inputs @ self.hidden + self.hidden_bias, 0) @ self.output
        own = (1 + np.tanh((logits + self.output_bias) / 2)) / 2
        narrower, tags = np.zeros_like(own), self.tags
        for column, tag in enumerate(tags):
            wider = ENTRIES[tag].within if tag in ENTRIES else None
            if wider and wider in tags and not ENTRIES[tag].codes <= ENTRIES[wider].codes:
                narrower[:, tags.index(wider)] += own[:, column]
        odds: Floats = own + (1 - own) * NARROWER_SHARE * narrower.clip(max=1)
        return odds


@cache
def tagger() -> Tagger:
    arrays = load_weights(WEIGHTS / "tags.npz")
    names = ("rates", "centre", "hidden", "hidden_bias", "output", "output_bias")
    return Tagger(Linear.of(arrays), *(arrays[name].astype(np.float32) for name in names))
