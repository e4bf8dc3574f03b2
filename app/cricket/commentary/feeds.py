"""JSON and YAML as records: every list of like objects, each with what its parents say."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import partial

from app.cricket.commentary.details import read_innings, read_sides
from app.cricket.commentary.headings import Record, meanings
from app.cricket.commentary.tables import headed_records, unheaded_records
from app.cricket.commentary.wording import MAX_MARKUP
from app.text import MAX_DEPTH, Rows, cell_text, check_count, too_deep

MAX_VALUES = 1_500_000
MAX_KEYS = 20_000

Node = dict[object, object]
Context = dict[str, str]

# What a match, an innings or an over says of all the balls in it.
_INHERITED = frozenset(
    ("match", "innings", "over", "bowler", "batting_team", "bowling_team", "date", "competition",
     "teams", "line_up", "balls_per_over", "head_start")
)  # fmt: skip
# These keys mean something only with the name of their list: the "number" of one of "overs".
_RELATIVE = frozenset(("number", "no", "num", "name"))
_TABLES_TRIED = 40
_KEY_IS_BALL = re.compile(r"\d{1,3}\.\d{1,2}")
_PLACEHOLDER = re.compile(r"[A-Z]\d{1,3}\$")


class Feed:
    """A document's candidate tables, and its loose strings."""

    def __init__(self, document: object) -> None:
        self._objects: dict[str, list[tuple[Context, Node]]] = defaultdict(list)
        self._grids: list[Rows] = []
        self._values = self._matches = 0
        self._inherited: dict[str, bool] = {}
        self.strings: list[str] = []
        self._walk(document, "", {}, 0)

    def tables(self) -> list[tuple[int, Callable[[], list[Record]]]]:
        """The longest first, each with its length and the means to build it."""
        found: list[tuple[int, Callable[[], list[Record]]]] = [
            *((len(grid), partial(_grid_records, grid)) for grid in self._grids),
            *(
                (len(nodes), partial(_records, path, nodes))
                for path, nodes in self._objects.items()
            ),
        ]
        return sorted(found, key=lambda table: -table[0])[:_TABLES_TRIED]

    def _walk(self, node: object, path: str, context: Context, depth: int) -> None:
        if not isinstance(node, dict | list):
            return
        # YAML's aliases can make a small file stand for an endless one.
        self._values += len(node) + 2
        check_count(self._values, MAX_VALUES, "values")
        if depth > MAX_DEPTH:
            raise too_deep()
        if isinstance(node, dict):
            self._walk_object(node, path, context, depth)
            return
        if len(node) > 1 and all(map(_is_row, node)):
            self._grids.append([[cell_text(cell) for cell in row] for row in node])
        for item in node:
            if isinstance(item, str):
                self._keep(item)
            self._walk(item, path, context, depth + 1)

    def _keep(self, string: str) -> None:
        self._values += len(string) // 20
        check_count(self._values, MAX_VALUES, "values")
        self.strings.append(cell_text(string))

    def _is_inherited(self, key: str) -> bool:
        if key not in self._inherited:
            check_count(len(self._inherited), MAX_KEYS, "different keys")
            self._inherited[key] = bool(_INHERITED & meanings(key).keys())
        return self._inherited[key]

    def _walk_object(self, node: Node, path: str, context: Context, depth: int) -> None:
        self._objects[path].append((context, node))
        children = {}
        for key, value in node.items():
            if isinstance(value, dict | list):
                children[cell_text(key)[:80]] = value
            elif isinstance(value, str) and " " in value and _KEY_IS_BALL.fullmatch(str(key)):
                self._keep(f"{key} {value}")
        if not children:
            return
        if grid := _data_frame(node):
            self._grids.append(grid)
        if any(map(_holds_objects, children.values())):
            own = _flatten(node, _list_name(path), lists=False)
            inherited = [(k, v) for k, v in own.items() if self._is_inherited(k)]
            context = context | dict(inherited[:40])
            if "info" in children and "innings" in children:  # One of Cricsheet's matches.
                self._matches += 1
                context = {"match": f"{self._matches}"} | context
        check_count(len(self._objects), MAX_KEYS, "different keys")
        alike = _are_alike(list(children.values()))
        for key, child in children.items():
            if said := _said_by_key(key, path, child, alike):
                self._walk(child, f"{path}/*", context | said, depth + 1)
            else:
                self._walk(child, f"{path}/{key}", context, depth + 1)


