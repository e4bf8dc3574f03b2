"""Each ball's tags: from the scorebook, from a scorer's codes, and from the words."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np

from app.cricket.domain import Delivery, Outcome
from app.cricket.language.features import (
    ball_features,
    falsely_named_tags,
    masked_words,
    named_tags,
    nameless,
)
from app.cricket.language.incidents import dismissal_of, incidents_in
from app.cricket.language.tagger import tagger
from app.cricket.language.vocabulary import DESCRIBED, Tag, coded_tags, with_wider

LIKELY = 0.5
"""From this probability a ball has the tag."""
POSSIBLE = 0.17
"""From this probability a search for the tag lists the ball, after the likelier ones."""
POSSIBLE_IF_NAMED = 0.1
"""Below this, the word is about something else: "misses the yorker"."""
LIFT = 1.25
"""Most balls are outside off. The words must make a tag this much likelier than it is anyway."""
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
        read = {tag: probability for tag, probability in read.items() if tag.kind not in known}
        odds: dict[str, dict[str, float]] = defaultdict(dict)
        for tag, probability in read.items():
            odds[tag.kind][tag.value] = round(probability, 3)
        tags = defaultdict(list)
        for tag in sorted(facts | _likely(read)):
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


def _likely(odds: dict[Tag, float]) -> set[Tag]:
    """Of each kind, one family: a ball is not both short and full."""
    families: dict[str, Tag] = {}
    likely = set()
    for tag in sorted((t for t in odds if odds[t] >= LIKELY), key=lambda tag: -odds[tag]):
        family = with_wider(tag)[-1]
        if families.setdefault(tag.kind, family) == family:
            likely |= {tag, family}
    return likely


def _read(deliveries: Sequence[Delivery]) -> list[dict[Tag, float]]:
    model = tagger()
    learnt = model.tags
    columns = {tag: column for column, tag in enumerate(learnt)}
    floors = (LIFT * model.rates).clip(POSSIBLE, 0.9)
    stems = [nameless(word.stem for word in masked_words(delivery)) for delivery in deliveries]
    odds = model.odds(
        [ball_features(*ball) for ball in zip(deliveries, stems, strict=True)],
        [(delivery.innings, delivery.bowler) for delivery in deliveries],
    )
    read = []
    for words, row in zip(stems, odds, strict=True):
        found = {learnt[at]: float(row[at]) for at in np.flatnonzero(row >= floors) if words}
        # A wrong guess looks worst beside a false friend, so there it must be a good one.
        doubted = falsely_named_tags(words)
        found = {tag: p for tag, p in found.items() if p >= LIKELY or tag not in doubted}
        for named in named_tags(words):
            for tag in with_wider(named):
                if tag not in columns:
                    found[tag] = LIKELY
                elif row[columns[tag]] >= POSSIBLE_IF_NAMED:
                    found[tag] = float(row[columns[tag]])
        read.append({tag: odds for tag, odds in found.items() if tag.kind in DESCRIBED})
    return read
