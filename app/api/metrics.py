"""What operators watch: Prometheus metrics, and a log line for requests that change or fail."""

import logging
import shutil
import time
from collections.abc import Iterator

from fastapi import APIRouter, Response
from prometheus_client import CONTENT_TYPE_LATEST, REGISTRY, Histogram, generate_latest
from prometheus_client.core import GaugeMetricFamily, Metric
from prometheus_client.registry import Collector
from sqlalchemy import func, select
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from app.api.deps import LibraryDep
from app.library.database import Library
from app.library.steps import STAGES
from app.library.tables import Job, Match, Status, Step, Video

REQUESTS = Histogram(
    "sightscreen_request_seconds", "Time to answer a request.", ("method", "route", "status")
)

router = APIRouter(tags=["health"])
log = logging.getLogger(__name__)


class Measured:
    """Middleware. It records a route's pattern and never its URL, which may be a signed link."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        began, status = time.monotonic(), 500

        async def noting(message: Message) -> None:
            nonlocal status
            status = message.get("status", status)
            await send(message)

        try:
            await self.app(scope, receive, noting)
        finally:
            if scope["type"] == "http":
                _record(scope, status, time.monotonic() - began)


def _record(scope: Scope, status: int, seconds: float) -> None:
    route = getattr(scope.get("route"), "path", "other")
    method = scope["method"] if route != "other" and status != 405 else "other"
    REQUESTS.labels(method, route, status).observe(seconds)
    if status >= 400 or scope["method"] not in ("GET", "HEAD"):
        about = {"status": status, "seconds": round(seconds, 3)}
        match_id = scope.get("path_params", {}).get("match_id")
        log.info("%s %s", scope["method"], route, extra=about | {"match_id": match_id})


class _LibraryFigures(Collector):
    """Read from the database, so every API process gives the same, for all the workers."""

    def __init__(self, library: Library) -> None:
        self.library = library

    def collect(self) -> Iterator[Metric]:
        held = Step.lease.is_not(None) & (Step.free_at > time.time())
        counts = (
            ("matches", "Matches.", Match.status, Status, ()),
            ("jobs", "Background jobs.", Job.status, Status, ()),
            ("steps_running", "Steps that a worker holds.", Step.stage, STAGES, (held,)),
            ("steps_waiting", "Steps that no worker holds.", Step.stage, STAGES, (~held,)),
        )
        with self.library.reading() as session:
            for name, meaning, column, labels, conditions in counts:
                rows = session.execute(
                    select(column, func.count()).where(*conditions).group_by(column)
                )
                found = {label: count for label, count in rows}  # noqa: C416
                family = GaugeMetricFamily(f"sightscreen_{name}", meaning, labels=[column.key])
                for label in labels:
                    family.add_metric([label], found.get(label, 0))
                yield family
            video_s = session.scalar(select(func.sum(Video.duration_s))) or 0
        yield GaugeMetricFamily("sightscreen_video_seconds", "Video in the library.", video_s)
        free = shutil.disk_usage(self.library.settings.media_folder).free
        yield GaugeMetricFamily("sightscreen_media_free_bytes", "Room on the media volume.", free)


@router.get("/metrics", response_class=Response)
def metrics(library: LibraryDep) -> Response:
    """The library's figures and this process's, for Prometheus."""
    text = generate_latest(_LibraryFigures(library)) + generate_latest(REGISTRY)
    return Response(text, media_type=CONTENT_TYPE_LATEST)
