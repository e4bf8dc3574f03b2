"""Follows a score bug through a video with no set-up, reading text only when its pixels change."""

import math
from collections import Counter
from collections.abc import Callable, Sequence

import cv2
import numpy as np
from numpy.typing import NDArray

from app.video.decode import Image, Picture
from app.vision.ocr import Box, Line, find_lines, read_line

_SEARCH_HEIGHT_PX = 540

KeyLines = Callable[[Sequence[Line]], Sequence[Line]]
"""The sport's choice of the lines that carry the score: none if there is no bug."""


def read_overlay(image: Image) -> list[Line]:
    """Every line of text in an RGB image."""
    whole = Box(0, 0, image.shape[1], image.shape[0])
    return [Line(box, read_line(box.crop(image))) for box in _boxes(image, whole)]


class OverlayReader:
    """Searches whole pictures until it finds the bug, then watches only the rows that it covers."""

    def __init__(self, key_lines: KeyLines, patience_s: float) -> None:
        """The whole picture is searched again when the bug has been missing for `patience_s`."""
        self._key_lines = key_lines
        self._patience_s = self._wait_s = patience_s
        self._tried_s = -math.inf
        self._keys: Sequence[Line] = ()
        self._lines: list[Line] = []
        self._stale: set[Line] = set()
        self._sightings: Counter[Box] = Counter()
        self._grey: Image = np.zeros((0, 0), np.uint8)
        self._scenery: NDArray[np.bool_] = np.zeros((0, 0), bool)
        """Pixels that have changed while the text stayed: the play, beside or through the bug."""

    def read(self, picture: Picture, *, closely: bool, afresh: bool = False) -> list[Line]:
        """The text in the bug's rows.

        Unless `closely`, only the key lines are kept up to date. `afresh` reads those even if they
        look the same, which gives blurred text a second vote.
        """
        grey = picture.grey()
        lines: list[Line] = []
        if self._keys and grey.shape == self._grey.shape:
            same = {line for line in self._lines if self._unchanged(line, grey, closely)}
            if afresh:
                same -= {*self._keys}
            if same.issuperset(self._lines if closely else self._keys):
                self._seen(picture)
                return [line for line in self._lines if line in same]
            if closely or same or any(self._resembles(line.box, grey) for line in self._keys):
                lines = self._read_within(self._rows(closely), picture, grey, same, closely)
            # A summary card may have drawn the reader away from the bug's usual place.
            usual = max(self._sightings, key=self._sightings.__getitem__)
            if closely and not self._key_lines(lines) and not _alike(usual, self._rows()):
                lines = self._read_within(usual, picture, grey, set(), closely) or lines
        wait_s = max(self._wait_s / 4, 1) if closely or afresh else self._wait_s
        if picture.time_s < self._tried_s + wait_s or self._key_lines(lines):
            return lines
        return self._search(picture, grey) or lines

    def _read_within(
        self, area: Box, picture: Picture, grey: Image, same: set[Line], closely: bool
    ) -> list[Line]:
        image = picture.rgb()
        lines = [line for line in same if not line.box.touches(area)]
        for box in _boxes(image, area):
            if known := [line for line in same if _alike(box, line.box)]:
                lines += known
            elif closely or any(box.touches(line.box) for line in self._keys):
                lines.append(Line(box, read_line(box.crop(image))))
        lines = sorted({*lines})
        if keys := self._key_lines(lines):
            for old in self._keys:
                if any(old.text == new.text and _alike(old.box, new.box) for new in keys):
                    box, changed = self._changes(old.box, grey)
                    self._scenery[box.top : box.bottom, box.left : box.right] |= changed
            unread = [] if closely else self._lines
            self._stale = {old for old in unread if not any(_alike(old.box, n.box) for n in lines)}
            self._keys, self._lines, self._grey = keys, [*lines, *self._stale], grey
            self._seen(picture)
        return lines

    def _search(self, picture: Picture, grey: Image) -> list[Line]:
        lines = read_overlay(picture.rgb())
        if not (keys := self._key_lines(lines)):
            self._wait_s = min(1.6 * self._wait_s, 10 * self._patience_s)
            self._tried_s = picture.time_s
            return []
        self._keys, self._stale, self._grey = keys, set(), grey
        self._scenery = np.zeros(grey.shape, bool)
        self._lines = [line for line in lines if line.box.level_with(self._rows())]
        self._seen(picture)
        return self._lines

    def _seen(self, picture: Picture) -> None:
        self._wait_s, self._tried_s = self._patience_s, picture.time_s
        self._sightings[self._rows()] += 1

    def _rows(self, across: bool = True) -> Box:
        """The key lines, and the rows on each side, where the players' names are."""
        lefts, tops, rights, bottoms = zip(*(line.box for line in self._keys), strict=True)
        keys, (rows, columns) = (
            Box(min(lefts), min(tops), max(rights), max(bottoms)),
            self._grey.shape,
        )
        height = self._keys[0].box.height
        return keys.grown(
            columns if across else 3 * height, min(1.1 * height, 0.06 * rows), self._grey
        )

    def _unchanged(self, line: Line, grey: Image, strictly: bool) -> bool:
        if line in self._stale:
            return False
        box, changed = self._changes(line.box, grey)
        scenery = self._scenery[box.top : box.bottom, box.left : box.right]
        return not (changed if strictly else changed & ~scenery).any()

    def _changes(self, box: Box, grey: Image) -> tuple[Box, NDArray[np.bool_]]:
        # The margin shows a digit that has been added; the blur hides compression noise.
        box = box.grown(0.3 * box.height, -0.1 * box.height, grey)
        old, new = box.crop(self._grey), box.crop(grey)
        spot_px = max(2, box.height // 6)
        return box, np.asarray(
            cv2.blur(cv2.absdiff(old, new), (spot_px, spot_px)) >= 0.2 * np.ptp(old)
        )

    def _resembles(self, box: Box, grey: Image) -> bool:
        box = box.grown(0.2 * box.height, 0, grey)
        old, new = box.crop(self._grey), box.crop(grey)
        return bool(cv2.matchTemplate(old, new, cv2.TM_CCOEFF_NORMED) > 0.3)


def _boxes(image: Image, within: Box) -> list[Box]:
    short_px = min(image.shape[:2])
    boxes = find_lines(image, within, min(_SEARCH_HEIGHT_PX / short_px, 2))
    return [box for box in boxes if 0 < box.height < 0.16 * short_px]


def _alike(a: Box, b: Box) -> bool:
    return max(abs(p - q) for p, q in zip(a, b, strict=True)) < 0.4 * a.height
