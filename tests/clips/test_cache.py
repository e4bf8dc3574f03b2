import os
import subprocess
import sys
import time

import pytest

from app.pipeline.clip_cache import ClipCache
from app.settings import Settings

ASK = """
import sys, time
from app.pipeline.clip_cache import ClipCache
from app.settings import Settings

def write(path):
    print("wrote")
    with path.open("w", buffering=1) as file:
        for _ in range(3):
            file.write("part\\n")
            time.sleep(0.1)

print("ready", flush=True)
sys.stdin.read()
assert ClipCache(Settings()).make("abc.mp4", write).read_text() == "part\\n" * 3
"""


def age(path, seconds):
    os.utime(path, (time.time() - seconds,) * 2)


def test_the_least_recently_used_go_when_the_room_runs_out(home):
    cache = ClipCache(Settings(clip_cache_mb=1))
    for number in range(12):
        age(cache.make(f"{number}.mp4", lambda p: p.write_bytes(bytes(300_000))), 100 - number)
        assert cache.find("0.mp4")
        assert sum(path.stat().st_size for path in home.glob("clips/*.mp4")) <= 10**6
    assert {path.name for path in home.glob("clips/*.mp4")} == {"0.mp4", "10.mp4", "11.mp4"}


def test_a_clip_larger_than_the_cache_is_still_served():
    cache = ClipCache(Settings(clip_cache_mb=1))
    assert cache.make("big.mp4", lambda path: path.write_bytes(bytes(2 * 10**6))).exists()


def test_a_write_that_fails_or_is_killed_leaves_nothing(home):
    def fail(path):
        path.write_bytes(b"half")
        raise OSError

    cache = ClipCache(Settings())
    with pytest.raises(OSError):
        cache.make("one.mp4", fail)
    (home / "clips/killed.part").touch()
    age(home / "clips/killed.part", 86_400)
    cache.make("two.mp4", lambda path: path.write_bytes(b"whole"))
    assert [path.name for path in home.glob("clips/*.*")] == ["two.mp4"]


def test_processes_that_ask_at_once_write_once():
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    processes = [subprocess.Popen([sys.executable, "-c", ASK], **pipes) for _ in range(2)]
    for process in processes:
        process.stdout.readline()
    for process in processes:
        process.stdin.close()
    outputs = []
    for process in processes:
        with process:
            outputs.append(process.stdout.read())
    assert [process.returncode for process in processes] == [0, 0]
    assert sorted(outputs) == ["", "wrote\n"]
