"""The work still to do, as rows that any worker may lease.

Whoever changes a match's steps locks its row first, so that changes to one match take turns.
"""

import time
from collections.abc import Sequence
from dataclasses import dataclass, field

from sqlalchemy import Select, case, delete, func, insert, select, true, update
from sqlalchemy.orm import Session

from app.library.database import Library
from app.library.errors import QueueFullError
from app.library.tables import Job, Json, Match, Status, Step, new_id

STAGES = ("plan", "scan", "align", "refine", "write")
RUNNING = (Status.QUEUED, Status.PROCESSING)
MAX_ATTEMPTS = 4
MAX_DEATHS = 10
"""More, because a worker that dies is seldom its step's fault: the decoder runs apart."""
RETRY_PAUSE_S = 1


@dataclass(frozen=True)
class Next:
    """A step that another leads to, and the fraction of that one's progress that it takes over."""

    stage: str
    fraction: float
    arguments: Json = field(default_factory=dict)


@dataclass(frozen=True)
class Claim:
    step_id: str
    match_id: str
    stage: str
    lease: str
    opens: int
    """For the first step taken of a stage, how many more of that stage can run beside it."""


def begin(session: Session, match: Match) -> None:
    """Annotate the match from the top, dropping any run in progress. Its old records stay."""
    _reset(session, match, Status.QUEUED)
    match.progress = 0
    _add(session, match.id, 1, [Next(STAGES[0], 1)])


def stop(session: Session, match: Match, status: Status, error: str | None = None) -> None:
    """End the match's run, if it has one. Steps that are running find their leases gone."""
    if is_running(match):
        _reset(session, match, status)
        match.error = error


def is_running(match: Match) -> bool:
    return match.status in RUNNING


def check_queue(library: Library, session: Session) -> None:
    """Refuse one more match or job, if as many as are allowed are under way."""
    counts = (select(func.count()).where(table.status.in_(RUNNING)) for table in (Match, Job))
    if sum(session.scalars(count).one() for count in counts) >= library.settings.max_queued:
        limit = library.settings.max_queued
        raise QueueFullError(f"The queue is at its limit of {limit}. Try again when some are done.")


def count_ready(library: Library) -> int:
    with library.reading() as session:
        return session.scalars(select(func.count()).select_from(_ready().subquery())).one()


def claim(library: Library, match_id: str | None = None, *, unserved: bool = False) -> Claim | None:
    """Lease the most deserving step that can run now, of one match or of any.

    With `unserved`, only of a match that no worker is working on.
    """
    while True:
        ready = _ready(unserved).where(Step.match_id == match_id) if match_id else _ready(unserved)
        with library.reading() as session:
            seen = session.scalar(ready.limit(1))
        if seen is None:
            return None
        with library.writing() as session:
            match = session.get(Match, seen.match_id, with_for_update=True)
            step = session.get(Step, seen.id)
            if match and step and step.free_at <= time.time():
                if step.attempts < MAX_DEATHS:
                    return _lease(session, match, step, library.settings.lease_s)
                error = f"A worker died each of the {MAX_DEATHS} times it tried to {step.stage}."
                stop(session, match, Status.FAILED, error)


def renew(library: Library, claim: Claim) -> None:
    with library.writing() as session:
        until = time.time() + library.settings.lease_s
        held = update(Step).where(Step.id == claim.step_id, Step.lease == claim.lease)
        session.execute(held.values(free_at=until))


def hold(session: Session, claim: Claim) -> tuple[Match, Step] | None:
    """Lock the claim's match, unless the lease is lost: its step must then change nothing."""
    match = session.get(Match, claim.match_id, with_for_update=True)
    step = session.get(Step, claim.step_id)
    return (match, step) if match and step and step.lease == claim.lease else None


def finish(session: Session, match: Match, step: Step, following: Sequence[Next]) -> None:
    _add(session, match.id, step.share, following)
    session.delete(step)
    left = session.scalar(select(func.sum(Step.share)).where(Step.match_id == match.id))
    match.progress = round(1 - (left or 0), 4)
    if left is None:
        stop(session, match, Status.READY)


def release(library: Library, claim: Claim, pause_s: float = 0) -> None:
    """Hand back a step that was interrupted through no fault of its own."""
    with library.writing() as session:
        if held := hold(session, claim):
            step = held[1]
            step.lease, step.free_at = None, time.time() + pause_s
            step.attempts -= 1


def fail(library: Library, claim: Claim, error: str, *, retry: bool) -> None:
    with library.writing() as session:
        if held := hold(session, claim):
            match, step = held
            if retry and step.attempts < MAX_ATTEMPTS:
                step.lease, step.free_at = None, time.time() + RETRY_PAUSE_S * step.attempts
            else:
                stop(session, match, Status.FAILED, error)


def _ready(unserved: bool = False) -> Select[Step]:
    """Matches share the workers, and a short job such as a correction passes a long one."""
    now = time.time()
    jobs = (
        select(
            Step.match_id,
            func.min(Step.rank).label("rank"),
            func.count(case((Step.free_at > now, 1))).label("running"),
            func.count().label("size"),
        )
        .group_by(Step.match_id)
        .having(func.max(Step.free_at) <= now if unserved else true())
        .subquery()
    )
    return (
        select(Step)
        .join(jobs, (Step.match_id == jobs.c.match_id) & (Step.rank == jobs.c.rank))
        .where(Step.free_at <= now)
        .order_by(jobs.c.running, jobs.c.size, Step.match_id, Step.position)
    )


def _lease(session: Session, match: Match, step: Step, lease_s: float) -> Claim:
    opens = 0
    if match.stage != step.stage:
        alike = select(func.count()).where(Step.match_id == match.id, Step.rank == step.rank)
        match.stage, opens = step.stage, session.scalars(alike).one() - 1
    if step.rank and match.status == Status.QUEUED:  # Planning is instant: the wait follows it.
        match.status, match.started_at = Status.PROCESSING, time.time()
    step.lease = lease = new_id()
    step.free_at = time.time() + lease_s
    step.attempts += 1
    return Claim(step.id, match.id, step.stage, lease, opens)


def _reset(session: Session, match: Match, status: Status) -> None:
    session.execute(delete(Step).where(Step.match_id == match.id))
    match.status = status
    match.stage = match.started_at = match.error = None


def _add(session: Session, match_id: str, share: float, steps: Sequence[Next]) -> None:
    rows = [
        {
            "match_id": match_id,
            "stage": step.stage,
            "rank": STAGES.index(step.stage),
            "position": position,
            "share": share * step.fraction,
            "arguments": step.arguments,
        }
        for position, step in enumerate(steps)
    ]
    if rows:
        session.execute(insert(Step), rows)
