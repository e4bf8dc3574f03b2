"""The commands that add a match and wait for it: `annotate` and `demo`."""

import tempfile
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.progress import progress_bar

if TYPE_CHECKING:
    from app.library.documents import Match

cli = typer.Typer()

DEMO_TITLE = "Demo match"
DEMO_QUERY = "pull shot"


@cli.command()
def annotate(
    videos: Annotated[
        list[Path] | None, typer.Argument(metavar="[VIDEO]...", help="One match's videos.")
    ] = None,
    commentary: Annotated[
        list[Path] | None,
        typer.Option("--commentary", "-c", metavar="FILE", help="Its commentary. May repeat."),
    ] = None,
    sport: Annotated[str, typer.Option(help="cricket or football.")] = "cricket",
    title: Annotated[str | None, typer.Option(help="By default, the teams' names.")] = None,
    pick: Annotated[
        str | None, typer.Option("--match", help="Which match, if the commentary holds several.")
    ] = None,
    in_place: Annotated[
        bool, typer.Option("--in-place", help="Use the videos where they are, with no copy.")
    ] = False,
    as_json: Annotated[bool, typer.Option("--json", help="Print the match as JSON.")] = False,
) -> None:
    """Add a match to the library and wait until it is searchable."""
    from app.pipeline.sandbox import Sandbox

    with closing(Sandbox()) as sandbox, progress_bar("Reading the files") as report:
        if videos:
            sandbox.start("app.pipeline.stages", "app.pipeline.intake", "app.vision.scan")
        from app.library.database import Library
        from app.pipeline import local

        match = local.annotate(
            Library(),
            videos or (),
            commentary or (),
            sport=sport,
            title=title,
            pick=pick,
            in_place=in_place,
            report=report,
            sandbox=sandbox,
        )
    if as_json:
        typer.echo(match.model_dump_json(indent=2))
    else:
        _show(match)


@cli.command()
def demo() -> None:
    """Draw a short match, add it to the library and search it for "pull shot"."""
    from app.cli.search import search
    from app.demo import draw_match
    from app.library.database import Library
    from app.pipeline import local

    library = Library()
    with tempfile.TemporaryDirectory() as scratch, progress_bar("Drawing a match") as report:
        folder = Path(scratch)
        draw_match(folder)
        videos, commentary = sorted(folder.glob("*.mp4")), [folder / "commentary.txt"]
        match = local.annotate(library, videos, commentary, title=DEMO_TITLE, report=report)
    _show(match)
    typer.echo(f'\n$ sightscreen search "{DEMO_QUERY}"')
    search(DEMO_QUERY)
    typer.echo("\nTo watch these, run `sightscreen serve` and open http://127.0.0.1:8000")


def _show(match: "Match") -> None:
    records, kind = (match.events, "events") if match.events else (match.deliveries, "deliveries")
    placed = sum(record.clip is not None for record in records)
    where = f"{placed} with a clip" if match.videos else "no video"
    typer.echo(f"{match.title} ({match.id}): {len(records)} {kind}, {where}.")
    for warning in match.warnings:
        typer.echo(f"Warning: {warning}")
