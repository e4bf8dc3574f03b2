"""A Celery worker, on threads of this process. The steps' own work happens in its sandbox."""

import logging
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from celery.worker import state

from app.library import jobs, media, steps, uploads
from app.library.database import Library, UnavailableError, reporting_outages
from app.pipeline.jobs import run_job
from app.pipeline.runner import run_step
from app.pipeline.sandbox import Sandbox
from workers.broker import TASK, make_celery, wake

SWEEP_S = 0.5
TIDY_S = 30
MAX_WAKES = 32
"""Beyond this many idle threads in all, the rest find the work by their sweep."""

log = logging.getLogger(__name__)


class _Work:
    def __init__(self, library: Library, sandbox: Sandbox) -> None:
        self.library, self.sandbox = library, sandbox
        self.stopping = threading.Event()
        self._outage: str | None = None

    @property
    def idle_threads(self) -> int:
        return self.library.settings.concurrency - len(state.active_requests)

    def run(self) -> None:
        """The Celery task: work until there is nothing to take."""
        with self._surviving_outages():
            while not self.stopping.is_set() and (self._job() or self._step()):
                pass

    def sweep(self) -> None:
        """Finds the work that no message announces: of a dead worker, or of an emptied broker."""
        ready = steps.count_ready(self.library) + jobs.count_ready(self.library)
        wake(self.library.settings, min(self.idle_threads, ready))
        (self.library.settings.home / "worker.alive").touch()  # For a container's health check.

    def overtake(self) -> None:
        """With every thread busy, serve one more match, so that a video that hangs blocks none."""
        while self.idle_threads <= 0 and not self.stopping.is_set() and self._step(unserved=True):
            pass

    def tidy(self) -> None:
        media.clear_abandoned(self.library)
        uploads.clear_expired(self.library)
        jobs.clear_expired(self.library)

    def repeat(self, chore: Callable[[], None], every_s: float) -> None:
        while not self.stopping.is_set():
            with self._surviving_outages():
                chore()
            self.stopping.wait(every_s)

    def _step(self, *, unserved: bool = False) -> bool:
        if claim := steps.claim(self.library, unserved=unserved):
            wake(self.library.settings, min(claim.opens, MAX_WAKES))
            run_step(self.library, self.sandbox, claim)
            self._outage = None
        return claim is not None

    def _job(self) -> bool:
        if claim := jobs.claim(self.library):
            run_job(self.library, self.sandbox, claim)
        return claim is not None

    @contextmanager
    def _surviving_outages(self) -> Iterator[None]:
        try:
            with reporting_outages():
                yield
        except UnavailableError as error:
            if self._outage != str(error):
                self._outage = str(error)
                log.warning("%s Work will resume by itself.", error)
        except Exception:
            log.exception("The worker met an error, and goes on.")


@contextmanager
def working(library: Library, sandbox: Sandbox) -> Iterator[None]:
    """Work for as long as the block lasts. Steps that are cut short go back to the queue."""
    settings, work = library.settings, _Work(library, sandbox)
    celery = make_celery(settings)
    celery.set_default()  # The pool's threads look their task up in the default application.

    def run() -> None:
        work.run()

    celery.task(run, name=TASK, shared=False, lazy=False)

    def consume() -> None:
        """Repeated, because Celery gives up on an error that it does not know."""
        celery.WorkController(
            pool_cls="threads",
            concurrency=settings.concurrency,
            without_gossip=True,
            without_heartbeat=True,
            without_mingle=True,
        ).start()

    threads = [
        threading.Thread(target=work.repeat, args=chore, daemon=True)
        for chore in (
            (consume, SWEEP_S),
            (work.sweep, SWEEP_S),
            (work.overtake, SWEEP_S),
            (work.tidy, TIDY_S),
        )
    ]
    for thread in threads:
        thread.start()
    try:
        yield
    finally:
        work.stopping.set()
        sandbox.close()
        state.should_stop = 0  # The exit status, which is how Celery's own signal handlers ask.
        for thread in threads:
            thread.join(settings.lease_s / 4)
        state.should_stop = None
