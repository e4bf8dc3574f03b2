"""Routes that take files: a new match, and a match's videos and commentary later."""

import logging
from collections.abc import Callable, Sequence

from fastapi import APIRouter, Depends, Request, Response

from app.api.deps import QUEUES_WORK, LibraryDep, SandboxDep
from app.api.forms import FILES, PICK, SPORT, UPLOAD, Form, FormDep, form_schema
from app.api.links import absolute
from app.api.matches import get_match
from app.api.uploads import finished_uploads
from app.library import documents, steps
from app.library.database import Library
from app.library.errors import ConflictError
from app.library.matches import find_match
from app.pipeline import intake
from app.pipeline.sources import Keep, Source

router = APIRouter(prefix="/api/v1/matches", tags=["matches"], dependencies=QUEUES_WORK)
log = logging.getLogger(__name__)

UPLOADS = {"type": "array", "items": {"type": "string"}, "description": "Finished tus uploads."}
COMMENTARY_FORM = form_schema(commentary=FILES, match=PICK)
VIDEO_FORM = form_schema(video=FILES, video_upload=UPLOADS)


def _queue_has_room(library: LibraryDep) -> None:
    with library.reading() as session:
        steps.check_queue(library, session)


def _match_exists(match_id: str, library: LibraryDep) -> None:
    with library.reading() as session:
        find_match(session, match_id)


# Dependencies run before the form is read, so a refusal does not wait for gigabytes.
KNOWN_MATCH = [Depends(_match_exists)]


@router.post(
    "",
    status_code=202,
    dependencies=[Depends(_queue_has_room)],
    openapi_extra=form_schema(
        video=FILES,
        video_upload=UPLOADS,
        commentary=FILES,
        sport=SPORT,
        title={"type": "string"},
        match=PICK,
    ),
)
def add_match(
    form: FormDep, library: LibraryDep, sandbox: SandboxDep, request: Request, response: Response
) -> documents.Match:
    """Upload a match's videos, its commentary or both. Annotation goes on after the reply.

    The same files sent again give the same match, unless the title differs.
    """
    form.allow(files=("video", "commentary"), fields=(UPLOAD, "sport", "title", "match"))

    def add(videos: Sequence[Source]) -> str:
        return intake.add_match(
            library,
            sandbox,
            videos,
            form.files["commentary"],
            keep=Keep.LINK,
            sport=form.fields.get("sport", "cricket"),
            title=form.fields.get("title"),
            pick=form.fields.get("match"),
        )

    match_id = _with_videos(library, form, add)
    log.info("Received a match", extra={"match_id": match_id})
    response.headers["Location"] = absolute(request, f"{router.prefix}/{match_id}")
    return get_match(match_id, library)


@router.post(
    "/{match_id}/videos", status_code=202, dependencies=KNOWN_MATCH, openapi_extra=VIDEO_FORM
)
def add_videos(
    match_id: str, form: FormDep, library: LibraryDep, sandbox: SandboxDep
) -> documents.Match:
    """Add videos, such as the next session's. Only they are scanned."""
    return _set_videos(match_id, form, library, sandbox, replace=False)


@router.put(
    "/{match_id}/videos", status_code=202, dependencies=KNOWN_MATCH, openapi_extra=VIDEO_FORM
)
def replace_videos(
    match_id: str, form: FormDep, library: LibraryDep, sandbox: SandboxDep
) -> documents.Match:
    """Replace all the videos. The old ones' clips and pins go with them."""
    return _set_videos(match_id, form, library, sandbox, replace=True)


@router.delete("/{match_id}/videos/{video_id}", status_code=202)
def remove_video(match_id: str, video_id: str, library: LibraryDep) -> documents.Match:
    """Remove one video, with its clips and pins."""
    intake.remove_video(library, match_id, video_id)
    return get_match(match_id, library)


@router.post("/{match_id}/commentary", status_code=202, openapi_extra=COMMENTARY_FORM)
def add_commentary(match_id: str, form: FormDep, library: LibraryDep) -> documents.Match:
    """Add files to the commentary, such as the other innings. The video is not scanned again."""
    return _set_commentary(match_id, form, library, replace=False)


@router.put("/{match_id}/commentary", status_code=202, openapi_extra=COMMENTARY_FORM)
def replace_commentary(match_id: str, form: FormDep, library: LibraryDep) -> documents.Match:
    """Replace all the commentary. Deliveries keep their ids, pins and corrections."""
    return _set_commentary(match_id, form, library, replace=True)


def _set_commentary(
    match_id: str, form: Form, library: Library, *, replace: bool
) -> documents.Match:
    form.allow(files=("commentary",), fields=("match",))
    files, pick = form.files["commentary"], form.fields.get("match")
    intake.set_commentary(library, match_id, files, replace=replace, pick=pick)
    return get_match(match_id, library)


def _set_videos(
    match_id: str, form: Form, library: Library, sandbox: SandboxDep, *, replace: bool
) -> documents.Match:
    form.allow(files=("video",), fields=(UPLOAD,))

    def add(videos: Sequence[Source]) -> str:
        intake.set_videos(library, sandbox, match_id, videos, keep=Keep.LINK, replace=replace)
        return match_id

    return get_match(_with_videos(library, form, add, match_id), library)


def _with_videos(
    library: Library,
    form: Form,
    add: Callable[[Sequence[Source]], str],
    match_id: str | None = None,
) -> str:
    """Give `add` the form's videos. A resumable upload is used up only if that succeeds."""
    uploads = finished_uploads(library, form.uploads)
    for upload in uploads:
        if made := upload.spent_on():
            if match_id in (None, made) and all(other.spent_on() == made for other in uploads):
                return made  # The reply was lost, and the client has asked again.
            raise ConflictError(f"{upload.name} has gone into the match {made}: upload it again.")
    match_id = add([*form.files["video"], *(Source(u.name, u.path) for u in uploads)])
    for upload in uploads:
        upload.spend(match_id)
    return match_id
