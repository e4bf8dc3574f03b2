"""The route that shows how commentary is read, storing nothing."""

from fastapi import APIRouter

from app.api.forms import FILES, FormDep, form_schema
from app.cricket.commentary import read_commentary
from app.cricket.commentary.report import Report, report
from app.errors import BadInputError
from app.football import commentary as football
from app.football.commentary import report as football_report
from app.text import read_bytes

router = APIRouter(prefix="/api/v1/commentary", tags=["commentary"])

PICK = {"type": "string", "description": "Which match to read from a file that holds several."}
SPORT = {"type": "string", "enum": ["cricket", "football"], "default": "cricket"}


@router.post("", openapi_extra=form_schema(commentary=FILES, sport=SPORT, pick=PICK, match=PICK))
def preview_commentary(form: FormDep) -> Report | football_report.FootballReport:
    """Read one match's commentary and show what was understood. Nothing is stored."""
    form.allow(files=("commentary",), fields=("sport", "pick", "match"))
    files = [(source.name, read_bytes(source.path)) for source in form.files["commentary"]]
    match form.fields.get("sport", "cricket"):
        case "cricket":
            pick = form.fields.get("pick") or form.fields.get("match")
            return report(read_commentary(files, pick))
        case "football":
            return football_report.report(football.read_commentary(files))
    raise BadInputError("`sport` must be cricket or football.")
