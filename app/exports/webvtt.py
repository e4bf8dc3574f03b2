"""WebVTT: the hits as captions of one video."""

from html import escape

from app.exports.naming import one_line
from app.exports.selection import Selection


def write(selection: Selection) -> bytes:
    blocks = ["WEBVTT"]
    for number, entry in enumerate(sorted(selection.entries, key=lambda entry: entry.span), 1):
        start_ms, end_ms = (round(1000 * time_s) for time_s in entry.span)
        timing = f"{_timestamp(start_ms)} --> {_timestamp(max(end_ms, start_ms + 1))}"
        lines = filter(None, map(one_line, (entry.heading, entry.words, entry.note)))
        blocks.append("\n".join([str(number), timing, *(escape(line, False) for line in lines)]))
    return ("\n\n".join(blocks) + "\n").encode()


def _timestamp(time_ms: int) -> str:
    minutes, ms = divmod(time_ms, 60_000)
    return f"{minutes // 60:02}:{minutes % 60:02}:{ms / 1000:06.3f}"
