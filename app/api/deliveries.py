"""Routes that read one ball, correct its words and pin it in the video."""

from typing import Annotated, Self

from fastapi import APIRouter
from pydantic import BaseModel, ConfigDict, Field, StringConstraints, model_validator

from app.api.deps import QUEUES_WORK, LibraryDep
from app.api.matches import get_match
from app.library import documents
from app.library.matches import find_delivery
from app.pipeline import corrections

router = APIRouter(prefix="/api/v1/deliveries", tags=["deliveries"])

Text = Annotated[str, StringConstraints(max_length=5000, pattern=r"^[^\x00]*$")]
Tag = Annotated[
    str, StringConstraints(strip_whitespace=True, to_lower=True, pattern=r"^\w[\w '-]{0,59}$")
]


class DeliveryChanges(BaseModel):
    """A field that is left out stays as it is. Null takes a correction back."""

    model_config = ConfigDict(extra="forbid")

    text: Text | None = None
    tags: dict[Tag, Annotated[list[Tag], Field(max_length=20)] | None] | None = Field(
        default=None,
        max_length=20,
        description="Each kind given replaces the ball's tags of that kind.",
        examples=[{"stroke": ["pull"], "length": []}],
    )


class NewPin(BaseModel):
    model_config = ConfigDict(extra="forbid")

    stroke_s: float | None = Field(default=None, description="When the ball reaches the batter.")
    video: str | None = Field(default=None, description="Needed when the match has several.")
    absent: bool = Field(default=False, description="No video shows this ball.")

    @model_validator(mode="after")
    def _one_or_the_other(self) -> Self:
        if self.absent == (self.stroke_s is not None):
            raise ValueError('give either "stroke_s" or "absent": true')
        return self


@router.get("/{delivery_id}")
def get_delivery(delivery_id: str, library: LibraryDep) -> documents.Delivery:
    """One ball."""
    with library.reading() as session:
        return documents.describe_delivery(session, find_delivery(session, delivery_id))


@router.patch("/{delivery_id}", dependencies=QUEUES_WORK)
def correct_delivery(
    delivery_id: str, changes: DeliveryChanges, library: LibraryDep
) -> documents.Delivery:
    """Set a ball's text or tags. They last through re-annotation and new commentary."""
    corrections.correct_delivery(library, delivery_id, changes.model_dump(exclude_unset=True))
    return get_delivery(delivery_id, library)


@router.put("/{delivery_id}/pin", status_code=202, dependencies=QUEUES_WORK)
def pin_delivery(delivery_id: str, pin: NewPin, library: LibraryDep) -> documents.Match:
    """Say where a ball is, or that it is absent. Its neighbours then re-align."""
    if pin.stroke_s is None:
        return get_match(corrections.mark_absent(library, delivery_id), library)
    return get_match(corrections.pin(library, delivery_id, pin.stroke_s, pin.video), library)


@router.delete("/{delivery_id}/pin", status_code=202, dependencies=QUEUES_WORK)
def unpin_delivery(delivery_id: str, library: LibraryDep) -> documents.Match:
    """Leave the ball's place to the aligner again."""
    return get_match(corrections.unpin(library, delivery_id), library)
