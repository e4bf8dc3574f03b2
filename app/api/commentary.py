"""The route that shows how commentary is read, storing nothing."""

from fastapi import APIRouter

from app.api.forms import FILES, FormDep, form_schema
from app.cricket.commentary import read_commentary
from app.cricket.commentary.report import Report, report
from app.text import read_bytes

router = APIRouter(prefix="/api/v1/commentary", tags=["commentary"])

PICK = {"type": "string", "description": "Which match to read from a file that holds several."}


@router.post("", openapi_extra=form_schema(commentary=FILES, pick=PICK, match=PICK))
def preview_commentary(form: FormDep) -> Report:
    """Read one match's cricket commentary and show what was understood. Nothing is stored."""
    form.allow(files=("commentary",), fields=("pick", "match"))
    files = [(source.name, read_bytes(source.path)) for source in form.files["commentary"]]
    return report(read_commentary(files, form.fields.get("pick") or form.fields.get("match")))
