"""Every error as RFC 9457 problem details."""

import json
from collections.abc import Mapping
from http import HTTPStatus
from typing import Any

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from pydantic import BaseModel, Field
from sqlalchemy.exc import OperationalError
from starlette.exceptions import HTTPException

from app.errors import BadInputError, SightscreenError
from app.library.errors import (
    ConflictError,
    NoRoomError,
    NotFoundError,
    QueueFullError,
    TooLargeError,
)

MEDIA_TYPE = "application/problem+json"
STATUSES: dict[type[SightscreenError], int] = {
    NotFoundError: 404,
    ConflictError: 409,
    TooLargeError: 413,
    QueueFullError: 429,
    NoRoomError: 507,
    BadInputError: 422,
    SightscreenError: 503,
}


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    detail: str
    choices: list[dict[str, str]] | None = Field(
        default=None, description="For a file of several matches, each one's `value` and `label`."
    )


RESPONSES: dict[int | str, dict[str, Any]] = {
    "4XX": {
        "description": "The request is at fault; `detail` says how.",
        "content": {MEDIA_TYPE: {"schema": Problem.model_json_schema()}},
    }
}


def problem(
    status: int,
    detail: str,
    headers: Mapping[str, str] | None = None,
    choices: Mapping[str, str] | None = None,
) -> Response:
    listed = [{"value": value, "label": label} for value, label in (choices or {}).items()] or None
    body = Problem(title=HTTPStatus(status).phrase, status=status, detail=detail, choices=listed)
    text = json.dumps(body.model_dump(exclude_none=True), ensure_ascii=False)
    # It may quote the user's input, lone surrogates and all.
    return Response(text.encode(errors="replace"), status, headers, MEDIA_TYPE)


def answer_with_problems(api: FastAPI) -> None:
    """A route may leave headers for its errors in `request.state.problem_headers`."""

    def headers(request: Request, more: Mapping[str, str] | None = None) -> dict[str, str]:
        return {**getattr(request.state, "problem_headers", {}), **(more or {})}

    @api.exception_handler(SightscreenError)
    async def ours(request: Request, error: SightscreenError) -> Response:
        status = next(status for kind, status in STATUSES.items() if isinstance(error, kind))
        retry = {"Retry-After": "60"} if status == 429 else None
        return problem(status, str(error), headers(request, retry), getattr(error, "choices", None))

    @api.exception_handler(HTTPException)
    async def http(request: Request, error: HTTPException) -> Response:
        return problem(error.status_code, error.detail, headers(request, error.headers))

    @api.exception_handler(RequestValidationError)
    async def invalid(request: Request, error: RequestValidationError) -> Response:
        faults = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors())
        return problem(422, "; ".join(faults), headers(request))

    @api.exception_handler(OperationalError)
    async def unavailable(*_: object) -> Response:
        return problem(503, "The database is down, or its disk is full.")

    @api.exception_handler(Exception)
    async def unexpected(*_: object) -> Response:
        return problem(500, "Sightscreen is at fault. The server's log has the details.")
