"""SoccerNet's results_spotting.json, which its action spotting evaluation scores."""

import json
from collections.abc import Iterator

from app.errors import BadInputError
from app.exports.selection import Entry, Selection
from app.football.domain import PERIOD_STARTS_S, Kind, MatchTime
from app.library.tables import Json, Video
from app.search import Hit

_HALF_LASTS_UP_TO_S = 65 * 60
_HALF_LASTS_OVER_S = 40 * 60
_LABELS: dict[str | None, str] = {
    Kind.GOAL: "Goal",
    Kind.GOAL_CANDIDATE: "Goal",
    Kind.PENALTY: "Penalty",
    Kind.KICK_OFF: "Kick-off",
    Kind.SUBSTITUTION: "Substitution",
    Kind.OFFSIDE: "Offside",
    Kind.SHOT: "Shots off target",
    Kind.CLEARANCE: "Clearance",
    Kind.GOAL_KICK: "Clearance",
    Kind.OUT_OF_PLAY: "Ball out of play",
    Kind.THROW_IN: "Throw-in",
    Kind.FOUL: "Foul",
    Kind.FREE_KICK: "Indirect free-kick",
    Kind.CORNER: "Corner",
    Kind.YELLOW_CARD: "Yellow card",
    Kind.RED_CARD: "Red card",
}
_FINER_LABELS: dict[tuple[str | None, str], str] = {
    (Kind.SHOT, "on target"): "Shots on target",
    (Kind.FREE_KICK, "direct"): "Direct free-kick",
    (Kind.RED_CARD, "second yellow"): "Yellow->red card",
}


def write(selection: Selection) -> bytes:
    if any(entry.hit.sport != "football" for entry in selection.entries):
        raise BadInputError("SoccerNet's format is for football: choose another for cricket.")
    predictions = [found for entry in selection.entries for found in _predictions(selection, entry)]
    predictions.sort(key=lambda found: (found["half"], int(found["position"])))
    title = selection.entries[0].hit.match_title if selection.entries else selection.title
    return json.dumps({"UrlLocal": title, "predictions": predictions}, indent=4).encode()


def _predictions(selection: Selection, entry: Entry) -> Iterator[Json]:
    hit = entry.hit
    finer = (_FINER_LABELS.get((hit.kind, detail)) for detail in hit.tags.get("detail", ()))
    label = next(filter(None, finer), _LABELS.get(hit.kind))
    half, position_s = _place(hit, selection.source_of(entry).video)
    if label and half in (1, 2):
        yield {
            "gameTime": f"{half} - {MatchTime(half, position_s)}",
            "label": label,
            "position": str(round(1000 * position_s)),
            "half": str(half),
            "confidence": str(hit.confidence),
        }


def _place(hit: Hit, video: Video) -> tuple[int | None, float]:
    """SoccerNet counts from the start of each half's video, which is its kick-off."""
    assert hit.clip and hit.clip.moment_s is not None
    if _HALF_LASTS_OVER_S < video.duration_s < _HALF_LASTS_UP_TO_S:
        named = {"1_": 1, "2_": 2}.get(video.name[:2])
        return named or hit.period or video.position + 1, hit.clip.moment_s
    if hit.period and hit.clock_s is not None:
        return hit.period, hit.clock_s - PERIOD_STARTS_S[hit.period]
    return None, 0
