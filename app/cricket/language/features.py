"""What the classifiers see of a ball's commentary. Training and use share these functions."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby, pairwise

from app.cricket.domain import Delivery
from app.cricket.language.vocabulary import Tag, mentions
from app.cricket.language.words import Word, stems_of, words_of

BOWLER, BATTER, PLAYER = "#bowler", "#batter", "#"


@lru_cache(maxsize=4096)
def name_stems(name: str) -> frozenset[str]:
    return frozenset(stem for stem in stems_of(name) if len(stem) > 1)


def masked_words(delivery: Delivery) -> list[Word]:
    """The text's words with the two players' names replaced by their parts, and speeds rounded."""
    bowler, batter = name_stems(delivery.bowler), name_stems(delivery.batter)
    masks = dict.fromkeys(bowler, BOWLER) | dict.fromkeys(batter, BATTER)
    masks |= dict.fromkeys(bowler & batter, PLAYER)
    words = words_of(delivery.text)
    for place, (stem, start, end) in enumerate(words):
        if stem in masks and delivery.text[start].isupper():
            words[place] = Word(masks[stem], start, end)
        elif stem[0].isdecimal():
            words[place] = Word(stem.partition(".")[0][:-1] + "0", start, end)
    return words


def nameless(stems: Iterable[str]) -> list[str]:
    """A name leaves one gap, the same whoever it was."""
    gaps = (PLAYER if stem in (BOWLER, BATTER) else stem for stem in stems)
    return [stem for stem, _ in groupby(gaps)]


def named_tags(stems: Sequence[str]) -> list[Tag]:
    return [
        tag
        for start, _, tag in mentions(stems)
        if tag and stems[start - 1 : start] not in (["no"], ["not"])
    ]


def ngrams(stems: Sequence[str]) -> list[str]:
    """Words and word pairs. A false friend is one word, so that it lends nothing to its tag."""
    words = list(stems)
    for start, end, tag in reversed(list(mentions(stems))):
        if tag is None:
            words[start:end] = ["_".join(stems[start:end])]
    return [*words, *map(" ".join, pairwise(words))]


def ball_features(delivery: Delivery, stems: Sequence[str]) -> list[str]:
    result = delivery.extra or (delivery.runs if delivery.outcome == "runs" else delivery.outcome)
    return [
        *ngrams(stems),
        *(f"^{stem}" for stem in stems[:5]),
        *map(str, named_tags(stems)),
        f"={result}",
    ]
