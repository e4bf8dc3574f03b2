"""Annotates a match here and now: the same steps as a worker's, on a pool of this process."""

import tempfile
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

from app.errors import SightscreenError
from app.library import documents, steps
from app.library.database import Library, reporting_outages
from app.library.matches import find_match
from app.library.tables import Status
from app.pipeline.intake import add_match
from app.pipeline.management import cancel
from app.pipeline.runner import run_step
from app.pipeline.sandbox import Sandbox
from app.pipeline.sources import Keep, sources_at
from app.settings import read_settings

Report = Callable[[str | None, float], None]
"""Told the stage and the share done."""

POLL_S = 0.5
"""Only for news from other processes: a server on the same library takes steps too."""


@reporting_outages()
def annotate(
    library: Library,
    videos: Sequence[Path],
    commentary: Sequence[Path] = (),
    *,
    sport: str = "cricket",
    title: str | None = None,
    pick: str | None = None,
    in_place: bool = False,
    report: Report = lambda stage, progress: None,
    sandbox: Sandbox | None = None,
) -> documents.Match:
    """Add a match and wait until it is ready.

    Pass a sandbox to keep the models loaded from one match to the next.
    """
    with closing(Sandbox()) as own:
        match_id = add_match(
            library,
            sandbox or own,
            sources_at(videos),
            sources_at(commentary),
            keep=Keep.IN_PLACE if in_place else Keep.COPY,
            sport=sport,
            title=title,
            pick=pick,
        )
        return complete(library, sandbox or own, match_id, report)


def annotate_apart(
    videos: Sequence[Path],
    commentary: Sequence[Path] = (),
    *,
    sport: str = "cricket",
    report: Report = lambda stage, progress: None,
    sandbox: Sandbox | None = None,
) -> documents.Match:
    """Annotate in a library that lasts only for the call, leaving the user's own untouched."""
    with tempfile.TemporaryDirectory() as home:
        apart = {"home": Path(home), "media": None, "database_url": None, "broker_url": None}
        with closing(Library(read_settings().model_copy(update=apart))) as library:
            return annotate(
                library,
                videos,
                commentary,
                sport=sport,
                in_place=True,
                report=report,
                sandbox=sandbox,
            )


@reporting_outages()
def complete(
    library: Library,
    sandbox: Sandbox,
    match_id: str,
    report: Report = lambda stage, progress: None,
) -> documents.Match:
    """Run a queued match's steps to the end. Raises SightscreenError unless it ends ready."""
    news = threading.Semaphore(0)
    size = library.settings.concurrency
    with ThreadPoolExecutor(size) as pool:
        running: set[Future[None]] = set()
        try:
            while _report(library, match_id, report):
                while len(running) < size and (claim := steps.claim(library, match_id)):
                    future = pool.submit(run_step, library, sandbox, claim)
                    future.add_done_callback(lambda _: news.release())
                    running.add(future)
                    _report(library, match_id, report)
                news.acquire(timeout=POLL_S)
                for future in [future for future in running if future.done()]:
                    running.remove(future)
                    future.result()
        except KeyboardInterrupt:
            sandbox.close()
            cancel(library, match_id)
            raise
    with library.reading() as session:
        match = documents.describe_match(session, find_match(session, match_id))
    if match.status is not Status.READY:
        raise SightscreenError(match.error or f"{match.title} is {match.status}.")
    return match


def _report(library: Library, match_id: str, report: Report) -> bool:
    """Whether the match is still running."""
    with library.reading() as session:
        match = find_match(session, match_id)
    report(match.stage, match.progress)
    return steps.is_running(match)
