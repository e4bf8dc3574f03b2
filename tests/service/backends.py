"""Redis and PostgreSQL, started on loopback from the system's packages."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import suppress
from pathlib import Path

import psycopg
import pytest
import redis

from tests.servers import free_port, until


def _program(name, package):
    debian = os.pathsep.join(map(str, sorted(Path("/usr/lib/postgresql").glob("*/bin"))))
    found = shutil.which(name) or shutil.which(name, path=debian)
    return found or pytest.skip(f"needs {name}: install the package {package}")


class _Backend:
    """`stop` is abrupt, as a crash is."""

    def start(self):
        self.process = subprocess.Popen(self.command, **self.options)
        until(self._answers, f"{self.command[0]} to start")

    def stop(self):
        self.process.send_signal(self.crash)
        self.process.wait()

    def __enter__(self):
        self.start()
        return self

    def __exit__(self, *_):
        self.stop()


class Redis(_Backend):
    crash = signal.SIGKILL

    def __init__(self):
        port = free_port()
        self.url = f"redis://127.0.0.1:{port}"
        self.options = {"stdout": subprocess.DEVNULL}
        self.command = [_program("redis-server", "redis-server"), "--port", str(port)]
        self.command += ["--bind", "127.0.0.1", "--save", ""]

    def _answers(self):
        with suppress(redis.ConnectionError), redis.from_url(self.url) as client:
            return client.ping()
        return False


class Postgres(_Backend):
    crash = signal.SIGQUIT

    def __init__(self):
        initdb, postgres = (_program(name, "postgresql") for name in ("initdb", "postgres"))
        self.port, self.folder = free_port(), tempfile.mkdtemp()
        self.options = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL, "cwd": "/"}
        if os.getuid() == 0:  # It refuses to run as root.
            self.options["user"] = "nobody"
            shutil.chown(self.folder, "nobody")
        create = [initdb, "--no-sync", "--auth=trust", "--username=test", "--encoding=UTF8"]
        subprocess.run([*create, "--no-locale", self.folder], check=True, **self.options)
        self.command = [postgres, "-D", self.folder, "-p", str(self.port), "-k", ""]
        self.command += ["-h", "127.0.0.1", "-F"]

    def url(self, database):
        return f"postgresql://test@127.0.0.1:{self.port}/{database}"

    def new_database(self, name):
        with psycopg.connect(self.url("postgres"), autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def _answers(self):
        assert self.process.poll() is None, "PostgreSQL did not start"
        with suppress(psycopg.OperationalError), psycopg.connect(self.url("postgres")):
            return True
        return False

    def __exit__(self, *_):
        self.stop()
        shutil.rmtree(self.folder)
