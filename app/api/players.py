"""Routes for the register of cricketers."""

from typing import Annotated

from fastapi import APIRouter, Query
from pydantic import BaseModel, ConfigDict, Field

from app.api.deps import LibraryDep
from app.library.players import BowlingType, Hand, Name
from app.search import register
from app.search.register import Player, Players

router = APIRouter(prefix="/api/v1/players", tags=["players"])


class Body(BaseModel):
    model_config = ConfigDict(extra="forbid")


class PlayerChanges(Body):
    """A field that is left out stays as it is. Null clears it."""

    name: Name = Field(examples=["V Kohli"])
    batting_hand: Hand | None = None
    bowling_type: BowlingType | None = None


class Merge(Body):
    names: list[Name] = Field(min_length=1, max_length=50, examples=[["Virat", "V Kohli"]])
    into: Name = Field(description="One of them, or a new name.", examples=["Virat Kohli"])


class Split(Body):
    alias: Name = Field(examples=["Curran"])
    team: Name | None = Field(default=None, description="Split it off for this team only.")
    name: Name | None = Field(default=None, description="The new player's. By default, the alias.")


@router.get("")
def list_players(
    library: LibraryDep,
    q: Annotated[str, Query(max_length=200, description="Part of a name.")] = "",
    limit: Annotated[int, Query(ge=0, le=10_000)] = 50,
    offset: Annotated[int, Query(ge=0)] = 0,
) -> Players:
    """The library's cricketers, the most seen first."""
    return register.list_players(library, q, limit, offset)


@router.patch("")
def correct_player(changes: PlayerChanges, library: LibraryDep) -> Player:
    """Set a player's batting hand or bowling type, by which searches can then filter."""
    traits = changes.model_dump(exclude_unset=True, exclude={"name"})
    return register.set_traits(library, changes.name, traits)


@router.post("/merge")
def merge_players(merge: Merge, library: LibraryDep) -> Player:
    """Say that several players are one, or rename one."""
    return register.merge(library, merge.names, merge.into)


@router.post("/split")
def split_player(split: Split, library: LibraryDep) -> Player:
    """Say that an alias is somebody else."""
    return register.split(library, split.alias, split.team, split.name)
