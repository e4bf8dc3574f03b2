"""The route that shows how commentary is read, storing nothing."""

from fastapi import APIRouter

from app.api.forms import FILES, PICK, SPORT, FormDep, form_schema
from app.cricket.commentary.report import Report
from app.football.commentary.report import FootballReport
from app.pipeline.preview import preview
from app.pipeline.sources import read_files

router = APIRouter(prefix="/api/v1/commentary", tags=["commentary"])


@router.post("", openapi_extra=form_schema(commentary=FILES, sport=SPORT, match=PICK))
def preview_commentary(form: FormDep) -> Report | FootballReport:
    """Read one match's commentary and show what was understood. Nothing is stored."""
    form.allow(files=("commentary",), fields=("sport", "match"))
    files = read_files(form.files["commentary"])
    return preview(form.fields.get("sport", "cricket"), files, form.fields.get("match"))
