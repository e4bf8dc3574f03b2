"""The three things that the pipeline asks of cricket video: scan it, align it, refine a ball."""

import math
import zlib
from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from pathlib import Path

import numpy as np

from app.cricket.alignment.align import align
from app.cricket.method import DEFAULT, Method
from app.cricket.scorebug import key_lines, read_bug
from app.cricket.stroke import refine
from app.cricket.views import DELIVERY, WEIGHTS, ViewModel
from app.span import Span
from app.video.decode import Picture
from app.video.probe import VideoInfo
from app.vision.backbone import Floats
from app.vision.features import PICTURE
from app.vision.ocr import Line
from app.vision.overlay import OverlayReader
from app.vision.scan import Scan, is_short, scan_span
from app.weights import load_weights

__all__ = ["align", "refine", "scan", "version"]


def version() -> str:
    """Changes with the weights that a scan or a refined ball depends on."""
    used = (load_weights(WEIGHTS / f"{name}.npz")["weights"] for name in ("views", "stroke"))
    return str(zlib.crc32(b"".join(weights.tobytes() for weights in used)))


def scan(path: Path, info: VideoInfo, span: Span, method: Method = DEFAULT) -> Scan:
    """Keyframes suffice for play in real time, and every picture is needed for anything else."""
    if span.length_s > 75 and info.fps > 3:
        scanned = _scan(path, span, _Looker(method, thorough=False), dense=False)
        if scanned.camera_is_fixed:
            # With no cuts to go by, balls are found by motion, which keyframes do not show.
            return _scan(path, span, _Looker(method, thorough=False), dense=True)
        edited = _is_edited(scanned)
        if not (is_short(info) if edited is None else edited):
            return scanned
    return _scan(path, span, _Looker(method, thorough=True), dense=True)


def _is_edited(scanned: Scan) -> bool | None:
    """Whether the overs on screen jump or race, as in highlights. None if they do not tell."""
    shown = (best.balls for text in scanned.texts if (best := read_bug(text).best))
    runs = [(balls, len([*run])) for balls, run in groupby(shown) if balls is not None]
    steps = [step for step in np.diff([balls for balls, count in runs if count > 1]) if step > 0]
    jumps = sum(step > 1 for step in steps)
    if jumps >= 3 or len(steps) > scanned.span.length_s / 14:
        return True
    shown_s = scanned.span.length_s * sum(count for _, count in runs) / max(len(scanned.texts), 1)
    return False if not jumps and (len(steps) > 1 or shown_s > 60) else None


def _scan(path: Path, span: Span, looker: "_Looker", *, dense: bool) -> Scan:
    scanned = scan_span(path, span, looker, dense=dense)
    found = next((sample for sample, text in enumerate(scanned.texts) if text), 0)
    if not found:
        return scanned
    # Searching for the bug is slow, so it is done seldom: go back to what came before the find.
    found_s = scanned.times_s[found]
    missed = Span(max(min(looker.first_delivery_s, found_s - 15), span.start_s), found_s)
    again = scan_span(path, missed, looker, dense=dense)
    texts = list(scanned.texts)
    for sample, text in zip(scanned.times_s.searchsorted(again.times_s), again.texts, strict=True):
        texts[sample] = text
    return replace(scanned, texts=texts)


class _Looker:
    """Reads the whole bug in what may be a delivery view, and elsewhere only follows the score."""

    def __init__(self, method: Method, *, thorough: bool) -> None:
        self._method, self._thorough = method, thorough
        self._model = ViewModel.load(method.view_weights)
        self._reader = OverlayReader(key_lines, patience_s=1.5 if thorough else 60)
        self._run = 0
        self.first_delivery_s = math.inf

    def __call__(self, picture: Picture) -> tuple[Floats, Sequence[Line]]:
        features = self._method.describe(picture.rgb(PICTURE))
        if not self._method.bug:
            return features, ()
        delivery = self._model.chances(features)[0, DELIVERY].sum() > 0.2
        self._run = self._run + 1 if delivery else 0
        closely = self._run in ((1, 2, 3) if self._thorough else (1,))
        afresh = self._thorough and 0 < self._run <= 5
        if delivery:
            self.first_delivery_s = min(self.first_delivery_s, picture.time_s)
        return features, self._reader.read(picture, closely=closely, afresh=afresh)
