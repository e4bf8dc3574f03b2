"""The empty ground. It is painted once for each camera position; panning and zooming warp that."""

from functools import cache
from typing import cast

import cv2
import numpy as np
import PIL.Image
from PIL import ImageDraw

from app.demo.camera import Camera, Colour, Floats, Image
from app.demo.graphics import write

ROPE_M, WALL_M = 62, 66
STAND_HEIGHT_M, STAND_PX_PER_M, STAND_REPEATS = 40, 28, 9
SHIRTS = ((40, 110, 220), (30, 80, 180), (235, 235, 235), (240, 195, 40), (210, 60, 60),
          (40, 44, 60), (250, 140, 50), (110, 170, 230))  # fmt: skip
SKINS = ((222, 174, 140), (188, 134, 98), (132, 88, 62))


def spectator(
    picture: Image, x: float, y: float, size_px: float, seed: int, cheer: float = 0
) -> None:
    """Head and shoulders, with arms raised by `cheer` (0 to 1)."""
    shirt, skin = SHIRTS[seed % len(SHIRTS)], SKINS[seed % len(SKINS)]

    def oval(right: float, up: float, across: float, tall: float, colour: Colour) -> None:
        centre = (x + right * size_px, y - up * size_px)
        box = (centre, (across * size_px, tall * size_px), 0.0)
        cv2.ellipse(picture, box, colour, -1, cv2.LINE_AA)

    if cheer:
        for side in (-0.45, 0.45):
            oval(side, 0.3 + 0.6 * cheer, 0.2, 1, skin)
    oval(0, -0.1, 0.95, 1.3, shirt)
    oval(0, 0.82, 0.52, 0.5, (44, 34, 30))
    oval(0, 0.7, 0.44, 0.5, skin)


