"""The broadcaster's captions: the score bug, the title and the replay tag."""

from collections.abc import Callable
from functools import cache

import cv2
import numpy as np
import PIL.Image
from PIL import ImageDraw, ImageFont

from app.demo.camera import Image
from app.demo.script import BATTING, BOWLING, State

NAVY, BLUE, GOLD, GREEN, PALE = "#0c1636", "#1c58c4", "#ffc93c", "#124e38", "#c4d0ec"
LAYOUT_PX = (1920, 1080)
"""Captions are laid out at this size, and shrunk to fit the picture."""

Caption = Callable[[Image], None]


def write(
    pen: ImageDraw.ImageDraw,
    at: tuple[float, float],
    words: str,
    size_px: float,
    colour: str = "white",
    anchor: str = "lm",
) -> None:
    font = ImageFont.load_default(size_px)
    pen.text(at, words, colour, font, anchor, stroke_width=size_px / 60)


def _sheet(width: int, height: int) -> tuple[PIL.Image.Image, ImageDraw.ImageDraw]:
    sheet = PIL.Image.new("RGBA", (width, height), NAVY + "00")
    return sheet, ImageDraw.Draw(sheet)


def _caption(sheet: PIL.Image.Image, left: int, top: int) -> Caption:
    @cache
    def fitted(scale: float) -> tuple[Image, Image]:
        small = cv2.resize(np.array(sheet), None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        alpha = small[..., [3, 3, 3]]
        return (small[..., :3] * (alpha / 255)).astype(np.uint8, "C"), np.array(
            255 - alpha, np.uint8, order="C"
        )

    def overlay(picture: Image) -> None:
        scale = picture.shape[1] / LAYOUT_PX[0]
        ink, clear = fitted(scale)
        area = picture[round(top * scale) :, round(left * scale) :][: len(ink), : ink.shape[1]]
        cv2.add(cv2.multiply(area, clear, scale=1 / 255), ink, dst=area)

    return overlay


@cache
def score_bug(state: State) -> Caption:
    sheet, pen = _sheet(1800, 96)
    pen.rounded_rectangle((0, 0, 1799, 95), 22, NAVY)
    pen.rounded_rectangle((0, 0, 620, 95), 22, BLUE)
    pen.rounded_rectangle((1350, 0, 1799, 95), 22, GREEN)
    score, spell = state.score, state.spell
    write(pen, (32, 48), BATTING[:3].upper(), 52, GOLD)
    write(pen, (250, 48), f"{score.runs}-{score.wickets}", 64, anchor="mm")
    write(pen, (590, 48), "OVERS {}.{}".format(*divmod(score.balls, 6)), 42, anchor="rm")
    pen.polygon(((646, 36), (646, 62), (664, 49)), GOLD)
    for left, (name, runs, faced) in zip((680, 1020), state.batters, strict=True):
        write(pen, (left, 48), name.upper(), 36)
        write(pen, (left + 296, 48), f"{runs} ({faced})", 36, PALE, "rm")
    write(pen, (1380, 48), state.bowler.upper(), 36)
    write(pen, (1772, 48), f"{spell.wickets}-{spell.runs} (0.{spell.balls})", 36, PALE, "rm")
    return _caption(sheet, 60, 948)


@cache
def title() -> Caption:
    sheet, pen = _sheet(1200, 516)
    pen.rounded_rectangle((0, 0, 1199, 515), 36, NAVY + "ee")
    write(pen, (600, 70), "THE SIGHTSCREEN CUP", 44, GOLD, "mm")
    for top, team, colour in ((130, BATTING, BLUE), (336, BOWLING, GREEN)):
        pen.rounded_rectangle((60, top, 1140, top + 126), 24, colour)
        write(pen, (600, top + 63), team.upper(), 84, anchor="mm")
    write(pen, (600, 292), "v", 56, PALE, "mm")
    return _caption(sheet, 360, 282)


@cache
def replay_tag() -> Caption:
    sheet, pen = _sheet(228, 66)
    pen.rounded_rectangle((0, 0, 227, 65), 16, NAVY + "dd")
    write(pen, (114, 33), "REPLAY", 40, GOLD, "mm")
    return _caption(sheet, 1632, 54)
