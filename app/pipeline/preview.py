"""Reads commentary only to show what was understood. It opens no library and loads no model."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from app.errors import BadInputError

if TYPE_CHECKING:
    from app.cricket.commentary.report import Report
    from app.football.commentary.report import FootballReport


def preview(
    sport: str, files: Sequence[tuple[str, bytes]], pick: str | None
) -> "Report | FootballReport":
    if sport == "cricket":
        from app.cricket.commentary import read_commentary
        from app.cricket.commentary.report import report

        return report(read_commentary(files, pick))
    if sport == "football":
        from app.football import commentary as football
        from app.football.commentary.report import report as football_report

        return football_report(football.read_commentary(files))
    raise BadInputError(f'"{sport}" is not a sport that Sightscreen knows: cricket, football.')
