"""A data set's classes, and its split into matches to train, validate and test on."""

import hashlib
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

from app.cricket.language.vocabulary import DESCRIBED, Tag, with_wider
from app.search import Hit

KINDS = (*DESCRIBED, "dismissal", "outcome", "kind")
"""What a data set can be labelled by. The last is football's."""
SHARES = {"train": 0.8, "test": 0.1, "validation": 0.1}


class Label(NamedTuple):
    wide: str
    fine: str


def label_of(hit: Hit, kind: str) -> Label | None:
    """A cover drive is in the class "drive", so classes never overlap. A ball in two has none."""
    if kind in ("outcome", "kind"):
        return (value := getattr(hit, kind)) and Label(value, value)
    families = {value: with_wider(Tag(kind, value))[-1].value for value in hit.tags.get(kind, ())}
    if len(set(families.values())) != 1:
        return None
    fine = max(families, key=lambda value: value != families[value])
    return Label(families[fine], fine)


def split_games(clips: Mapping[str, int]) -> dict[str, str]:
    """Each game's split, given its number of clips. Two games fill train and test, three all."""
    games = sorted(clips, key=lambda game: (-clips[game], hashlib.sha256(game.encode()).digest()))
    held, splits = Counter[str](), {}
    for left, game in zip(range(len(games), 0, -1), games, strict=True):
        empty = [split for split in SHARES if not held[split]]
        choices = empty if left <= len(empty) else list(SHARES)
        splits[game] = min(choices, key=lambda s: (held[s] + clips[game] / 2) / SHARES[s])
        held[splits[game]] += clips[game]
    return splits
