"""Each ball's tags: from the scorebook, from a scorer's codes, and from the words."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from app.cricket.domain import Delivery, Outcome
from app.cricket.language.features import ball_features, masked_words, named_tags, nameless
from app.cricket.language.incidents import dismissal_of, incidents_in
from app.cricket.language.tagger import tagger
from app.cricket.language.vocabulary import DESCRIBED, Tag, coded_tags, with_wider

LIKELY = 0.5
"""From this probability a ball has the tag."""
POSSIBLE = 0.2
"""From this probability a search for the tag lists the ball, after the likelier ones."""
_RUNS = {1: "single", 2: "two", 3: "three"}


class Tagging(NamedTuple):
    tags: dict[str, list[str]]
    odds: dict[str, dict[str, float]]
    """The probability of each possible tag that was read from the words. The others are facts."""


def tagging_of(deliveries: Sequence[Delivery]) -> list[Tagging]:
    """Give one match's balls together: a bowler's other balls help to read each one."""
    taggings = []
    for delivery, read in zip(deliveries, _read(deliveries), strict=True):
        facts = {wide for tag in _facts(delivery) for wide in with_wider(tag)}
        known = {tag.kind for tag in facts}
        odds: dict[str, dict[str, float]] = defaultdict(dict)
        tags = defaultdict(list)
        for tag, probability in sorted(read.items(), key=lambda item: -item[1]):
            if tag.kind not in known:
                odds[tag.kind][tag.value] = round(probability, 3)
                if probability >= LIKELY:
                    tags[tag.kind].append(tag.value)
        for tag in sorted(facts):
            tags[tag.kind].append(tag.value)
        taggings.append(Tagging(dict(tags), dict(odds)))
    return taggings


def _facts(delivery: Delivery) -> Iterable[Tag]:
    yield Tag("outcome", delivery.outcome.value)
    yield from coded_tags(delivery.codes) | incidents_in(delivery.text)
    if delivery.extra:
        yield Tag(
            "extra", "no-ball" if delivery.extra == "no_ball" else delivery.extra.replace("_", " ")
        )
    elif delivery.outcome is Outcome.RUNS and delivery.runs in _RUNS:
        yield Tag("runs", _RUNS[delivery.runs])
    if dismissal := dismissal_of(delivery):
        yield dismissal


def _read(deliveries: Sequence[Delivery]) -> list[dict[Tag, float]]:
    model = tagger()
    learnt = model.tags
    stems = [nameless(word.stem for word in masked_words(delivery)) for delivery in deliveries]
    odds = model.odds(
        [ball_features(*ball) for ball in zip(deliveries, stems, strict=True)],
        [(delivery.innings, delivery.bowler) for delivery in deliveries],
    )
    read = []
    for words, row in zip(stems, odds, strict=True):
        found = {learnt[at]: float(row[at]) for at in np.flatnonzero(row >= POSSIBLE) if words}
        for named in named_tags(words):
            for tag in with_wider(named):
                found[tag] = max(found.get(tag, 0), POSSIBLE if tag in learnt else LIKELY)
        read.append({tag: odds for tag, odds in found.items() if tag.kind in DESCRIBED})
    return read
