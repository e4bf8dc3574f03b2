"""What a commentary file holds once its wrapping is off: text, or a workbook's sheets."""

import gzip
import html
import io
import re
import zipfile
import zlib

from app.errors import BadInputError
from app.text import MAX_BYTES, Rows, check_size, decode, workbook_rows

_ZIP, _OLD_WORKBOOK, _GZIP = b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"\x1f\x8b"
_WORD_TEXT = "word/document.xml"
_OTHER_KINDS = {
    rb"....(?:ftyp|moov|mdat)|RIFF....AVI |\x1aE\xdf\xa3|FLV\x01|\x00\x00\x01\xba": "a video",
    rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP": "a picture",
    rb"%PDF-": "a PDF (save its text as a .txt file)",
    rb"\{\\rtf": "rich text (save it as plain text)",
    rb"\xfd7zXZ|7z\xbc\xaf|Rar!|BZh\d1AY": "an archive (unpack it first)",
}


def unpack(content: bytes) -> str | dict[str, Rows]:
    check_size(len(content))
    for signature, kind in _OTHER_KINDS.items():
        if re.match(signature, content, re.S):
            raise BadInputError(f"it is {kind}, not commentary")
    try:
        if content.startswith(_GZIP):
            content = _limited(gzip.GzipFile(fileobj=io.BytesIO(content)).read(MAX_BYTES + 1))
        if content.startswith(_ZIP):
            archive = zipfile.ZipFile(io.BytesIO(content))
            if _WORD_TEXT in archive.namelist():
                return _paragraphs(_limited(archive.open(_WORD_TEXT).read(MAX_BYTES + 1)))
            if not {"[Content_Types].xml", "mimetype"} & set(archive.namelist()):
                raise BadInputError("it is an archive (unpack it first), not commentary")
    except (zipfile.BadZipFile, zlib.error, OSError, EOFError, RuntimeError, ValueError) as error:
        raise BadInputError(f"it is damaged and cannot be unpacked ({error})") from error
    if content.startswith((_ZIP, _OLD_WORKBOOK)):
        return workbook_rows(content)
    if re.match(rb"(?:From|MIME-Version):", content) and b"multipart/related" in content[:2000]:
        content = _archived_page(content)
    if not (text := decode(content)).strip():
        raise BadInputError("it is empty")
    # A code fence comes along with text that is copied from a chat.
    return text.partition("\n")[2].rstrip().removesuffix("```") if text.startswith("```") else text


def _limited(content: bytes) -> bytes:
    check_size(len(content), " when unpacked")
    return content


def _paragraphs(document: bytes) -> str:
    """The text of a Word document."""
    markup = re.sub(r"</w:p>|<w:br/>", "\n", decode(document)).replace("<w:tab/>", " ")
    return html.unescape(re.sub(r"<[^<>]*>", "", markup))


def _archived_page(content: bytes) -> bytes:
    """The page in a browser's single-file archive (.mhtml), where it is the first part."""
    import quopri

    part = re.search(rb"(?is)Content-Type: text/html.{0,4000}?\r?\n\r?\n", content[:20_000])
    return quopri.decodestring(content[part.end() :].split(b"\n------")[0]) if part else content
