"""Sportscode XML: the hits as coded instances on one video's timeline."""

import colorsys
from collections.abc import Iterator
from xml.sax.saxutils import escape

from app.exports.naming import one_line
from app.exports.selection import Entry, Selection

_LABELS = ("innings", "ball", "bowler", "batter", "outcome", "runs", "kind", "player", "team")


def write(selection: Selection) -> bytes:
    """A search or a playlist is one row. A match has a row for each batter or kind of event."""
    instances, codes = [], dict[str, None]()
    for number, entry in enumerate(sorted(selection.entries, key=lambda entry: entry.span), 1):
        own = selection.whole_match and (entry.hit.batter or entry.hit.kind)
        codes[code := own or selection.title] = None
        times = _elements(ID=number, start=entry.span.start_s, end=entry.span.end_s, code=code)
        labels = "".join(
            f"<label>{_elements(group=group.capitalize(), text=text)}</label>"
            for group, text in dict.fromkeys(_labels(entry))
        )
        note = entry.note and _elements(free_text=entry.note)
        instances.append(f"<instance>{times}{labels}{note}</instance>")
    rows = [f"<row>{_elements(code=code, **_colour(n))}</row>" for n, code in enumerate(codes)]
    lines = ['<?xml version="1.0" encoding="UTF-8"?>', "<file>"]
    lines += ["<ALL_INSTANCES>", *instances, "</ALL_INSTANCES>", "<ROWS>", *rows, "</ROWS>"]
    return "\n".join([*lines, "</file>\n"]).encode()


def _labels(entry: Entry) -> Iterator[tuple[str, object]]:
    for name in _LABELS:
        if (value := getattr(entry.hit, name)) not in (None, ""):
            yield name, value
    for kind, values in entry.hit.tags.items():
        if kind not in _LABELS:
            yield from ((kind, value) for value in values)
    yield "commentary", entry.words


def _elements(**texts: object) -> str:
    return "".join(f"<{tag}>{escape(one_line(str(text)))}</{tag}>" for tag, text in texts.items())


def _colour(row: int) -> dict[str, int]:
    """Sixteen bits a channel. Golden steps round the hues keep neighbouring rows apart."""
    channels = colorsys.hsv_to_rgb((0.58 + 0.382 * row) % 1, 0.4, 0.95)
    return {name: round(65535 * share) for name, share in zip("RGB", channels, strict=True)}
