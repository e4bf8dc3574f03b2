"""Cuts a scanned video into shots, and gives each its view."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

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
    edges = np.array(sorted(firsts))
    groups = [range(*pair) for pair in pairwise(edges.tolist())]
    edges_s = [scan.span.start_s, *_starts_s(scan, edges[1:-1]).tolist(), scan.span.end_s]
    spans = map(Span, edges_s, edges_s[1:])
    pooled = np.add.reduceat(chances, edges[:-1]) / np.diff(edges)[:, None]
    pooled = in_sequence(pooled, model.transitions) if model else pooled
    return list(map(SeenShot, spans, groups, pooled))


def nearest(shots: Sequence[SeenShot], at_s: float, view: View, reach: int) -> SeenShot:
    """The paper's neighbourhood search: the likeliest shot of a view near a scene's start."""
    start = max(int(np.searchsorted([shot.span.start_s for shot in shots], at_s, "right")) - 1, 0)
    around = range(max(start - reach, 0), min(start + reach + 1, len(shots)))
    column = VIEWS.index(view)
    return shots[max(around, key=lambda at: shots[at].chances[column] * 0.7 ** abs(at - start))]


def _starts_s(scan: Scan, samples: NDArray[np.intp]) -> Reals:
    """The cut before each sample where one was seen, else midway from the sample before."""
    previous_s, own_s = scan.times_s[samples - 1], scan.times_s[samples]
    cut_s = np.append(scan.cuts_s, np.inf)[np.searchsorted(scan.cuts_s, previous_s, side="right")]
    exact = (cut_s <= own_s) & (own_s - previous_s < 1)
    return np.where(exact, cut_s, (previous_s + own_s) / 2).round(3)
