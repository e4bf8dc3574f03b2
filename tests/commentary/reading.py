"""Short ways for a test to read commentary and to write a workbook."""

import io
import zipfile
from html import escape

from app.cricket.commentary import read_commentary

OFFICE = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"


def read(*contents, pick=None):
    files = [
        (f"file{chr(97 + at)}.txt", content.encode() if isinstance(content, str) else content)
        for at, content in enumerate(contents)
    ]
    return read_commentary(files, pick)


def outcomes(commentary):
    return [(d.innings, d.ball, d.runs, d.wicket) for d in commentary.deliveries]


def played(balls):
    return [(b.innings, b.number, b.runs, bool(b.how)) for b in balls]


def zipped(members):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        for name, text in members.items():
            archive.writestr(name, text)
    return content.getvalue()


def sheet(rows):
    def cell(value):
        if isinstance(value, str):
            return f'<c t="inlineStr"><is><t>{escape(value)}</t></is></c>'
        return f"<c><v>{value}</v></c>"

    return "".join(f"<row>{''.join(map(cell, row))}</row>" for row in rows)


def workbook(sheets, shared=""):
    """An .xlsx file from each sheet's name and the XML of its rows."""

    def links(*targets):
        each = (f'<Relationship Id="{i}" Type="{OFFICE}/{k}" Target="{t}"/>' for i, k, t in targets)
        return f"<Relationships>{''.join(each)}</Relationships>"

    names = "".join(f'<sheet name="{name}" r:id="s{at}"/>' for at, name in enumerate(sheets))
    parts = [(f"s{at}", "worksheet", f"worksheets/{at}.xml") for at in range(len(sheets))]
    members = {
        "[Content_Types].xml": "<Types/>",
        "_rels/.rels": links(("b", "officeDocument", "xl/workbook.xml")),
        "xl/workbook.xml": f'<workbook xmlns:r="{OFFICE}"><sheets>{names}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": links(*parts),
        "xl/sharedStrings.xml": f"<sst>{shared}</sst>",
    }
    for (_, _, path), rows in zip(parts, sheets.values(), strict=True):
        members[f"xl/{path}"] = f"<worksheet><sheetData>{rows}</sheetData></worksheet>"
    return zipped(members)
