"""Cricket, as the stages see it: see `app.pipeline.sport.Sport`."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict, dataclass
from functools import lru_cache
from itertools import pairwise
from operator import itemgetter
from pathlib import Path
from typing import TYPE_CHECKING, cast

from pydantic import TypeAdapter

from app.cricket.commentary import read_commentary
from app.cricket.domain import Commentary
from app.cricket.placement import Action, Alignment, Pin, Placement
from app.library.tables import Json
from app.pipeline.delivery_rows import delivery_row, word_rows
from app.pipeline.identity import Identity, Place, identify
from app.pipeline.sport import Draft, Files, Inputs, Records, Window
from app.span import Span

if TYPE_CHECKING:
    from app.video.probe import VideoInfo
    from app.vision.scan import Scan


@dataclass(frozen=True)
class Findings:
    alignment: Alignment
    identities: list[Json]
    details: Json
    warnings: tuple[str, ...]
    """The commentary's."""


FINDINGS = TypeAdapter(Findings)

# Alignment reads the files that intake has just checked, and reads them again after each pin.
_read = lru_cache(maxsize=1)(read_commentary)


def details(commentary: Files, pick: str | None) -> Json:
    return _details(_read(tuple(commentary), pick))


def scan(path: Path, info: "VideoInfo", span: Span) -> "Scan":
    from app.cricket import footage

    return footage.scan(path, info, span)


def align(inputs: Inputs, scans: Sequence["Scan"]) -> Draft:
    commentary = _read(tuple(inputs.commentary), inputs.pick) if inputs.commentary else None
    stated = commentary or Commentary(())
    alignment = Alignment(stated.deliveries, {}, (), ())
    identities = _identify(inputs, alignment)
    if scans:
        from app.cricket import footage

        pins = _pins(inputs, identities[: len(alignment.deliveries)])
        alignment = footage.align(commentary, scans, pins)
        identities = _identify(inputs, alignment)
        # Balls from the score bug are known by their places, so their pins only now.
        count = len(alignment.deliveries)
        if (due := _pins(inputs, identities[:count])) != pins:
            alignment = footage.align(commentary, scans, due)
            if len(alignment.deliveries) != count:
                identities = _identify(inputs, alignment)
    findings = Findings(alignment, cast(list[Json], identities), _details(stated), stated.warnings)
    return Draft(
        FINDINGS.dump_python(findings, mode="json", warnings=False, fallback=lambda n: n.item()),
        [_window(place) for place in alignment.placements.values() if place.stroke_s is None],
    )


def refine(path: Path, info: "VideoInfo", span: Span) -> Json:
    from app.cricket import footage

    return asdict(footage.refine(path, info, span))


def version() -> str:
    from app.cricket import footage

    return footage.version()


def records(inputs: Inputs, findings: Json, refined: Mapping[Window, Json]) -> Records:
    found = FINDINGS.validate_python(findings)
    alignment = found.alignment
    ids = [identity["id"] for identity in found.identities]
    rows = [delivery_row(ball, ids[at], at) for at, ball in enumerate(alignment.deliveries)]
    for position, place in alignment.placements.items():
        video = inputs.videos[place.video]
        if place.stroke_s is None:
            action = Action(**refined[_window(place)])
        else:
            action = Action.around(place.stroke_s, video.duration_s)
        times = {name: round(time_s, 3) for name, time_s in asdict(action).items()}
        rows[position] |= {"video_id": video.id, "confidence": round(place.confidence, 3), **times}
    _end_before_the_next([row for row in rows if row["video_id"]])
    words, phrases = word_rows(rows, inputs.corrections)
    shots = [
        {
            "position": position,
            "video_id": inputs.videos[shot.video].id,
            "start_s": round(shot.span.start_s, 3),
            "end_s": round(shot.span.end_s, 3),
            "view": shot.view.value,
            "replay": shot.replay,
            "record_id": None if shot.delivery is None else ids[shot.delivery],
        }
        for position, shot in enumerate(alignment.shots)
    ]
    return Records(
        details=found.details,
        warnings=[*found.warnings, *alignment.warnings],
        identities=found.identities,
        deliveries=[row | word for row, word in zip(rows, words, strict=True)],
        phrases=phrases,
        shots=shots,
    )


def _end_before_the_next(placed: Sequence[Json]) -> None:
    """Highlights cut to the next ball at once."""
    for row, following in pairwise(sorted(placed, key=itemgetter("video_id", "stroke_s"))):
        if row["video_id"] == following["video_id"]:
            row["end_s"] = max(row["stroke_s"], min(row["end_s"], following["start_s"]))


def _details(commentary: Commentary) -> Json:
    sides = {d.innings: (d.innings, d.batting_team, d.bowling_team) for d in commentary.deliveries}
    return {
        "teams": commentary.teams,
        "date": commentary.date.isoformat() if commentary.date else None,
        "competition": commentary.competition,
        "sides": list(sides.values()),
    }


def _identify(inputs: Inputs, alignment: Alignment) -> list[Identity]:
    places: dict[int, Place] = {
        position: (inputs.videos[place.video].id, *place.window)
        for position, place in alignment.placements.items()
    }
    return identify(cast(Sequence[Identity], inputs.identities), alignment.deliveries, places)


def _pins(inputs: Inputs, identities: Sequence[Identity]) -> dict[int, Pin | None]:
    videos: dict[str | None, int] = {video.id: at for at, video in enumerate(inputs.videos)}
    return {
        position: None if pin.stroke_s is None else Pin(videos[pin.video_id], pin.stroke_s)
        for position, identity in enumerate(identities)
        if (pin := inputs.pins.get(identity["id"]))
    }


def _window(place: Placement) -> Window:
    """Rounded, so that a re-alignment that differs in the last digit finds the kept result."""
    return Window(place.video, Span(*(round(float(time_s), 3) for time_s in place.window)))
