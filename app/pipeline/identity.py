"""Gives a ball the id that it had before, however its commentary has changed.

Neither the innings' number nor the sequence will do: an earlier innings or a filled gap shifts
them. So each remembered innings first finds the new innings that agrees with it, and its balls are
then paired by number. A ball read from the score bug is known by its place in the video.
"""

import re
import zlib
from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence
from typing import TypedDict

from app.cricket.domain import Delivery
from app.library.tables import new_id

Place = tuple[str, float, float]
"""A video's id, and where the delivery view starts and ends in it."""


class Identity(TypedDict):
    id: str
    group: str
    """Shared by the balls of one innings of one reading."""
    innings: int
    ball: str
    bowler: str
    batter: str
    score: list[int]
    """Runs and wickets before the ball."""
    runs: int
    legal: bool
    text_hash: int
    place: Place | None


def identify(
    known: Sequence[Identity], deliveries: Sequence[Delivery], places: Mapping[int, Place]
) -> list[Identity]:
    """One identity per delivery, followed by the known ones that no delivery has.

    Those are kept so that a ball regains its id, pin and corrections after a spell with the wrong
    commentary, or with one that lacks it.
    """
    reading = new_id()
    new = [_identity(ball, reading, places.get(at)) for at, ball in enumerate(deliveries)]
    paired: dict[int, int] = {}
    used: set[int] = set()
    for old_at, new_at in (*_by_place(known, new), *_by_number(known, new)):
        if new_at not in paired and old_at not in used:
            paired[new_at] = old_at
            used.add(old_at)
            new[new_at]["id"] = known[old_at]["id"]
    return [*new, *(old for at, old in enumerate(known) if at not in used)]


def _identity(delivery: Delivery, reading: str, place: Place | None) -> Identity:
    return Identity(
        id=new_id(),
        group=f"{reading}/{delivery.innings}",
        innings=delivery.innings,
        ball=delivery.ball,
        bowler=delivery.bowler,
        batter=delivery.batter,
        score=[delivery.before.runs, delivery.before.wickets],
        runs=delivery.runs,
        legal=delivery.legal,
        text_hash=zlib.crc32(delivery.text.encode(errors="replace")),
        place=place,
    )


def _by_place(known: Sequence[Identity], new: Sequence[Identity]) -> Iterator[tuple[int, int]]:
    """Only where one side has no players: between two commentaries, the content decides."""
    by_second = defaultdict(list)
    for old_at, old in enumerate(known):
        for second in _seconds(old):
            by_second[second].append(old_at)
    overlaps = Counter(
        (old_at, new_at)
        for new_at, ball in enumerate(new)
        for second in _seconds(ball)
        for old_at in by_second[second]
        if not (ball["batter"] and known[old_at]["batter"])
    )
    return (pair for pair, _ in overlaps.most_common())


def _seconds(ball: Identity) -> list[tuple[str, int]]:
    if ball["place"] is None:
        return []
    video_id, start_s, end_s = ball["place"]
    return [(video_id, second) for second in range(int(start_s), int(end_s) + 1)]


def _by_number(known: Sequence[Identity], new: Sequence[Identity]) -> list[tuple[int, int]]:
    numbered = defaultdict(list)
    for new_at, ball in enumerate(new):
        numbered[ball["ball"]].append(new_at)
    # For each old innings and new innings, how well each old ball agrees with its best namesake.
    agreement: dict[str, dict[int, dict[int, int]]] = defaultdict(lambda: defaultdict(dict))
    for old_at, old in enumerate(known):
        for new_at in numbered[old["ball"]]:
            balls = agreement[old["group"]][new[new_at]["innings"]]
            balls[old_at] = max(balls.get(old_at, 0), _agreement(old, new[new_at]))

    pairs = []
    for candidates in agreement.values():
        weights = {
            innings: (sum(balls.values()), innings == known[min(balls)]["innings"])
            for innings, balls in candidates.items()
            if 2 * sum(map(bool, balls.values())) >= len(balls)
        }
        if weights:
            innings = max(weights, key=weights.__getitem__)
            pairs += [
                (old_at, new_at)
                for old_at in candidates[innings]
                for new_at in numbered[known[old_at]["ball"]]
                if new[new_at]["innings"] == innings
            ]
    # Wides share a number with the ball that follows, so the likest pairs choose first.
    return sorted(pairs, key=lambda pair: (-_likeness(known[pair[0]], new[pair[1]]), pair))


def _agreement(old: Identity, new: Identity) -> int:
    players = _same_name(old["bowler"], new["bowler"]) and _same_name(old["batter"], new["batter"])
    score = old["score"] == new["score"] and old["runs"] == new["runs"]
    words = old["text_hash"] == new["text_hash"] != 0
    return players + score + words


def _likeness(old: Identity, new: Identity) -> int:
    return 4 * (old["legal"] == new["legal"]) + (old["runs"] == new["runs"]) + _agreement(old, new)


def _same_name(one: str, other: str) -> bool:
    """One feed's "Kohli" is another's "V Kohli" or "Virat Kohli"."""
    first, second = (set(re.findall(r"\w{2,}", name.casefold())) for name in (one, other))
    return bool(first & second)
