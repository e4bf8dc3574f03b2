"""How long exports take, over HTTP from a real server and with the command.

    python -m benchmarks.exports [--matches 200] [--library HOME] [--video FILE]

The library is generated, with 250 balls a match, all on video, unless HOME names one to copy.
Reels and data sets are cut from generated 720p H.264, or from FILE.
"""

import argparse
import shutil
import statistics
import tempfile
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path

from app.library.database import Library
from app.settings import Settings
from benchmarks.clips import generate
from tests.exports.shelves import ball, shelve, video, video_at
from tests.servers import Server, sightscreen, until

FORMATS = ("csv", "json", "vtt", "sportscode", "edl", "otio")
QUERIES = ("reverse sweep", "pull", "")
CLIPS = 10
TEXT = "back of a length outside off, he rocks back and {} it away, no chance for the sweeper"


def fill(library: Library, matches: int) -> None:
    for number in range(matches):
        film = video(f"{number}.mp4")
        strokes = ["reverse sweep" if number < 20 else "cut", *["pull"] * 10, *["drive"] * 239]
        balls = [ball(film, 5 + 40 * n, TEXT.format(s), [s]) for n, s in enumerate(strokes)]
        shelve(library, [film], balls, f"Match {number}")


def timed(work: Callable[[], object]) -> str:
    """The median of up to three runs, or the time that a refusal takes."""
    times_s: list[float] = []
    while len(times_s) < 3 and sum(times_s) < 1:
        began, done = time.perf_counter(), work()
        times_s.append(time.perf_counter() - began)
    return f"{statistics.median(times_s):.2f}{'' if done else ' (refused)'}"


def files(server: Server) -> None:
    def over_http(q: str, format: str) -> bool:
        asked = {"q": q, "format": format, "all": True}
        return server.http.get("/api/v1/search/export", params=asked).is_success

    def by_command(q: str, format: str) -> bool:
        out = "-o", server.home / "export.out", "--force"
        return not sightscreen(
            server.home, "export", q, "--all", "--format", format, *out
        ).returncode

    print(f"| Hits | Door | {' | '.join(FORMATS)} |\n{'|---' * (len(FORMATS) + 2)}|")
    for q in QUERIES:
        total = server.http.get("/api/v1/search", params={"q": q, "all": True}).json()["total"]
        for door, run in ("HTTP", over_http), ("command", by_command):
            cells = (timed(partial(run, q, format)) for format in FORMATS)
            print(f"| {total:,} | {door} | {' | '.join(cells)} |", flush=True)


def cuts(server: Server, match_id: str) -> None:
    def over_http(kind: str) -> bool:
        job = server.http.post(f"/api/v1/matches/{match_id}/{kind}").raise_for_status().json()
        route = f"/api/v1/{kind}s/{job['id']}"
        until(lambda: server.http.get(route).json()["status"] in ("ready", "failed"))
        return server.http.get(f"{route}/file").is_success

    def by_command(kind: str) -> bool:
        how = "--format", kind.replace("reel", "mp4"), "-o", server.home / f"cut {time.time()}"
        return not sightscreen(server.home, "export", "--match", match_id, *how).returncode

    print(f"\n| {CLIPS} balls | Reel | Data set |\n|---|---|---|")
    for door, run in ("HTTP", over_http), ("command", by_command):
        print(f"| {door} | {timed(partial(run, 'reel'))} | {timed(partial(run, 'dataset'))} |")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=200)
    parser.add_argument("--library", type=Path)
    parser.add_argument("--video", type=Path)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch, "home")
        if options.library:
            shutil.copytree(options.library, home)
        path = options.video or generate(Path(scratch, "720p25.mp4"), 720, 25, 3)
        with closing(Library(Settings(home=home))) as library:
            fill(library, 0 if options.library else options.matches)
            film = video_at(path.resolve())
            step_s = (film.duration_s - 4) / CLIPS
            balls = [ball(film, 2 + n * step_s, "cut", ["cut"]) for n in range(CLIPS)]
            match_id = shelve(library, [film], balls)
        print("Seconds to the last byte.\n")
        with Server(home) as server:
            files(server)
            cuts(server, match_id)


if __name__ == "__main__":
    main()