@cache
def _stand() -> Image:
    """One bay of the wall round the ground: boards, two tiers, the roof and the sky."""
    px = STAND_PX_PER_M
    width, height = round(2 * np.pi * WALL_M / STAND_REPEATS * px), STAND_HEIGHT_M * px
    heights_m = np.linspace(STAND_HEIGHT_M, 0, height)
    sky = [np.interp(heights_m, (17, 40), ends) for ends in ((200, 84), (218, 142), (236, 216))]
    bay = np.repeat(np.stack(sky, axis=1)[:, None], width, axis=1).astype(np.uint8)
    bay[-18 * px :] = (214, 218, 226)
    bay[-17 * px :] = (30, 36, 54)
    rng = np.random.default_rng(1)
    block = np.full((6 * px, width // 3 + 1, 3), (44, 56, 92), np.uint8)
    for y in range(10, len(block) + 10, 15):
        for x in range(24, block.shape[1] - 12, 13):
            if rng.random() < 0.85:
                spectator(block, x + rng.normal(0, 2), y, 11, int(rng.integers(99)))
    tier = np.hstack([block, block[:, ::-1], block])[:, :width]
    bay[-15 * px : -9 * px] = tier * 0.6
    bay[-round(7.5 * px) : -round(1.5 * px)] = tier * 0.85
    bay[-9 * px : -round(8.2 * px)] = (196, 202, 214)
    canvas = PIL.Image.fromarray(bay)
    pen = ImageDraw.Draw(canvas)
    boards = (("SIGHTSCREEN", "#14285a"), ("KESTREL AIR", "#c8283c"), ("MARLOW TEA", "#0f6e5a"))
    for index, (words, colour) in enumerate(boards * 2):
        left = index * width / 6
        pen.rectangle((left, height - 1.4 * px, left + width / 6, height), colour)
        write(pen, (left + width / 12, height - 0.7 * px), words, 0.85 * px, anchor="mm")
    return cv2.GaussianBlur(np.array(canvas), (0, 0), 0.9).astype(np.uint8)


def _turf(camera: Camera) -> Image:
    width, height = camera.size_px
    picture = np.full((height, width, 3), (104, 142, 58), np.uint8)

    def patch(left: float, right: float, near: float, far: float, colour: Colour) -> None:
        near = max(near, camera.position[1] + 8)
        corners = [(left, near, 0), (right, near, 0), (right, far, 0), (left, far, 0)]
        outline = (camera.project(corners)[0] * 16).astype(np.int32)
        cv2.fillConvexPoly(picture, outline, colour, cv2.LINE_AA, 4)

    for y in np.arange(-66.0, 66, 11).tolist():
        patch(-70, 70, y, y + 5.5, (113, 151, 63))
    for strip in range(-3, 4):
        colour = (138, 156, 80) if strip % 2 == 0 else (122, 150, 68)
        patch(strip * 3.05 - 1.52, strip * 3.05 + 1.52, -12.5, 12.5, colour)
    patch(-1.52, 1.52, -11.8, 11.8, (200, 184, 146))
    patch(-0.9, 0.9, -11.3, 11.3, (205, 188, 153))
    rng = np.random.default_rng(2)
    for end in (-1, 1):
        for x, y, size, wear in rng.normal((0, 8.4, 0.05, 0), (0.55, 1.1, 0.02, 7), (160, 4)):
            worn = (int(188 + wear), int(169 + wear), int(134 + wear))
            patch(x - size, x + size, end * y - size * 2, end * y + size * 2, worn)
        chalk = (244, 242, 234)
        for y, half_m in ((8.84, 1.83), (10.06, 1.32)):
            patch(-half_m, half_m, end * y - 0.04, end * y + 0.04, chalk)
        for x in (-1.32, 1.32):
            patch(x - 0.015, x + 0.015, end * 10.07 - 1.23, end * 10.07 + 1.23, chalk)
    rope = np.linspace(0, 2 * np.pi, 240)
    pixels, scale = camera.project(np.c_[np.cos(rope), np.sin(rope), 0 * rope] * ROPE_M)
    ahead = (scale > 0) & (scale < 4 * camera.focal_px / ROPE_M)
    for start in np.flatnonzero(ahead[:-1] & ahead[1:]):
        line = (pixels[start : start + 2] * 16).astype(np.int32)
        cv2.polylines(picture, [line], False, chalk, round(scale[start] / 7) + 1, cv2.LINE_AA, 4)

    # Mottling at several sizes gives the eye, and any motion estimate, something to hold on to.
    light = np.full((height, width), 128, np.float32)
    for across, down, depth in ((150, 36, 2.6), (26, 7, 1.9), (5, 2, 2.6)):
        noise = rng.standard_normal((height // down, width // across), np.float32) * depth
        light += cv2.resize(noise, (width, height), interpolation=cv2.INTER_CUBIC)
    grain = cv2.cvtColor(light.astype(np.uint8), cv2.COLOR_GRAY2RGB)
    return cast(Image, cv2.multiply(picture, grain, scale=1 / 128))


@cache
def _plate(camera: Camera, blur_px: float) -> Image:
    """The ground and, wherever a ray meets the wall before the grass, the stands."""
    picture = _turf(camera)
    width, height = camera.size_px
    u, v = np.arange(width, dtype=np.float32), np.arange(height, dtype=np.float32)[:, None]
    dx, dy, dz = (a * u + (b * v + c) for a, b, c in np.linalg.inv(camera.matrix).tolist())
    x, y, z = camera.position
    flat, towards = dx * dx + dy * dy, x * dx + y * dy
    clearance = np.maximum(towards**2 - flat * (x * x + y * y - WALL_M**2), 0)
    reach = (np.sqrt(clearance) - towards) / flat
    up_m = z + reach * dz
    bays = np.arctan2(x + reach * dx, y + reach * dy) * (STAND_REPEATS / 2 / np.pi)
    stand = _stand()
    columns = (bays - np.floor(bays)) * (stand.shape[1] - 1)
    rows = np.maximum(STAND_HEIGHT_M - up_m, 0) * STAND_PX_PER_M
    wall = cv2.remap(stand, columns, rows, cv2.INTER_LINEAR)
    cv2.copyTo(wall, (up_m > 0).view(np.uint8), picture)
    return cast(Image, cv2.GaussianBlur(picture, (0, 0), blur_px)) if blur_px else picture


def backdrop(whole: Camera, camera: Camera, blur_px: float = 0) -> Image:
    """What `camera` sees of the wider picture that `whole` takes from the same position."""
    warp: Floats = camera.matrix @ np.linalg.inv(whole.matrix)
    plate = _plate(whole, blur_px)
    return cast(
        Image, cv2.warpPerspective(plate, warp, camera.size_px, borderMode=cv2.BORDER_REPLICATE)
    )
