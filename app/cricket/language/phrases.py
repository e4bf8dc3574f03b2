"""Splits commentary into phrases, and tells whose action each describes."""

import re
from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from app.cricket.domain import Delivery, Role
from app.cricket.language.features import BATTER, BOWLER, PLAYER, masked_words, phrase_features
from app.cricket.language.linear import WEIGHTS, Linear
from app.cricket.language.words import Word
from app.weights import load_weights

_PHRASE = re.compile(r"\w(?:[^.,;:!?\n]|(?<=\d)[.,:](?=\d))*(?<!\s)")


@dataclass(frozen=True, slots=True)
class Phrase:
    text: str
    role: Role
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Fragment:
    """A phrase before it has a role. Offsets, its words' too, are in the ball's whole text."""

    delivery: Delivery
    start: int
    end: int
    words: list[Word]

    @property
    def named(self) -> Role | None:
        """The paper's free label: a phrase that names one of the two players is about that one."""
        masks = {word.stem for word in self.words} & {BOWLER, BATTER, PLAYER}
        return Role.BOWLER if masks == {BOWLER} else Role.BATTER if masks == {BATTER} else None

    @property
    def features(self) -> list[str]:
        return phrase_features(self.delivery, self.words)


def fragments_of(delivery: Delivery) -> list[Fragment]:
    fragments = [Fragment(delivery, *at.span(), []) for at in _PHRASE.finditer(delivery.text)]
    starts = [fragment.start for fragment in fragments[1:]]
    for word in masked_words(delivery) if fragments else ():
        fragments[bisect_right(starts, word.start)].words.append(word)
    return fragments


def phrases_of(deliveries: Sequence[Delivery]) -> list[list[Phrase]]:
    return [_phrases(fragments_of(delivery)) for delivery in deliveries]


def _phrases(fragments: Sequence[Fragment]) -> list[Phrase]:
    scores = phrase_classifier().scores([fragment.features for fragment in fragments]).tolist()
    return [_phrase(fragment, *own) for fragment, own in zip(fragments, scores, strict=True)]


def _phrase(fragment: Fragment, bowler: float, other: float) -> Phrase:
    action = fragment.named or (Role.BOWLER if bowler > 0 else Role.BATTER)
    role, start, end = Role.OTHER if other > 0 else action, fragment.start, fragment.end
    return Phrase(fragment.delivery.text[start:end], role, start, end)


@cache
def phrase_classifier() -> Linear:
    return Linear.of(load_weights(WEIGHTS / "phrases.npz"))
