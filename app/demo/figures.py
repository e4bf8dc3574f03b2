"""Cricketers, stumps and the ball, built from tapered rods and painted from back to front."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from math import cos, radians, sin

import cv2
import numpy as np

from app.demo import poses
from app.demo.camera import Camera, Colour, Floats, Image

WHITE, WILLOW, DARK = (240, 240, 234), (232, 204, 150), (30, 28, 32)
SUBPIXEL_BITS = 4
SHADOW_PER_M = np.array([[1, 0, 0], [0, 1, 0], [0.62, 0.45, 0]])
_ARC = np.linspace(-np.pi / 2, np.pi / 2, 7)
_CAPS = np.exp(1j * np.array([_ARC + np.pi, _ARC]))

Rods = Floats
"""One row a rod: its start (3), its end (3), its radius at each (2) and its colour (3)."""


@dataclass(frozen=True)
class Kit:
    shirt: Colour
    trousers: Colour
    trim: Colour
    hat: Colour
    skin: Colour = (188, 134, 98)
    pads: Colour | None = None
    bat: bool = False
    brim: bool = False


def _joint(root: Floats, tip: Floats, bone_m: float, bend: Floats) -> Floats:
    """The elbow or knee between two bones of equal length."""
    limb = tip - root
    reach = float(limb @ limb)
    out = bend - limb * (bend @ limb) / reach
    return np.asarray(root + limb / 2 + out * (max(bone_m**2 - reach / 4, 0) / (out @ out)) ** 0.5)


def _turned(degrees: float) -> Floats:
    """Right, front and up, after a turn to the left."""
    c, s = cos(radians(degrees)), sin(radians(degrees))
    return np.array([(c, s, 0), (-s, c, 0), (0, 0, 1)])


@lru_cache(maxsize=512)
def _body(kit: Kit, packed_pose: bytes) -> Rods:
    pose = np.frombuffer(packed_pose).reshape(8, 3)
    pelvis, neck, *_, bat, turn = pose
    right, front, up = _turned(turn[0])
    rods = []

    def rod(start: Floats, end: Floats, from_m: float, to_m: float, colour: Colour) -> None:
        rods.append([*start.tolist(), *end.tolist(), from_m, to_m, *colour])

    chest = neck * 0.72 + pelvis * 0.28
    rod(pelvis + up * 0.12, chest, 0.15, 0.182, kit.shirt)
    yoke = neck - up * 0.075
    rod(yoke - right * 0.15, yoke + right * 0.15, 0.072, 0.072, kit.shirt)
    for side, hand, foot in ((-1, pose[2], pose[4]), (1, pose[3], pose[5])):
        out = right * side
        shoulder, hip = yoke + out * 0.19, pelvis + out * 0.075
        elbow = _joint(shoulder, hand, 0.295, out * 0.6 - front * 0.5 - up * 0.5)
        knee = _joint(hip, foot, 0.455, front + out * 0.2)
        long_sleeves = kit.pads or kit.brim
        rod(shoulder, elbow, 0.066, 0.05, kit.shirt)
        rod(elbow, hand, 0.046, 0.033, kit.shirt if long_sleeves else kit.skin)
        fingers = hand + (hand - elbow) * 0.2
        rod(hand, fingers, *((0.056, 0.056, WHITE) if kit.pads else (0.038, 0.042, kit.skin)))
        rod(hip, knee, 0.098, 0.07, kit.trousers)
        shin = (0.095, 0.075, kit.pads) if kit.pads else (0.07, 0.05, kit.trousers)
        rod(knee, foot + up * 0.07, *shin)
        rod(foot - front * 0.03, foot + front * 0.15 - up * 0.02, 0.052, 0.04, WHITE)
    across, gaze, _ = _turned(turn[1])
    head = neck + up * 0.17 + gaze * 0.02
    rod(neck, head, 0.055, 0.05, kit.skin)
    rod(head + gaze * 0.01, head - up * 0.055 + gaze * 0.03, 0.095, 0.072, kit.skin)
    crown = head + up * 0.085
    size = 0.075 if kit.pads else 0.055
    for lean in (0.035, -0.035):
        top = crown + gaze * lean + up * (0.01 if lean > 0 else -0.02)
        rod(top - across * 0.045, top + across * 0.045, size, size, kit.hat)
    peak, half_m = (crown, 0.18) if kit.brim else (crown + gaze * 0.12, 0.085)
    peak = peak - up * 0.035
    rod(peak - across * half_m, peak + across * half_m, 0.014, 0.014, kit.hat)
    for side in (-1, 1):
        eye = head + gaze * 0.098 + across * 0.036 * side + up * 0.008
        rod(eye - across * 0.008, eye + across * 0.008, 0.017, 0.017, DARK)
    band = chest + front * 0.15
    rod(band - right * 0.09, band + right * 0.09, 0.018, 0.018, kit.trim)
    if kit.pads:
        for drop_m in (0.045, 0.09):
            bar = head + gaze * 0.13 - up * drop_m
            rod(bar - across * 0.09, bar + across * 0.09, 0.006, 0.006, (190, 195, 205))
    if kit.bat:
        grip, along = pose[poses.RIGHT_HAND], bat / np.linalg.norm(bat)
        rod(grip - along * 0.12, grip + along * 0.16, 0.018, 0.018, kit.trim)
        rod(grip + along * 0.2, grip + along * 0.68, 0.05, 0.056, WILLOW)
    return np.array(rods)


def figure(kit: Kit, pose: Floats, at_m: Iterable[float], heading_deg: float = 0) -> Rods:
    """Someone standing at (x, y), turned left by `heading_deg` from facing the batter's end."""
    rods = _body(kit, pose.tobytes()).copy()
    ends = rods[:, :6].reshape(-1, 3) @ _turned(heading_deg) + (*at_m, 0)
    rods[:, :6] = ends.reshape(-1, 6)
    return rods


