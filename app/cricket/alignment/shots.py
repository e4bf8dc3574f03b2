"""Cuts a scanned video into shots, and gives each its view."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from app.cricket.alignment.candidates import Candidate
from app.cricket.placement import View
from app.cricket.views import DELIVERY, VIEWS, Reals, ViewModel, in_sequence
from app.span import Span
from app.vision.scan import Scan


@dataclass(frozen=True)
class SeenShot:
    span: Span
    samples: range
    chances: Reals
    """Of each view."""

    @property
    def view(self) -> View:
        return VIEWS[int(self.chances.argmax())]


def find_shots(
    scan: Scan, chances: Reals, candidates: Sequence[Candidate], model: ViewModel | None
) -> list[SeenShot]:
    """`chances` is samples by views. With a `model`, its CRF refines them."""
    firsts = {0, len(scan.times_s), *np.searchsorted(scan.times_s, scan.cuts_s).tolist()}
    for candidate in candidates:
        if candidate.chance > 0.5:
            samples = candidate.samples
            # The run-up gives way to the stroke where that leaves the fewest samples mislabelled.
            lead = np.cumsum(np.subtract(*chances[samples][:, DELIVERY].T))
            firsts |= {
                samples.start,
                samples.start + int(np.append(0, lead).argmax()),
                samples.stop,
            }
    groups = [range(*pair) for pair in pairwise(sorted(firsts))]
    starts_s = [scan.span.start_s, *(_start_s(scan, group.start) for group in groups[1:])]
    spans = map(Span, starts_s, [*starts_s[1:], scan.span.end_s])
    pooled = np.array([chances[group].mean(axis=0) for group in groups])
    pooled = in_sequence(pooled, model.transitions) if model else pooled
    return list(map(SeenShot, spans, groups, pooled))


def nearest(shots: Sequence[SeenShot], at_s: float, view: View, reach: int) -> SeenShot:
    """The paper's neighbourhood search: the likeliest shot of a view near a scene's start."""
    start = max(int(np.searchsorted([shot.span.start_s for shot in shots], at_s, "right")) - 1, 0)
    around = range(max(start - reach, 0), min(start + reach + 1, len(shots)))
    column = VIEWS.index(view)
    return shots[max(around, key=lambda at: shots[at].chances[column] * 0.7 ** abs(at - start))]


def _start_s(scan: Scan, sample: int) -> float:
    """The cut before a sample where one was seen, else midway from the sample before."""
    previous_s, own_s = scan.times_s[sample - 1 : sample + 1]
    cut = np.searchsorted(scan.cuts_s, previous_s, side="right")
    exact = cut < len(scan.cuts_s) and scan.cuts_s[cut] <= own_s and own_s - previous_s < 1
    return round(float(scan.cuts_s[cut] if exact else (previous_s + own_s) / 2), 3)
