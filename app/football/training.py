"""Learns a detector for each label in a folder of clips, and tests it on held-out matches."""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

from app.errors import BadInputError
from app.football.detector.finds import finds
from app.football.detector.fusion import Fusion
from app.football.detector.learning import Example, cross_validate, fit
from app.football.detector.model import Detector
from app.football.detector.streams import BACKBONES, DEFAULT_BACKBONE, Windows, describe, steps
from app.football.footage import CLIP_UP_TO_S
from app.football.truth import Clip, Report, read_clips, score_clips
from app.labelled import read_table
from app.span import Span
from app.video.probe import probe

_FEWEST_MATCHES = 2
_CORPUS_LABELS = Path(__file__).parent / "labels" / "clips.tsv"

Views = dict[str, tuple[Windows, Windows]]
"""A clip and its mirror image, as each backbone sees them."""


def train(
    folder: Path,
    out: Path,
    *,
    backbone: str = DEFAULT_BACKBONE,
    fusion: str = Fusion.CONCATENATED,
    progress: Callable[[int, int], object] | None = None,
) -> list[Report]:
    """Writes `out`/LABEL.npz for each label but the background's."""
    for name, value, choices in (("backbone", backbone, BACKBONES), ("fusion", fusion, Fusion)):
        if value not in list(choices):
            raise BadInputError(f'"{value}" is not a {name}: choose from {", ".join(choices)}.')
    truth = read_clips(folder)
    clips = with_own_labels(truth)
    labels = sorted({clip.label for clip in clips if not clip.is_background})
    _check(folder, clips, labels)
    views = []
    for clip in clips:
        views.append(watch(clip.path, {backbone, DEFAULT_BACKBONE}))
        if progress:
            progress(len(views), len(clips) + len(labels))
    out.mkdir(parents=True, exist_ok=True)
    reports = []
    for label in labels:
        examples = examples_of(clips, views, label, backbone)
        reports.append(score_clips(truth, held_out_finds(clips, examples, Fusion(fusion)), label))
        stills = fit(examples_of(clips, views, label, DEFAULT_BACKBONE), Fusion.FRAMES)
        Detector(backbone, fit(examples, Fusion(fusion)), stills).save(out / f"{label}.npz")
        if progress:
            progress(len(views) + len(reports), len(clips) + len(labels))
    return reports


def with_own_labels(clips: Sequence[Clip]) -> list[Clip]:
    """Adds the matches and moments that we have for the corpus's clips, known by name and size."""
    rows = read_table(_CORPUS_LABELS, "video", "size_bytes")
    own = {(r["video"], int(r["size_bytes"])): (r["match"], r["moment_s"]) for r in rows}
    labelled = []
    for clip in clips:
        match, moment = own.get((clip.path.name, clip.path.stat().st_size), ("", ""))
        moment_s = float(moment) if moment and clip.moment_s is None else clip.moment_s
        match = clip.match or match or str(clip.path)
        labelled.append(replace(clip, moment_s=moment_s, match=match))
    return labelled


def watch(path: Path, backbones: set[str]) -> Views:
    described = [
        {name: (describe(step, name), describe(step.mirrored(), name)) for name in backbones}
        for step in steps(path, Span(0, math.inf))
    ]
    return {
        name: (
            Windows.of([step[name][0] for step in described]),
            Windows.of([step[name][1] for step in described]),
        )
        for name in backbones
    }


def examples_of(
    clips: Sequence[Clip], views: Sequence[Views], label: str, backbone: str
) -> list[Example]:
    return [
        Example(*view[backbone], clip.label == label, clip.moment_s, clip.match)
        for clip, view in zip(clips, views, strict=True)
    ]


def held_out_finds(
    clips: Sequence[Clip], examples: Sequence[Example], fusion: Fusion
) -> dict[str, list[float]]:
    found_s = {}
    for position, classifier in cross_validate(examples, fusion):
        windows = examples[position].windows
        found = finds(windows.times_s, classifier.chances(windows.frames, windows.flow))
        found_s[str(clips[position].path)] = [find.moment_s for find in found]
    return found_s


def _check(folder: Path, clips: Sequence[Clip], labels: Sequence[str]) -> None:
    """Before any of the slow work."""
    if not labels:
        raise BadInputError(f"{folder} has only background clips: add a folder for the event.")
    for label in labels:
        for shows, what in ((True, f'"{label}"'), (False, f'anything but "{label}" (in "other")')):
            if len({c.match for c in clips if (c.label == label) == shows}) < _FEWEST_MATCHES:
                raise BadInputError(
                    f"{folder} needs clips of {what} from at least {_FEWEST_MATCHES} matches: "
                    "one to learn from and one to test on."
                )
    for clip in clips:
        length_s = probe(clip.path, str(clip.path)).duration_s
        if length_s > CLIP_UP_TO_S:
            raise BadInputError(f"{clip.path} is too long: cut clips to {CLIP_UP_TO_S} s or less.")
        if clip.moment_s and clip.moment_s > length_s:
            raise BadInputError(f"{clip.path} ends before its moment, {clip.moment_s:g} s.")
