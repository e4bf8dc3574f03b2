"""Counts each visitor's requests by the minute, in this process."""

import math
from collections import OrderedDict
from collections.abc import Hashable


class RateLimit:
    def __init__(self, per_minute: int) -> None:
        self._per_minute = per_minute
        self._minutes: OrderedDict[Hashable, tuple[float, int]] = OrderedDict()

    def wait_s(self, visitor: Hashable, now_s: float) -> int:
        """Counts a request. 0 if it may go ahead, else the seconds until the next may."""
        while self._minutes and next(iter(self._minutes.values()))[0] <= now_s:
            self._minutes.popitem(last=False)
        ends_s, count = self._minutes.get(visitor, (now_s + 60, 0))
        self._minutes[visitor] = ends_s, count + 1
        return 0 if count < self._per_minute else math.ceil(ends_s - now_s)
