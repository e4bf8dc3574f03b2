"""A Celery worker, on threads of this process. The steps' own work happens in its sandbox."""

import logging
import threading
from collections.abc import Iterator
from contextlib import contextmanager

from celery.worker import state
from sqlalchemy.exc import OperationalError

from app.library import steps
from app.library.database import Library
from app.pipeline.runner import run_step
from app.pipeline.sandbox import Sandbox
from workers.broker import TASK, make_celery, wake

SWEEP_S = 2
MAX_WAKES = 32
"""Beyond this many idle threads in all, the rest find the work by their sweep."""

log = logging.getLogger(__name__)


@contextmanager
def working(library: Library, sandbox: Sandbox) -> Iterator[None]:
    """Work for as long as the block lasts. Steps that are cut short go back to the queue."""
    settings = library.settings
    celery = make_celery(settings)
    celery.set_default()  # The pool's threads look their task up in the default application.
    stopping = threading.Event()

    def run_steps() -> None:
        while not stopping.is_set() and (claim := steps.claim(library)):
            wake(settings, min(claim.opens, MAX_WAKES))
            log.info("match %s: %s", claim.match_id, claim.stage)
            run_step(library, sandbox, claim)

    def sweep() -> None:
        """Finds the steps that no message announces: of a dead worker, or of an emptied broker."""
        while not stopping.wait(SWEEP_S):
            try:
                if (idle := settings.concurrency - len(state.active_requests)) > 0:
                    wake(settings, min(idle, steps.count_ready(library)))
            except OperationalError as error:
                log.warning("The database is not answering: %s", error.orig)

    celery.task(run_steps, name=TASK, shared=False)
    worker = celery.WorkController(
        pool_cls="threads",
        concurrency=settings.concurrency,
        without_gossip=True,
        without_heartbeat=True,
        without_mingle=True,
    )
    consumer = threading.Thread(target=worker.start, daemon=True)
    consumer.start()
    threading.Thread(target=sweep, daemon=True).start()
    try:
        yield
    finally:
        stopping.set()
        sandbox.close()
        state.should_stop = 0  # The exit status, which is how Celery's own signal handlers ask.
        consumer.join(settings.lease_s)
        state.should_stop = None
