"""The process in which `app.text.workbook_rows` opens a workbook: bytes in, JSON out."""

import io
import json
import sys
import zipfile
from contextlib import suppress

from python_calamine import CalamineError, CalamineWorkbook

from app.errors import BadInputError
from app.text import MAX_CELLS, Rows, cell_text, check_count, check_size

MAX_MEMORY_BYTES = 2**30


def _sheets(content: bytes) -> dict[str, Rows]:
    if content.startswith(b"PK"):
        members = zipfile.ZipFile(io.BytesIO(content)).infolist()
        check_size(sum(member.file_size for member in members), " when unpacked")
    workbook = CalamineWorkbook.from_filelike(io.BytesIO(content))
    sheets = [workbook.get_sheet_by_name(name) for name in workbook.sheet_names]
    check_count(sum(sheet.height * sheet.width for sheet in sheets), MAX_CELLS, "cells")
    return {s.name: [[cell_text(cell) for cell in row] for row in s.to_python()] for s in sheets}


def main() -> int:
    with suppress(ImportError, ValueError):  # Only Linux holds a process to such a limit.
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_AS, (MAX_MEMORY_BYTES, MAX_MEMORY_BYTES))
    try:
        reply, status = json.dumps(_sheets(sys.stdin.buffer.read())), 0
        check_size(len(reply), " when unpacked")
    except (CalamineError, zipfile.BadZipFile) as error:
        reply, status = f"it cannot be opened as a workbook ({error})", 2
    except BadInputError as error:
        reply, status = str(error), 2
    sys.stdout.buffer.write(reply.encode())
    return status


if __name__ == "__main__":
    sys.exit(main())
