"""Football, as the stages see it: see `app.pipeline.sport.Sport`."""

from collections.abc import Mapping, Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING

from pydantic import TypeAdapter

from app.football.commentary import read_commentary
from app.football.domain import Commentary
from app.football.events import Event, settle
from app.football.plan import Look, Plan
from app.library.tables import Json
from app.pipeline.event_ids import identify
from app.pipeline.sport import Draft, Files, Inputs, Records, Window
from app.settings import read_settings
from app.span import Span

if TYPE_CHECKING:
    from app.video.probe import VideoInfo
    from app.vision.scan import Scan

PLAN = TypeAdapter(Plan)


def detector_folder() -> Path:
    return read_settings().detector_folder


def details(commentary: Files, pick: str | None) -> Json:
    return _details(read_commentary(commentary))


def scan(path: Path, info: "VideoInfo", span: Span) -> "Scan":
    from app.football import footage

    return footage.scan(path, info, span)


def align(inputs: Inputs, scans: Sequence["Scan"]) -> Draft:
    plan = Plan(read_commentary(inputs.commentary))
    if scans:
        from app.football.detector.model import load_detectors
        from app.football.survey import survey

        plan = survey(plan.commentary, scans, load_detectors(detector_folder()))
    findings = PLAN.dump_python(plan, mode="json", warnings=False)
    return Draft(findings, [Window(*window) for window in plan.windows])


def refine(path: Path, info: "VideoInfo", span: Span) -> Json:
    from app.football import footage
    from app.football.detector.model import load_detectors

    return asdict(footage.look(path, span, load_detectors(detector_folder())))


def version() -> str:
    from app.football.detector.model import fingerprint, load_detectors

    return fingerprint(load_detectors(detector_folder()))


def records(inputs: Inputs, findings: Json, refined: Mapping[Window, Json]) -> Records:
    plan = PLAN.validate_python(findings)
    events = settle(plan, {window: Look(**refined[Window(*window)]) for window in plan.windows})
    rows = [_row(inputs, event, position) for position, event in enumerate(events)]
    identities = identify(inputs.identities, rows)
    return Records(
        details=_details(plan.commentary),
        warnings=[*plan.commentary.warnings, *plan.warnings],
        identities=identities,
        events=[row | {"id": known["id"]} for row, known in zip(rows, identities, strict=False)],
    )


def _details(commentary: Commentary) -> Json:
    return {"teams": commentary.teams, "date": commentary.date and commentary.date.isoformat()}


def _row(inputs: Inputs, event: Event, position: int) -> Json:
    entry, clip = event.entry, event.clip
    tags = {"detail": list(entry.details), "evidence": list(event.evidence)}
    return {
        "position": position,
        "kind": str(entry.kind),
        "text": entry.text,
        "tags": {name: values for name, values in tags.items() if values},
        "period": entry.time and entry.time.period,
        "clock_s": entry.time and round(entry.time.clock_s, 1),
        "team": entry.team,
        "player": entry.player,
        "video_id": clip and inputs.videos[clip.video].id,
        **{n: clip and getattr(clip, n) for n in ("start_s", "moment_s", "end_s", "confidence")},
    }
