"""Labelled pictures, from a table of labels or from case folders."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from app.cricket.placement import View
from app.cricket.truth import read_table, videos_of
from app.errors import BadInputError
from app.span import Span
from app.video.decode import Image, pictures

LABELS = Path(__file__).parent.parent / "labels"

_SIZE = (320, 180)
_ALIASES = {"sky": View.CROWD, "misc": View.OTHER}


@dataclass(frozen=True)
class Example:
    image: Image
    view: View
    source: Path
    time_s: float | None


def view_named(name: str, table: Path) -> View:
    name = name.strip().lower()
    try:
        return _ALIASES.get(name) or View(name)
    except ValueError:
        raise BadInputError(f"{table.name}: {name!r} is not one of {', '.join(View)}.") from None


def labelled_spans(table: Path, root: Path) -> Iterator[Example]:
    """From a table of `file`, `view` and, for video, `start_s` and `end_s`."""
    for row in read_table(table, "file", "view"):
        path, view = root / row["file"], view_named(row["view"], table)
        if not path.is_file():
            raise BadInputError(f"{table.name} names {path}, which does not exist.")
        if not row.get("start_s"):
            image = cv2.imread(str(path), cv2.IMREAD_COLOR_RGB)
            if image is None:
                raise BadInputError(
                    f"{table.name}: {path.name} is no image; for video, give start_s."
                )
            small = cv2.resize(image, _SIZE, interpolation=cv2.INTER_AREA)
            yield Example(np.asarray(small, np.uint8), view, path, None)
            continue
        due_s = float(row["start_s"]) - 0.01
        for picture in pictures(
            path, Span(due_s, float(row.get("end_s") or row["start_s"]) + 0.05)
        ):
            if picture.time_s >= due_s:
                due_s = picture.time_s + 0.55
                yield Example(picture.rgb(_SIZE), view, path, picture.time_s)


def labelled_case(case: Path) -> Iterator[Example]:
    """From a case folder's views.tsv: `time_s`, `view` and `replay`."""
    table = case / "views.tsv"
    rows = read_table(table, "time_s", "view")
    video = videos_of(case)[0]
    for picture in pictures(video, Span(0, float("inf"))):
        if rows and picture.time_s >= float(rows[0]["time_s"]) - 0.01:
            row = rows.pop(0)
            view = view_named(row["view"], table)
            # A replayed stroke is mostly seen from the side, not in the delivery view.
            if row.get("replay") != "1" or view not in (View.RUNUP, View.STROKE):
                yield Example(picture.rgb(_SIZE), view, video, picture.time_s)
