"""Runs a claimed background job.

A kind of job is a module with `run(library, arguments, out, report)`, which writes the file `out`
and may tell `report` the share done.
"""

import importlib
import logging
import time

from app.errors import SightscreenError
from app.library import jobs
from app.library.database import Library, shared_library
from app.library.media import incoming
from app.library.tables import Job, Status
from app.pipeline.runner import renewing
from app.pipeline.sandbox import ClosedError, CrashError, Sandbox
from app.settings import Settings

KINDS = {
    "reel": ("app.exports.reels", "reel.mp4"),
    "dataset": ("app.exports.datasets", "dataset.zip"),
}
"""Each one's module, and the name of its `out`."""
STEPS_PER_JOB = 24
"""A job may take as long as this many steps before it is taken to hang."""

log = logging.getLogger(__name__)


def run_job(library: Library, sandbox: Sandbox, claim: jobs.Claim) -> None:
    settings = library.settings

    def renew() -> None:
        jobs.change(library, claim, free_at=time.time() + settings.lease_s)

    def end(status: Status, **values: object) -> None:
        jobs.change(library, claim, status=status, lease=None, **values)

    log.info("Starting a %s", claim.kind, extra={"job_id": claim.job_id})
    try:
        with renewing(library, renew):
            sandbox.call(STEPS_PER_JOB * settings.step_timeout_s, _perform, settings, claim)
    except ClosedError:
        end(Status.QUEUED, free_at=0, attempts=Job.attempts - 1)
    except CrashError as error:
        end(Status.FAILED, error=f"The {claim.kind} could not be made: the decoder {error} twice.")
    except SightscreenError as error:
        end(Status.FAILED, error=str(error))
    except Exception as error:
        log.exception("The %s failed", claim.kind, extra={"job_id": claim.job_id})
        end(Status.FAILED, error=f"The {claim.kind} failed: {str(error).splitlines()[0]}")
    else:
        end(Status.READY)


def _perform(settings: Settings, claim: jobs.Claim) -> None:
    library = shared_library(settings)
    with library.reading() as session:
        arguments = jobs.find_job(session, claim.job_id).arguments
    (module, name), result = KINDS[claim.kind], jobs.result_path(library, claim.job_id)

    def report(progress: float) -> None:
        if not jobs.change(library, claim, progress=round(progress, 4)):
            raise SightscreenError("The job has been deleted, or has passed to another worker.")

    with incoming(library) as folder:
        importlib.import_module(module).run(library, arguments, folder / name, report)
        report(1)
        result.parent.mkdir(exist_ok=True)
        (folder / name).replace(result)
