"""JSON and YAML as records: every list of like objects, each with what its parents say."""

import re
from collections import defaultdict
from collections.abc import Iterator

from app.cricket.commentary.details import read_innings
from app.cricket.commentary.fields import Record, meanings
from app.cricket.commentary.tables import table_records, unheaded_records
from app.text import MAX_CELLS, MAX_DEPTH, cell_text, too_deep, too_many_cells

# What a match, an innings or an over says of all the balls in it.
_INHERITED = frozenset(
    "match innings over bowler batting_team bowling_team date competition teams line_up "
    "balls_per_over".split()
)
_KEY_IS_BALL = re.compile(r"\d{1,3}\.\d{1,2}")
_PLACEHOLDER = re.compile(r"[A-Z]\d+\$")


class Feed:
    """A document's candidate tables, keyed by their path in it, and its loose strings."""

    def __init__(self, document: object) -> None:
        self._tables: dict[str, list[tuple[dict[str, str], dict[object, object]]]] = defaultdict(
            list
        )
        self._grids: list[list[Record]] = []
        self._visits = self._matches = 0
        self.strings: list[str] = []
        self._walk(document, "", {}, 0)

    def tables(self) -> Iterator[list[Record]]:
        """Those that might be balls, the longest first."""
        yield from self._grids
        for nodes in sorted(self._tables.values(), key=len, reverse=True)[:40]:
            yield [_with_context(_flatten(node), context) for context, node in nodes]

    def _walk(self, node: object, path: str, context: dict[str, str], depth: int) -> None:
        # YAML's aliases can make a small file stand for an endless one.
        self._visits += 1 + (len(node) if isinstance(node, dict | list) else 0)
        if self._visits > MAX_CELLS:
            raise too_many_cells()
        if depth > MAX_DEPTH:
            raise too_deep()
        if isinstance(node, list):
            self._walk_list(node, path, context, depth)
        elif isinstance(node, dict):
            self._walk_object(node, path, context, depth)

    def _walk_list(
        self, items: list[object], path: str, context: dict[str, str], depth: int
    ) -> None:
        rows = [item for item in items if isinstance(item, list) and all(map(_is_scalar, item))]
        if len(rows) == len(items) > 1:
            grid = [[cell_text(cell) for cell in row] for row in rows]
            self._grids.append(table_records(grid) or unheaded_records(grid))
        for item in items:
            if isinstance(item, str):
                self.strings.append(item)
            self._walk(item, path, context, depth + 1)

    def _walk_object(
        self, node: dict[object, object], path: str, context: dict[str, str], depth: int
    ) -> None:
        self._tables[path].append((context, node))
        if columns := _columns(node):
            self._grids.append(columns)
        children = {str(k): v for k, v in node.items() if isinstance(v, dict | list) and v}
        self.strings += [
            f"{k} {v}"
            for k, v in node.items()
            if isinstance(v, str) and _KEY_IS_BALL.fullmatch(str(k))
        ]
        if not children:
            return
        if any(_holds_objects(child) for child in children.values()):
            own = _flatten(node, lists=False)
            context = context | {k: v for k, v in own.items() if _INHERITED & meanings(k).keys()}
            if "info" in children and "innings" in children:
                self._matches += 1
                context = {"match": f"{self._matches}"} | context
        for key, child in children.items():
            if _KEY_IS_BALL.fullmatch(key):
                self._walk(child, f"{path}/*", context | {"ball": key}, depth + 1)
            elif re.search(r"(?i)super.?over", key) or (
                len(key) < 40 and read_innings(key)[0] and not key.isdigit()
            ):
                number = str(read_innings(key)[0] or "")
                self._walk(child, f"{path}/*", context | {"innings": number}, depth + 1)
            elif key.isdigit():
                meaning = (
                    "match"
                    if len(key) > 3 and _holds_objects(child)
                    else "over"
                    if path.lower().endswith("overs")
                    else "innings"
                    if path.lower().endswith("innings")
                    else "key"
                )
                self._walk(child, f"{path}/*", context | {meaning: key}, depth + 1)
            else:
                self._walk(child, f"{path}/{key}", context, depth + 1)


def _is_scalar(value: object) -> bool:
    return not isinstance(value, dict | list)


def _holds_objects(node: object, depth: int = 4) -> bool:
    if isinstance(node, list):
        return any(isinstance(item, dict) for item in node[:3])
    return (
        depth > 0
        and isinstance(node, dict)
        and any(_holds_objects(v, depth - 1) for v in node.values())
    )


def _columns(node: dict[object, object]) -> list[Record]:
    """A data frame saved column by column, or as "columns" and "data"."""
    names, rows = node.get("columns"), node.get("data")
    if isinstance(names, list) and isinstance(rows, list):
        return table_records(
            [[cell_text(c) for c in row] for row in [names, *rows] if isinstance(row, list)]
        )
    columns = []
    for column in node.values():
        if isinstance(column, dict) and "0" in column:
            column = list(column.values())
        if not isinstance(column, list) or not all(map(_is_scalar, column)):
            return []
        columns.append(column)
    if len(columns) < 2 or len({len(column) for column in columns}) > 1:
        return []
    return [
        dict(zip(map(str, node), map(cell_text, row), strict=True))
        for row in zip(*columns, strict=True)
    ]


def _flatten(
    node: dict[object, object], lists: bool = True, prefix: str = "", depth: int = 0
) -> dict[str, str]:
    """Nested keys as "runs.total". A short list's values share a key, one to a line."""
    flat: dict[str, str] = {}
    for key, value in node.items():
        name = f"{prefix}{key}"
        if isinstance(value, str):
            flat[name] = value.strip()
        elif isinstance(value, dict):
            if depth < 3 and len(value) < 100:
                flat |= _flatten(value, lists, f"{name}.", depth + 1)
        elif not isinstance(value, list):
            flat[name] = cell_text(value)
        elif all(map(_is_scalar, value)):
            flat[name] = "\n".join(map(cell_text, value))
        elif lists and depth < 2 and len(value) < 6:
            for item in value:
                for inner, text in (
                    _flatten(item, False, f"{name}.", 2) if isinstance(item, dict) else {}
                ).items():
                    flat[inner] = f"{flat[inner]}\n{text}" if inner in flat else text
    return flat


def _with_context(record: dict[str, str], context: dict[str, str]) -> Record:
    """Also puts back the words that Cricbuzz lifts out of its text to print in bold, as "B0$"."""
    words = {
        placeholder: word
        for key in record
        if key.endswith(".formatId")
        for placeholder, word in zip(
            record[key].split("\n"), record.get(key[:-2] + "Value", "").split("\n"), strict=False
        )
    }
    if words:
        record = {k: _PLACEHOLDER.sub(lambda p: words.get(p[0], ""), v) for k, v in record.items()}
    return context | record
