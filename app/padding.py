"""The seconds that a user may add before or after a clip."""

from typing import Annotated

from pydantic import Field

MAX_PADDING_S = 30

Padding = Annotated[float, Field(ge=0, le=MAX_PADDING_S, allow_inf_nan=False)]
