"""Background jobs: each makes one file, which is kept for a day."""

import hashlib
import json
import time
from collections.abc import Collection
from dataclasses import dataclass
from pathlib import Path

from sqlalchemy import ColumnElement, Select, delete, func, select, update
from sqlalchemy.orm import Session

from app.library.database import Library, take_turns
from app.library.matches import find_row
from app.library.steps import MAX_DEATHS, RUNNING, check_queue
from app.library.tables import Job, Json, Status, new_id

KEPT_S = 24 * 3600


@dataclass(frozen=True)
class Claim:
    job_id: str
    kind: str
    lease: str


def add(library: Library, kind: str, arguments: Json) -> str:
    """Queue a job, unless the same one is under way or done. Returns its id."""
    job_id = hashlib.sha256(json.dumps([kind, arguments], sort_keys=True).encode()).hexdigest()[:24]
    with library.writing() as session:
        take_turns(session)
        job = session.get(Job, job_id)
        if job and job.status in RUNNING:
            return job_id
        if job and result_path(library, job_id).exists():
            job.created_at = time.time()
        else:
            check_queue(library, session)
            session.execute(delete(Job).filter_by(id=job_id))
            session.add(Job(id=job_id, kind=kind, arguments=arguments))
    return job_id


def find_job(session: Session, job_id: str) -> Job:
    return find_row(session, Job, job_id)


def result_path(library: Library, job_id: str) -> Path:
    return library.settings.media_folder / "jobs" / job_id


def forget(library: Library, video_ids: Collection[str]) -> None:
    """Delete the jobs whose arguments list any of these among their `video_ids`."""
    with library.reading() as session:
        rows = session.execute(select(Job.id, Job.arguments)).all()
    made_of = {job_id: set(arguments.get("video_ids", ())) for job_id, arguments in rows}
    if ids := [job_id for job_id, videos in made_of.items() if not videos.isdisjoint(video_ids)]:
        _delete(library, Job.id.in_(ids))


def clear_expired(library: Library) -> None:
    _delete(library, (Job.created_at < time.time() - KEPT_S) & Job.status.not_in(RUNNING))


def count_ready(library: Library) -> int:
    with library.reading() as session:
        return session.scalars(select(func.count()).select_from(_ready().subquery())).one()


def claim(library: Library) -> Claim | None:
    """Lease the oldest job that no worker holds."""
    while count_ready(library):
        with library.writing() as session:
            job = session.scalar(_ready().limit(1).with_for_update())
            if job and job.attempts < MAX_DEATHS:
                job.status, job.attempts = Status.PROCESSING, job.attempts + 1
                job.lease = lease = new_id()
                job.free_at = time.time() + library.settings.lease_s
                return Claim(job.id, job.kind, lease)
            if job:
                job.status = Status.FAILED
                job.error = f"A worker died each of the {MAX_DEATHS} times it tried this job."
    return None


def change(library: Library, claim: Claim, **values: object) -> bool:
    """Set the job's columns, unless the lease is lost. Returns whether it still stood."""
    held = update(Job).filter_by(id=claim.job_id, lease=claim.lease)
    with library.writing() as session:
        return bool(session.scalar(held.values(values).returning(Job.id)))


def _delete(library: Library, which: ColumnElement[bool]) -> None:
    with library.writing() as session:
        for job_id in session.scalars(delete(Job).where(which).returning(Job.id)).all():
            result_path(library, job_id).unlink(missing_ok=True)


def _ready() -> Select[Job]:
    waiting = select(Job).where(Job.status.in_(RUNNING), Job.free_at <= time.time())
    return waiting.order_by(Job.created_at)
