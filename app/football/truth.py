"""Labelled clips, and how well a detector's finds agree with them."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from app.errors import BadInputError
from app.labelled import VIDEO_SUFFIXES, read_table

WITHIN_S = 2
TRUTH = "truth.tsv"
_BACKGROUND = re.compile(r"(no|not|non)_.*|nogoals?|none|others?|background|negatives?")


@dataclass(frozen=True)
class Clip:
    path: Path
    label: str
    moment_s: float | None = None
    match: str = ""
    """Clips of one match are never split between training and testing."""

    @property
    def is_background(self) -> bool:
        return bool(_BACKGROUND.fullmatch(self.label))


@dataclass(frozen=True)
class Report:
    label: str
    clips: int
    right: int
    """Videos with exactly their events, each within `WITHIN_S` where its moment is known."""
    events: int
    found: int
    false_alarms: int
    wrong: tuple[str, ...]

    @property
    def interval(self) -> tuple[float, float]:
        """Wilson's 95% interval for the share of clips that are right."""
        z2, count, right = 1.96**2, self.clips, self.right
        spread = math.sqrt(z2 * right * (count - right) / count + z2**2 / 4)
        return (right + z2 / 2 - spread) / (count + z2), (right + z2 / 2 + spread) / (count + z2)

    @property
    def summary(self) -> str:
        low, high = self.interval
        share = f"{self.right / self.clips:.0%}; 95% interval {low:.0%} to {high:.0%}"
        return (
            f"{self.label}: {self.right} of {self.clips} videos right ({share}), "
            f"{self.found} of {self.events} events found, {self.false_alarms} false"
        )


def is_football_case(folder: Path) -> bool:
    table = folder / TRUTH
    return table.is_file() and any("label" in row for row in read_table(table, "video"))


def read_clips(folder: Path) -> list[Clip]:
    """From LABEL/CLIP or LABEL/MATCH/CLIP, or from truth.tsv, which can also add to those."""
    if not folder.is_dir():
        raise BadInputError(f"{folder} is not a folder.")
    clips = [
        Clip(path, _label(parts[0]), None, parts[1] if len(parts) > 2 else "")
        for path in sorted(folder.rglob("*"))
        if path.suffix.lower() in VIDEO_SUFFIXES
        and len(parts := path.relative_to(folder).parts) > 1
        if not any(part.startswith(".") for part in parts)
    ]
    if (folder / TRUTH).is_file():
        listed = list(_listed(folder, clips))
        paths = {clip.path for clip in listed}
        clips = listed + [clip for clip in clips if clip.path not in paths]
    if not clips:
        raise BadInputError(f"{folder} has no {TRUTH}, and no folders of videos named by label.")
    return clips


def score_clips(
    clips: Sequence[Clip], found_s: Mapping[str, Sequence[float]], label: str = "goal"
) -> Report:
    """`found_s` holds the moments found in each video, by its path."""
    videos = dict.fromkeys(clip.path for clip in clips)
    events = found = false_alarms = 0
    wrong = []
    for path in videos:
        left_s = list(found_s.get(str(path), ()))
        due = [clip.moment_s for clip in clips if clip.path == path and clip.label == label]
        missed = 0
        for due_s in sorted(due, key=lambda moment_s: moment_s is None):
            hits = [at_s for at_s in left_s if due_s is None or abs(at_s - due_s) <= WITHIN_S]
            missed += not hits
            left_s = [at_s for at_s in left_s if at_s not in hits[:1]]
        events, found = events + len(due), found + len(due) - missed
        false_alarms += len(left_s)
        if missed or left_s:
            wrong.append(path.name)
    right = len(videos) - len(wrong)
    return Report(label, len(videos), right, events, found, false_alarms, tuple(wrong))


def _listed(folder: Path, sorted_clips: Sequence[Clip]) -> Iterator[Clip]:
    table = folder / TRUTH
    for row in read_table(table, "video"):
        name = row["video"]
        alike = [c for c in sorted_clips if c.path == folder / name or c.path.name == name]
        clip = alike[0] if len(alike) == 1 else Clip(folder / name, "")
        if not clip.path.is_file():
            raise BadInputError(f'{table} lists the video "{name}", which is not there.')
        if not (label := _label(row.get("label", "")) or clip.label):
            raise BadInputError(f'{table} gives "{name}" no label.')
        moment = row.get("moment_s") or row.get("goal_s")
        moment_s = float(moment) if moment else None
        yield replace(clip, label=label, moment_s=moment_s, match=row.get("match") or clip.match)


def _label(name: str) -> str:
    label = "_".join(re.findall(r"[^\W_]+", name.casefold()))
    return "goal" if label == "goals" else label
