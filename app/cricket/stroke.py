"""Finds the moment of the stroke within a delivery view."""

from pathlib import Path

from app.cricket.placement import Action
from app.span import Span
from app.video.probe import VideoInfo


def refine(path: Path, info: VideoInfo, window: Span) -> Action:
    stroke_s = max(window.end_s - 0.7, window.middle_s)
    return Action(window.start_s, stroke_s, max(min(stroke_s + 8, info.duration_s), stroke_s))
