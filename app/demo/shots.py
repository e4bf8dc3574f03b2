"""The broadcast's cameras. Each shot draws its picture of a ball some seconds after its cut."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from math import sin

import cv2
import numpy as np

from app.demo import graphics, play, poses
from app.demo.camera import Camera, Floats, Image, glide
from app.demo.figures import Rods, figure, paint
from app.demo.script import Ball
from app.demo.stadium import backdrop, spectator

SIZE_PX = (768, 432)
RUN_UP_S, PAN_AFTER_S, CUT_AFTER_S = 2.6, 0.2, 0.52

# The widest picture that each camera position ever needs.
BOWLERS_END = Camera((0, -92, 15), (0, 1, 0.5), 19, (1800, 1150))
GANTRY = Camera((0, -100, 27), (0, -4, 0), 210, (3000, 1150))
BOUNDARY = Camera((0, -45, 5), (0, 20, 0), 9, (480, 300))
LOW = Camera((0, -45, 1.7), (0, 20, 1.6), 9, (480, 300))
PAVILION = Camera((0, -60, 9), (0, 0, 8), 100, (1200, 700))


@dataclass(frozen=True)
class Shot:
    view: str
    length_s: float
    draw: Callable[[Ball, float], Image]
    replay: bool = False


def _aim(whole: Camera, target: Floats, span_m: float) -> Camera:
    x, y, z = target.tolist()
    return Camera(whole.position, (x, y, z), span_m, SIZE_PX)


def _behind_the_bowler(ball: Ball, since_contact_s: float) -> Image:
    *target, span_m = glide(
        since_contact_s,
        (-RUN_UP_S, (0, -6, 0.3, 14.5)),
        (-0.85, (0, -2.5, 0.6, 12)),
        (0.05, (0, 8.9, 0.75, 7.4)),
    )
    if not (ball.wide or ball.wicket):
        chase = max(since_contact_s - PAN_AFTER_S, 0) / (CUT_AFTER_S - PAN_AFTER_S)
        target[0] += chase**1.4 * np.sign(ball.ends_at_m[0]) * (2.6 if ball.runs else 1.5)
        target[2] += chase**1.4 * (ball.runs == 6) * 0.8
        span_m += chase**1.4
    camera = _aim(BOWLERS_END, np.array(target), span_m)
    picture = backdrop(BOWLERS_END, camera)
    paint(picture, camera, play.scene(ball, since_contact_s, 0.045))
    return picture


def _replay(ball: Ball, time_s: float) -> Image:
    picture = _behind_the_bowler(ball, time_s * 0.4 - 0.92)
    graphics.replay_tag()(picture)
    return picture


def _field(ball: Ball, time_s: float) -> Image:
    since_contact_s = CUT_AFTER_S + time_s
    followed = play.ball_position(ball, since_contact_s) * (0.66, 0.66, 0.3) + (0, 2, 0)
    camera = _aim(GANTRY, followed, (66 if ball.runs >= 4 else 54) - 3 * time_s)
    picture = backdrop(GANTRY, camera)
    paint(picture, camera, play.scene(ball, since_contact_s, 0.17))
    return picture


def _close_up(whole: Camera, person: Rods, x_m: float, height_m: float, span_m: float) -> Image:
    camera = _aim(whole, np.array((x_m, 20, height_m)), span_m)
    picture = backdrop(whole, camera, blur_px=2)
    paint(picture, camera, [person])
    return picture


def _bowler(ball: Ball, time_s: float) -> Image:
    pose = poses.stride(time_s * 1.4, 0.3)
    if ball.wicket:
        pose = glide(time_s, (0, pose), (0.5, poses.CHEER + (pose - poses.STAND) * 0.5))
    x_m = 0.6 - 0.5 * time_s
    person = figure(play.FIELDER, pose, (x_m, 20), 155)
    return _close_up(LOW if ball.wicket else BOUNDARY, person, x_m - 0.15, 1.38, 2.7)


def _batter(ball: Ball, time_s: float) -> Image:
    pose = poses.stride(time_s * 1.2, 0.25)
    if ball.runs >= 4:
        pose = glide(time_s, (0.2, pose), (1, poses.SALUTE))
    x_m = 0.4 * time_s - 0.5
    return _close_up(LOW, figure(play.BATTER, pose, (x_m, 20), 205), x_m + 0.1, 1.35, 2.6)


def _umpire(ball: Ball, time_s: float) -> Image:
    signal = glide(sin(time_s * 7), *zip((-1, 1), poses.SIGNALS[ball.outcome], strict=True))
    person = figure(play.UMPIRE, glide(time_s, (0, poses.STAND), (0.5, signal)), (0, 20), 176)
    return _close_up(BOUNDARY, person, 0.06 * time_s, 1.33, 3.4 - 0.1 * time_s)


@cache
def _fans(beat: int) -> Image:
    """A block of seats, at one of six beats of its cheering."""
    width, height = SIZE_PX
    picture = np.full((height, width + 120, 3), (34, 44, 76), np.uint8)
    rng = np.random.default_rng(3)
    y = 0.0
    while y < height + 40:
        size_px = width / 48 + y / 36
        cv2.rectangle(picture, (0, int(y)), (width + 120, height), (30, 52, 110), -1)
        for x in np.arange(0, width + 140, size_px * 1.2):
            bounce = 0.5 + 0.5 * sin(beat * np.pi / 3 + rng.uniform(0, 7))
            cheer = (0.5 + bounce / 2) * (rng.random() < 0.45)
            across, down = rng.normal(0, size_px / 7, 2)
            at = (x + across, y + down - cheer * size_px * 0.4)
            spectator(picture, *at, size_px, int(rng.integers(99)), cheer)
        y += size_px * 1.4
    return picture


def _crowd(ball: Ball, time_s: float) -> Image:
    left = round(time_s * 50)
    return _fans(int(time_s * 12.5) % 6)[:, left : left + SIZE_PX[0]].copy()


def _title(ball: Ball, time_s: float) -> Image:
    picture = backdrop(PAVILION, _aim(PAVILION, np.array((time_s - 1.5, 0, 8)), 88 - 2 * time_s))
    graphics.title()(picture)
    return picture


TITLE = Shot("graphics", 2.8, _title)
DELIVERY = Shot(
    "runup", RUN_UP_S + CUT_AFTER_S, lambda ball, t: _behind_the_bowler(ball, t - RUN_UP_S)
)
FOLLOWING = {
    "field": Shot("ground", 2.4, _field),
    "bowler": Shot("closeup", 2.2, _bowler),
    "batter": Shot("closeup", 2, _batter),
    "umpire": Shot("umpire", 2, _umpire),
    "crowd": Shot("crowd", 1.8, _crowd),
    "replay": Shot("stroke", 3.6, _replay, replay=True),
}
