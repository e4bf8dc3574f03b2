"""The options that several commands share."""

from pathlib import Path
from typing import Annotated

import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]
Commentary = Annotated[
    list[Path] | None,
    typer.Option("--commentary", "-c", metavar="FILE", help="Commentary. May repeat."),
]
Everything = Annotated[bool, typer.Option("--all", help="Include what no video shows.")]
InPlace = Annotated[
    bool, typer.Option("--in-place", help="Use the videos where they are, with no copy.")
]
Lag = Annotated[float, typer.Option("--lag", help="Seconds to add after each hit.")]
Lead = Annotated[float, typer.Option("--lead", help="Seconds to add before each hit.")]
Pick = Annotated[
    str | None, typer.Option("--match", help="Which match, if the commentary holds several.")
]
Sport = Annotated[str, typer.Option(help="cricket or football.")]
Videos = Annotated[
    list[Path] | None, typer.Argument(metavar="[VIDEO]...", help="One match's videos.")
]
