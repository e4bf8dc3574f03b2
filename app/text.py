"""Users' files as text, table rows or JSON, whatever sport they describe.

Errors say what is wrong but not with which file: the caller knows its name.
"""

import csv
import io
import json
import re
import zipfile
from pathlib import Path

from app.errors import BadInputError

MAX_BYTES = 64 * 2**20
MAX_CELLS = 5_000_000
MAX_DEPTH = 64
SEPARATORS = ",\t;|"

Rows = list[list[str]]

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_JSON_START = re.compile(r"""\s*(?:[\w.$]+\s*\(\s*)?(?=\{\s*["}]|\[\s*(?:[{\["\]]))""")
_JSON_JOINT = re.compile(r"[\s,;)]*")


def read_bytes(path: Path) -> bytes:
    """A file's content, or enough of it for `check_size` to refuse."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInputError(f"{path} cannot be opened: {error.strerror}") from error


def check_size(size_bytes: int, state: str = "") -> None:
    if size_bytes > MAX_BYTES:
        raise BadInputError(f"it is too large{state}: the limit is {MAX_BYTES >> 20} MB")


def too_deep(limit: int = MAX_DEPTH) -> BadInputError:
    return BadInputError(f"it is nested too deep: the limit is {limit} levels")


def too_many_cells() -> BadInputError:
    return BadInputError(f"it is too large: the limit is {MAX_CELLS:,} cells or values")


def decode(content: bytes) -> str:
    """The text of a file, with "\\n" for every kind of line end."""
    from charset_normalizer import from_bytes

    best = from_bytes(
        content, cp_isolation=_ENCODINGS, threshold=1, preemptive_behaviour=False
    ).best()
    if best is None or "\0" in str(best)[:4096]:
        raise BadInputError("it is not text, but a video or some other binary file")
    return str(best).replace("\r\n", "\n").replace("\r", "\n").replace("\ufeff", "")


def open_zip(content: bytes) -> zipfile.ZipFile:
    """An archive, such as a workbook, whose members are known to fit in memory."""
    archive = zipfile.ZipFile(io.BytesIO(content))
    check_size(sum(member.file_size for member in archive.infolist()), " when unpacked")
    return archive


def separated_rows(text: str, separator: str, *, quoted: bool = True) -> Rows:
    """The rows that are not empty; none if the text is no such table."""
    if text.count(separator) + text.count("\n") > MAX_CELLS:
        raise too_many_cells()
    quoting = csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE
    rows = csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=True, quoting=quoting
    )
    try:
        return [row for row in rows if any(row)]
    except csv.Error:
        return []


def workbook_rows(content: bytes) -> dict[str, Rows]:
    """Each sheet of an Excel or OpenDocument workbook, by name."""
    from python_calamine import CalamineError, CalamineWorkbook

    try:
        workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
        sheets = [
            workbook.get_sheet_by_name(name, load_merged_cells=False)
            for name in workbook.sheet_names
        ]
        if sum(sheet.height * sheet.width for sheet in sheets) > MAX_CELLS:
            raise too_many_cells()
        return {
            s.name: [[cell_text(cell) for cell in row] for row in s.to_python()] for s in sheets
        }
    except CalamineError as error:
        raise BadInputError(f"it cannot be opened as a workbook ({error})") from error


def cell_text(value: object) -> str:
    """A cell or a JSON value as a spreadsheet would show it."""
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else str(value)


def json_documents(text: str) -> list[object] | None:
    """The values in JSON, JSON Lines or a JSONP call; None if the text is none of these."""
    if not (start := _JSON_START.match(text)):
        return None
    decoder, documents, at = json.JSONDecoder(strict=False, parse_int=str), [], start.end()
    try:
        while at < len(text):
            document, at = decoder.raw_decode(text, at)
            documents.append(document)
            at = joint.end() if (joint := _JSON_JOINT.match(text, at)) else at
    except RecursionError:
        raise too_deep() from None
    except json.JSONDecodeError as error:
        where = f"line {error.lineno}, column {error.colno}"
        raise BadInputError(f"its JSON is broken or cut short at {where}: {error.msg}") from error
    return documents


def yaml_document(text: str) -> object:
    """The value in YAML, every scalar a string ("0.10" is not 0.1); None if it is not YAML."""
    import yaml

    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        depth = 0
        for event in yaml.parse(text, loader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_DEPTH:
                raise too_deep()
        return yaml.load(text, loader)
    except yaml.YAMLError:
        return None
