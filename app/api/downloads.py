"""What routes that give a file to save have in common."""

from typing import Any
from urllib.parse import quote

from fastapi import Response

from app.library.tables import Json


def gives_file(*media_types: str) -> dict[str, Any]:
    """The route's options that describe it in OpenAPI."""
    content: Json = {media_type.partition(";")[0]: {} for media_type in media_types}
    return {"response_class": Response, "responses": {200: {"content": content}}}


def attachment(name: str) -> dict[str, str]:
    """RFC 6266. The plain name is for curl, which does not read the other."""
    plain = "".join(c if c.isascii() and (c.isalnum() or c in " .-()") else "_" for c in name)
    exact = "" if plain == name else f"; filename*=utf-8''{quote(name, safe='')}"
    return {"Content-Disposition": f'attachment; filename="{plain}"{exact}'}
