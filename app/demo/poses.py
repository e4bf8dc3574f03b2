"""How cricketers stand and move.

A pose is eight rows, in metres to the figure's right, front and up: pelvis, neck, left hand, right
hand, left foot, right foot, the way the bat points, and the leftward turn in degrees of the
shoulders and of the head. Knees and elbows follow from these.
"""

# ruff: noqa: E501 (a pose is easiest to compare with the next when each has one line)

from math import cos, sin

import numpy as np

from app.demo.camera import Floats, glide

PELVIS, NECK, LEFT_HAND, RIGHT_HAND, LEFT_FOOT, RIGHT_FOOT, BAT, TURN = range(8)


def _pose(centimetres: str) -> Floats:
    pose = np.array([row.split() for row in centimetres.split(",")], float)
    pose[:TURN] /= 100
    return pose


STAND = _pose("0 0 96, 0 1 150, -27 6 86, 27 6 86, -15 0 6, 15 0 6, 10 45 -90, 0 0 0")
CROUCH = _pose("0 -15 62, 0 20 104, -8 42 50, 8 42 50, -36 0 6, 36 0 6, 0 0 -100, 0 0 0")
READY = _pose("0 -8 86, 0 14 136, -22 32 82, 22 32 82, -28 0 6, 28 0 6, 0 0 -100, 0 0 0")
CHEER = _pose("0 0 96, 0 -2 150, -46 8 196, 46 8 196, -18 0 6, 18 0 6, 20 0 100, 0 0 0")
SALUTE = _pose("0 0 96, 0 1 150, -27 6 86, 42 25 146, -15 0 6, 15 0 6, 35 10 90, 0 -10 0")

SIGNALS = {
    "SIX": (_pose("0 0 96, 0 0 150, -28 4 203, 28 4 203, -15 0 6, 15 0 6, 0 0 -100, 0 0 0"),) * 2,
    "1 wide": (_pose("0 0 96, 0 0 150, -80 0 146, 80 0 146, -15 0 6, 15 0 6, 0 0 -1, 0 0 0"),) * 2,
    "FOUR": (
        _pose("0 0 96, 0 0 150, -27 6 86, 72 22 130, -15 0 6, 15 0 6, 0 0 -100, -8 0 0"),
        _pose("0 0 96, 0 0 150, -27 6 86, -14 40 128, -15 0 6, 15 0 6, 0 0 -100, 12 0 0"),
    ),
}
"""The two poses between which the umpire's arms move."""

# A batter faces the off side, with the bowler to his left.
STANCE = _pose("0 -8 88, -6 16 138, 0 28 88, 3 29 80, -25 0 6, 25 0 6, 30 10 -90, 25 85 0")
BACKLIFT = _pose("3 -6 88, -8 14 139, 16 30 108, 20 32 114, -30 0 6, 27 4 6, 55 35 75, 20 85 0")
_BLOCK = _pose("-25 0 76, -50 18 124, -62 26 92, -58 27 84, -72 12 6, 28 0 6, 25 0 -95, 40 80 0")
_JAB = _pose("0 -10 80, -18 18 124, -16 30 80, -14 31 72, -32 -22 6, 25 0 6, 10 15 -95, 50 80 0")
_LEAVE = _pose("5 0 90, 0 10 144, 0 18 182, 4 20 188, -35 8 6, 25 8 6, 40 -30 85, 20 30 0")
STROKES = {
    "defence": (_BLOCK, _BLOCK, _BLOCK),
    "leave": (_LEAVE, _LEAVE, _LEAVE),
    "beaten": (BACKLIFT * 0.4 + _JAB * 0.6, _JAB, _JAB),
    "drive": (
        _pose("-30 5 72, -55 25 120, -62 42 86, -60 43 78, -80 25 6, 30 0 6, 5 20 -95, 35 70 0"),
        _pose("-35 8 72, -55 25 122, -80 58 122, -80 62 118, -80 25 6, 28 0 9, -50 85 -10, 45 55 0"),
        _pose("-35 8 74, -50 20 126, -68 42 162, -68 47 166, -80 25 6, 25 0 12, -20 45 90, 55 50 0"),
    ),
    "pull": (
        _pose("18 0 90, 10 8 144, -28 18 124, -30 26 124, -22 -28 6, 35 15 6, -25 95 0, 70 90 0"),
        _pose("18 0 92, 16 0 146, -30 -28 134, -35 -30 136, -12 -35 12, 35 15 6, -70 -70 15, 120 125 0"),
        _pose("18 0 93, 22 4 147, 0 -38 152, 2 -43 156, 0 -32 24, 35 15 6, 45 -65 60, 145 150 0"),
    ),
    "flick": (
        _pose("-12 -4 84, -30 12 134, -42 12 90, -42 13 82, -48 -8 6, 25 0 6, 0 10 -95, 55 85 0"),
        _pose("-14 -4 86, -28 4 138, -50 -16 104, -52 -20 99, -48 -8 6, 22 0 8, -45 -65 -55, 95 120 0"),
        _pose("-14 -4 90, -22 0 143, -36 -32 126, -36 -38 128, -48 -8 6, 18 0 12, -10 -85 45, 120 150 0"),
    ),
}  # fmt: skip
"""The batter as the ball arrives, just after, and at the end of the follow-through."""

_BOWLING = (
    (-0.38, _pose("0 0 112, 0 -6 165, -12 22 205, 20 18 160, -10 35 55, 12 -10 25, 0 0 -1, -50 0 0")),
    (-0.16, _pose("0 0 92, 4 -12 144, -14 35 190, 26 -48 110, -10 55 18, 12 -30 6, 0 0 -1, -70 0 0")),
    (0.0, _pose("0 0 94, -12 12 146, -34 0 105, 8 16 208, -10 35 6, 14 -55 18, 0 0 -1, 0 0 0")),
    (0.18, _pose("0 0 88, -14 38 124, -40 -25 125, -12 68 85, -10 -15 6, 18 -55 55, 0 0 -1, 50 0 0")),
)  # fmt: skip


def stride(distance_m: float, effort: float) -> Floats:
    """A walk (`effort` about 0.3) or a sprint (1), `distance_m` into it."""
    phase = distance_m * 4.4 / (1 + effort)
    swing, lift = sin(phase) * effort, cos(phase) * effort
    pose = STAND.copy()
    pose[PELVIS, 2] -= 0.05 * abs(swing)
    pose[NECK] += (0, 0.14 * effort, -0.05 * abs(swing))
    for side, hand, foot in ((1, LEFT_HAND, LEFT_FOOT), (-1, RIGHT_HAND, RIGHT_FOOT)):
        pose[hand] += (0, 0.1 * effort - 0.32 * side * swing, 0.28 * effort - 0.08 * side * swing)
        pose[foot] += (0.05 * side, 0.55 * side * swing, 0.45 * effort * max(0, side * lift))
    pose[TURN, 0] = 10 * swing
    return pose


def bowling(since_release_s: float, running: Floats) -> Floats:
    return glide(since_release_s, (-0.6, running), *_BOWLING, (0.5, running), ease=False)


def batting(since_contact_s: float, stroke: str) -> Floats:
    keys = zip(
        (-1.0, -0.5, -0.22, 0, 0.12, 0.3, 0.9, 1.6),
        (STANCE, BACKLIFT, BACKLIFT, *STROKES[stroke], STROKES[stroke][-1], STANCE),
        strict=True,
    )
    return glide(since_contact_s, *keys, ease=not -0.22 < since_contact_s < 0.3)
