"""JSON: the hits as a search gives them, each with its note."""

from pydantic_core import to_json

from app.exports.selection import Selection


def write(selection: Selection) -> bytes:
    hits = [vars(entry.hit) | {"note": entry.note} for entry in selection.entries]
    return to_json({"title": selection.title, "total": len(hits), "hits": hits}) + b"\n"
