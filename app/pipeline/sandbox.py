"""Runs functions in a child process, so that a decoder that crashes or hangs harms nothing else.

Calls share one child, a thread each, so models load once and memory does not grow with the cores.
When that child dies, every call that was in it runs again in a child of its own: the innocent
succeed, and the guilty one is known.
"""

import importlib
import os
import pickle
import subprocess
import sys
import threading
import traceback
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from contextlib import suppress
from itertools import count
from typing import Any, TypeVar

from app.errors import SightscreenError

T = TypeVar("T")

# Steps run side by side already, so a library's own threads would only compete with them.
ONE_THREAD = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "OPENCV_FOR_THREADS_NUM": "1"}
# With glibc's eight arenas a core, each new thread would leave freed pictures in another.
FEW_ARENAS = {"MALLOC_ARENA_MAX": "2"}


class CrashError(Exception):
    """The call took its process down or hung, even alone. The message is "crashed" or "hung"."""


class ClosedError(SightscreenError):
    """The sandbox was closed before the call finished."""


class Sandbox:
    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._shared: _Child | None = None
        self._children: list[_Child] = []
        self._closed = False

    def start(self, *modules: str) -> None:
        """Have the child import these while the caller does something else. Optional."""
        self._child(shared=True, modules=modules)

    def call(self, timeout_s: float, function: Callable[..., T], *arguments: object) -> T:
        """The function must be importable and safe to run twice."""
        with suppress(CrashError):
            return self._child(shared=True).call(timeout_s, function, arguments)
        alone = self._child(shared=False)
        try:
            return alone.call(timeout_s, function, arguments)
        except CrashError:
            self._check_open()
            raise
        finally:
            alone.kill()

    def close(self) -> None:
        with self._lock:
            self._closed = True
        for child in self._children:
            child.kill()

    def _check_open(self) -> None:
        if self._closed:
            raise ClosedError("Sightscreen is shutting down.")

    def _child(self, *, shared: bool, modules: Sequence[str] = ()) -> "_Child":
        with self._lock:
            self._check_open()
            if shared and self._shared and self._shared.alive:
                return self._shared
            child = _Child(modules)
            self._children = [child, *(other for other in self._children if other.alive)]
            if shared:
                self._shared = child
            return child


class _Child:
    def __init__(self, modules: Sequence[str]) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, *modules],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=ONE_THREAD | FEW_ARENAS | os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            start_new_session=True,  # Ctrl-C is the parent's to handle.
        )
        self.alive = True
        self._lock = threading.Lock()
        self._numbers = count()
        self._waiting: dict[int, Future[Any]] = {}
        threading.Thread(target=self._listen, daemon=True).start()

    def call(self, timeout_s: float, function: Callable[..., T], arguments: Sequence[object]) -> T:
        assert self._process.stdin
        future: Future[T] = Future()
        with self._lock:
            if not self.alive:
                raise CrashError("crashed")
            number = next(self._numbers)
            self._waiting[number] = future
            with suppress(OSError):  # The listener reports a dead child.
                self._process.stdin.write(pickle.dumps((number, function, arguments)))
                self._process.stdin.flush()
        try:
            return future.result(timeout_s)
        except TimeoutError:
            self.kill()
            raise CrashError("hung") from None

    def kill(self) -> None:
        self.alive = False
        self._process.kill()

    def _listen(self) -> None:
        assert self._process.stdout
        with suppress(EOFError, pickle.UnpicklingError):
            while True:
                number, result, error = pickle.load(self._process.stdout)
                future = self._waiting.pop(number)
                future.set_exception(error) if error else future.set_result(result)
        self.kill()
        with self._lock, suppress(OSError), self._process:
            for future in self._waiting.values():
                future.set_exception(CrashError("crashed"))


def _serve() -> None:
    replies = os.fdopen(os.dup(1), "wb")
    os.dup2(2, 1)  # What libraries print must not mix with the replies.
    lock = threading.Lock()

    def answer(number: int, function: Callable[..., object], arguments: Sequence[object]) -> None:
        try:
            reply = pickle.dumps((number, function(*arguments), None))
        except SightscreenError as error:
            reply = pickle.dumps((number, None, error))
        except Exception as error:  # Not every exception survives pickling.
            stand_in = RuntimeError(f"{type(error).__name__}: {error}")
            stand_in.add_note(traceback.format_exc())
            reply = pickle.dumps((number, None, stand_in))
        with lock, suppress(BrokenPipeError):
            replies.write(reply)
            replies.flush()

    for module in sys.argv[1:]:
        importlib.import_module(module)
    with suppress(EOFError):
        while True:
            threading.Thread(target=answer, args=pickle.load(sys.stdin.buffer), daemon=True).start()
    os._exit(0)  # The parent is gone, and its leases with it.


if __name__ == "__main__":
    _serve()
