"""Where everyone is during a ball. Times are seconds since the ball reached the batter."""

from dataclasses import replace
from math import atan2, degrees, dist

import numpy as np

from app.demo import poses
from app.demo.camera import Floats, glide
from app.demo.figures import WHITE, Kit, Rods, figure
from app.demo.script import Ball

BATTER = Kit(
    (30, 104, 214), (26, 84, 186), (255, 150, 40), (22, 44, 110), pads=(44, 104, 206), bat=True
)
FIELDER = Kit((236, 190, 30), (18, 78, 56), (18, 78, 56), (18, 78, 56), skin=(206, 154, 120))
KEEPER = replace(FIELDER, pads=(24, 92, 66))
UMPIRE = Kit((214, 38, 70), (30, 30, 38), WHITE, (34, 34, 42), skin=(160, 110, 80), brim=True)

STUMPS_Y_M = 10.06
GUARD_M = (0.28, 8.9)
FIELD_M = ((-3.2, 23), (-22, 12), (-21, -3), (-11, -19), (12, -20), (23, -7), (31, 9), (26, 48),
           (54, 8))  # fmt: skip
RELEASE_S = -0.56
TRAVEL_S = 2.7


def ball_position(ball: Ball, time_s: float) -> Floats:
    met = np.array({"leave": (-1.35, 8.9, 0.8), "beaten": (0, 9.2, 0.08)}.get(ball.stroke, ()))
    if not met.size:
        pose = poses.STROKES[ball.stroke][0]
        right, front, up = pose[poses.RIGHT_HAND] + 0.5 * pose[poses.BAT]
        met = np.array((GUARD_M[0] - front, GUARD_M[1] + right, up))
    if time_s <= 0:
        pitch_y = STUMPS_Y_M - ball.length_m
        pitch_s = RELEASE_S * (met[1] - pitch_y) / (met[1] + 9)
        keys = (RELEASE_S, (-0.7, -9, 2.1)), (pitch_s, (met[0] * 0.9, pitch_y, 0.04)), (0, met)
        return glide(time_s, *keys, ease=False)
    share = min(time_s / (0.55 if ball.stroke in ("leave", "beaten") else TRAVEL_S), 1)
    covered = share * (1.25 - 0.25 * share if ball.runs >= 4 else 2 - share)
    position: Floats = met + (np.array((*ball.ends_at_m, 0.04)) - met) * covered
    if ball.runs == 6:
        position[2] += 52 * share * (1 - share) + 2 * share
    elif ball.stroke != "leave":
        position[2] = 0.04 + met[2] * abs(np.cos(share * 11)) * (1 - share) ** 2
    return position


def _heading(start: tuple[float, float], goal: tuple[float, float]) -> float:
    return degrees(atan2(start[0] - goal[0], goal[1] - start[1]))


def runner(
    kit: Kit, start: tuple[float, float], goal: tuple[float, float], time_s: float, pace_m_s: float
) -> Rods:
    """Someone who sets off at time 0 and stops on arrival."""
    length_m = dist(start, goal)
    covered_m = min(max(time_s, 0) * pace_m_s, length_m)
    effort = min(0.2 + pace_m_s / 8, 1, covered_m, length_m - covered_m)
    at = np.add(start, np.subtract(goal, start) * covered_m / length_m)
    pose = poses.stride(covered_m, effort) if effort else poses.STAND
    return figure(kit, pose, at, _heading(start, goal))


def bowler(time_s: float) -> Rods:
    since_s = time_s - RELEASE_S
    y = -9.2 + (5.2 * since_s if since_s < 0 else 4.6 * (1 - np.exp(-since_s * 1.1)))
    running = poses.stride(y, float(np.interp(since_s, (0.5, 2.2), (1, 0))))
    x = np.interp(since_s, (-2.5, 0, 1.5), (-1.25, -0.8, -1.7))
    return figure(FIELDER, poses.bowling(since_s, running), (float(x), y))


def batters(ball: Ball, time_s: float) -> list[Rods]:
    running_s = time_s - 0.6 if ball.runs and not ball.wide and ball.runs < 6 else 0
    pace_m_s = 5.5 if ball.runs < 4 else 2
    partner = runner(BATTER, (1.65, -9.2), (1.65, 8.9), running_s, pace_m_s)
    if running_s > 0.3:
        return [partner, runner(BATTER, GUARD_M, (-1, -9), running_s - 0.3, pace_m_s)]
    return [partner, figure(BATTER, poses.batting(time_s, ball.stroke), GUARD_M, 90)]


def fielders(ball: Ball, time_s: float) -> list[Rods]:
    """The nearest one gives chase, and the keeper rises with the ball."""
    chaser = min(FIELD_M, key=lambda spot: dist(spot, ball.ends_at_m))
    risen = poses.CHEER if ball.wicket else poses.READY
    across = glide(time_s, (-0.2, -0.5), (0.45, ball.ends_at_m[0] if ball.wide else -0.5))
    keeper = glide(time_s, (0.05, poses.CROUCH), (0.6, risen))
    return [figure(KEEPER, keeper, (float(across), 21), 180)] + [
        runner(FIELDER, spot, ball.ends_at_m, time_s - 0.3, 6)
        if spot == chaser and time_s > 0.3 and not (ball.wide or ball.wicket)
        else figure(FIELDER, poses.READY, spot, _heading(spot, GUARD_M))
        for spot in FIELD_M
    ]


def stumps(broken_s: float = 0) -> Rods:
    """Both sets. The batter's are knocked back, and their bails fly, for `broken_s`."""
    rods: list[tuple[float, ...]] = []
    for y, since_s in ((-STUMPS_Y_M, 0), (STUMPS_Y_M, min(max(broken_s, 0), 0.85))):
        for x, lean in ((-0.1, -0.3), (0, 1.1), (0.1, 0.1)):
            angle = lean * min(since_s * 6, 1)
            top = (x + 0.71 * np.sin(angle), y + abs(angle) * 0.2, 0.71 * np.cos(angle))
            rods.append((x, y, 0, *top, 0.02, 0.02, 250, 240, 210))
        for side in (-1, 1):
            x, z = side * since_s * 0.9, 0.73 + since_s * (3.4 - 5 * since_s)
            rods.append((x, y, z, x + side * 0.1, y, z, 0.014, 0.014, 255, 70, 50))
    return np.array(rods)


def umpires() -> list[Rods]:
    return [figure(UMPIRE, poses.STAND, (0.1, -12.6)), figure(UMPIRE, poses.STAND, (24, 11), 90)]


def scene(ball: Ball, time_s: float, ball_radius_m: float) -> list[Rods]:
    things = [bowler(time_s), *batters(ball, time_s), *fielders(ball, time_s), *umpires()]
    things.append(stumps(time_s - 0.03 if ball.wicket else 0))
    if time_s >= RELEASE_S:
        at = ball_position(ball, time_s)
        things.append(np.array([(*at, *at, ball_radius_m, ball_radius_m, 285, 285, 280)]))
    return things
