"""What the pipeline asks of football video: a quick scan, and a close look at a few seconds."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np

from app.football.detector.model import Detector
from app.football.detector.streams import PICTURE, STEP_S, Windows, describe, describe_frame, steps
from app.football.plan import Look
from app.football.watcher import BugWatcher
from app.span import Span
from app.video.decode import Image, Picture
from app.video.probe import VideoInfo
from app.video.sound import loudness_db
from app.vision.backbone import Floats
from app.vision.ocr import Line
from app.vision.scan import Scan, is_short, scan_span

CLIP_UP_TO_S = 90
"""A video no longer than this was cut for what it shows, and the network watches all of it."""

LOUDNESS, WIDE, STILL = 0, 1, slice(2, None)
"""The columns of a scan's features: decibels, whether the view is wide, the frame's description."""


def scan(path: Path, info: VideoInfo, span: Span) -> Scan:
    looker = _Looker(clip=info.duration_s <= CLIP_UP_TO_S, dense=is_short(info))
    scanned = scan_span(path, span, looker, dense=is_short(info))
    if not len(scanned.times_s):
        return scanned
    levels_db = loudness_db(path, np.append(scanned.times_s, span.end_s))
    features = np.column_stack([levels_db, scanned.features]).astype(np.float16)
    return replace(scanned, features=features)


def look(path: Path, span: Span, detectors: Mapping[str, Detector]) -> Look:
    backbones = {detector.backbone for detector in detectors.values()}
    described: dict[str, list[tuple[float, Floats, Floats]]] = {name: [] for name in backbones}
    steps_s, wide = [], []
    for step in steps(path, span):
        steps_s.append(round(step.time_s, 3))
        wide.append(is_wide(step.frame))
        for backbone, rows in described.items():
            rows.append(describe(step, backbone))
    if not steps_s:
        return Look([], [], [], [], {kind: [] for kind in detectors})
    windows = {backbone: Windows.of(rows) for backbone, rows in described.items()}
    levels_db = loudness_db(path, np.append(steps_s, steps_s[-1] + STEP_S) - STEP_S / 2)
    return Look(
        steps_s,
        wide,
        [None if math.isnan(level) else round(level, 1) for level in levels_db.tolist()],
        next(iter(windows.values())).times_s.round(3).tolist(),
        {
            kind: detector.chances(windows[detector.backbone]).round(4).tolist()
            for kind, detector in detectors.items()
        },
    )


def is_wide(frame: Image) -> bool:
    """Whether this is the main camera's kind of view: grass, with nobody large in front of it."""
    lower = cv2.resize(frame[len(frame) // 2 :], (96, 28), interpolation=cv2.INTER_AREA)
    grass = cv2.inRange(cv2.cvtColor(lower, cv2.COLOR_RGB2HSV), (28, 45, 30), (85, 255, 255))
    # Lines and distant players are too thin to outlast this.
    large = cv2.erode(cv2.bitwise_not(grass), np.ones((7, 4), np.uint8))
    return bool(grass.mean() > 0.7 * 255 and large[6:].mean() < 0.002 * 255)


class _Looker:
    def __init__(self, *, clip: bool, dense: bool) -> None:
        self._watcher = BugWatcher(patience_s=0.25 if clip else 3 if dense else 10)
        # A clip's few seconds of clock need every reading that they can give.
        self._gap_s = 0 if clip else 0.9
        self._due_s = self._wide_s = -math.inf
        self._features: Floats = np.zeros(0, np.float32)

    def __call__(self, picture: Picture) -> tuple[Floats, Sequence[Line]]:
        if picture.time_s < self._due_s:
            return self._features, ()
        self._due_s = picture.time_s + self._gap_s
        frame = picture.rgb(PICTURE)
        if wide := is_wide(frame):
            if picture.time_s - self._wide_s > 60:
                self._watcher.expect()
            self._wide_s = picture.time_s
        self._features = np.append(np.float32(wide), describe_frame(frame))
        return self._features, self._watcher.read(picture)
