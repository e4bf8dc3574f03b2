"""The `players` commands: the register of cricketers."""

from typing import TYPE_CHECKING, Annotated, Any

import typer

from app.cli.options import AsJson
from app.cli.terminal import printable
from app.errors import BadInputError

if TYPE_CHECKING:
    from app.search.register import Player

players = typer.Typer(help="List the cricketers, and correct who is who.", no_args_is_help=True)
cli = typer.Typer()
cli.add_typer(players, name="players")


@players.command("list")
def list_players(
    text: Annotated[str, typer.Argument(help="Part of a name.")] = "",
    limit: Annotated[int, typer.Option(min=0, help="How many to print.")] = 50,
    as_json: AsJson = False,
) -> None:
    """List the players, the most seen first."""
    from app.library.database import Library
    from app.search import register

    found = register.list_players(Library(), text, limit)
    if as_json:
        typer.echo(found.model_dump_json(indent=2))
        return
    for player in found.players:
        _show(player)
    typer.echo(f"{len(found.players)} of {found.total} players.")


@players.command("set")
def set_traits(
    name: str,
    hand: Annotated[str | None, typer.Option(help="right, left or unknown.")] = None,
    bowling: Annotated[
        str | None, typer.Option(help='pace, off-spin, leg-spin, "left-arm spin" or unknown.')
    ] = None,
    as_json: AsJson = False,
) -> None:
    """Set a player's batting hand or bowling type."""
    from app.library.database import Library
    from app.library.players import BowlingType, Hand
    from app.search import register

    given = {"batting_hand": (hand, Hand), "bowling_type": (bowling, BowlingType)}
    traits = {
        trait: None if value == "unknown" else _checked(value.lower(), allowed)
        for trait, (value, allowed) in given.items()
        if value is not None
    }
    _show(register.set_traits(Library(), name, traits), as_json)


@players.command()
def merge(
    names: list[str],
    into: Annotated[str, typer.Option(help="One of them, or a new name.")],
    as_json: AsJson = False,
) -> None:
    """Say that several players are one, or rename one."""
    from app.library.database import Library
    from app.library.players import Name
    from app.search import register

    _show(register.merge(Library(), names, _checked(into, Name)), as_json)


@players.command()
def split(
    alias: str,
    team: Annotated[str | None, typer.Option(help="Split it off for this team only.")] = None,
    name: Annotated[str | None, typer.Option(help="The new player's name.")] = None,
    as_json: AsJson = False,
) -> None:
    """Say that an alias is somebody else."""
    from app.library.database import Library
    from app.library.players import Name
    from app.search import register

    _show(register.split(Library(), alias, team, name and _checked(name, Name)), as_json)


def _checked(value: str, allowed: Any) -> str:
    from pydantic import TypeAdapter, ValidationError

    try:
        return str(TypeAdapter(allowed).validate_python(value))
    except ValidationError as error:
        raise BadInputError(f'"{value}": {error.errors()[0]["msg"]}.') from None


def _show(player: "Player", as_json: bool = False) -> None:
    others = [alias for alias in player.aliases if alias != player.name]
    facts = [
        f"also {', '.join(others)}" if others else None,
        ", ".join(player.teams),
        player.batting_hand and f"bats {player.batting_hand}-handed",
        player.bowling_type and f"bowls {player.bowling_type}",
        f"faced {player.balls_faced}, bowled {player.balls_bowled}",
    ]
    line = printable(f"{player.name}: {'; '.join(filter(None, facts))}")
    typer.echo(player.model_dump_json(indent=2) if as_json else line)
