"""Users' files as text, table rows or JSON, whatever sport they describe.

Errors say what is wrong but not with which file: the caller knows its name.
"""

import ast
import csv
import html
import io
import json
import re
import subprocess
import sys
import unicodedata
import warnings
from pathlib import Path

from app.errors import BadInputError

MAX_BYTES = 64 * 2**20
MAX_CELLS = 6_000_000
MAX_DEPTH = 64
MAX_SLOW_CHARACTERS = 2 * 2**20
"""For YAML and Python's notation, whose parsers take about a second for each megabyte."""
MAX_WORKBOOK_S = 20
SEPARATORS = ",\t;|"

Rows = list[list[str]]

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252"]
_JSON_START = re.compile(
    r"""\s*+(?:[\w.$]++\s*+\(\s*+)?(?=(?:\[\s*+)*+(?:\{\s*+["}]|(?<=[\[\s])["\]]|\[?$))(?=[\[{])"""
    r"""|\s*+(?=\[\s*+\[\s*+\d)"""
)
# Characters that no database stores, and the marks left where files were joined.
_UNSTORABLE = re.compile("[\0\ufeff\ud800-\udfff]")
_JSON_JOINT = re.compile(r"[\s,;)]*")
_PYTHON_START = re.compile(r"\s*+[\[{][\[{(\s]*+'")
_YAML_START = re.compile(r"(?:\s*+#.*+\n)*+\s*+(?:---|(?:- )?[\w\"']++:\s)")
_XML_START = re.compile(r"\s*+<(?:\?xml|[A-Za-z])")
_TAG = re.compile(r"</?[a-zA-Z][^<>]{0,2000}>")
_BREAK = re.compile(r"</?(?:p|br|div|li)\b[^<>]{0,2000}>", re.I)
_JSON_KEY = re.compile(r"""\{\s*+["']?\w++["']?\s*+:|"\w++": ?[\d"\[{]""")


class MalformedError(BadInputError):
    """The text breaks its format's syntax."""


def read_bytes(path: Path) -> bytes:
    """A file's content, or enough of it for `check_size` to refuse."""
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInputError(f"{path} cannot be opened: {error.strerror}") from error


def check_size(size_bytes: int, state: str = "", limit: int = MAX_BYTES) -> None:
    if size_bytes > limit:
        raise BadInputError(f"it is too large{state}: the limit is {limit >> 20} MB")


def check_count(count: int, limit: int, things: str) -> None:
    if count > limit:
        raise BadInputError(f"it is too large: the limit is {limit:,} {things}")


def too_deep(limit: int = MAX_DEPTH) -> BadInputError:
    return BadInputError(f"it is nested too deep: the limit is {limit} levels")


def decode(content: bytes) -> str:
    """The text of a file, with "\\n" for every kind of line end."""
    from charset_normalizer import from_bytes

    # With next to no sample, the first encoding that fits wins and none is guessed from the words.
    best = from_bytes(
        content, steps=1, chunk_size=1, cp_isolation=_ENCODINGS, preemptive_behaviour=False
    ).best()
    if best is None:
        raise BadInputError("it is not text in UTF-8, UTF-16 or Windows-1252")
    return cell_text(str(best)).replace("\r\n", "\n").replace("\r", "\n")


def separated_rows(text: str, separator: str, *, quoted: bool = True) -> Rows:
    """The rows that are not empty; none if the text is no such table."""
    check_count(text.count(separator) + text.count("\n"), MAX_CELLS, "cells")
    rows = csv.reader(
        io.StringIO(text),
        delimiter=separator,
        skipinitialspace=True,
        quoting=csv.QUOTE_MINIMAL if quoted else csv.QUOTE_NONE,
    )
    try:
        return [row for row in rows if any(row)]
    except csv.Error:
        return []


