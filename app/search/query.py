"""What a search asks for, the same over HTTP, on the command line and in an export."""

import datetime as dt
from typing import Annotated, Literal, Self

from pydantic import BaseModel, Field, model_validator

from app.cricket.domain import Outcome, Role
from app.library.players import BowlingType, Hand
from app.padding import Padding

MAX_HITS = 10_000
MAX_QUERY_CHARACTERS = 1000

Values = Annotated[list[Annotated[str, Field(max_length=500)]], Field(max_length=100)]
Number = Annotated[int, Field(ge=1, le=10_000)]


class Query(BaseModel):
    """A repeated filter takes any of its values. Tags of different kinds must all be there."""

    q: str = Field(
        default="",
        max_length=MAX_QUERY_CHARACTERS,
        description="Plain words, quoted phrases, `-exclusions` and `field:value`.",
        examples=["kohli cover drive"],
    )
    all: bool = Field(default=False, description="Include what no video shows.")
    limit: int = Field(default=20, ge=0, le=MAX_HITS)
    offset: int = Field(default=0, ge=0, le=1_000_000_000)
    sort: Literal["relevance", "match"] = "relevance"
    lead_s: Padding = Field(default=0, description="Seconds to add before each hit.")
    lag_s: Padding = Field(default=0, description="Seconds to add after each hit.")
    facets: bool = Field(default=True, description="Count the hits by each filter's values.")

    match: Values = Field(default=[], description="A match's id.")
    sport: list[Literal["cricket", "football"]] = []
    competition: Values = []
    date: list[dt.date] = []
    date_from: dt.date | None = None
    date_to: dt.date | None = None
    batting_team: Values = []
    bowling_team: Values = []
    innings: list[Number] = []
    over: list[Number] = Field(default=[], description="From 1: ball 12.3 is in over 13.")
    over_from: Number | None = None
    over_to: Number | None = None
    batter: Values = []
    bowler: Values = []
    batting_hand: list[Hand] = []
    bowling_type: list[BowlingType] = []
    outcome: list[Outcome] = []
    tag: Values = Field(default=[], description="`kind:value`.", examples=[["stroke:pull"]])
    role: Role | None = Field(default=None, description="Whose action the phrase describes.")
    min_confidence: float | None = Field(default=None, ge=0, le=1, allow_inf_nan=False)
    kind: Values = Field(default=[], description="A football event's kind.")
    team: Values = Field(default=[], description="A football event's team.")
    player: Values = Field(default=[], description="A football event's player.")

    @model_validator(mode="after")
    def _ranges_run_forwards(self) -> Self:
        for name in ("date", "over"):
            first, last = getattr(self, f"{name}_from"), getattr(self, f"{name}_to")
            if first and last and first > last:
                raise ValueError(f"{name}_from is after {name}_to")
        return self
