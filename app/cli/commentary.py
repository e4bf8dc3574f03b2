"""`sightscreen commentary`: shows how files are read, storing nothing."""

import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

if TYPE_CHECKING:
    from app.cricket.commentary.report import Report
    from app.cricket.domain import Delivery
    from app.football.commentary.report import FootballReport

cli = typer.Typer()


@cli.command()
def commentary(
    files: Annotated[list[Path], typer.Argument(help="The commentary files of one match.")],
    sport: Annotated[Literal["cricket", "football"], typer.Option(help="The sport.")] = "cricket",
    match: Annotated[
        str | None, typer.Option(help="In a file of many matches: an id, or words from the list.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print JSON.")] = False,
) -> None:
    """Show how commentary files are read, storing nothing."""
    from app.text import read_bytes

    contents = [(path.name, read_bytes(path)) for path in files]
    read: Report | FootballReport
    lines: Iterable[str]
    if sport == "football":
        from app.football import commentary as football
        from app.football.commentary import report as football_report

        read = football_report.report(football.read_commentary(contents))
        lines = read.lines()
    else:
        from app.cricket.commentary import read_commentary
        from app.cricket.commentary.report import report

        read = report(read_commentary(contents, match))
        lines = _lines(read)
    if as_json:
        from pydantic_core import to_json

        print(to_json(read, ensure_ascii=True).decode())
        return
    # A file's control characters must not reach the terminal.
    print("\n".join("".join(filter(str.isprintable, line)) for line in lines))
    for warning in read.warnings:
        print(f"Warning: {warning}", file=sys.stderr)


def _lines(read: "Report") -> Iterator[str]:
    """Each innings' balls with the score before them, then the totals. "~" marks a lower bound."""
    headings = [_joined(f"Innings {one.number}", one.batting_team) for one in read.innings]
    for innings, heading in zip(read.innings, headings, strict=True):
        yield heading
        for ball in (ball for ball in read.deliveries if ball.innings == innings.number):
            score = f"{'' if ball.score_exact else '~'}{ball.before.runs}/{ball.before.wickets}"
            players = " to ".join(filter(None, [ball.bowler, ball.batter]))
            yield f"{ball.ball:>6} {score:>7}  {_joined(players, _outcome(ball), ball.text)}"
        yield ""
    if title := _joined(" v ".join(read.teams), read.competition, str(read.date or "")):
        yield title
    for one, heading in zip(read.innings, headings, strict=True):
        score = f"{'' if one.exact else 'at least '}{one.runs}/{one.wickets}"
        span = f"from {one.first_ball} to {one.last_ball}"
        yield f"{heading}: {one.deliveries} deliveries {span}, {score}"


def _joined(*parts: str | None) -> str:
    return ", ".join(filter(None, parts))


def _outcome(ball: "Delivery") -> str:
    runs = f"{ball.runs or 'no'} run{'s' * (ball.runs > 1)}"
    words = [{4: "FOUR", 6: "SIX"}.get(ball.boundary, runs)] if ball.runs or not ball.wicket else []
    if ball.extra:
        words.append(f"({ball.extra.replace('_', ' ')})")
    if ball.wicket:
        words.append(f"OUT {ball.dismissal or ''}".strip())
    return " ".join(words)
