"""Football's accuracy and speed. Needs the corpus.

    python -m benchmarks.football [--minutes 90] [--height 720] [--idle-fps 25] [--bare]
    python -m benchmarks.football --clips [BACKBONE...]

The first assembles a match from the corpus's clips and annotates it. The second compares
the paper's four detectors on the clips themselves.
"""

import argparse
import os
import tempfile
import time
from contextlib import closing
from dataclasses import replace
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from app.football.detector.finds import finds
from app.football.detector.fusion import Fusion
from app.football.detector.learning import cross_validate, fit
from app.football.detector.model import Detector
from app.football.detector.streams import DEFAULT_BACKBONE, Windows
from app.football.training import examples_of, held_out_finds, watch, with_own_labels
from app.football.truth import read_clips, score_clips
from app.library.database import Library
from app.pipeline.football import detector_folder
from app.pipeline.local import annotate
from app.settings import Settings
from app.span import Span
from app.video.decode import pictures
from benchmarks.corpus import CORPUS
from tests.football.broadcast import Broadcast

CLIPS = CORPUS / "football" / "clips"
TAKES = {"goal": (20, 22, 41, 25, 17), "miss": (6,), "play": (19, 36, 44), "close-up": (15, 35)}
"""The corpus's clips that the match is made of. The detector is trained without their matches."""


def compare(backbones: list[str]) -> None:
    truth = read_clips(CLIPS)
    clips = with_own_labels(truth)
    for backbone in backbones:
        views = [watch(clip.path, {backbone}) for clip in clips]
        print_comparison(backbone, truth, clips, examples_of(clips, views, "goal", backbone))


def print_comparison(backbone, truth, clips, examples) -> None:
    for fusion in Fusion:
        report = score_clips(truth, held_out_finds(clips, examples, fusion))
        print(f"{backbone:10} {fusion:13} {report.summary}")
    print_checks(truth, clips, examples)


def print_checks(truth, clips, examples) -> None:
    """Whether the detector has learnt where goals come in a clip, or where the clips came from."""
    rows = (line.split("\t") for line in (CORPUS / "SOURCES.tsv").read_text().splitlines())
    sources = {CORPUS / path: source for path, source, *_ in rows}
    by_source = [replace(e, match=sources[c.path]) for c, e in zip(clips, examples, strict=True)]
    report = score_clips(truth, held_out_finds(clips, by_source, Fusion.CONCATENATED))
    print(f"  sources held out: {report.summary}")
    silent, cut_short = [], []
    for position, classifier in cross_validate(examples, Fusion.CONCATENATED):
        example = examples[position]
        windows: Windows = example.windows
        if example.moment_s and (early := windows.times_s < example.moment_s - 4).any():
            chances = classifier.chances(windows.frames[early], windows.flow[early])
            cut_short.append(position)
            silent += [position] * (not finds(windows.times_s[early], chances))
    print(f"  goal clips cut 3 s before the goal: {len(silent)} of {len(cut_short)} give none")


def script(minutes: int) -> Broadcast:
    """Five goals, one of them disallowed and one in added time, and a clock that stops at 45:00."""
    half_s = 30 * minutes
    match = Broadcast(clock_s=2700 - half_s)
    match.stops_s = 2700
    gap_s = max(half_s // 3 - 50, 30)
    match.play(gap_s).goal(0).play(gap_s).miss().play(gap_s).goal(1, disallowed=True)
    match.play(max(2700 - match.clock_s, 0) + 40).goal(1, lag_s=14).play(40)
    match.interval(120, 2700).stops_s = 5400
    match.play(gap_s).goal(0, lag_s=3).play(gap_s).miss().play(gap_s).goal(0, lag_s=25)
    return match.play(60)


@cache
def footage(number: int, size: tuple[int, int]) -> tuple[np.ndarray, list[np.ndarray]]:
    """Up to its goal, with the top of the picture, which has its own bug, cropped off."""
    clip = next(clip for clip in read_clips(CLIPS) if clip.path.stem == f"clip_{number:02}")
    start_s = clip.moment_s - Broadcast.GOAL_AT_S if clip.moment_s else 2 * (number == 6)
    times_s, images = [], []
    for picture in pictures(clip.path, Span(start_s, start_s + 7)):
        image = picture.rgb()
        times_s.append(picture.time_s - start_s)
        images.append(cv2.resize(image[len(image) // 7 :], size, interpolation=cv2.INTER_AREA))
    return np.array(times_s), images


def camera(scene, at_s: float, size: tuple[int, int]) -> np.ndarray:
    takes = TAKES.get(scene.view, TAKES["goal" if scene.view == "replay" else "close-up"])
    times_s, images = footage(takes[scene.take % len(takes)], size)
    at_s = at_s % times_s[-1] if scene.view in ("play", "close-up", "studio") else at_s
    return images[min(int(np.searchsorted(times_s, at_s)), len(images) - 1)]


def train_without_the_takes(out: Path) -> None:
    clips = with_own_labels(read_clips(CLIPS))
    names = {f"clip_{number:02}" for numbers in TAKES.values() for number in numbers}
    used = {clip.match for clip in clips if clip.path.stem in names}
    clips = [clip for clip in clips if clip.match not in used]
    views = [watch(clip.path, {DEFAULT_BACKBONE}) for clip in clips]
    examples = examples_of(clips, views, "goal", DEFAULT_BACKBONE)
    out.parent.mkdir(parents=True, exist_ok=True)
    classifiers = (fit(examples, fusion) for fusion in (Fusion.CONCATENATED, Fusion.FRAMES))
    Detector(DEFAULT_BACKBONE, *classifiers).save(out)


def whole_match(folder: Path, minutes: int, height: int, idle_fps: int, bare: bool) -> None:
    os.environ["SIGHTSCREEN_HOME"] = str(folder / "home")
    if not (detector := detector_folder() / "goal.npz").exists():
        train_without_the_takes(detector)
    match = script(minutes)
    video = folder / f"{minutes}-{height}-{idle_fps}{'-bare' * bare}.mkv"
    if not video.exists():
        filmed = {"height": height, "fps": 25, "idle_fps": idle_fps}
        match.film(video, camera, **filmed, bug=not bare, sound=not bare)
    began_s = time.perf_counter()
    with closing(Library(Settings())) as library:
        events = annotate(library, [video], sport="football", in_place=True).events
    took_s = time.perf_counter() - began_s
    print(f"{match.time_s / 60:.0f} minutes at {height}p: {match.time_s / took_s:.0f}x real time")
    for event in events:
        due_s, kind = min(match.goals, key=lambda goal: abs(goal[0] - event.clip.moment_s))
        error_s = event.clip.moment_s - due_s
        print(f"  {event.kind:16} {error_s:+7.1f} s from the {kind} at {due_s} s  {event.tags}")
    print(f"  {len(match.goals)} goals were scripted")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--clips", nargs="*", metavar="BACKBONE")
    parser.add_argument("--minutes", type=int, default=20)
    parser.add_argument("--height", type=int, default=360)
    parser.add_argument("--idle-fps", type=int, default=1, help="Frame rate of uneventful play.")
    parser.add_argument("--bare", action="store_true", help="With no bug and no sound.")
    parser.add_argument("--keep", type=Path, help="A folder in which to keep the match.")
    given = parser.parse_args()
    if given.clips is not None:
        return compare(given.clips or [DEFAULT_BACKBONE])
    with tempfile.TemporaryDirectory() as scratch:
        folder = given.keep or Path(scratch)
        return whole_match(folder, given.minutes, given.height, given.idle_fps, given.bare)


if __name__ == "__main__":
    main()
