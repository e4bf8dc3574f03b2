"""Real processes die and disks fill, and the records end up as a clean run's."""

import resource
import shutil
import sys

import pytest

from app.library.steps import STAGES
from app.settings import Settings
from tests.servers import Process, Server, until
from tests.service.support import MATCHES, family, hits, records, refusal, stored
from workers.broker import wake

SHORT_LEASE = {"lease_s": 3}


def renamed(clip, folder, *names):
    return [shutil.copy(clip, folder / name) for name in names]


def test_sigkill_of_the_worker_in_each_stage(home, faults, clips, commentary, clean):
    worker = faults.attach(Process(home, "worker", concurrency=1, **SHORT_LEASE))
    faults.hold(*STAGES)
    with Server(home, "--no-worker") as server, worker:
        match = server.upload(clips, commentary)
        for stage in STAGES:
            faults.reached(stage)
            worker.kill()
            faults.release(stage)
            worker.start()
        assert records(server, server.wait(match)) == clean
    assert faults.scans(match) == [1, 2]


def test_sigkill_of_the_whole_server(home, faults, clips, commentary, clean):
    with faults.attach(Server(home, concurrency=1, **SHORT_LEASE)) as server:
        with faults.holding("scan") as reached:
            match = server.upload(clips, commentary)
            reached()
            server.kill()
        server.start()
        assert records(server, server.wait(match)) == clean
    assert faults.scans(match) == [1, 2]


def test_a_task_delivered_many_times(server, faults, clips, commentary, clean, title):
    match = server.upload(clips, commentary, title=title)
    wake(Settings(home=server.home), 10)
    assert records(server, server.wait(match)) == clean
    assert faults.scans(match) == [1, 1]


def test_a_video_that_crashes_the_decoder(
    server, faults, clips, commentary, clean, tmp_path, title
):
    with faults.holding("scan") as reached:
        innocent = server.upload(clips, commentary, title=title)
        reached()
        guilty = server.upload(renamed(clips[0], tmp_path, "crash.mp4"), title=title)
        guilty = server.wait(guilty, "failed")
    assert "crash.mp4" in guilty["error"]
    assert faults.scans(guilty) == [2]
    assert records(server, server.wait(innocent)) == clean


def test_a_video_that_hangs_the_decoder(home, faults, clips, commentary, clean, tmp_path):
    with faults.attach(Server(home, concurrency=1)) as server:
        guilty = server.upload(renamed(clips[0], tmp_path, "hang.mp4"))
        until(lambda: faults.scans(guilty) == [1], "the worker's only thread to hang")
        assert records(server, server.add(clips, commentary)) == clean

        server.stop()
        server.environment["SIGHTSCREEN_STEP_TIMEOUT_S"] = "1"
        server.start()
        assert "hang.mp4" in (error := server.wait(guilty, "failed")["error"])
        assert "hung" in error


@pytest.mark.skipif(sys.platform != "linux", reason="limits a running process's writes")
def test_a_full_disk(home, faults, clips, commentary, clean):
    def allow(size_bytes):
        """The kernel then fails every write past that offset, as it does on a full disk."""
        for pid in family(server.process.pid):
            resource.prlimit(pid, resource.RLIMIT_FSIZE, (size_bytes, resource.RLIM_INFINITY))

    with faults.attach(Server(home, **SHORT_LEASE)) as server:
        with faults.holding("write") as reached:
            match = server.upload(clips, commentary)
            reached()
            before = stored(server)
            allow(20_000)
        assert "media folder" in refusal(server.send("POST", MATCHES, clips[:1]), 507)
        assert "full" in refusal(server.send("POST", MATCHES, [], commentary), 503)
        until(lambda: "Work will resume" in server.log, "the worker to find the disk full")
        assert stored(server) == before
        allow(resource.RLIM_INFINITY)
        assert records(server, server.wait(match)) == clean


@pytest.mark.parametrize("damage", ["deleted", "corrupt"])
def test_the_index_is_rebuilt(server, commentary, damage, title):
    match = server.add([], commentary, title=title)
    expected = hits(server, match, "pull shot", all=True)
    assert len(expected) == 2
    if damage == "deleted":
        shutil.rmtree(server.home / "index")
    for file in (server.home / "index").rglob("*"):
        if file.is_file():
            file.write_bytes(b"\x7f" * (file.stat().st_size // 2))
    assert hits(server, match, "pull shot", all=True) == expected
    later = server.add([], commentary, title=f"{title}, later")
    assert len(hits(server, later, "pull shot", all=True)) == 2
