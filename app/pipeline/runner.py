"""Runs a claimed step: keeps its lease alive, shields the caller and deals with failure."""

import logging
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from sqlalchemy import select
from sqlalchemy.exc import OperationalError

from app.errors import SightscreenError
from app.library import steps
from app.library.database import Library, UnavailableError
from app.library.steps import Claim
from app.library.tables import Step, Video
from app.pipeline.sandbox import ClosedError, CrashError, Sandbox
from app.pipeline.stages import perform, perform_in_child

log = logging.getLogger(__name__)


def run_step(library: Library, sandbox: Sandbox, claim: Claim) -> None:
    """Raises UnavailableError if the database fails, which costs the step none of its attempts."""
    settings, began = library.settings, time.monotonic()
    about = {"match_id": claim.match_id, "stage": claim.stage}
    with library.reading() as session:
        its = select(Video).filter_by(match_id=claim.match_id).order_by(Video.position)
        videos = session.scalars(its).all()
    try:
        with renewing(library, lambda: steps.renew(library, claim)):
            if videos:
                timeout_s = settings.step_timeout_s * max(1, *map(_heaviness, videos))
                sandbox.call(timeout_s, perform_in_child, settings, claim)
            else:  # With no decoder to fear, a child is not worth starting.
                perform(library, claim)
    except ClosedError:
        steps.release(library, claim)
    except UnavailableError:
        with suppress(OperationalError):
            steps.release(library, claim, steps.RETRY_PAUSE_S)
        raise
    except CrashError as error:
        name = videos[_video_of(library, claim)].name
        message = f"{name} could not be processed: the {claim.stage} stage {error} twice."
        log.error(message, extra=about)
        steps.fail(library, claim, message, retry=False)
    except SightscreenError as error:
        log.error("%s", error, extra=about)
        steps.fail(library, claim, str(error), retry=False)
    except Exception as error:
        log.exception("A step failed", extra=about)
        cause = str(error).partition("\n")[0]
        steps.fail(library, claim, f"The {claim.stage} stage failed: {cause}", retry=True)
    else:
        log.info("Finished a step", extra=about | {"seconds": round(time.monotonic() - began, 3)})


@contextmanager
def renewing(library: Library, renew: Callable[[], None]) -> Iterator[None]:
    """Keeps a lease alive for as long as the block lasts."""
    done = threading.Event()

    def keep_alive() -> None:
        while not done.wait(library.settings.lease_s / 4):
            with suppress(OperationalError):  # The next try may find the database back.
                renew()

    threading.Thread(target=keep_alive, daemon=True).start()
    try:
        yield
    finally:
        done.set()


def _heaviness(video: Video) -> float:
    """Against 720p25: slow 4K must not pass for a hang. A stated rate can be absurd."""
    info = video.info
    return float(info["width"] * info["height"] * min(info["fps"], 120) / (1280 * 720 * 25))


def _video_of(library: Library, claim: Claim) -> int:
    with library.reading() as session:
        arguments = session.scalar(select(Step.arguments).filter_by(id=claim.step_id)) or {}
    return int(arguments.get("video", 0))
