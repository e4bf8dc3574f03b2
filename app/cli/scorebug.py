"""The command that reads the score in one still."""

import json
from pathlib import Path
from typing import Annotated

import typer

cli = typer.Typer()


@cli.command()
def scorebug(
    image: Annotated[Path, typer.Argument(metavar="IMAGE", help="A still of a broadcast.")],
    as_json: Annotated[bool, typer.Option("--json", hidden=True)] = True,
) -> None:
    """Read the cricket score bug in one image, and print it as JSON."""
    from app.cricket.scorebug import score_shown
    from app.video.still import read_still
    from app.vision.overlay import read_overlay

    typer.echo(json.dumps({"score": score_shown(read_overlay(read_still(image)))}))
