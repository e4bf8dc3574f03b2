"""Runs a case's videos through scan, align and refine, and counts what came out right."""

from collections.abc import Iterable
from concurrent.futures import Executor
from dataclasses import dataclass
from pathlib import Path

from app.cricket import footage
from app.cricket.alignment.observations import Footage
from app.cricket.commentary import read_commentary
from app.cricket.domain import Commentary
from app.cricket.evaluation.shots import count_cuts, count_neighbours, count_scenes, count_views
from app.cricket.method import DEFAULT, Method
from app.cricket.placement import Alignment, Placement
from app.cricket.truth import Counts, commentary_of, grade, read_truth, read_views, videos_of
from app.errors import BadInputError
from app.labelled import Row, read_table
from app.text import read_bytes
from app.video.probe import probe
from app.vision.scan import Scan, chunks, is_short


@dataclass(frozen=True)
class Case:
    folder: Path
    videos: list[Path]
    truth: list[Row]
    commentary: Commentary | None


def read_case(folder: Path) -> Case:
    if not (videos := videos_of(folder)):
        raise BadInputError(f"{folder} is not a case: a folder with videos and truth.tsv.")
    files = [(path.name, read_bytes(path)) for path in commentary_of(folder)]
    return Case(folder, videos, read_truth(folder), read_commentary(files) if files else None)


def scan_whole(video: Path, pool: Executor, method: Method = DEFAULT) -> Scan:
    info = probe(video)
    return Scan.join(
        [*pool.map(lambda span: footage.scan(video, info, span, method), chunks(info))]
    )


def measure(case: Case, method: Method, pool: Executor) -> Counts:
    """Each video is annotated on its own."""
    return add_up(_measure(case, video, method, pool) for video in case.videos)


def add_up(measures: Iterable[Counts]) -> Counts:
    total: Counts = {}
    for counts in measures:
        for name, (part, whole) in counts.items():
            so_far = total.get(name, (0, 0))
            total[name] = so_far[0] + part, so_far[1] + whole
    return total


def _measure(case: Case, video: Path, method: Method, pool: Executor) -> Counts:
    info, scan = probe(video), scan_whole(video, pool, method)
    alignment = footage.align(case.commentary, [scan], {}, method)
    truth = [row for row in case.truth if row["video"] == video.name]

    def stroke_s(place: Placement) -> float:
        return place.stroke_s or footage.refine(video, info, place.window).stroke_s

    strokes_s = pool.map(stroke_s, alignment.placements.values())
    counts = grade(truth, _clipped(alignment, video, strokes_s)).counts
    counts |= count_scenes(truth, alignment)
    # A long video is only sampled, so its cuts are known to no better than a sample's gap.
    if (case.folder / "cuts.tsv").exists() and is_short(info):
        rows = read_table(case.folder / "cuts.tsv", "video", "time_s")
        cuts_s = [float(row["time_s"]) for row in rows if row["video"] == video.name]
        counts |= count_cuts(cuts_s, scan.cuts_s.tolist())
    if (case.folder / "views.tsv").exists() and video == case.videos[0]:
        counts |= count_views(read_views(case.folder), alignment.shots)
    if method.neighbourhood:
        counts |= count_neighbours(truth, alignment, Footage(scan, method, {}).shots)
    return counts


def _clipped(
    alignment: Alignment, video: Path, strokes_s: Iterable[float]
) -> Iterable[dict[str, object]]:
    for (number, place), stroke_s in zip(alignment.placements.items(), strokes_s, strict=True):
        ball = alignment.deliveries[number]
        clip = {"video": video.name, "stroke_s": stroke_s, "confidence": place.confidence}
        yield {"innings": ball.innings, "ball": ball.ball, "clip": clip}
