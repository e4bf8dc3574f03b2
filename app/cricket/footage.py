"""The three things that the pipeline asks of cricket video: scan it, align it, refine a ball."""

from collections.abc import Sequence
from pathlib import Path

from app.cricket.alignment.align import align
from app.cricket.method import DEFAULT, Method
from app.cricket.scorebug import key_lines
from app.cricket.stroke import refine
from app.cricket.views import DELIVERY, ViewModel
from app.span import Span
from app.video.decode import Picture
from app.video.probe import VideoInfo
from app.vision.backbone import Floats
from app.vision.features import PICTURE, embed
from app.vision.ocr import Line
from app.vision.overlay import OverlayReader
from app.vision.scan import Scan, is_short, scan_span

__all__ = ["align", "refine", "scan"]


def scan(path: Path, info: VideoInfo, span: Span, method: Method = DEFAULT) -> Scan:
    dense = is_short(info)
    scanned = scan_span(path, span, _Looker(method, thorough=dense), dense=dense)
    if scanned.camera_is_fixed and not dense:
        # With no cuts to go by, balls are found by motion, which keyframes do not show.
        return scan_span(path, span, _Looker(method, thorough=False), dense=True)
    return scanned


class _Looker:
    """Reads the whole bug in what may be a delivery view, and elsewhere only follows the score."""

    def __init__(self, method: Method, *, thorough: bool) -> None:
        self._method, self._thorough = method, thorough
        self._model = ViewModel.load(method.view_weights)
        self._reader = OverlayReader(key_lines, patience_s=1.5 if thorough else 60)
        self._run = 0

    def __call__(self, picture: Picture) -> tuple[Floats, Sequence[Line]]:
        features = embed(picture.rgb(PICTURE))
        if not self._method.bug:
            return features, ()
        delivery = self._model.chances(features)[0, DELIVERY].sum() > 0.2
        self._run = self._run + 1 if delivery else 0
        closely = self._run in ((1, 2, 3) if self._thorough else (1, 3))
        afresh = self._thorough and 0 < self._run <= 5
        return features, self._reader.read(picture, closely=closely, afresh=afresh)
