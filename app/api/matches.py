"""Routes that add a match, follow it, read it and correct it."""

import datetime as dt
from typing import Annotated

from fastapi import APIRouter, Query, Request, Response
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from app.api.deps import QUEUES_WORK, LibraryDep, SandboxDep
from app.api.forms import FILES, FormDep, form_schema
from app.api.links import absolute
from app.library import documents
from app.library.matches import find_match
from app.pipeline import corrections, intake
from app.pipeline.sport import SPORTS

router = APIRouter(prefix="/api/v1/matches", tags=["matches"])

PICK = {"type": "string", "description": "Which match to read from a file that holds several."}
COMMENTARY_FORM = form_schema(commentary=FILES, match=PICK)

Name = Annotated[
    str,
    StringConstraints(max_length=intake.MAX_NAME_LENGTH, pattern=r"[^\s\x00-\x1f]"),
    AfterValidator(intake.tidy),
]


class MatchChanges(BaseModel):
    """A field that is left out stays as it is. Null goes back to what the files say."""

    model_config = ConfigDict(extra="forbid")

    title: Name | None = None
    date: dt.date | None = None
    competition: Name | None = None
    teams: Annotated[list[Name], Field(min_length=2, max_length=2)] | None = Field(
        default=None, description="In batting order, if the commentary does not name them."
    )


class Shots(BaseModel):
    shots: list[documents.Shot]


class Annotations(BaseModel):
    annotations: list[documents.Annotation]


@router.post(
    "",
    status_code=202,
    dependencies=QUEUES_WORK,
    openapi_extra=form_schema(
        video=FILES,
        commentary=FILES,
        sport={"type": "string", "enum": list(SPORTS), "default": "cricket"},
        title={"type": "string"},
        match=PICK,
    ),
)
def add_match(
    form: FormDep, library: LibraryDep, sandbox: SandboxDep, request: Request, response: Response
) -> documents.Match:
    """Upload a match's videos, its commentary or both. Annotation goes on after the reply."""
    form.allow(files=("video", "commentary"), fields=("sport", "title", "match"))
    match_id = intake.add_match(
        library,
        sandbox,
        form.files["video"],
        form.files["commentary"],
        keep=intake.Keep.MOVE,
        sport=form.fields.get("sport", "cricket"),
        title=form.fields.get("title"),
        pick=form.fields.get("match"),
    )
    response.headers["Location"] = absolute(request, f"{router.prefix}/{match_id}")
    return get_match(match_id, library)


@router.get("")
def list_matches(
    library: LibraryDep,
    limit: Annotated[int, Query(ge=1, le=1000)] = 50,
    offset: Annotated[int, Query(ge=0, le=10**9)] = 0,
) -> documents.Matches:
    """The library's matches, newest first, without their deliveries and events."""
    with library.reading() as session:
        return documents.list_matches(session, limit, offset)


@router.get("/{match_id}")
def get_match(match_id: str, library: LibraryDep) -> documents.Match:
    """A match's progress and its records. While it is annotated again, the old records stand."""
    with library.reading() as session:
        return documents.describe_match(session, find_match(session, match_id))


@router.patch("/{match_id}")
def correct_match(match_id: str, changes: MatchChanges, library: LibraryDep) -> documents.Match:
    """Set a match's details. They last through re-annotation and new commentary."""
    corrections.correct_match(
        library, match_id, changes.model_dump(mode="json", exclude_unset=True)
    )
    return get_match(match_id, library)


@router.get("/{match_id}/shots")
def list_shots(match_id: str, library: LibraryDep) -> Shots:
    """Every camera shot, with its view."""
    with library.reading() as session:
        return Shots(shots=documents.list_shots(find_match(session, match_id)))


@router.get("/{match_id}/annotations")
def list_annotations(match_id: str, library: LibraryDep) -> Annotations:
    """Every phrase of the commentary, with its role and the seconds that it describes."""
    with library.reading() as session:
        match = find_match(session, match_id)
        return Annotations(annotations=documents.list_annotations(session, match))


@router.post(
    "/{match_id}/commentary",
    status_code=202,
    dependencies=QUEUES_WORK,
    openapi_extra=COMMENTARY_FORM,
)
def add_commentary(match_id: str, form: FormDep, library: LibraryDep) -> documents.Match:
    """Add files to the commentary, such as the other innings. The video is not scanned again."""
    return _set_commentary(match_id, form, library, replace=False)


@router.put(
    "/{match_id}/commentary",
    status_code=202,
    dependencies=QUEUES_WORK,
    openapi_extra=COMMENTARY_FORM,
)
def replace_commentary(match_id: str, form: FormDep, library: LibraryDep) -> documents.Match:
    """Replace all the commentary. Deliveries keep their ids, pins and corrections."""
    return _set_commentary(match_id, form, library, replace=True)


@router.post("/{match_id}/annotate", status_code=202, dependencies=QUEUES_WORK)
def annotate_again(match_id: str, library: LibraryDep, rescan: bool = False) -> documents.Match:
    """Annotate again from the kept scan or, with `rescan`, from the video."""
    intake.annotate_again(library, match_id, rescan=rescan)
    return get_match(match_id, library)


def _set_commentary(
    match_id: str, form: FormDep, library: LibraryDep, *, replace: bool
) -> documents.Match:
    form.allow(files=("commentary",), fields=("match",))
    files, pick = form.files["commentary"], form.fields.get("match")
    intake.set_commentary(library, match_id, files, replace=replace, pick=pick)
    return get_match(match_id, library)
