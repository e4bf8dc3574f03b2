"""Loaded by every process of a server under test, to stop it at a chosen moment.

In the folder that FAULTS names, a file `hold-STAGE` keeps that stage from saving its work, and
`held-STAGE` then appears. The first video's scan is never held. `scans` gains a line for each scan.
A video whose name begins `crash`, `hang` or `unprobed` does that to the decoder.
"""

import functools
import os
import signal
import time
import warnings
from pathlib import Path

from app.pipeline import sources, stages

FOLDER = Path(os.environ["FAULTS"])

warnings.filterwarnings("ignore", module="runpy")


def _faulty(stage):
    def run(work):
        name, position = stage.__name__, work.arguments.get("video", 0)
        if name == "scan":
            video = work.videos[position]
            with (FOLDER / "scans").open("a") as scans:
                print(video.id, os.getppid(), file=scans)
            _misbehave(video.name)
        outcome = stage(work)
        while (FOLDER / f"hold-{name}").exists() and (name, position) != ("scan", 0):
            (FOLDER / f"held-{name}").touch()
            time.sleep(0.05)
        return outcome

    return run


def _misbehave(name):
    if name.startswith("crash"):
        os.kill(os.getpid(), signal.SIGKILL)  # A segmentation fault would leave a core file.
    if name.startswith("hang"):
        time.sleep(10**6)


def _faulty_probe(probe):
    @functools.wraps(probe)
    def run(name, path):
        _misbehave(name.replace("unprobed", "crash") if name.startswith("unprobed") else "")
        return probe(name, path)

    return run


stages.STAGES.update({name: _faulty(stage) for name, stage in stages.STAGES.items()})
sources._probe = _faulty_probe(sources._probe)
