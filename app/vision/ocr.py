"""Finds and reads lines of on-screen text with the PP-OCR models that RapidOCR carries.

RapidOCR's own pipeline is made for pages: it enlarges strips, pads every line to one width and
reads them all. Broadcast text is upright and mostly unchanged, so the two models are run directly.
"""

from functools import cache
from importlib.resources import files
from pathlib import Path
from typing import Any, NamedTuple

import cv2
import numpy as np
from numpy.typing import NDArray

from app.video.decode import Image
from app.vision.runtime import session

_MODELS = Path(str(files("rapidocr") / "models"))
_FINDER = _MODELS / "PP-OCRv6_det_small.onnx"
_READER = _MODELS / "PP-OCRv6_rec_small.onnx"
_LINE_HEIGHT_PX = 48


class Box(NamedTuple):
    """Pixels."""

    left: int
    top: int
    right: int
    bottom: int

    @property
    def height(self) -> int:
        return self.bottom - self.top

    def crop(self, image: Image) -> Image:
        return image[self.top : self.bottom, self.left : self.right]

    def grown(self, x_px: float, y_px: float, image: Image) -> "Box":
        rows, columns = image.shape[:2]
        return Box(
            max(round(self.left - x_px), 0),
            max(round(self.top - y_px), 0),
            min(round(self.right + x_px), columns),
            min(round(self.bottom + y_px), rows),
        )

    def touches(self, other: "Box") -> bool:
        """Whether they share a row and overlap along it."""
        return self.level_with(other) and self.left < other.right and other.left < self.right

    def level_with(self, other: "Box") -> bool:
        shared = min(self.bottom, other.bottom) - max(self.top, other.top)
        return shared > 0.5 * min(self.height, other.height)


class Line(NamedTuple):
    box: Box
    text: str


def find_lines(image: Image, within: Box, scale: float) -> list[Box]:
    """Boxes of text in part of an RGB image, which is looked at `scale` times its size."""
    crop = within.crop(image)
    size = [max(32, round(side * scale / 32) * 32) for side in crop.shape[1::-1]]
    (heat,) = session(_FINDER).run(None, {"x": _tensor(crop, (size[0], size[1]))})
    heat = heat[0, 0]
    x_px, y_px = crop.shape[1] / size[0], crop.shape[0] / size[1]
    boxes = []
    outlines, _ = cv2.findContours((heat > 0.25).astype(np.uint8), cv2.RETR_EXTERNAL, 2)
    for x, y, width, height in map(cv2.boundingRect, outlines):
        if height >= 2 and heat[y : y + height, x : x + width].mean() > 0.4:
            left, top = within.left + x * x_px, within.top + y * y_px
            core = Box(*map(round, (left, top, left + width * x_px, top + height * y_px)))
            # The model marks each line's core, shrunk by its area over its perimeter.
            margin = 0.8 * width * height / (width + height) + 0.5
            boxes.append(core.grown(margin * x_px, margin * y_px, image))
    return sorted(boxes)


def read_line(crop: Image) -> str:
    """The Latin letters, digits and signs in an RGB image of one line."""
    width_px = max(16, round(crop.shape[1] * _LINE_HEIGHT_PX / crop.shape[0] / 8) * 8)
    (chances,) = session(_READER).run(None, {"x": _tensor(crop, (width_px, _LINE_HEIGHT_PX))})
    columns, letters = _alphabet()
    best = chances[0][:, columns].argmax(axis=1)
    text, last_step = "", 0
    steps = np.flatnonzero((best > 0) & (np.diff(best, prepend=0) != 0))
    pitch = np.median(np.diff(steps)) if len(steps) > 2 else np.inf
    for step in steps.tolist():
        # The model often leaves out the space between a score and the figure beside it.
        letter = letters[best[step]]
        apart = letter.isdigit() and text[-1:].isdigit() and step - last_step > 1.6 * pitch + 0.5
        text += " " + letter if apart else letter
        last_step = step
    return " ".join(text.split())


def _tensor(image: Image, size: tuple[int, int]) -> Any:
    shrinking = size[1] < 0.7 * image.shape[0]
    resized = cv2.resize(
        image, size, interpolation=cv2.INTER_AREA if shrinking else cv2.INTER_CUBIC
    )
    return cv2.dnn.blobFromImage(resized, 1 / 127.5, mean=(127.5,) * 3, swapRB=True)


@cache
def _alphabet() -> tuple[NDArray[np.intp], list[str]]:
    """The model's outputs for the blank and for ASCII: it also knows 18,000 other characters."""
    listed = session(_READER).get_modelmeta().custom_metadata_map["character"].splitlines()
    letters = ["", *listed, " "]
    columns = np.flatnonzero([letter.isascii() for letter in letters])
    return columns, [letters[column] for column in columns]
