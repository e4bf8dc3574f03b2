"""The API's description of itself, and the page that shows it."""

import json
from pathlib import Path
from typing import Any

from fastapi import APIRouter, FastAPI
from fastapi.responses import HTMLResponse

from app.api.callers import Rights
from app.api.gate import rights_needed
from app.web.embed import TEMPLATES

router = APIRouter(include_in_schema=False)

EXAMPLES = Path(__file__).with_name("examples.json")
"""By operation id, recorded from the demo match by `python -m tests.access.record_examples`."""
FIRST_TAGS = ("search", "matches", "embedding", "clips")
DESCRIPTION = """\
1. **Upload**: `POST /api/v1/matches`, with the files `video` and `commentary`.
2. **Wait**: poll `GET /api/v1/matches/{match_id}/progress` while `status` is `queued` or
   `processing`. It ends as `ready`, or as `failed` with an `error`.
3. **Search**: `GET /api/v1/search?q=pull+shot`.
4. **Embed**: put a hit's `embed_url` in an `<iframe>`, or its `clip_url` in a `<video>`. These
   links are signed, and need no key.

On localhost nothing needs a key. Elsewhere, send `Authorization: Bearer KEY`, with a key from
`sightscreen keys create write`. Times are seconds on the player's clock of a video. Errors are
RFC 9457 problem details, whose `detail` says what to do.
"""


@router.get("/docs")
def docs_page() -> HTMLResponse:
    return HTMLResponse(TEMPLATES.get_template("docs.html").render())


class DescribedAPI(FastAPI):
    """Adds what routes do not know: the key that the gate asks of each, and real examples."""

    def openapi(self) -> dict[str, Any]:
        if self.openapi_schema:
            return self.openapi_schema
        spec, examples = super().openapi(), json.loads(EXAMPLES.read_bytes())
        tags = dict.fromkeys(FIRST_TAGS)
        for path, operations in spec["paths"].items():
            for method, operation in operations.items():
                _state_rights(operation, rights_needed(method.upper(), path))
                _add_example(operation, examples.get(operation["operationId"], {}))
                tags |= dict.fromkeys(operation.get("tags", ()))
        spec["info"]["description"] = DESCRIPTION
        spec["tags"] = [{"name": tag} for tag in tags]
        spec["components"]["securitySchemes"] = {"key": {"type": "http", "scheme": "bearer"}}
        return spec


def _state_rights(operation: dict[str, Any], rights: Rights) -> None:
    needs = "no key"
    if rights is not Rights.NONE:
        operation["security"] = [{"key": []}, {}]  # The second is for localhost.
        needs = f"a {' or '.join(held.name.lower() for held in Rights if held >= rights)} key"
    operation["description"] = f"{operation.get('description', '')}\n\nNeeds {needs}.".strip()


def _add_example(operation: dict[str, Any], example: dict[str, Any]) -> None:
    success = next(reply for status, reply in operation["responses"].items() if status < "3")
    for part, body in (("request", operation.get("requestBody")), ("response", success)):
        if body and part in example:
            body["content"]["application/json"]["example"] = example[part]
