"""What the service adds to annotating a match: each door, more workers, memory and corrections.

Linux only. Give it a case folder with one long video, such as an assembled broadcast.
"""

import argparse
import os
import re
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

from app.cricket.truth import commentary_of, videos_of
from tests.servers import Process, Server, sightscreen, until
from tests.service.support import family


def timed(work: Callable[[], object]) -> float:
    began = time.monotonic()
    work()
    return time.monotonic() - began


def wait(server: Server, match: dict) -> None:
    path = f"/api/v1/matches/{match['id']}/progress"
    while (now := server.http.get(path).json())["status"] != "ready":
        if now["status"] == "failed":
            raise SystemExit(now["error"])
        time.sleep(0.5 if (now["seconds_left"] or 0) > 5 else 0.1)


def peak_mb(process: Process) -> float:
    """Of the process and its children."""
    statuses = (Path(f"/proc/{pid}/status").read_text() for pid in family(process.process.pid))
    return sum(int(re.search(r"VmHWM:\s+(\d+)", status)[1]) for status in statuses) / 1000


@contextmanager
def on_core(core: int) -> Iterator[None]:
    """Processes started in the block stay on that core."""
    cores = os.sched_getaffinity(0)
    os.sched_setaffinity(0, {core})
    yield
    os.sched_setaffinity(0, cores)


def command_s(home: Path, case: Path) -> float:
    files = [*videos_of(case), *(f"--commentary={path}" for path in commentary_of(case))]
    return timed(lambda: sightscreen(home, "annotate", *files).check_returncode())


def through_serve(home: Path, case: Path) -> dict[str, str]:
    with Server(home) as server:
        match: dict = {}
        upload_s = timed(lambda: match.update(server.upload(videos_of(case), commentary_of(case))))
        whole_s = upload_s + timed(lambda: wait(server, match))
        deliveries = server.http.get(f"/api/v1/matches/{match['id']}").json()["deliveries"]
        placed = [delivery for delivery in deliveries if delivery["clip"]]
        ball = placed[len(placed) // 2]
        pin = {"video": ball["clip"]["video"], "stroke_s": ball["clip"]["stroke_s"]}
        path = f"/api/v1/deliveries/{ball['id']}/pin"
        pin_s = timed(lambda: wait(server, server.http.put(path, json=pin).json()))
        words_s = timed(lambda: wait(server, server.upload([], commentary_of(case))))
        return {
            "Through `serve`, upload included": f"{whole_s:.1f} s",
            "... of which the upload": f"{upload_s:.1f} s",
            "Re-alignment after a pin": f"{pin_s:.2f} s",
            "Adding its commentary alone": f"{words_s:.2f} s",
        }


def with_workers(home: Path, case: Path, count: int) -> tuple[float, float]:
    """Seconds from the end of the upload, and a worker's peak memory. Each has one core."""
    with ExitStack() as stack:
        server, workers = stack.enter_context(Server(home, "--no-worker")), []
        for core in sorted(os.sched_getaffinity(0))[:count]:
            with on_core(core):
                workers.append(stack.enter_context(Process(home, "worker")))
        until(lambda: all("Working on" in worker.log for worker in workers))
        match = server.upload(videos_of(case), commentary_of(case))
        return timed(lambda: wait(server, match)), max(map(peak_mb, workers))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("case", type=Path)
    case = parser.parse_args().case

    def apart(measure: Callable, *arguments: object):
        with tempfile.TemporaryDirectory() as scratch:
            return measure(Path(scratch, "home"), case, *arguments)

    rows = {"`annotate`": f"{apart(command_s):.1f} s"} | apart(through_serve)
    (one_s, one_mb), (two_s, two_mb) = apart(with_workers, 1), apart(with_workers, 2)
    rows |= {
        "One worker on one core": f"{one_s:.1f} s",
        "Two workers": f"{two_s:.1f} s, {one_s / two_s:.2f} times as fast",
        "A worker's peak memory": f"{max(one_mb, two_mb):.0f} MB",
    }
    print("| Work | Result |\n|---|---|")
    for work, result in rows.items():
        print(f"| {work} | {result} |")


if __name__ == "__main__":
    main()