def workbook_rows(content: bytes) -> dict[str, Rows]:
    """Each sheet of an Excel or OpenDocument workbook, by name."""
    # One stray cell in a far corner makes the parser ask for gigabytes, and abort its process.
    command = [sys.executable, "-P", "-m", "app.workbook"]
    try:
        done = subprocess.run(command, input=content, capture_output=True, timeout=MAX_WORKBOOK_S)
    except subprocess.TimeoutExpired:
        raise BadInputError("it is too large for a workbook: save it as CSV") from None
    if done.returncode == 2:
        raise BadInputError(done.stdout.decode())
    if done.returncode:
        raise BadInputError("it is damaged, or too large when unpacked: save it as CSV")
    sheets: dict[str, Rows] = json.loads(done.stdout)
    return sheets


def cell_text(value: object) -> str:
    """A cell or a JSON value as a spreadsheet would show it."""
    if isinstance(value, float):
        return f"{value:.15g}"
    text = "" if value is None else str(value)
    if text.isascii() and "\0" not in text:
        return text
    return unicodedata.normalize("NFC", _UNSTORABLE.sub("", text))


def paragraphs_of(markup: str) -> list[str]:
    """Feeds leave HTML in their text."""
    text = html.unescape(markup)
    return [_TAG.sub("", paragraph) for paragraph in _BREAK.split(text)]


def json_documents(text: str) -> list[object] | None:
    """The values in JSON, JSON Lines or a JSONP call; None if the text is none of these."""
    if not (start := _JSON_START.match(text)):
        return None
    check_count(sum(map(text.count, ",[{")), MAX_CELLS, "values")
    decoder, documents, at = json.JSONDecoder(strict=False, parse_int=str), [], start.end()
    try:
        while at < len(text):
            document, at = decoder.raw_decode(text, at)
            documents.append(document)
            at = joint.end() if (joint := _JSON_JOINT.match(text, at)) else at
    except RecursionError:
        raise too_deep() from None
    except json.JSONDecodeError as error:
        raise _broken("JSON", error.lineno, error.colno, error.msg) from error
    return documents


def python_document(text: str) -> object:
    """The lists and dicts that a script printed in place of JSON; None if the text is not that."""
    if not _PYTHON_START.match(text):
        return None
    check_size(len(text), " for Python's notation", MAX_SLOW_CHARACTERS)
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.literal_eval(text.strip())
    except (SyntaxError, ValueError, TypeError, MemoryError, RecursionError):
        return None


def yaml_document(text: str) -> object:
    """The value in YAML, every scalar a string ("0.10" is not 0.1); None if it is not YAML."""
    if not (_YAML_START.match(text) and re.search(r"\n *+- ", text)):
        return None
    import yaml

    check_size(len(text), " for YAML", MAX_SLOW_CHARACTERS)
    loader = getattr(yaml, "CBaseLoader", yaml.BaseLoader)
    try:
        depth = 0
        for event in yaml.parse(text, loader):
            depth += isinstance(event, yaml.CollectionStartEvent)
            depth -= isinstance(event, yaml.CollectionEndEvent)
            if depth > MAX_DEPTH:
                raise too_deep()
        return yaml.load(text, loader)
    except yaml.MarkedYAMLError as error:
        line, column = (at.line, at.column) if (at := error.problem_mark) else (0, 0)
        raise _broken("YAML", line + 1, column + 1, error.problem) from error
    except (yaml.YAMLError, UnicodeError):
        return None


def check_syntax(text: str) -> None:
    """For text from which nothing could be read: raises the cause, if that is its format."""
    if _XML_START.match(text) and not re.search(r"(?i)<(?:html|body|div|p|table)\b", text):
        raise BadInputError("it is XML, which is not read: save it as CSV or JSON")
    if _JSON_KEY.search(text, 0, 200) and json_documents(text) is None:
        try:
            json.loads(text, parse_int=str)
        except json.JSONDecodeError as error:
            raise _broken("JSON", error.lineno, error.colno, error.msg) from error
        except RecursionError:
            raise too_deep() from None
    yaml_document(text)


def _broken(kind: str, line: int, column: int, problem: str | None) -> MalformedError:
    where = f"line {line}, column {column}"
    return MalformedError(f"its {kind} is broken or cut short at {where}: {problem}")
