"""Case folders, and how a match's clips measure against a case's truth."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import Any, Self

from app.cricket.placement import View
from app.errors import BadInputError
from app.labelled import VIDEO_SUFFIXES, Row, read_table

Counts = dict[str, tuple[int, int]]
"""Measures by name, each as a part and its whole."""

_ALIASES = {"sky": View.CROWD, "misc": View.OTHER}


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
    def counts(self) -> Counts:
        return {
            "found": (self.found, self.shown),
            "right": (self.found, self.clipped),
            "on_time": (self.punctual, self.timed),
            "right_when_sure": (self.sure_and_found, self.sure),
        }

    @property
    def shares(self) -> dict[str, float | None]:
        return shares(self.counts)


def shares(counts: Counts) -> dict[str, float | None]:
    return {name: part / whole if whole else None for name, (part, whole) in counts.items()}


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


def read_truth(case: Path) -> list[Row]:
    table = case / "truth.tsv"
    rows = read_table(table, "video", "innings", "ball", "start_s", "end_s")
    if unknown := {row["video"] for row in rows} - {video.name for video in videos_of(case)}:
        raise BadInputError(f"{table} names videos that are not beside it: {', '.join(unknown)}.")
    for row in rows:  # As spreadsheets write them.
        row |= {"innings": row["innings"].removesuffix(".0"), "ball": row["ball"].replace(",", ".")}
    return rows


def read_views(case: Path) -> list[tuple[float, View, bool]]:
    """Times in the case's first video, each with its view and whether it is in a replay."""
    table = case / "views.tsv"
    return sorted(
        (float(row["time_s"]), view_named(row["view"], table), row.get("replay") == "1")
        for row in read_table(table, "time_s", "view")
    )


def view_named(name: str, source: Path) -> View:
    name = name.lower().replace("-", "")
    try:
        return _ALIASES.get(name) or View(name)
    except ValueError:
        raise BadInputError(f'{source}: "{name}" is not one of {", ".join(View)}.') from None


def videos_of(case: Path) -> list[Path]:
    return sorted(path for path in case.glob("[!.]*") if path.suffix.lower() in VIDEO_SUFFIXES)


def commentary_of(case: Path) -> list[Path]:
    return sorted(case.glob("commentary*"))
