"""The commands that add a match and wait for it: `annotate` and `demo`."""

import tempfile
from contextlib import closing
from pathlib import Path
from typing import Annotated

import typer

from app.cli.matches import show_match
from app.cli.options import AsJson, Commentary, InPlace, Pick, Sport, Videos
from app.cli.progress import progress_bar

cli = typer.Typer()

DEMO_TITLE = "Demo match"
DEMO_QUERY = "pull shot"


@cli.command()
def annotate(
    videos: Videos = None,
    commentary: Commentary = None,
    sport: Sport = "cricket",
    title: Annotated[str | None, typer.Option(help="By default, the teams' names.")] = None,
    pick: Pick = None,
    in_place: InPlace = False,
    as_json: AsJson = False,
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
    show_match(match, as_json)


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
    show_match(match)
    typer.echo(f'\n$ sightscreen search "{DEMO_QUERY}"')
    search(DEMO_QUERY)
    typer.echo("\nTo watch these, run `sightscreen serve` and open http://127.0.0.1:8000")
