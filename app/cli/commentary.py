"""`sightscreen commentary`: shows how files are read, storing nothing."""

import sys
from pathlib import Path
from typing import Annotated

import typer

from app.cli.options import AsJson, Pick, Sport
from app.cli.terminal import printable

cli = typer.Typer()


@cli.command()
def commentary(
    files: Annotated[list[Path], typer.Argument(help="The commentary files of one match.")],
    sport: Sport = "cricket",
    pick: Pick = None,
    as_json: AsJson = False,
) -> None:
    """Show how commentary files are read, storing nothing."""
    from app.pipeline.preview import preview
    from app.text import read_bytes

    read = preview(sport, [(path.name, read_bytes(path)) for path in files], pick)
    if as_json:
        from pydantic_core import to_json

        print(to_json(read, ensure_ascii=True).decode())
        return
    print("\n".join(map(printable, read.lines())))
    for warning in read.warnings:
        print(printable(f"Warning: {warning}"), file=sys.stderr)
