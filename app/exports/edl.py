"""CMX 3600 edit decision lists: the hits cut one after another.

OpenTimelineIO's adapter is not used to write them: it has no FCM line and no sound, and its time
grows with the square of the events.
"""

import re
import unicodedata
from collections import Counter

from opentimelineio.opentime import RationalTime, to_timecode

from app.exports.naming import one_line
from app.exports.selection import Selection
from app.exports.timecodes import DROP_FRAME_RATES, Clock, smpte_rate

MAX_TITLE, MAX_COMMENT = 70, 200


def write(selection: Selection) -> bytes:
    """A list has one rate: that of most of the videos. The others' times are given in it."""
    videos = {video_id: source.video for video_id, source in selection.sources.items()}
    rates = Counter(smpte_rate(video.info["fps"]) for video in videos.values())
    rate = max(rates, key=rates.__getitem__, default=25.0)
    numbers = {video_id: number for number, video_id in enumerate(videos, 1)}
    used = [video for video in videos.values() if smpte_rate(video.info["fps"]) == rate]
    # Timecodes must count as the sources' own do.
    timecodes = filter(None, (video.info.get("timecode") for video in used))
    drop = rate in DROP_FRAME_RATES and all(";" in timecode for timecode in timecodes)
    lines = [
        f"TITLE: {one_line(selection.title)[:MAX_TITLE]}",
        f"FCM: {'DROP' if drop else 'NON-DROP'} FRAME",
    ]
    at = 0
    for event, entry in enumerate(selection.entries, 1):
        source = selection.source_of(entry)
        video = source.video
        frames = Clock(video, rate).frames(entry.span)
        marks = frames.start, frames.stop, at, (at := at + len(frames))
        times = " ".join(to_timecode(RationalTime(mark, rate), rate, drop) for mark in marks)
        reel = _reel(video.name, numbers[video.id])
        channels = "AA/V" if video.info.get("sound", True) else "V"
        lines += [
            "",
            f"{event:03}  {reel:8} {channels:5} C        {times}",
            f"* FROM CLIP NAME: {one_line(video.name)}",
            f"* FROM FILE: {one_line(source.location)}",
            *(
                f"* COMMENT: {one_line(comment)[:MAX_COMMENT]}"
                for comment in (f"{entry.heading}: {entry.words}", entry.note)
                if comment
            ),
        ]
        if event == 1:
            lines.append(f"* FRAME RATE: {rate:.5g}")
    return "\r\n".join([*lines, ""]).encode()


def _reel(name: str, number: int) -> str:
    """Eight capitals and digits at most, different for each video."""
    letters = re.sub("[^A-Z0-9]", "", unicodedata.normalize("NFKD", name.split(".")[0]).upper())
    digits = f"{number:03}"
    return (letters or "REEL")[: 8 - len(digits)] + digits
