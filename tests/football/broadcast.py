"""Scripts a football broadcast and films it, with a score bug and a crowd, knowing every goal."""

from dataclasses import dataclass
from fractions import Fraction
from functools import cache

import av
import cv2
import numpy as np

SOUND_HZ = 16_000


@dataclass(frozen=True)
class Scene:
    view: str
    """play, goal, miss, close-up, replay or studio."""
    take: int
    start_s: float
    length_s: float
    clock_s: float | None
    """At its start; None hides the bug."""
    stops_s: float
    score: tuple[int, int]
    roar: bool


class Broadcast:
    """Each method adds scenes. A goal is scored `GOAL_AT_S` into its scene."""

    GOAL_AT_S = 5

    def __init__(self, clock_s=0, score=(0, 0), teams=("KES", "MAR")):
        self.scenes, self.goals = [], []
        self.time_s, self.clock_s, self.score, self.teams = 0, clock_s, score, teams
        self.stops_s = np.inf

    def add(self, view, length_s, *, bug=True, roar=False, take=None):
        take = len(self.scenes) if take is None else take
        clock_s = self.clock_s if bug else None
        self.scenes.append(
            Scene(view, take, self.time_s, length_s, clock_s, self.stops_s, self.score, roar)
        )
        self.time_s += length_s
        self.clock_s += length_s
        return self

    def play(self, length_s):
        for start_s in range(0, int(length_s), 40):
            wide_s = min(length_s - start_s, 35)
            self.add("play", wide_s)
            if rest_s := min(length_s - start_s, 40) - wide_s:
                self.add("close-up", rest_s)
        return self

    def miss(self):
        self.add("miss", 6).add("close-up", 4, roar=True)
        return self.add("replay", 6, bug=False)

    def goal(self, side, *, lag_s=6, disallowed=False):
        """The bug changes `lag_s` after the cut to close-ups, and is off for two replays."""
        take, before = len(self.goals), self.score
        self.goals.append(
            (self.time_s + self.GOAL_AT_S, "goal_disallowed" if disallowed else "goal")
        )
        self.add("goal", self.GOAL_AT_S + 1, take=take).add("close-up", lag_s, roar=True)
        self.score = (before[0] + (side == 0), before[1] + (side == 1))
        self.add("close-up", 12, roar=True)
        for _ in range(2):
            self.add("replay", self.GOAL_AT_S + 2, bug=False, take=take)
        self.add("close-up", 20)
        self.score = before if disallowed else self.score
        return self

    def interval(self, length_s, clock_s):
        self.add("studio", length_s, bug=False)
        self.clock_s = clock_s
        return self

    def bug_at(self, scene, time_s):
        """The clock's text and the score's."""
        if scene.clock_s is None:
            return "", ""
        clock_s = int(min(scene.clock_s + time_s - scene.start_s, scene.stops_s))
        score = "{} {} - {} {}".format(self.teams[0], *scene.score, self.teams[1])
        return "{:02}:{:02}".format(*divmod(clock_s, 60)), score

    def film(self, path, camera=None, *, height=180, fps=5, idle_fps=1, bug=True, sound=True):
        """To save time, only chances and replays get `fps`. Keyframes are 2 s apart."""
        size = (height * 16 // 9, height)
        options = {"preset": "superfast", "g": "999", "sc_threshold": "0", "forced-idr": "1"}
        with av.open(path, "w") as file:
            video = file.add_stream("libx264", fps, options)
            video.codec_context.width, video.codec_context.height = size
            crowd = file.add_stream("mp2", SOUND_HZ, layout="mono") if sound else None
            for scene in self.scenes:
                rate = idle_fps if scene.view in ("play", "close-up", "studio") else fps
                for number in range(round(scene.length_s * rate)):
                    time_s = scene.start_s + number / rate
                    image = (camera or drawn_camera)(scene, number / rate, size).copy()
                    _draw_bug(image, *(self.bug_at(scene, time_s) if bug else ("", "")))
                    frame = av.VideoFrame.from_ndarray(image, "rgb24")
                    frame.pts, frame.time_base = round(time_s * fps), Fraction(1, fps)
                    if frame.pts % (2 * fps) == 0:
                        frame.pict_type = av.video.frame.PictureType.I
                    file.mux(video.encode(frame))
                if crowd:
                    file.mux(crowd.encode(_crowd(scene)))
            for stream in file.streams:
                file.mux(stream.encode())
        return path


def drawn_camera(scene, at_s, size):
    width, height = size
    if scene.view == "studio":
        return np.full((height, width, 3), (30, 30, 90), np.uint8)
    left = int((scene.take * 37 + at_s * 6) * height / 180) % width
    image = _pitch(size)[:, left : left + width].copy()
    if scene.view == "close-up":
        body = (width // 2 + int(height * np.sin(at_s) / 9), height * 3 // 4)
        cv2.circle(image, body, height // 2, (200, 30, 40), -1)
    return image


@cache
def _pitch(size):
    width, height = size
    rng = np.random.default_rng(0)
    image = np.full((height, 2 * width, 3), (60, 140, 50), np.uint8)
    image[:, np.arange(2 * width) // (width // 8) % 2 == 0] += np.uint8(12)
    image[: height // 6] = rng.integers(40, 120, (height // 6, 2 * width, 3))
    for x, y in rng.integers((0, height // 4), (2 * width, height), (30, 2)).tolist():
        cv2.line(image, (x, y), (x, y + height // 20), (240, 240, 240), max(1, height // 120))
    return image


def _draw_bug(image, clock, score):
    if not clock:
        return
    unit = max(len(image) / 360, 0.8)
    corner = (round(216 * unit), round(34 * unit))
    cv2.rectangle(image, (round(12 * unit), round(10 * unit)), corner, (15, 20, 60), -1)
    for text, left in ((clock, 18), (score, 84)):
        origin = (round(left * unit), round(28 * unit))
        cv2.putText(image, text, origin, 2, 0.48 * unit, (255, 255, 255), round(unit), cv2.LINE_AA)


def _crowd(scene):
    rng = np.random.default_rng(int(scene.start_s))
    level = 6000 if scene.roar else rng.uniform(900, 1300)
    samples = rng.normal(0, level, (1, round(scene.length_s * SOUND_HZ))).astype(np.int16)
    frame = av.AudioFrame.from_ndarray(samples, "s16", "mono")
    frame.sample_rate, frame.pts = SOUND_HZ, round(scene.start_s * SOUND_HZ)
    frame.time_base = Fraction(1, SOUND_HZ)
    return frame
