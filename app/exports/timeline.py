"""OpenTimelineIO: the hits cut one after another, each at its own video's rate."""

from pathlib import Path

from opentimelineio import core, schema
from opentimelineio.opentime import RationalTime, TimeRange

from app.exports.naming import one_line
from app.exports.selection import Entry, Selection, Source
from app.exports.timecodes import Clock
from app.span import Span

_DETAILS = {"id", "match_id", "match_title", "text", "tags", "start_s", "end_s", "confidence"}


def write(selection: Selection) -> bytes:
    clocks = {video_id: Clock.own(source.video) for video_id, source in selection.sources.items()}
    picture, sound = schema.Track("V1", kind="Video"), schema.Track("A1", kind="Audio")
    for entry in selection.entries:
        source = selection.source_of(entry)
        clock = clocks[source.video.id]
        clip = _clip(entry, source, clock)
        heard = source.video.info.get("sound", True)
        sound.append(clip.clone() if heard else schema.Gap(duration=clip.duration()))
        clip.metadata["sightscreen"] = entry.hit.model_dump(include=_DETAILS)
        clip.markers.append(_marker(entry, clock))
        picture.append(clip)
    silent = not any(isinstance(child, schema.Clip) for child in sound)
    timeline = schema.Timeline(one_line(selection.title), [picture] if silent else [picture, sound])
    if len(picture):  # Editors take the sequence's rate from this.
        timeline.global_start_time = RationalTime(0, picture[0].duration().rate)
    text: str = core.serialize_json_to_string(timeline, indent=0)
    return text.encode()


def _clip(entry: Entry, source: Source, clock: Clock) -> schema.Clip:
    place = Path(source.location)
    media = schema.ExternalReference(
        place.as_uri() if place.is_absolute() else source.location,
        _range(range(clock.start, clock.start + clock.length), clock),
    )
    media.name = source.video.name
    return schema.Clip(one_line(entry.heading), media, _range(clock.frames(entry.span), clock))


def _marker(entry: Entry, clock: Clock) -> schema.Marker:
    """On the stroke or the moment."""
    whole = entry.hit.clip
    at_s = (whole and (whole.stroke_s or whole.moment_s)) or entry.span.start_s
    frame = min(clock.frames(Span(at_s, at_s))[0], clock.frames(entry.span)[-1])
    where = _range(range(frame, frame), clock)
    return schema.Marker(one_line(entry.words), where, "GREEN", comment=entry.note)


def _range(frames: range, clock: Clock) -> TimeRange:
    return TimeRange(RationalTime(frames.start, clock.rate), RationalTime(len(frames), clock.rate))
