"""Case folders, and how a match's clips measure against a case's truth."""

import csv
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any, Self

from app.errors import BadInputError

_VIDEO_SUFFIXES = {
    ".avi",
    ".flv",
    ".m2ts",
    ".m4v",
    ".mkv",
    ".mov",
    ".mp4",
    ".mpg",
    ".mts",
    ".ts",
    ".webm",
}


@dataclass(frozen=True)
class Grade:
    """Counts of deliveries."""

    shown: int = 0
    clipped: int = 0
    found: int = 0
    timed: int = 0
    """Found, and with a known time of contact."""
    punctual: int = 0
    sure: int = 0
    """Given a confidence of 0.9 or more."""
    sure_and_found: int = 0

    def __add__(self, other: Self) -> Self:
        return type(self)(*map(sum, zip(astuple(self), astuple(other), strict=True)))

    @property
    def shares(self) -> dict[str, float | None]:
        pairs = {
            "found": (self.found, self.shown),
            "right": (self.found, self.clipped),
            "on_time": (self.punctual, self.timed),
            "right_when_sure": (self.sure_and_found, self.sure),
        }
        return {name: part / whole if whole else None for name, (part, whole) in pairs.items()}


def grade(truth: Sequence[Mapping[str, str]], deliveries: Iterable[Mapping[str, Any]]) -> Grade:
    """Grades a match's `deliveries`, as the API gives them, against rows of truth.tsv."""
    unfound, total = list(truth), Grade(shown=len(truth))
    for delivery in deliveries:
        if not (clip := delivery["clip"]):
            continue
        row = next((row for row in unfound if _shows(row, delivery)), None)
        sure = clip["confidence"] >= 0.9
        total += Grade(clipped=1, sure=sure)
        if row:
            unfound.remove(row)
            total += Grade(found=1, sure_and_found=sure)
        if row and row.get("contact_s"):
            late_s = round(clip["stroke_s"] - float(row["contact_s"]), 3)
            total += Grade(timed=1, punctual=abs(late_s) <= 0.3)
    return total


def _shows(row: Mapping[str, str], delivery: Mapping[str, Any]) -> bool:
    clip = delivery["clip"]
    ball = (clip["video"], str(delivery["innings"]), delivery["ball"])
    within = float(row["start_s"]) - 1 <= clip["stroke_s"] <= float(row["end_s"]) + 1
    return bool(within and ball == (row["video"], row["innings"], row["ball"]))


def read_truth(case: Path) -> list[dict[str, str]]:
    return read_table(case / "truth.tsv", "video", "innings", "ball", "start_s", "end_s")


def read_table(path: Path, *columns: str) -> list[dict[str, str]]:
    """The rows of a tab-separated file that must have these columns."""
    if not path.is_file():
        raise BadInputError(f"{path} does not exist.")
    lines = path.read_text(encoding="utf-8-sig", errors="replace").splitlines()
    reader = csv.DictReader(filter(str.strip, lines), delimiter="\t", restval="")
    if missing := [name for name in columns if name not in (reader.fieldnames or ())]:
        raise BadInputError(f"{path} lacks these tab-separated columns: {', '.join(missing)}.")
    return list(reader)


def videos_of(case: Path) -> list[Path]:
    return sorted(path for path in case.iterdir() if path.suffix.lower() in _VIDEO_SUFFIXES)


def commentary_of(case: Path) -> list[Path]:
    return sorted(case.glob("commentary*"))
