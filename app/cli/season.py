"""The command `import`."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.matches import show_match
from app.cli.options import InPlace, Sport
from app.cli.progress import progress_bar
from app.cli.terminal import say
from app.errors import BadInputError, SightscreenError

if TYPE_CHECKING:
    from app.pipeline.season import Season

cli = typer.Typer()


@cli.command("import")
def import_season(
    folder: Annotated[Path, typer.Argument(help="Videos and commentary, in any subfolders.")],
    sport: Sport = "cricket",
    in_place: InPlace = False,
    dry_run: Annotated[bool, typer.Option("--dry-run", help="Only show the pairing.")] = False,
) -> None:
    """Add every match in a folder. Run it again to resume, or to add what is new."""
    from app.library.database import Library
    from app.pipeline import local
    from app.pipeline.sandbox import Sandbox
    from app.pipeline.season import survey, take
    from app.pipeline.sources import Keep

    with progress_bar("Reading the folder"):
        season = survey(folder, sport)
    _show_pairing(folder, season)
    if not season.matches:
        raise BadInputError(f"{folder} holds no video and no {sport} commentary.")
    if dry_run:
        return
    library, keep, errors = Library(), Keep.IN_PLACE if in_place else Keep.COPY, []
    with closing(Sandbox()) as sandbox:
        for number, files in enumerate(season.matches, 1):
            try:
                with progress_bar(f"Match {number} of {len(season.matches)}") as report:
                    match_id = take(library, sandbox, files, sport, keep)
                    match = local.complete(library, sandbox, match_id, report)
                show_match(match)
            except SightscreenError as error:
                say(f"Match {number} was not imported: {error}", err=True)
                errors.append(error)
    if errors:
        bad_input = all(isinstance(error, BadInputError) for error in errors)
        summary = f"{len(errors)} of {len(season.matches)} matches were not imported."
        raise (BadInputError if bad_input else SightscreenError)(summary)


def _show_pairing(folder: Path, season: "Season") -> None:
    for number, files in enumerate(season.matches, 1):
        typer.echo(f"Match {number}")
        for kind, paths in (("video", files.videos), ("commentary", files.commentary)):
            for name in [str(path.relative_to(folder)) for path in paths] or ["none"]:
                say(f"  {kind:10}  {name}")
    for path, reason in season.skipped.items():
        say(f"Skipped {path.relative_to(folder)}: {reason}")
