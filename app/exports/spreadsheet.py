"""CSV: a row a hit, for people who open it in a spreadsheet."""

import csv
import io
import re
from collections.abc import Iterator

from app.cricket.language.vocabulary import DESCRIBED
from app.exports.selection import Entry, Selection
from app.search.results import Hit, Whole

_NESTED = ("highlights", "text_highlights", "tags", "clip")
_FIELDS = tuple(dict.fromkeys(f for f in ("match_title", *Hit.model_fields) if f not in _NESTED))
_CLIP_FIELDS = tuple(Whole.model_fields)
COLUMNS = (*_FIELDS, *(f"clip_{name}" for name in _CLIP_FIELDS), *DESCRIBED, "tags", "note")

# Where Excel's list separator is a semicolon, a cell can also begin inside our quotes.
_FORMULA = re.compile(r'(^|[;\t\r\n])(?=[\s"]*[=+\-@\uff1d\uff0b\uff0d\uff20])')


def write(selection: Selection) -> bytes:
    # Without the byte order mark, Excel reads UTF-8 as the local code page.
    text = io.TextIOWrapper(io.BytesIO(), "utf-8-sig", newline="")
    rows = csv.writer(text)
    rows.writerow(COLUMNS)
    rows.writerows(
        [_FORMULA.sub(r"\1'", cell) if isinstance(cell, str) else cell for cell in _cells(entry)]
        for entry in selection.entries
    )
    return text.detach().getvalue()


def _cells(entry: Entry) -> Iterator[object]:
    hit = entry.hit
    yield from (getattr(hit, name) for name in _FIELDS)
    yield from (getattr(hit.clip, name, None) for name in _CLIP_FIELDS)
    yield from (", ".join(hit.tags.get(kind, ())) for kind in DESCRIBED)
    yield ", ".join(f"{kind}:{value}" for kind, values in hit.tags.items() for value in values)
    yield entry.note
