"""Real `sightscreen` processes for tests: the command, a server and a worker."""

import os
import signal
import socket
import subprocess
import sys
import time
from contextlib import ExitStack, suppress
from pathlib import Path

import httpx

COMMAND = (str(Path(sys.executable).with_name("sightscreen")),)
PATIENCE_S = 600
"""Far above any idle machine's need, so that a loaded one fails no test."""


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def until(condition, what="the condition", patience_s=PATIENCE_S):
    """Polls for a true value, and returns it."""
    deadline = time.monotonic() + patience_s
    while not (value := condition()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return value


def environment(home, **settings):
    """`lease_s=2` becomes SIGHTSCREEN_LEASE_S=2."""
    ours = {f"SIGHTSCREEN_{name.upper()}": str(value) for name, value in settings.items()}
    return os.environ | {"SIGHTSCREEN_HOME": str(home)} | ours


def sightscreen(home, *arguments, **settings):
    """Runs a command to its end."""
    return subprocess.run(
        [*COMMAND, *map(str, arguments)],
        env=environment(home, **settings),
        capture_output=True,
        text=True,
        timeout=PATIENCE_S,
    )


class Process:
    """A long-running command, which a `with` block starts and stops. Its output is in `log`."""

    def __init__(self, home, *arguments, **settings):
        self.home = Path(home)
        self.command = [*COMMAND, *map(str, arguments)]
        self.environment = environment(home, **settings)
        self._log = self.home.with_name(f"{self.home.name}-{id(self)}.log")

    def start(self):
        self._log.parent.mkdir(parents=True, exist_ok=True)
        with self._log.open("a") as log:
            self.process = subprocess.Popen(
                self.command, env=self.environment, stdout=log, stderr=log
            )
        return self

    def kill(self):
        self.process.kill()
        self.process.wait()

    def stop(self):
        self.process.send_signal(signal.SIGTERM)
        with suppress(subprocess.TimeoutExpired):
            self.process.wait(30)
        self.kill()

    @property
    def log(self):
        return self._log.read_text()

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()


class Server(Process):
    """`sightscreen serve` on a free loopback port. `http` is a client for it."""

    def __init__(self, home, *arguments, **settings):
        self.port = free_port()
        self.url = f"http://127.0.0.1:{self.port}"
        self.http = httpx.Client(base_url=self.url, timeout=PATIENCE_S, trust_env=False)
        super().__init__(home, "serve", "--port", self.port, *arguments, **settings)

    def start(self):
        super().start()
        until(self._answers, "the server to start")
        return self

    def _answers(self):
        assert self.process.poll() is None, self.log
        with suppress(httpx.TransportError):
            return self.http.get("/healthz").is_success
        return False

    def __exit__(self, *_):
        self.http.close()
        self.stop()

    def send(self, method, path, videos=(), commentary=(), **fields):
        """Sends files as a multipart form, and returns the response."""
        with ExitStack() as stack:
            files = [
                (part, (file.name, stack.enter_context(file.open("rb"))))
                for part, group in (("video", videos), ("commentary", commentary))
                for file in group
            ]
            files += [(name, (None, value)) for name, value in fields.items()]
            return self.http.request(method, path, files=files)

    def upload(self, videos=(), commentary=(), **fields):
        """Adds a match, and returns it as first queued."""
        response = self.send("POST", "/api/v1/matches", videos, commentary, **fields)
        assert response.status_code == 202, response.text
        return response.json()

    def wait(self, match, status="ready"):
        """The match when its run has ended, which must be with this status."""

        def ended():
            now = self.http.get(f"/api/v1/matches/{match['id']}").json()
            return now["status"] not in ("queued", "processing", 503) and now

        match = until(ended, "the match's run to end")
        assert match["status"] == status, f"{match['status']}: {match['error']}\n{self.log}"
        return match

    def add(self, videos=(), commentary=(), **fields):
        """Adds a match, and returns it ready."""
        return self.wait(self.upload(videos, commentary, **fields))
