"""Reads the tables in which people label footage."""

import re
from pathlib import Path

from app.errors import BadInputError
from app.text import SEPARATORS, decode, read_bytes, separated_rows

_FORMATS = "3gp asf avi dv flv m2t m2ts m4v mkv mov mp4 mpeg mpg mts mxf ogv ts vob webm wmv wtv"
VIDEO_SUFFIXES = {f".{name}" for name in _FORMATS.split()}

Row = dict[str, str]


def read_table(path: Path, *columns: str) -> list[Row]:
    """The rows under a header that has these columns. Any column named in seconds holds them."""
    try:
        text = decode(read_bytes(path))
        for separator in SEPARATORS:
            rows = [[cell.strip() for cell in row] for row in separated_rows(text, separator)]
            for at, names in enumerate(rows[:10]):
                header = [name.lower().replace(" ", "_") for name in names]
                if set(columns) <= set(header):
                    body = (row for row in rows[at + 1 :] if any(row) and row != names)
                    return [_row(header, cells, columns) for cells in body]
        raise BadInputError(f"it needs a header with the columns {', '.join(columns)}")
    except BadInputError as error:
        raise BadInputError(f"{path} cannot be read: {error}.") from error


def _row(header: list[str], cells: list[str], columns: tuple[str, ...]) -> Row:
    row = dict.fromkeys(header, "") | dict(zip(header, cells, strict=False))
    for name, cell in row.items():
        if not cell and name in columns:
            raise BadInputError(f'the row "{" ".join(cells)}" has no {name}')
        if cell and name.endswith("_s"):
            row[name] = cell.replace(",", ".")
            if not re.fullmatch(r"\d+\.?\d*", row[name]):
                raise BadInputError(f'{name} is "{cell}", which is not seconds')
    return row
