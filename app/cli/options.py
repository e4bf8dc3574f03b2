"""The options that the commands on matches share."""

from pathlib import Path
from typing import Annotated

import typer

AsJson = Annotated[bool, typer.Option("--json", help="Print what the HTTP route gives.")]
Commentary = Annotated[
    list[Path] | None,
    typer.Option("--commentary", "-c", metavar="FILE", help="Commentary. May repeat."),
]
InPlace = Annotated[
    bool, typer.Option("--in-place", help="Use the videos where they are, with no copy.")
]
Pick = Annotated[
    str | None, typer.Option("--match", help="Which match, if the commentary holds several.")
]
Sport = Annotated[str, typer.Option(help="cricket or football.")]
Videos = Annotated[
    list[Path] | None, typer.Argument(metavar="[VIDEO]...", help="One match's videos.")
]