def paint(picture: Image, camera: Camera, things: Iterable[Rods]) -> None:
    """Paints things that are in the picture, over their shadows."""
    rods = np.concatenate(list(things))
    ends = rods[:, :6].reshape(-1, 2, 3)
    radii_m, colours = rods[:, 6:8], rods[:, 8:]
    _shade(picture, camera, ends[radii_m[:, 0] > 0.045], radii_m[radii_m[:, 0] > 0.045])

    pixels, scale = camera.project(ends)
    radii = radii_m * scale
    thickness = radii.max(axis=1)
    seen = np.flatnonzero(_visible(pixels, radii, camera) & (thickness > 0.45))
    # Depth is taken along the ground, or a high camera would put every neck before its chin.
    distance = np.hypot(*(ends[seen].mean(axis=1)[:, :2] - camera.position[:2]).T)
    seen = seen[np.argsort(-distance, kind="stable")]

    # Each rod is rounded by coats that get lighter and thinner towards the sun.
    coats = np.clip(thickness[seen] ** 0.7, 1, 9).astype(int)
    rod = np.repeat(seen, coats)
    coat = np.arange(len(rod)) - np.repeat(coats.cumsum() - coats, coats)
    count = np.repeat(coats, coats)
    inset = (1 - np.cos(coat / count * 1.45))[:, None] * 0.8 + (coat / count * 0.15)[:, None]
    centres = pixels[rod] - (radii[rod] * inset)[..., None] * (0.4, 0.3)
    outlines = _outlines(centres, np.maximum(radii[rod] * (1 - inset) - 0.4, 0.05))
    tones = colours[rod] * (0.68 + 0.44 * (coat + 0.5) / count)[:, None]
    for outline, tone, inner in zip(outlines, tones.tolist(), coat.tolist(), strict=True):
        edge = cv2.LINE_8 if inner else cv2.LINE_AA
        cv2.fillConvexPoly(picture, outline, tone, edge, SUBPIXEL_BITS)


def _visible(pixels: Floats, radii: Floats, camera: Camera) -> np.typing.NDArray[np.bool_]:
    reach = radii.max(axis=1, keepdims=True)
    inside = (pixels.max(axis=1) + reach > 0) & (pixels.min(axis=1) - reach < camera.size_px)
    return np.asarray(inside.all(axis=1))


def _outlines(ends: Floats, radii: Floats) -> np.typing.NDArray[np.int32]:
    centres = ends[..., 0] + 1j * ends[..., 1]
    along = np.exp(1j * np.angle(centres[:, 1] - centres[:, 0]))
    points = centres[..., None] + (radii * along[:, None])[..., None] * _CAPS
    flat = points.reshape(len(ends), _CAPS.size, 1).view(float)
    return np.asarray(flat * 2**SUBPIXEL_BITS, np.int32)


def _shade(picture: Image, camera: Camera, ends: Floats, radii_m: Floats) -> None:
    pixels, scale = camera.project(ends @ SHADOW_PER_M)
    radii = radii_m * scale * 0.45
    seen = _visible(pixels, radii, camera)
    shaded = picture.copy()
    for outline in _outlines(pixels[seen], radii[seen]):
        cv2.fillConvexPoly(shaded, outline, (10, 22, 18), cv2.LINE_8, SUBPIXEL_BITS)
    cv2.addWeighted(picture, 0.7, shaded, 0.3, 0, dst=picture)
