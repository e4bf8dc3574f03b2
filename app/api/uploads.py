"""Resumable uploads: tus 1.0, with its creation, termination and expiration extensions."""

import base64
from collections.abc import Sequence
from contextlib import suppress
from email.utils import formatdate
from typing import Annotated

from fastapi import APIRouter, Depends, Header, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect

from app.api.bodies import blocks, declared_bytes, file_name
from app.api.deps import LibraryDep
from app.api.links import absolute
from app.errors import BadInputError
from app.library.database import Library
from app.library.errors import ConflictError
from app.library.uploads import Upload, create_upload, find_upload

TUS = {"Tus-Resumable": "1.0.0"}
BYTES = "application/offset+octet-stream"

router = APIRouter(prefix="/api/v1/uploads", tags=["uploads"])


async def _speak_tus(
    request: Request, tus_resumable: Annotated[str | None, Header(examples=["1.0.0"])] = None
) -> None:
    request.state.problem_headers = TUS | {"Cache-Control": "no-store"}
    if tus_resumable != "1.0.0":
        raise HTTPException(412, "Send Tus-Resumable: 1.0.0.", {"Tus-Version": "1.0.0"})


def _upload(upload_id: str, library: LibraryDep) -> Upload:
    return find_upload(library, upload_id)


SPEAKS_TUS = [Depends(_speak_tus)]
UploadDep = Annotated[Upload, Depends(_upload)]
Count = Annotated[int, Header(ge=0)]


@router.options("", status_code=204)
def describe_uploads(library: LibraryDep) -> Response:
    """The protocol's version and extensions, and the largest size."""
    abilities = {
        "Tus-Version": "1.0.0",
        "Tus-Extension": "creation,termination,expiration",
        "Tus-Max-Size": str(int(library.settings.max_upload_gb * 10**9)),
    }
    return Response(None, 204, TUS | abilities)


@router.post("", status_code=201, dependencies=SPEAKS_TUS, response_class=Response)
def begin_upload(
    request: Request,
    library: LibraryDep,
    upload_length: Count,
    upload_metadata: Annotated[str, Header(description="May give a `filename`.")] = "",
) -> Response:
    """Begin to upload a video. When it is whole, send its `Location` as a form's `video_upload`."""
    upload = create_upload(library, _file_name(upload_metadata), upload_length, upload_metadata)
    location = {"Location": absolute(request, f"{router.prefix}/{upload.id}")}
    return Response(None, 201, _state(upload) | location)


@router.head("/{upload_id}", dependencies=SPEAKS_TUS, response_class=Response)
def get_upload_offset(upload: UploadDep) -> Response:
    """`Upload-Offset` says where to go on from."""
    about = {"Upload-Length": str(upload.length_bytes), "Cache-Control": "no-store"}
    metadata = {"Upload-Metadata": upload.metadata} if upload.metadata else {}
    return Response(None, 200, _state(upload) | about | metadata)


@router.patch("/{upload_id}", status_code=204, dependencies=SPEAKS_TUS)
async def continue_upload(request: Request, upload: UploadDep, upload_offset: Count) -> Response:
    """Append the body, which is `application/offset+octet-stream`.

    What arrives before a connection breaks is kept.
    """
    if request.headers.get("content-type") != BYTES:
        raise HTTPException(415, f"Send the bytes as {BYTES}.")
    await run_in_threadpool(upload.check, upload_offset, declared_bytes(request))
    with suppress(ClientDisconnect):
        async for block in blocks(request, upload.length_bytes):
            upload_offset = await run_in_threadpool(upload.append, upload_offset, block)
    return Response(None, 204, _state(upload))


@router.delete("/{upload_id}", status_code=204, dependencies=SPEAKS_TUS)
def abandon_upload(upload: UploadDep) -> Response:
    """Delete what has arrived."""
    upload.delete()
    return Response(None, 204, TUS)


@router.post("/{upload_id}", include_in_schema=False, dependencies=SPEAKS_TUS)
async def override_method(
    request: Request, upload: UploadDep, x_http_method_override: Annotated[str, Header()]
) -> Response:
    """For clients that cannot send PATCH, DELETE or HEAD, as the protocol requires."""
    offset = request.headers.get("upload-offset", "")
    if x_http_method_override == "PATCH" and offset.isdecimal():
        return await continue_upload(request, upload, int(offset))
    if x_http_method_override == "DELETE":
        return abandon_upload(upload)
    if x_http_method_override == "HEAD":
        return get_upload_offset(upload)
    raise BadInputError("Override the method with HEAD, DELETE, or PATCH and an Upload-Offset.")


def finished_uploads(library: Library, locations: Sequence[str]) -> list[Upload]:
    """Each is named by its URL or by its id."""
    uploads = [find_upload(library, location.rpartition("/")[2].strip()) for location in locations]
    for upload in uploads:
        if not upload.spent_on() and (offset := upload.offset()) < upload.length_bytes:
            raise ConflictError(
                f"{upload.name} is not all here yet: {offset} of {upload.length_bytes} bytes."
            )
    return uploads


def _state(upload: Upload) -> dict[str, str]:
    return TUS | {
        "Upload-Offset": str(upload.offset()),
        "Upload-Expires": formatdate(upload.expires_at(), usegmt=True),
    }


def _file_name(metadata: str) -> str:
    pairs = (pair.strip().partition(" ") for pair in metadata.split(","))
    try:
        values = {key: base64.b64decode(value, validate=True) for key, _, value in pairs}
    except ValueError:
        raise BadInputError("Upload-Metadata must pair each key with a Base64 value.") from None
    return file_name(values.get("filename") or values.get("name") or b"upload")
