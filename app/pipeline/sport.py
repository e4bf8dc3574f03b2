"""What the stages need from a sport. A sport is a module with these six functions."""

import importlib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, Protocol, cast

from app.errors import BadInputError
from app.library.tables import Correction, Json, Pin, Video
from app.span import Span

if TYPE_CHECKING:
    from app.video.probe import VideoInfo
    from app.vision.scan import Scan

SPORTS = {
    "cricket": "app.pipeline.cricket",
    "football": "app.pipeline.football",
}

Files = Sequence[tuple[str, bytes]]
"""Commentary files: each one's name and content."""


class Window(NamedTuple):
    """A stretch to decode densely. `video` is a position in the match's videos."""

    video: int
    span: Span


@dataclass(frozen=True)
class Inputs:
    """All that users have told the library about one match."""

    videos: Sequence[Video]
    commentary: Files
    pick: str | None
    pins: Mapping[str, Pin]
    corrections: Mapping[str, Correction]
    identities: Sequence[Json]
    """As the last annotation's `Records` left them."""


@dataclass(frozen=True)
class Draft:
    """What alignment found, in the sport's own terms, and where to look more closely."""

    findings: Json
    windows: Sequence[Window]


@dataclass(frozen=True)
class Records:
    """Rows for the tables of these names, without `match_id`."""

    details: Json
    """See `app.library.matches.settle_details`."""
    warnings: Sequence[str] = ()
    identities: Sequence[Json] = ()
    deliveries: Sequence[Json] = ()
    phrases: Sequence[Json] = ()
    events: Sequence[Json] = ()
    shots: Sequence[Json] = ()


class Sport(Protocol):
    def details(self, commentary: Files, pick: str | None) -> Json:
        """What the commentary says of its match. Raises BadInputError if it cannot be used."""

    def scan(self, path: Path, info: "VideoInfo", span: Span) -> "Scan":
        """Look quickly through one chunk. The result is kept."""

    def align(self, inputs: Inputs, scans: Sequence["Scan"]) -> Draft:
        """Decodes nothing. There is one scan per video, and a match may have no video."""

    def refine(self, path: Path, info: "VideoInfo", span: Span) -> Json:
        """Look closely at one window. The result is kept."""

    def version(self) -> str:
        """Changes when `refine` would find something else, which makes its kept results stale."""

    def records(
        self, inputs: Inputs, findings: Json, refined: Mapping[Window, Json]
    ) -> Records: ...


def sport_named(name: str) -> Sport:
    if name not in SPORTS:
        raise BadInputError(f'"{name}" is not a sport that Sightscreen knows: {", ".join(SPORTS)}.')
    return cast(Sport, importlib.import_module(SPORTS[name]))
