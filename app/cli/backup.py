"""The commands `backup` and `restore`."""

from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.terminal import say

if TYPE_CHECKING:
    from app.library.tables import Video

cli = typer.Typer()


@cli.command()
def backup(
    folder: Annotated[Path, typer.Argument(help="An empty folder, or an earlier backup.")],
) -> None:
    """Copy the library's database and videos to a folder. The service can keep running."""
    from app.library.backup import back_up
    from app.library.database import Library

    _warn_of(back_up(Library(), folder))
    typer.echo(f"Backed up to {folder}.")


@cli.command()
def restore(folder: Annotated[Path, typer.Argument(help="A backup.")]) -> None:
    """Fill an empty library, on SQLite or PostgreSQL, from a backup."""
    from app.library.backup import restore
    from app.library.database import Library

    _warn_of(restore(Library(), folder))
    typer.echo(f"Restored from {folder}.")


def _warn_of(left_out: Sequence["Video"]) -> None:
    for video in left_out:
        why = f"it is used in place, at {video.path}" if video.in_place else "its file is lost"
        say(f"Warning: {video.name} is not in the backup: {why}.", err=True)
