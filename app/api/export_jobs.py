"""Routes that cut a search, a playlist or a match into a reel or a data set, as a job."""

from enum import StrEnum
from functools import partial
from typing import Annotated, Any

import fastapi
from fastapi import APIRouter, Request, Response
from fastapi.responses import FileResponse
from pydantic import BaseModel, Field

from app.api.deps import QUEUES_WORK, LibraryDep
from app.api.downloads import attachment, gives_file
from app.api.links import absolute
from app.exports import datasets, reels
from app.exports.cuts import files_of
from app.exports.labels import KINDS
from app.exports.naming import file_stem
from app.exports.selection import Select, of_match, of_playlist, of_search
from app.library import jobs, media
from app.library.database import Library
from app.library.errors import ConflictError, NotFoundError
from app.library.tables import Job, Json, Status
from app.search import Query

router = APIRouter(prefix="/api/v1", tags=["exports"])

RESULTS = {"reel": (".mp4", "video/mp4"), "dataset": (".zip", "application/zip")}
BYTES_PER_PIXEL_ROW_S = 500
"""A generous guess at a second of H.264, by the picture's height."""

LabelKind = StrEnum("LabelKind", {kind: kind for kind in KINDS})  # type: ignore[misc]
_QUEUED: dict[str, Any] = {"status_code": 202, "dependencies": QUEUES_WORK}


class DatasetQuery(Query):
    label: LabelKind | None = None


class ExportJob(BaseModel):
    id: str
    status: Status
    progress: float
    error: str | None
    clips: int
    length_s: float
    url: str | None = Field(description="The file, once it is ready. It is kept for a day.")


@router.post("/search/reel", **_QUEUED)
def make_search_reel(
    query: Annotated[Query, fastapi.Query()], library: LibraryDep, request: Request
) -> ExportJob:
    """Start joining every hit of a search into one MP4. Poll `GET /api/v1/reels/{id}`."""
    return _reel(request, library, partial(of_search, library, query))


@router.post("/playlists/{playlist_id}/reel", **_QUEUED)
def make_playlist_reel(playlist_id: str, library: LibraryDep, request: Request) -> ExportJob:
    """Start joining a playlist into one MP4. Poll `GET /api/v1/reels/{id}`."""
    return _reel(request, library, partial(of_playlist, library, playlist_id))


@router.post("/matches/{match_id}/reel", **_QUEUED)
def make_match_reel(match_id: str, library: LibraryDep, request: Request) -> ExportJob:
    """Start joining a match's deliveries or events into one MP4. Poll `GET /api/v1/reels/{id}`."""
    return _reel(request, library, partial(of_match, library, match_id))


@router.get("/reels/{job_id}")
def get_reel(job_id: str, library: LibraryDep, request: Request) -> ExportJob:
    """How a reel is getting on."""
    return _described(request, _find(library, "reel", job_id))


@router.get("/reels/{job_id}/file", **gives_file("video/mp4"))
def get_reel_file(job_id: str, library: LibraryDep) -> Response:
    """A reel's `url`: the MP4, with byte ranges."""
    return _result(library, _find(library, "reel", job_id))


@router.post("/search/dataset", **_QUEUED)
def make_search_dataset(
    query: Annotated[DatasetQuery, fastapi.Query()], library: LibraryDep, request: Request
) -> ExportJob:
    """Start cutting a search into a labelled data set. Poll `GET /api/v1/datasets/{id}`."""
    return _dataset(request, library, partial(of_search, library, query), query.label)


@router.post("/playlists/{playlist_id}/dataset", **_QUEUED)
def make_playlist_dataset(
    playlist_id: str, library: LibraryDep, request: Request, label: LabelKind | None = None
) -> ExportJob:
    """Start cutting a playlist into a labelled data set. Poll `GET /api/v1/datasets/{id}`."""
    return _dataset(request, library, partial(of_playlist, library, playlist_id), label)


@router.post("/matches/{match_id}/dataset", **_QUEUED)
def make_match_dataset(
    match_id: str, library: LibraryDep, request: Request, label: LabelKind | None = None
) -> ExportJob:
    """Start cutting a match into a labelled data set. Poll `GET /api/v1/datasets/{id}`."""
    return _dataset(request, library, partial(of_match, library, match_id), label)


@router.get("/datasets/{job_id}")
def get_dataset(job_id: str, library: LibraryDep, request: Request) -> ExportJob:
    """How a data set is getting on."""
    return _described(request, _find(library, "dataset", job_id))


@router.get("/datasets/{job_id}/file", **gives_file("application/zip"))
def get_dataset_file(job_id: str, library: LibraryDep) -> Response:
    """A data set's `url`: its folder as a zip, with byte ranges."""
    return _result(library, _find(library, "dataset", job_id))


def _reel(request: Request, library: Library, select: Select) -> ExportJob:
    return _queue(request, library, "reel", reels.plan(select(reels.NEEDS)))


def _dataset(request: Request, library: Library, select: Select, label: str | None) -> ExportJob:
    plan = datasets.plan(library, select(datasets.NEEDS), label)
    return _queue(request, library, "dataset", plan)


def _queue(request: Request, library: Library, kind: str, plan: Json) -> ExportJob:
    files_of(library, plan)
    size_bytes = plan["length_s"] * plan["height"] * BYTES_PER_PIXEL_ROW_S
    media.check_room(library, "The export", round(size_bytes))
    return _described(request, _find(library, kind, jobs.add(library, kind, plan)))


def _find(library: Library, kind: str, job_id: str) -> Job:
    with library.reading() as session:
        job = jobs.find_job(session, job_id)
        if job.kind != kind:
            raise NotFoundError(f"No {kind} has the id {job_id}.")
        session.refresh(job, ["arguments"])
    return job


def _described(request: Request, job: Job) -> ExportJob:
    ready = job.status == Status.READY
    return ExportJob(
        id=job.id,
        status=Status(job.status),
        progress=job.progress,
        error=job.error,
        clips=len(job.arguments["cuts"]),
        length_s=job.arguments["length_s"],
        url=absolute(request, f"/api/v1/{job.kind}s/{job.id}/file") if ready else None,
    )


def _result(library: Library, job: Job) -> Response:
    if job.status != Status.READY:
        raise ConflictError(job.error or f"It is not ready: it is {job.status}.")
    if not (path := jobs.result_path(library, job.id)).is_file():
        raise NotFoundError("Its file has gone. Export it again.")
    suffix, media_type = RESULTS[job.kind]
    headers = attachment(file_stem(job.arguments["title"]) + suffix)
    return FileResponse(path, headers=headers, media_type=media_type)
