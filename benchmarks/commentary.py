"""Times the reading of commentary: one match of each kind, the command, and every bulk match."""

import statistics
import subprocess
import sys
import tarfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

from app.cricket.commentary import read_commentary
from benchmarks.corpus import CORPUS

FILES = {
    "ODI, pasted text": "commentary/formats/vik-u_cwc_2011_final_all.txt",
    "T20 innings, 2 MB page": (
        "commentary/formats/yashsakhuja_re_rcb_vs_srh_30th_match_srh_batting.htm"
    ),
    "T20, workbook": "cricket/cases/pbks_dc_2024/commentary.xlsx",
    "T20, Cricsheet YAML": "commentary/formats/shubham-44_1216517.yaml",
    "ODI, CSV": "cricket/cases/india_pakistan_2019/commentary.csv",
    "ODI, JSON feed": "cricket/cases/india_pakistan_2023_highlights/commentary.json",
    "Test, CSV": "cricket/cases/australia_india_test_2018/commentary.csv",
}


def _median_ms(work: Callable[[], object], runs: int = 3) -> float:
    times = []
    for _ in range(runs):
        start = time.perf_counter()
        work()
        times.append(1000 * (time.perf_counter() - start))
    return statistics.median(times)


def main() -> None:
    command = [str(Path(sys.executable).with_name("sightscreen")), "commentary", "--json"]
    print(f"{'File':<24}{'Read, ms':>10}{'Command, ms':>13}")
    for label, name in FILES.items():
        path = CORPUS / name
        read = partial(read_commentary, [(path.name, path.read_bytes())])
        run = partial(subprocess.run, [*command, str(path)], capture_output=True, check=True)
        print(f"{label:<24}{_median_ms(read):>10.0f}{_median_ms(run):>13.0f}")

    times = []
    with tarfile.open(CORPUS / "commentary" / "bulk.tar.xz", "r|xz") as archive:
        for member in archive:
            if file := archive.extractfile(member):
                times.append(_median_ms(partial(read_commentary, [(member.name, file.read())]), 1))
    median, worst = statistics.median(times), max(times)
    print(f"{len(times)} bulk matches read: median {median:.0f} ms, worst {worst:.0f} ms")


if __name__ == "__main__":
    main()