def _said_by_key(key: str, path: str, child: object, alike: bool) -> Context | None:
    """What a key says where it is a value and not a field's name, as "0.1" and "innings2" are."""
    if _KEY_IS_BALL.fullmatch(key):
        return {"ball": key}
    if key.isdecimal():
        if len(key) > 3 and _holds_objects(child):
            return {"match": key}
        return {_list_name(path) or ("innings" if alike else "key"): key}
    if (number := read_innings(key)[0]) or re.search(r"(?i)super.?over", key):
        return {"innings": key if number else ""}
    if alike:
        return {"match" if read_sides(key) else "team" if key[:1].isupper() else "key": key}
    return None


def _list_name(path: str) -> str:
    name = path.rpartition("/")[2]
    return name if meanings(name).keys() & {"innings", "over", "ball"} else ""


def _is_row(node: object) -> bool:
    return isinstance(node, list) and not any(isinstance(item, dict | list) for item in node)


def _holds_objects(node: object, depth: int = 3) -> bool:
    if isinstance(node, list):
        return any(isinstance(item, dict) for item in node[:3])
    values = list(node.values())[:20] if isinstance(node, dict) and depth else []
    return any(_holds_objects(value, depth - 1) for value in values)


def _are_alike(nodes: list[dict[object, object] | list[object]]) -> bool:
    """Whether these are several long lists of objects with the same fields."""
    firsts = [node[0] if isinstance(node, list) and len(node) > 5 else None for node in nodes]
    keys = [first.keys() if isinstance(first, dict) else None for first in firsts]
    return len(keys) > 1 and all(one and one == keys[0] for one in keys)


def _data_frame(node: Node) -> Rows:
    """A table saved column by column, or as "columns" and "data"."""
    names, rows = node.get("columns"), node.get("data")
    if isinstance(names, list) and isinstance(rows, list):
        grid = [row for row in [names, *rows] if _is_row(row)]
    else:
        columns = [
            list(column.values()) if isinstance(column, dict) and "0" in column else column
            for column in node.values()
        ]
        lists = [column for column in columns if isinstance(column, list) and _is_row(column)]
        if len(lists) < max(len(columns), 2) or len({len(column) for column in lists}) > 1:
            return []
        grid = [list(node), *map(list, zip(*lists, strict=True))]
    return [[cell_text(cell) for cell in row] for row in grid] if len(grid) > 2 else []


def _grid_records(grid: Rows) -> list[Record]:
    return headed_records(grid) or unheaded_records(grid)


def _records(path: str, nodes: list[tuple[Context, Node]]) -> list[Record]:
    name = _list_name(path)
    return [context | _with_bold_words(_flatten(node, name), node) for context, node in nodes]


def _flatten(
    node: Node, list_name: str = "", *, lists: bool = True, prefix: str = "", depth: int = 0
) -> dict[str, str]:
    """Nested keys as "runs.total". A short list's values share a key, one to a line."""
    flat: dict[str, str] = {}
    for key, value in node.items():
        name = f"{list_name}.{key}" if list_name and key in _RELATIVE else f"{prefix}{key}"[:120]
        if isinstance(value, str):
            flat[name] = cell_text(value[:MAX_MARKUP]).strip()
        elif isinstance(value, dict):
            if depth < 3 and len(value) < 100:
                flat |= _flatten(value, lists=lists, prefix=f"{name}.", depth=depth + 1)
        elif not isinstance(value, list):
            flat[name] = cell_text(value)
        elif _is_row(value):
            flat[name] = "\n".join(map(cell_text, value[:50]))
        elif lists and depth < 2 and len(value) < 6:
            for item in (item for item in value if isinstance(item, dict)):
                for inner, text in _flatten(item, lists=False, prefix=f"{name}.", depth=2).items():
                    flat[inner] = f"{flat[inner]}\n{text}" if inner in flat else text
    return flat


def _with_bold_words(record: dict[str, str], node: Node) -> dict[str, str]:
    """Puts back the words that Cricbuzz lifts out of its text, leaving "B0$", to print in bold."""
    if not any("$" in text for text in record.values()):
        return record
    words = dict(_bold_words(node))
    return {
        key: _PLACEHOLDER.sub(lambda mark: words.get(mark[0], ""), text, count=50)
        for key, text in record.items()
    }


def _bold_words(node: object) -> Iterator[tuple[str, str]]:
    if isinstance(node, dict):
        marks = node.get("formatId", [node.get("id")])
        words = node.get("formatValue", [node.get("value")])
        if isinstance(marks, list) and isinstance(words, list):
            for mark, word in zip(marks, words, strict=False):
                if isinstance(mark, str) and isinstance(word, str):
                    yield mark, cell_text(word[:500])
        node = list(node.values())
    if isinstance(node, list):
        for child in node:
            yield from _bold_words(child)
