"""Twenty clients search without pause for two minutes while a match is annotated again and again.

By default the match is the drawn one. `--library FOLDER` first imports a folder of commentary.
"""

import argparse
import http.client
import itertools
import random
import statistics
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from urllib.parse import urlencode

from app.cricket.truth import commentary_of, videos_of
from app.demo import draw_match
from tests.servers import Server, sightscreen

QUERIES = (
    *("pull shot", "cover drive", "six", "wicket", "yorker", "bouncer", "dropped catch", "edge"),
    *("slower ball", "reverse sweep", "four through midwicket", "outside off", "run out", "wide"),
)


def search_until(port: int, deadline: float, seed: int) -> tuple[list[float], int]:
    """Each good search's milliseconds, and the number of errors."""
    choose, times_ms, errors = random.Random(seed).choice, [], 0
    connection = http.client.HTTPConnection("127.0.0.1", port, timeout=60)
    while (began := time.monotonic()) < deadline:
        query = urlencode({"q": choose(QUERIES), "all": choose(("true", "false"))})
        try:
            connection.request("GET", f"/api/v1/search?{query}")
            answer = connection.getresponse()
            good = answer.read() and answer.status == 200
        except (OSError, http.client.HTTPException):
            connection.close()
            good = False
        times_ms += [1000 * (time.monotonic() - began)] if good else []
        errors += not good
    return times_ms, errors


def annotate_until(server: Server, match: dict, deadline: float) -> int:
    """Keeps the worker busy, and counts the runs that it finishes."""
    path = f"/api/v1/matches/{match['id']}"
    runs = -1
    while time.monotonic() < deadline:
        now = server.http.get(f"{path}/progress").json()
        if now["status"] == "ready":
            runs += 1
            server.http.post(f"{path}/annotate", params={"rescan": True})
        elif now["status"] == "failed":
            raise SystemExit(now["error"])
        time.sleep(0.25)
    return runs


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--case", type=Path, help="a case folder, in place of the drawn match")
    parser.add_argument("--library", type=Path, help="a folder of commentary")
    parser.add_argument("--clients", type=int, default=20)
    parser.add_argument("--seconds", type=float, default=120)
    options = parser.parse_args()

    with tempfile.TemporaryDirectory() as scratch:
        home, case = Path(scratch, "home"), options.case or Path(scratch, "drawn")
        if not options.case:
            draw_match(case)
        if options.library:
            sightscreen(home, "import", options.library)
        with Server(home) as server, ThreadPoolExecutor(options.clients) as pool:
            match = server.add(videos_of(case), commentary_of(case))
            server.http.get("/api/v1/search", params={"q": "six"})  # Builds the index.
            matches = server.http.get("/api/v1/matches").json()["total"]
            deadline = time.monotonic() + options.seconds
            clients = [
                pool.submit(search_until, server.port, deadline, seed)
                for seed in range(options.clients)
            ]
            runs = annotate_until(server, match, deadline)
            times_ms, errors = zip(*(client.result() for client in clients), strict=True)

    every_ms = list(itertools.chain(*times_ms))
    cuts_ms = statistics.quantiles(every_ms, n=100)
    print("| Matches | Clients | Annotations | Searches | Errors | Median | p95 | Worst |")
    print("|---" * 8 + "|")
    print(
        f"| {matches} | {options.clients} | {runs} | {len(every_ms)} | {sum(errors)} "
        f"| {cuts_ms[49]:.0f} ms | {cuts_ms[94]:.0f} ms | {max(every_ms):.0f} ms |"
    )
    if sum(errors):
        raise SystemExit("Some searches failed.")


if __name__ == "__main__":
    main()
