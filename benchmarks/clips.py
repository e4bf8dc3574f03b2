"""How long a viewer waits for a clip or a thumbnail, over HTTP from a real server.

    python -m benchmarks.clips [VIDEO]

With no VIDEO, it times generated 720p and 1080p H.264 whose whole picture pans.
"""

import statistics
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import av
import cv2
import numpy as np

from app.library.database import Library
from app.library.tables import Match, Status, Video
from app.settings import Settings
from app.video.probe import probe
from tests.servers import Server

SECONDS = 18
RUNS = 3
GENERATED = {"720p25": (720, 25, 3), "720p50": (720, 50, 5), "1080p25": (1080, 25, 6)}
"""Height, frames a second and Mbit/s."""


def generate(path: Path, height: int, rate: int, mbit_s: int) -> Path:
    width = height * 16 // 9
    noise = np.random.default_rng(0).integers(0, 256, (height // 8, width // 4), np.uint8)
    scene = cv2.resize(noise, (2 * width, height), interpolation=cv2.INTER_CUBIC)
    options = {"preset": "superfast", "b": f"{mbit_s}M", "g": str(2 * rate)}
    with av.open(path, "w") as file:
        video, audio = file.add_stream("libx264", rate, options), file.add_stream("aac", 48_000)
        video.codec_context.width, video.codec_context.height = width, height
        for number in range(SECONDS * rate):
            left = round(width / 2 * (1 + np.sin(number / rate / 4)))
            picture = np.ascontiguousarray(scene[:, left : left + width])
            file.mux(video.encode(av.VideoFrame.from_ndarray(picture, "gray")))
        crowd = np.random.default_rng(0).normal(0, 0.05, (2, SECONDS * 48_000))
        block = av.AudioFrame.from_ndarray(crowd.astype(np.float32), "fltp", "stereo")
        block.rate = 48_000
        file.mux([*audio.encode(block), *video.encode(), *audio.encode()])
    return path


def shelve(home: Path, path: Path) -> Video:
    """Cutting needs no scan, so the video goes straight into the library."""
    video = Video(position=0, name=path.name, path=str(path), duration_s=probe(path).duration_s)
    with closing(Library(Settings(home=home))) as library, library.writing() as session:
        session.add(Match(title=path.name, status=Status.READY, videos=[video]))
    return video


def measure(server: Server, video: Video) -> dict[str, float]:
    def wait_s(route: str) -> float:
        began = time.perf_counter()
        server.http.get(f"/api/v1/videos/{video.id}/{route}").raise_for_status()
        return time.perf_counter() - began

    def clip_s(length_s: float) -> float:
        starts_s = np.linspace(0.2, 0.9, RUNS) * max(video.duration_s - length_s, 1)
        routes = (f"clip.mp4?start_s={s}&end_s={s + length_s}" for s in starts_s)
        return statistics.median(map(wait_s, routes))

    def grid_s() -> float:
        began, times_s = time.perf_counter(), np.linspace(0, video.duration_s, 20, endpoint=False)
        with ThreadPoolExecutor(6) as browser:
            list(browser.map(wait_s, (f"still.jpg?at_s={at_s}" for at_s in times_s)))
        return time.perf_counter() - began

    return {
        "5.5 s clip": clip_s(5.5),
        "15 s clip": clip_s(15),
        "cached": clip_s(5.5),
        "20 stills": grid_s(),
    }


def main() -> None:
    with tempfile.TemporaryDirectory() as scratch:
        home = Path(scratch, "home")
        paths = [Path(name).resolve() for name in sys.argv[1:]] or [
            generate(Path(scratch, f"{name}.mp4"), *kind) for name, kind in GENERATED.items()
        ]
        videos = [shelve(home, path) for path in paths]
        with Server(home, "--no-worker") as server:
            rows = {video.name: measure(server, video) for video in videos}
    print(f"Seconds to the last byte. Clips are the median of {RUNS}.")
    print(" " * 20 + "".join(f"{column:>12}" for column in rows[videos[0].name]))
    for name, row in rows.items():
        print(f"{name[:20]:20}" + "".join(f"{seconds:12.2f}" for seconds in row.values()))


if __name__ == "__main__":
    main()
