"""Labelled pictures and moments of contact, from tables, case folders and sorted folders."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from app.cricket.placement import View
from app.cricket.truth import read_views, videos_of, view_named
from app.errors import BadInputError
from app.labelled import VIDEO_SUFFIXES, read_table
from app.span import Span
from app.video.decode import Image, pictures
from app.video.probe import probe
from app.video.still import read_still

LABELS = Path(__file__).parent.parent / "labels"
"""Our own, model-labelled, of the files in the corpus's cricket folder."""

_SIZE = (320, 180)
_GAP_S = 0.55


@dataclass(frozen=True)
class Example:
    image: Image
    view: View
    source: Path


def labelled_spans(table: Path, root: Path) -> Iterator[Example]:
    """From a table of `file`, `view` and, for part of a video, `start_s` and `end_s`."""
    for row in read_table(table, "file", "view"):
        start_s = row.get("start_s")
        end_s = row.get("end_s") or start_s
        span = Span(float(start_s) - 0.01, float(end_s) + 0.05) if start_s and end_s else None
        yield from _examples(_named(row["file"], table, root), view_named(row["view"], table), span)


def labelled_folders(root: Path) -> Iterator[Example]:
    """From stills and clips in a folder per view."""
    for folder in sorted(root.glob("[!.]*/")):
        view = view_named(folder.name, root)
        for path in sorted(folder.glob("[!.]*")):
            if path.suffix.lower() in {*VIDEO_SUFFIXES, ".jpg", ".jpeg", ".png", ".webp"}:
                yield from _examples(path, view, None)


def labelled_case(case: Path) -> Iterator[Example]:
    """From a case folder's views.tsv."""
    labels, video = read_views(case), videos_of(case)[0]
    for picture in pictures(video, Span(0, probe(video).duration_s)):
        if labels and picture.time_s >= labels[0][0] - 0.01:
            _, view, replay = labels.pop(0)
            # A replayed stroke is mostly seen from the side, not in the delivery view.
            if not replay or view not in (View.RUNUP, View.STROKE):
                yield Example(picture.rgb(_SIZE), view, video)


def labelled_contacts(table: Path, root: Path, column: str) -> list[tuple[Path, float]]:
    """Videos, named in `column`, and when the ball reaches the batter."""
    rows = (row for row in read_table(table, column) if row.get("contact_s"))
    return [(_named(row[column], table, root), float(row["contact_s"])) for row in rows]


def _named(name: str, table: Path, root: Path) -> Path:
    if not (root / name).is_file():
        raise BadInputError(f"{table} names {root / name}, which does not exist.")
    return root / name


def _examples(path: Path, view: View, span: Span | None) -> Iterator[Example]:
    if path.suffix.lower() not in VIDEO_SUFFIXES:
        yield Example(read_still(path, _SIZE), view, path)
        return
    duration_s, due_s = probe(path).duration_s, 0.0
    for picture in pictures(path, span or Span(0, duration_s)):
        if picture.time_s >= due_s:
            due_s = picture.time_s + _GAP_S
            yield Example(picture.rgb(_SIZE), view, path)
