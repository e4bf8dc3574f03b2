"""The `sightscreen` command: gathers the commands and turns errors into exit statuses."""

import atexit
import gc
import importlib
import pkgutil
import sys

import typer

import app.cli
from app.cli.terminal import say
from app.errors import BadInputError, SightscreenError

cli = typer.Typer(
    help="Search sports video by its commentary.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

for found in pkgutil.iter_modules(app.cli.__path__):
    if found.name != "main":
        module = importlib.import_module(f"app.cli.{found.name}")
        if hasattr(module, "cli"):
            cli.add_typer(module.cli)


def main() -> None:
    # Imports make many objects and no garbage: walking them, at start and at exit, is only slow.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    try:
        cli()
    except SightscreenError as error:
        say(f"Error: {error}", err=True)
        sys.exit(2 if isinstance(error, BadInputError) else 1)
