"""What a search returns."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

from app.cricket.domain import Role

Offsets = list[tuple[int, int]]


class Reply(BaseModel):
    model_config = ConfigDict(defer_build=True)


class Whole(Reply):
    """The whole delivery or event, of which a hit may be a part."""

    start_s: float
    end_s: float
    stroke_s: float | None = Field(default=None, description="When the ball reaches the batter.")
    moment_s: float | None = Field(default=None, description="When a football event happens.")


class Hit(Reply):
    id: str = Field(description="The delivery's or the event's.")
    match_id: str
    match_title: str
    sport: str
    innings: int | None = None
    ball: str | None = None
    sequence: int | None = None
    bowler: str | None = None
    batter: str | None = None
    outcome: str | None = None
    runs: int | None = None
    kind: str | None = None
    period: int | None = None
    clock_s: float | None = None
    player: str | None = None
    team: str | None = None
    phrase: str
    role: Role
    highlights: Offsets = Field(description="Start and end of each match in `phrase`.")
    text: str
    text_highlights: Offsets
    tags: dict[str, list[str]]
    video: str | None = None
    video_id: str | None = None
    start_s: float | None = None
    end_s: float | None = None
    confidence: float | None = Field(description="That the video shows this ball or event here.")
    clip: Whole | None = None
    score: float = Field(default=1, description="How well it answers the query.")
    embed_url: str | None = None
    clip_url: str | None = None
    thumbnail_url: str | None = None


class Count(Reply):
    value: str = Field(description="Pass it as the filter of the facet's name.")
    label: str
    count: int


class Choice(Reply):
    label: str
    q: str = Field(description="The whole query, with this choice made.")


Kind = Literal[
    "tag", "player", "batter", "bowler", "team", "competition", "field", "word", "phrase"
]


class Understood(Reply):
    text: str = Field(description="The part of the query.")
    kind: Kind
    value: str
    excluded: bool = False
    choices: list[Choice] = Field(default=[], description="Whom an ambiguous name may mean.")


class Results(Reply):
    total: int = Field(description="Whatever the limit.")
    without_video: int = Field(description="How many more `all` would find.")
    understood: list[Understood]
    suggestion: str | None = Field(
        description="A spelling that finds something, when this did not."
    )
    facets: dict[str, list[Count]]
    hits: list[Hit]
