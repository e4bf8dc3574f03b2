"""A data set's classes, and its split into matches to train, validate and test on."""

from collections import Counter
from collections.abc import Mapping
from functools import partial
from typing import NamedTuple

from app.cricket.language.vocabulary import DESCRIBED, Tag, with_wider
from app.football.domain import Kind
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
        value = getattr(hit, kind)
        return None if value in (None, Kind.COMMENT, Kind.PASSAGE) else Label(value, value)
    families = {value: with_wider(Tag(kind, value))[-1].value for value in hit.tags.get(kind, ())}
    if len(set(families.values())) != 1:
        return None
    fine = max(families, key=lambda value: value != families[value])
    return Label(families[fine], fine)


def split_games(games: Mapping[str, Counter[str]]) -> dict[str, str]:
    """Each game's split, given its clips by label. Two games fill train and test, three all.

    Games with many or rare clips choose first, each where its labels are furthest below their
    share, so a rare label is trained on before it is tested.
    """
    totals = sum(games.values(), Counter[str]())
    held, splits = {split: Counter[str]() for split in SHARES}, {}

    def weight(game: str) -> float:
        return sum(clips / totals[label] for label, clips in games[game].items())

    def crowding(game: str, split: str) -> float:
        own = games[game].items()
        squares = sum(n * (2 * held[split][label] + n) / totals[label] for label, n in own)
        return squares / SHARES[split]

    for placed, game in enumerate(sorted(games, key=lambda game: (-weight(game), game))):
        empty = [split for split in SHARES if not held[split]]
        choices = empty if len(games) - placed <= len(empty) else list(SHARES)
        splits[game] = min(choices, key=partial(crowding, game))
        held[splits[game]] += games[game]
    return splits
