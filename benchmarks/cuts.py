"""F1 of the cuts found in case folders' cuts.tsv, ours beside PySceneDetect's.

python -m benchmarks.cuts CASE...

PySceneDetect needs `scenedetect` on the PATH. It is allowed shots of any length.
"""

import argparse
import csv
import subprocess
import tempfile
from collections.abc import Callable
from functools import partial
from pathlib import Path

from app.cricket.evaluation.cases import add_up
from app.cricket.evaluation.shots import count_cuts
from app.cricket.truth import videos_of
from app.labelled import read_table
from app.span import Span
from app.video.probe import probe
from app.vision.scan import scan_span


def ours(video: Path) -> list[float]:
    whole = Span(0, probe(video).duration_s)
    return list(scan_span(video, whole, lambda picture: ([], ()), dense=True).cuts_s)


def theirs(detector: str, video: Path) -> list[float]:
    with tempfile.TemporaryDirectory() as out:
        command = ["scenedetect", "-q", "-m", "2", "-i", str(video), "-o", out, detector]
        subprocess.run([*command, "list-scenes", "-s", "-f", "shots.csv"], check=True)
        with Path(out, "shots.csv").open() as table:
            return [float(row["Start Time (seconds)"]) for row in csv.DictReader(table)][1:]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="+", type=Path)
    truth = {}
    for case in (case for case in parser.parse_args().cases if (case / "cuts.tsv").exists()):
        rows = read_table(case / "cuts.tsv", "video", "time_s")
        for video in videos_of(case):
            truth[video] = [float(row["time_s"]) for row in rows if row["video"] == video.name]
    detectors: dict[str, Callable[[Path], list[float]]] = {"sightscreen": ours}
    detectors |= {name: partial(theirs, name) for name in ("detect-adaptive", "detect-content")}
    for name, detect in detectors.items():
        part, whole = add_up(count_cuts(truth[video], detect(video)) for video in truth)["cuts_f1"]
        print(f"{name:16} F1 {part / whole:.3f}")


if __name__ == "__main__":
    main()
