"""The commands `search` and `reindex`."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, Annotated, Any, get_origin

import typer

from app.cli.options import AsJson, Everything, Lag, Lead
from app.cli.terminal import printable
from app.errors import BadInputError

if TYPE_CHECKING:
    from app.search import Hit, Query, Results
    from app.search.results import Understood

cli = typer.Typer()

Filters = Annotated[
    list[str] | None,
    typer.Option(
        "--filter",
        "-f",
        metavar="NAME=VALUE",
        help="A filter of the search route, such as batter=Kohli or over_from=16. May repeat.",
    ),
]


def query_of(q: str, filters: Sequence[str] | None = None, **fields: Any) -> "Query":
    from pydantic import ValidationError

    from app.search import Query

    for given in filters or ():
        name, equals, value = given.partition("=")
        name = name.strip().replace("-", "_")
        if not equals or name not in Query.model_fields:
            raise BadInputError(
                f'"{given}" is not NAME=VALUE with one of these names: '
                f"{', '.join(Query.model_fields)}."
            )
        if get_origin(Query.model_fields[name].annotation) is list:
            fields.setdefault(name, []).append(value)
        else:
            fields[name] = value
    try:
        return Query.model_validate({"q": q, **fields})
    except ValidationError as error:
        faults = (": ".join([*map(str, e["loc"][:1]), e["msg"]]) for e in error.errors())
        raise BadInputError("; ".join(faults)) from None


@cli.command()
def search(
    query: Annotated[str, typer.Argument(help='Such as "kohli cover drive".')],
    limit: Annotated[int, typer.Option(help="How many hits to print, up to 10,000.")] = 20,
    offset: Annotated[int, typer.Option(help="How many hits to skip.")] = 0,
    everything: Everything = False,
    sort: Annotated[str, typer.Option(help="relevance or match.")] = "relevance",
    filters: Filters = None,
    lead_s: Lead = 0,
    lag_s: Lag = 0,
    facets: Annotated[bool, typer.Option("--facets", help="Print the facets too.")] = False,
    as_json: AsJson = False,
) -> None:
    """Find deliveries and events, and print the seconds of video that show them."""
    from app.library.database import Library
    from app.search import engine

    asked = query_of(
        query,
        filters,
        limit=limit,
        offset=offset,
        all=everything,
        sort=sort,
        lead_s=lead_s,
        lag_s=lag_s,
        facets=facets or as_json,
    )
    results = engine.search(Library(), asked)
    typer.echo(results.model_dump_json(indent=2) if as_json else "\n".join(_lines(results)))


@cli.command()
def reindex() -> None:
    """Rebuild the search index from the database. Searches do this themselves when they must."""
    from app.library.database import Library
    from app.search.index import rebuild

    table = rebuild(Library()).table
    typer.echo(f"Indexed {len(table)} deliveries and events of {len(table.matches)} matches.")


def _lines(results: "Results") -> list[str]:
    shown = f", {len(results.hits)} shown" if len(results.hits) < results.total else ""
    read = ", ".join(map(_reading, results.understood))
    hits = f"{results.total} hit{'s' * (results.total != 1)}"
    lines = [printable(f"{hits}{read and ' for '}{read}{shown}.")]
    heading = None
    for hit in results.hits:
        if heading != (heading := " · ".join(filter(None, (hit.match_title, hit.video)))):
            lines.append(typer.style(printable(heading), dim=True))
        lines.append(_line(hit))
    notes = [
        f"{name}: {', '.join(f'{count.label} ({count.count})' for count in counts[:10])}"
        for name, counts in results.facets.items()
        if counts
    ]
    for part in results.understood:
        if part.choices:
            notes.append(f'"{part.text}" may mean several. For one, search:')
            notes += [f"  {choice.q}" for choice in part.choices]
    if results.without_video:
        notes.append(f"{results.without_video} more have no video: add --all to list them.")
    if results.suggestion:
        notes.append(f"Did you mean: {results.suggestion}")
    return [*lines, *map(printable, notes)]


def _reading(part: "Understood") -> str:
    value = part.value if part.kind in ("tag", "field") else f"{part.kind}:{part.value}"
    return f"not {value}" if part.excluded else value


def _line(hit: "Hit") -> str:
    when = "no video"
    if hit.start_s is not None and hit.end_s is not None:
        when = f"{_clock(hit.start_s)}-{_clock(hit.end_s)}"
    if hit.kind:
        minute = "" if hit.clock_s is None else f"{int(hit.clock_s // 60) + 1}' "
        what = f"{minute}{hit.kind.replace('_', ' ')}"
    else:
        players = " to ".join(filter(None, (hit.bowler, hit.batter)))
        outcome = f"{hit.runs} run{'s' * (hit.runs != 1)}" if hit.outcome == "runs" else hit.outcome
        what = f"inns {hit.innings} {hit.ball:>4}  {players}{players and ', '}{outcome}"
    phrase = printable(hit.phrase)
    for start, end in reversed(hit.highlights):
        phrase = phrase[:start] + typer.style(phrase[start:end], bold=True) + phrase[end:]
    return f"  {when:>19}  {printable(what)}: {phrase}"


def _clock(time_s: float) -> str:
    minutes, tenths = divmod(round(time_s * 10), 600)
    hours, minutes = divmod(minutes, 60)
    return f"{f'{hours}:{minutes:02}' if hours else minutes}:{tenths / 10:04.1f}"
