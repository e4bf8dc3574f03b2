"""What the service's tests share besides fixtures."""

import os
import sys
from contextlib import contextmanager
from pathlib import Path

import av

from tests.servers import until

MATCHES = "/api/v1/matches"


class Faults:
    """Controls the processes that it is attached to: see faults/sitecustomize.py."""

    def __init__(self, folder):
        self.folder = folder
        folder.mkdir()
        (folder / "scans").touch()

    def attach(self, process):
        hooks = os.pathsep.join([str(Path(__file__).with_name("faults")), *sys.path])
        process.environment |= {"FAULTS": str(self.folder), "PYTHONPATH": hooks}
        return process

    def hold(self, *stages):
        for stage in stages:
            (self.folder / f"held-{stage}").unlink(missing_ok=True)
            (self.folder / f"hold-{stage}").touch()

    def reached(self, stage):
        until((self.folder / f"held-{stage}").exists, f"the {stage} stage")

    def release(self, stage):
        (self.folder / f"hold-{stage}").unlink()

    @contextmanager
    def holding(self, stage):
        self.hold(stage)
        try:
            yield lambda: self.reached(stage)
        finally:
            self.release(stage)

    def scanners(self, video):
        """The process id of the worker that began each scan of this video."""
        lines = (line.split() for line in (self.folder / "scans").read_text().splitlines())
        return [int(pid) for video_id, pid in lines if video_id == video["id"]]

    def scans(self, match):
        return [len(self.scanners(video)) for video in match["videos"]]


def cut(source, out, start_s, end_s, **options):
    """Copies whole seconds of the drawn match, which has a keyframe at each."""
    with av.open(source) as whole, av.open(out, "w", options=options) as part:
        stream = part.add_stream_from_template(whole.streams.video[0])
        for packet in whole.demux(video=0):
            if packet.size and start_s <= packet.pts * packet.time_base < end_s:
                shift = int(start_s / packet.time_base)
                packet.pts, packet.dts = packet.pts - shift, packet.dts - shift
                packet.stream = stream
                part.mux(packet)
    return out


def ball(match, number):
    """The last delivery with that number, which is the legal one."""
    return [delivery for delivery in match["deliveries"] if delivery["ball"] == number][-1]


def ids(match):
    return [delivery["id"] for delivery in match["deliveries"]]


def records(server, match):
    """All that annotation wrote, with positions in place of ids."""
    path = f"{MATCHES}/{match['id']}"
    now = server.http.get(path).json()
    rows = [
        *now["deliveries"],
        *server.http.get(f"{path}/shots").json()["shots"],
        *server.http.get(f"{path}/annotations").json()["annotations"],
    ]
    places = {delivery_id: place for place, delivery_id in enumerate(ids(now))}
    return [
        {name: places.get(value) if name.endswith("id") else value for name, value in row.items()}
        for row in rows
    ]


def hits(server, match, query, **more):
    found = server.http.get("/api/v1/search", params={"q": query, "match": match["id"], **more})
    assert found.status_code == 200, found.text
    return found.json()["hits"]


def refusal(response, status):
    """The detail of a problem, which must have this status."""
    assert response.status_code == status, response.text
    assert response.headers["content-type"] == "application/problem+json"
    assert response.json()["status"] == status
    return response.json()["detail"]


def stored(server):
    """The matches and the media files that a server holds."""
    files = {path for path in (server.home / "media").rglob("*") if path.is_file()}
    return server.http.get(MATCHES).json()["total"], files


def family(pid):
    """A process and its children."""
    lists = Path(f"/proc/{pid}/task").glob("*/children")
    return [pid, *(int(child) for found in lists for child in found.read_text().split())]
