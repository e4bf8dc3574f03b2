"""Routes that follow a match, read it, correct it and delete it."""

import datetime as dt
from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints

from app.api.deps import QUEUES_WORK, LibraryDep
from app.library import documents
from app.library.matches import find_match
from app.pipeline import corrections, management
from app.pipeline.sources import MAX_NAME_LENGTH, tidy

router = APIRouter(prefix="/api/v1/matches", tags=["matches"])

Name = Annotated[
    str,
    StringConstraints(max_length=MAX_NAME_LENGTH, pattern=r"[^\s\x00-\x1f]"),
    AfterValidator(tidy),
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


@router.get("/{match_id}/progress")
def get_progress(match_id: str, library: LibraryDep) -> documents.MatchSummary:
    """A match without its records: its stage, the share done and the time left."""
    with library.reading() as session:
        return documents.summarise_match(session, find_match(session, match_id))


@router.post("/{match_id}/annotate", status_code=202, dependencies=QUEUES_WORK)
def annotate_again(match_id: str, library: LibraryDep, rescan: bool = False) -> documents.Match:
    """Annotate again from the kept scan or, with `rescan`, from the video."""
    management.annotate_again(library, match_id, rescan=rescan)
    return get_match(match_id, library)


@router.post("/{match_id}/cancel")
def cancel_match(match_id: str, library: LibraryDep) -> documents.Match:
    """Stop annotating. What has been scanned is kept, so annotating again resumes."""
    management.cancel(library, match_id)
    return get_match(match_id, library)


@router.delete("/{match_id}", status_code=204)
def delete_match(match_id: str, library: LibraryDep) -> None:
    """Delete a match, its records and its videos, except those used in place."""
    management.delete_match(library, match_id)
