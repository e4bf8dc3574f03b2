"""A saved web page as the text that it shows, its tables and the JSON in its scripts."""

import re
from dataclasses import dataclass

from app.text import Rows, check_count, too_deep

# Pages nest far deeper than data does, and the parser slows with the square of the depth.
MAX_PAGE_DEPTH = 1000
MAX_TAGS = 500_000
_PARTS_TRIED = 40

# Any tag but those that need no closing.
_CONTAINER = re.compile(
    r"<(/?)(?!(?:area|base|br|col|dd|dt|embed|hr|img|input|li|link|meta|option|p|param|source"
    r"|td|th|tr|track|wbr)\b)([a-z][a-z\d-]{0,30})\b[^<>]*+(?<!/)>",
    re.I,
)
_BLOCKS = "div,p,li,tr,td,th,dt,dd,br,h1,h2,h3,h4,h5,h6,section,article,header,footer,time"
_START = re.compile(
    r"\s*+<(?:!doctype|!--|\?xml|html|head|body|meta|div|table|section|main|article|ul|p)\b", re.I
)
_LINE_END = "\ue000"


@dataclass(frozen=True, slots=True)
class Page:
    text: str
    tables: list[Rows]
    scripts: list[str]


def is_page(text: str) -> bool:
    return bool(_START.match(text))


def read_page(markup: str) -> Page:
    from selectolax.lexbor import LexborHTMLParser

    check_count(markup.count("<"), MAX_TAGS, "tags")
    _check_depth(markup)
    tree = LexborHTMLParser(markup)
    scripts = [script.text() for script in tree.css('script[type="application/json"]')]
    scripts = sorted(scripts, key=len)[-_PARTS_TRIED:]
    tree.strip_tags(["script", "style", "noscript", "svg", "template", "select", "button"])
    tables = [
        [[" ".join(cell.text().split()) for cell in row.iter()] for row in table.css("tr")]
        for table in tree.css("table")
        if len(table.css("table")) == 1
    ]
    tables = sorted(tables, key=len)[-_PARTS_TRIED:]
    for node in tree.css("pre"):
        node.replace_with(node.text().replace("\n", _LINE_END))
    for selector, gap in ((_BLOCKS, _LINE_END), ("span", " ")):
        for node in tree.css(selector):
            node.insert_before(gap)
            node.insert_after(gap)
    lines = (" ".join(line.split()) for line in tree.text().split(_LINE_END))
    return Page("\n".join(filter(None, lines)).replace(" ,", ","), tables, scripts)


def _check_depth(markup: str) -> None:
    open_tags: list[str] = []
    for closing, name in _CONTAINER.findall(markup):
        if not closing:
            open_tags.append(name.lower())
        elif name.lower() in open_tags[-20:]:
            while open_tags.pop() != name.lower():
                pass
        if len(open_tags) > MAX_PAGE_DEPTH:
            raise too_deep(MAX_PAGE_DEPTH)
