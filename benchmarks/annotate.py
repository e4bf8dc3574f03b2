"""Annotation from file to searchable, beside a bare FFmpeg decode and PySceneDetect.

python -m benchmarks.annotate CASE... [--peer-minutes N]

Each CASE is a case folder with one video. The peers need `ffmpeg` and `scenedetect` on the PATH.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from app.cricket.truth import commentary_of, grade, read_truth, videos_of
from app.video.probe import probe

SIGHTSCREEN = str(Path(sys.executable).with_name("sightscreen"))


def timed(command: list[str], home: str = "") -> tuple[float, str]:
    began_s = time.perf_counter()
    environment = os.environ | {"SIGHTSCREEN_HOME": home}
    done = subprocess.run(command, env=environment, capture_output=True, text=True, check=True)
    return time.perf_counter() - began_s, done.stdout


def compare(case: Path, peer_s: float) -> None:
    video = videos_of(case)[0]
    info = probe(video)
    files = [f"--commentary={path}" for path in commentary_of(case)]
    with tempfile.TemporaryDirectory() as home:
        annotate_s, match = timed([SIGHTSCREEN, "annotate", str(video), *files, "--json"], home)
        search_s, _ = timed([SIGHTSCREEN, "search", "pull shot"], home)
    ours = info.duration_s / (annotate_s + search_s)
    graded = grade(read_truth(case), json.loads(match)["deliveries"])
    print(f"{case.name}: {info.duration_s / 60:.1f} minutes at {info.height}p{info.fps:.0f}")
    print(f"  sightscreen  {ours:6.1f}x real time: {annotate_s:.1f} s + {search_s:.1f} s search")
    print(f"  {graded.found} of {graded.shown} balls found, {graded.clipped} given a clip")

    part_s = min(peer_s, info.duration_s)
    peers = {
        "ffmpeg": ["-nostdin", "-t", str(part_s), "-i", str(video), "-f", "null", "-"],
        "scenedetect": ["-q", "-i", str(video), "time", "-e", f"{part_s}s", "detect-adaptive"],
    }
    for name, arguments in peers.items():
        if shutil.which(name):
            theirs = part_s / timed([name, *arguments])[0]
            print(f"  {name:12} {theirs:6.1f}x real time: we are {ours / theirs:.2f} times as fast")
        else:
            print(f"  {name} is not installed")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cases", nargs="+", type=Path)
    parser.add_argument("--peer-minutes", type=float, default=float("inf"), help="default: all")
    given = parser.parse_args()
    for case in given.cases:
        compare(case, 60 * given.peer_minutes)
    print(f"sightscreen --help: {min(timed([SIGHTSCREEN, '--help'])[0] for _ in range(5)):.2f} s")


if __name__ == "__main__":
    main()
