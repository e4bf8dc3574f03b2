"""Gives a football event the id that it had before, so that links and playlists follow it."""

import math
import zlib
from collections import defaultdict
from collections.abc import Sequence

from app.library.tables import Json, new_id

_REMEMBERED = ("period", "clock_s", "video_id", "moment_s", "player")
_SAME_WITHIN_S = 60


def identify(known: Sequence[Json], rows: Sequence[Json]) -> list[Json]:
    """One identity per row, followed by the known ones that no row has, which may come back."""
    new = [
        {
            "id": new_id(),
            # A candidate may be confirmed, and a goal disallowed.
            "kind": row["kind"].removesuffix("_candidate").removesuffix("_disallowed"),
            "text_hash": zlib.crc32(row["text"].encode(errors="replace")),
            **{name: row[name] for name in _REMEMBERED},
        }
        for row in rows
    ]
    by_kind = defaultdict(list)
    for old_at, old in enumerate(known):
        by_kind[old["kind"]].append(old_at)
    pairs = sorted(
        (known[old_at]["text_hash"] != event["text_hash"], apart_s, old_at, new_at)
        for new_at, event in enumerate(new)
        for old_at in by_kind[event["kind"]]
        if (apart_s := _apart_s(known[old_at], event)) <= _SAME_WITHIN_S
    )
    used, paired = set(), set()
    for *_, old_at, new_at in pairs:
        if old_at not in used and new_at not in paired:
            new[new_at]["id"] = known[old_at]["id"]
            used.add(old_at)
            paired.add(new_at)
    return [*new, *(old for at, old in enumerate(known) if at not in used)]


def _apart_s(old: Json, new: Json) -> float:
    if old["text_hash"] != new["text_hash"]:
        names = [set((event["player"] or "").casefold().split()) for event in (old, new)]
        if new["kind"] == "comment" or (
            new["kind"] != "goal" and all(names) and not names[0] & names[1]
        ):
            return math.inf
    for place, time in (("period", "clock_s"), ("video_id", "moment_s")):
        if old[place] and new[place]:
            return abs(old[time] - new[time]) if old[place] == new[place] else math.inf
    return 0 if old["text_hash"] == new["text_hash"] else math.inf
