"""One pass over a video that keeps what alignment needs, so that it never has to decode again."""

import io
import json
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from pathlib import Path
from typing import Any, Self

import cv2
import numpy as np
from numpy.typing import NDArray

from app.span import Span
from app.video.cuts import THUMBNAIL, find_cuts
from app.video.decode import Picture, pictures, resized, samples
from app.video.probe import VideoInfo
from app.vision.backbone import Floats
from app.vision.ocr import Box, Line

SCAN_VERSION = 1
"""Rises when kept scans no longer suit the code that reads them."""

_DENSE_UP_TO_S = 20 * 60
_CHUNK_PIXELS = 1280 * 720 * 25 * 600
_DENSE_GAP_S = 0.3
_SPARSE_GAP_S = 2.5

Look = Callable[[Picture], tuple[Floats, Sequence[Line]]]
"""What a sport takes from a sampled picture: its features, and the score bug's text."""


@dataclass(frozen=True)
class Scan:
    span: Span
    times_s: NDArray[np.float64]
    """Of the sampled pictures. `features`, `motion` and `texts` have one entry for each."""
    features: NDArray[np.float16]
    motion: NDArray[np.float64]
    """The mean share of pixels that changed between decoded pictures since the last sample."""
    texts: Sequence[tuple[Line, ...]]
    cuts_s: NDArray[np.float64]

    @property
    def warnings(self) -> tuple[str, ...]:
        edges_s = np.array([self.span.start_s, *self.times_s, self.span.end_s])
        lost = np.flatnonzero(np.diff(edges_s) > 4 * _SPARSE_GAP_S)
        listed = ", ".join(f"{edges_s[i]:.0f} to {edges_s[i + 1]:.0f} s" for i in lost[:5])
        return (f"No pictures could be decoded from {listed}.",) if len(lost) else ()

    @property
    def camera_is_fixed(self) -> bool:
        """Whether this is one long shot in which only the players move."""
        if self.span.length_s < 45 or not len(self.motion):
            return False
        return len(self.cuts_s) <= self.span.length_s / 120 and float(np.median(self.motion)) < 0.1

    def to_bytes(self) -> bytes:
        distinct = {text: number for number, text in enumerate(dict.fromkeys(self.texts))}
        file = io.BytesIO()
        arrays: dict[str, Any] = vars(self) | {
            "texts": np.array([distinct[text] for text in self.texts], int),
            "lines": np.frombuffer(json.dumps(list(distinct)).encode(), np.uint8),
        }
        np.savez(file, **arrays)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, content: bytes) -> Self:
        arrays = dict(np.load(io.BytesIO(content)))
        listed = json.loads(arrays.pop("lines").tobytes())
        distinct = [tuple(Line(Box(*box), text) for box, text in lines) for lines in listed]
        texts = [distinct[number] for number in arrays.pop("texts")]
        return cls(span=Span(*arrays.pop("span").tolist()), texts=texts, **arrays)

    @classmethod
    def join(cls, scans: Sequence[Self]) -> Self:
        """One video's chunks, in order."""
        filled = [scan for scan in scans if len(scan.times_s)] or scans[:1]
        return cls(
            Span(scans[0].span.start_s, scans[-1].span.end_s),
            np.concatenate([scan.times_s for scan in filled]),
            np.concatenate([scan.features for scan in filled]),
            np.concatenate([scan.motion for scan in filled]),
            [text for scan in filled for text in scan.texts],
            np.concatenate([scan.cuts_s for scan in filled]),
        )


def is_short(info: VideoInfo) -> bool:
    """Clips and highlights are cut too tightly for keyframes to show every shot."""
    return info.duration_s <= _DENSE_UP_TO_S


def chunks(info: VideoInfo) -> list[Span]:
    """Equal spans that can be scanned apart, enough of them to keep every core busy."""
    longest_s = min(max(_CHUNK_PIXELS / (info.width * info.height * info.fps), 120), 600)
    count = math.ceil(info.duration_s / min(max(info.duration_s / 8, 40), longest_s))
    if count > 8:
        count += count % 2  # An odd one out would leave a core idle.
    edges_s = np.linspace(0, info.duration_s, max(count, 1) + 1).round(3).tolist()
    return [Span(*pair) for pair in pairwise(edges_s)]


def scan_span(path: Path, span: Span, look: Look, *, dense: bool) -> Scan:
    """A dense scan decodes every picture; a sparse one, little more than the keyframes."""
    # The margin shows a cut at the span's very edge.
    wider = Span(max(span.start_s - 1, 0), span.end_s + 1)
    decoded_s, thumbnails = [], []
    times_s, features, motion, texts = [], [], [], []
    changes: list[float] = []
    previous, due_s = None, span.start_s
    for picture in pictures(path, wider) if dense else samples(path, span, _SPARSE_GAP_S):
        small = picture.rgb((2 * THUMBNAIL[0], 2 * THUMBNAIL[1]))
        decoded_s.append(picture.time_s)
        thumbnails.append(resized(small, THUMBNAIL))
        if previous is not None:
            changes.append(float(np.mean(cv2.absdiff(small, previous) > 12)))
        previous = small
        if due_s <= picture.time_s < span.end_s:
            due_s = picture.time_s + _DENSE_GAP_S
            described, lines = look(picture)
            times_s.append(picture.time_s)
            features.append(described)
            texts.append(tuple(lines))
            motion.append(np.mean(changes or [0]))
            changes = []
    cuts_s = [s for s in find_cuts(decoded_s, thumbnails) if span.start_s <= s < span.end_s]
    return Scan(
        span,
        np.array(times_s),
        np.array(features, np.float16),
        np.array(motion),
        texts,
        np.array(cuts_s),
    )
