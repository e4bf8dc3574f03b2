"""Multipart forms, streamed to the media volume with no copy in memory or in the temp folder."""

import os
from collections import defaultdict
from collections.abc import Collection, Iterator
from pathlib import Path
from typing import Annotated, Any

from fastapi import Depends, HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from python_multipart.exceptions import FormParserError
from python_multipart.multipart import Field, File, FormParser, parse_options_header
from starlette.requests import ClientDisconnect

from app import text
from app.api.bodies import blocks, declared_bytes, file_name
from app.api.deps import LibraryDep
from app.errors import BadInputError
from app.library.errors import TooLargeError
from app.library.media import check_room, incoming, storing
from app.library.tables import new_id
from app.pipeline.sources import Source
from app.pipeline.sport import SPORTS

MAX_FILES = 2000
MAX_FIELD_BYTES = 4000
UPLOAD = "video_upload"
FILES = {"type": "array", "items": {"type": "string", "format": "binary"}}
PICK = {"type": "string", "description": "Which match to read from a file that holds several."}
SPORT = {"type": "string", "enum": list(SPORTS), "default": "cricket"}


class Form:
    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.files: dict[str, list[Source]] = defaultdict(list)
        self.fields: dict[str, str] = {}
        self.uploads: list[str] = []
        """The resumable uploads that it names."""
        self.complete = False

    def allow(self, files: Collection[str], fields: Collection[str]) -> None:
        """A misspelt name must not pass for a match that has no video."""
        for name in (*self.files.keys() - files, *self.fields.keys() - fields):
            if name in files:
                raise BadInputError(f"`{name}` must be sent as a file (in curl, {name}=@FILE).")
            known = ", ".join((*files, *fields))
            raise BadInputError(f"The form has an unexpected part, `{name}`. It takes: {known}.")

    def add_field(self, field: Field) -> None:
        name = _text(field.field_name)
        if field.value and name == "commentary":
            path = self.folder / new_id()
            path.write_bytes(field.value)
            self.files[name].append(Source("pasted commentary", path))
        elif field.value:
            self.fields[name] = _text(field.value[:MAX_FIELD_BYTES])
            self.uploads += [self.fields[name]] if name == UPLOAD else []

    def add_file(self, file: File) -> None:
        if not file.file_name and not file.size:  # A browser's file input that was left empty.
            return
        if file.in_memory:
            file.flush_to_disk()
        file.close()
        path = Path(os.fsdecode(file.actual_file_name or b""))
        self.files[_text(file.field_name)].append(Source(file_name(file.file_name), path))
        if sum(map(len, self.files.values())) > MAX_FILES:
            raise TooLargeError(f"The form has more than {MAX_FILES} files.")

    def end(self) -> None:
        self.complete = True


def _folder(request: Request, library: LibraryDep) -> Iterator[Path]:
    check_room(library, "The upload", declared_bytes(request))
    with incoming(library) as folder:
        yield folder


async def _read_form(
    request: Request,
    library: LibraryDep,
    folder: Annotated[Path, Depends(_folder, scope="function")],
) -> Form:
    kind, options = parse_options_header(request.headers.get("content-type"))
    if kind != b"multipart/form-data":
        raise HTTPException(415, "Send the files as multipart/form-data.")
    form = Form(folder)
    config = {
        "UPLOAD_DIR": str(folder),
        "UPLOAD_DELETE_TMP": False,
        "MAX_MEMORY_FILE_SIZE": 0,
        "MAX_FIELDS": MAX_FILES,
        "MAX_FIELD_SIZE": text.MAX_BYTES,
    }
    try:
        boundary = options.get(b"boundary")
        parser = FormParser(
            kind.decode(), form.add_field, form.add_file, form.end, boundary, config=config
        )
        with storing():
            async for block in blocks(request, int(library.settings.max_upload_gb * 10**9)):
                await run_in_threadpool(parser.write, block)
    except (FormParserError, ClientDisconnect) as error:
        raise BadInputError(f"The form cannot be read. {error}") from None
    if not form.complete:
        raise BadInputError("The upload was cut short: the form has no end.")
    return form


FormDep = Annotated[Form, Depends(_read_form, scope="function")]


def form_schema(**properties: dict[str, Any]) -> dict[str, Any]:
    """The `openapi_extra` of a route that takes a form, which FastAPI cannot see into."""
    schema = {"type": "object", "properties": properties}
    return {
        "requestBody": {"required": True, "content": {"multipart/form-data": {"schema": schema}}}
    }


def _text(value: bytes | None) -> str:
    return (value or b"").decode(errors="replace")
