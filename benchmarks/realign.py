"""Aligning a day of a Test again after a pin, on a simulated scan: the corpus has no such video."""

import time
from dataclasses import replace

import numpy as np

from app.cricket.footage import align
from app.cricket.placement import Pin
from tests.cricket.simulated import broadcast, invent, strip

FIRST, LAST = 900, 1460


def main() -> None:
    match = invent(1, (800, 700, 500, 400))
    for name, bug in (("a bug", strip), ("no bug", None)):
        scan, bowled_s = broadcast(match.deliveries[FIRST:LAST], bug=bug)
        noise = np.random.default_rng(0).normal(0, 0.05, scan.features.shape)
        scan = replace(scan, features=(scan.features + noise).astype(np.float16))
        began_s = time.perf_counter()
        placed = align(match, [scan], {FIRST + 9: Pin(0, bowled_s[9])}).placements
        print(
            f"{scan.span.length_s / 3600:.1f} hours with {name}: "
            f"{time.perf_counter() - began_s:.1f} s, {len(placed)} of {LAST - FIRST} balls placed"
        )


if __name__ == "__main__":
    main()
