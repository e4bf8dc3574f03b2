"""Splits commentary into phrases, and tells whose action each describes."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from app.cricket.domain import Delivery, Role

_PHRASE = re.compile(r"\w(?:[^.,;:!?\n]|(?<=\d)[.,:](?=\d))*(?<!\s)")


@dataclass(frozen=True, slots=True)
class Phrase:
    text: str
    role: Role
    start: int
    end: int


def phrases_of(deliveries: Sequence[Delivery]) -> list[list[Phrase]]:
    order = {0: Role.BOWLER, 1: Role.BATTER}
    return [
        [
            Phrase(found[0], order.get(place, Role.OTHER), *found.span())
            for place, found in enumerate(_PHRASE.finditer(delivery.text))
        ]
        for delivery in deliveries
    ]
