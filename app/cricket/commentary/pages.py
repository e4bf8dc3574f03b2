"""A saved web page as the text that it shows, its tables and the JSON in its scripts."""

import re
from dataclasses import dataclass

from app.text import Rows, too_deep

# Pages nest far deeper than data does, and the parser slows with the square of the depth.
MAX_PAGE_DEPTH = 1000

_CONTAINER = re.compile(
    r"<(/?)(?:div|span|section|article|ul|ol|dl|table|blockquote|b|i)[\s>]", re.I
)
_BLOCKS = "div,p,li,tr,td,th,dt,dd,br,h1,h2,h3,h4,h5,h6,section,article,header,footer,time"
_LINE_END = "\ue000"


@dataclass(frozen=True, slots=True)
class Page:
    text: str
    tables: list[Rows]
    scripts: list[str]


def is_page(text: str) -> bool:
    return bool(
        re.match(
            r"\s*<(?:!doctype|!--|\?xml|html|head|body|meta|div|table|section|main|article|ul|p)\b",
            text,
            re.I,
        )
    )


def read_page(markup: str) -> Page:
    from selectolax.lexbor import LexborHTMLParser

    depth = 0
    for closing in _CONTAINER.findall(markup):
        depth = max(depth - 1, 0) if closing else depth + 1
        if depth > MAX_PAGE_DEPTH:
            raise too_deep(MAX_PAGE_DEPTH)
    tree = LexborHTMLParser(markup)
    scripts = [script.text() for script in tree.css('script[type="application/json"]')]
    tree.strip_tags(["script", "style", "noscript", "svg", "template", "select", "button"])
    tables = [
        [[" ".join(cell.text().split()) for cell in row.iter()] for row in table.css("tr")]
        for table in tree.css("table")
        if len(table.css("table")) == 1
    ]
    for node in tree.css("pre"):
        node.replace_with(node.text().replace("\n", _LINE_END))
    for selector, gap in ((_BLOCKS, _LINE_END), ("span", " ")):
        for node in tree.css(selector):
            node.insert_before(gap)
            node.insert_after(gap)
    lines = (" ".join(line.split()) for line in tree.text().split(_LINE_END))
    return Page("\n".join(filter(None, lines)).replace(" ,", ","), tables, scripts)


def unwrap_archive(content: bytes) -> bytes:
    """The page inside a browser's single-file archive (.mhtml)."""
    import email

    parts = email.message_from_bytes(content).walk()
    pages = (p.get_payload(decode=True) for p in parts if p.get_content_type() == "text/html")
    return next((page for page in pages if isinstance(page, bytes)), content)
