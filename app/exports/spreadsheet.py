"""CSV: a row a hit, for people who open it in a spreadsheet."""

import csv
import io
import re
from operator import attrgetter

from app.cricket.language.vocabulary import DESCRIBED
from app.exports.selection import Entry, Selection
from app.search.results import Hit, Whole

_NESTED = ("highlights", "text_highlights", "tags", "clip")
_FIELDS = tuple(dict.fromkeys(f for f in ("match_title", *Hit.model_fields) if f not in _NESTED))
_fields_of = attrgetter(*_FIELDS)
_CLIP_FIELDS = tuple(Whole.model_fields)
COLUMNS = (*_FIELDS, *(f"clip_{name}" for name in _CLIP_FIELDS), *DESCRIBED, "tags", "note")

# Where Excel's list separator is a semicolon, a cell can also begin inside our quotes.
_FORMULA = re.compile(r'(^|[;\t\r\n])(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])')


def write(selection: Selection) -> bytes:
    # Without the byte order mark, Excel reads UTF-8 as the local code page.
    text = io.TextIOWrapper(io.BytesIO(), "utf-8-sig", newline="")
    rows = csv.writer(text)
    rows.writerow(COLUMNS)
    for cells in map(_cells, selection.entries):
        rows.writerow(
            [_FORMULA.sub(r"\1'", c) if isinstance(c, str) and _suspect(c) else c for c in cells]
        )
    return text.detach().getvalue()


def _suspect(cell: str) -> bool:
    """Most cells are plain, and this is several times quicker than the pattern."""
    return bool(cell) and not (cell[0].isalnum() and ";" not in cell and cell.isprintable())


def _cells(entry: Entry) -> list[object]:
    hit = entry.hit
    return [
        *_fields_of(hit),
        *(getattr(hit.clip, name, None) for name in _CLIP_FIELDS),
        *(", ".join(hit.tags.get(kind, ())) for kind in DESCRIBED),
        ", ".join(f"{kind}:{value}" for kind, values in hit.tags.items() for value in values),
        entry.note,
    ]
