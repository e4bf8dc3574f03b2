"""`sightscreen commentary`: shows how files are read, storing nothing."""

import json
import sys
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.errors import BadInputError

if TYPE_CHECKING:
    from app.cricket.domain import Commentary, Delivery

cli = typer.Typer()


@cli.command()
def commentary(
    files: Annotated[list[Path], typer.Argument(help="The commentary files of one match.")],
    match: Annotated[
        str | None, typer.Option(help="In a file of many matches: an id, or words from the list.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Show how commentary files are read, storing nothing."""
    from app.cricket.commentary import read_commentary

    read = read_commentary([(path.name, _content(path)) for path in files], match)
    print(json.dumps(_as_object(read)) if as_json else _as_text(read))
    if not as_json:
        for warning in read.warnings:
            print(f"Warning: {warning}", file=sys.stderr)


def _content(path: Path) -> bytes:
    from app.text import MAX_BYTES

    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except OSError as error:
        raise BadInputError(f"{path}: {error.strerror}") from error


def _as_object(read: "Commentary") -> dict[str, object]:
    return {
        "deliveries": [_delivery_object(delivery) for delivery in read.deliveries],
        "warnings": read.warnings,
        "teams": read.teams,
        "date": read.date and read.date.isoformat(),
        "competition": read.competition,
        "players": read.players,
        "balls_per_over": read.balls_per_over,
    }


def _delivery_object(delivery: "Delivery") -> dict[str, object]:
    from dataclasses import asdict

    return {
        "id": f"{delivery.innings}-{delivery.sequence}",
        **asdict(delivery),
        "bowled_at": delivery.bowled_at and delivery.bowled_at.isoformat(),
        "clip": None,
    }


def _as_text(read: "Commentary") -> str:
    """Each innings' balls with the score before them, then the totals. "~" marks a lower bound."""
    lines, totals = [], []
    for number, group in groupby(read.deliveries, key=lambda delivery: delivery.innings):
        balls = list(group)
        last = balls[-1]
        lines.append(heading := ", ".join(filter(None, [f"Innings {number}", last.batting_team])))
        for ball in balls:
            score = f"{'' if ball.score_exact else '~'}{ball.before.runs}/{ball.before.wickets}"
            players = " to ".join(filter(None, [ball.bowler, ball.batter]))
            words = ", ".join(filter(None, [players, _outcome(ball), ball.text]))
            lines.append(f"{ball.ball:>6} {score:>7}  {words}")
        lines.append("")
        totals.append(
            f"{heading}: {len(balls)} deliveries from {balls[0].ball} to {last.ball}, "
            f"{'' if last.score_exact else 'at least '}{last.after.runs}/{last.after.wickets}"
        )
    details = [" v ".join(read.teams), read.competition, read.date and read.date.isoformat()]
    title = ", ".join(filter(None, details))
    # A file's control characters must not reach the terminal.
    shown = [*lines, *filter(None, [title]), *totals]
    return "\n".join("".join(filter(str.isprintable, line)) for line in shown)


def _outcome(ball: "Delivery") -> str:
    runs = {4: "FOUR", 6: "SIX"}.get(ball.boundary) or (
        f"{ball.runs or 'no'} run{'s' * (ball.runs > 1)}"
    )
    extra = ball.extra and f"({ball.extra.replace('_', ' ')})"
    out = ball.wicket and f"OUT {ball.dismissal or ''}".strip()
    return " ".join(filter(None, [runs if ball.runs or not out else "", extra, out or ""]))
