"""The commands `export` and `playlists`."""

import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.options import Everything, Lag, Lead
from app.cli.progress import progress_bar
from app.cli.search import Filters, query_of
from app.cli.terminal import say
from app.errors import BadInputError

if TYPE_CHECKING:
    from app.exports.selection import Select, Selection
    from app.library.database import Library

cli = typer.Typer()


@cli.command()
def export(
    query: Annotated[str | None, typer.Argument(help='A search. "" is everything.')] = None,
    playlist: Annotated[str | None, typer.Option(metavar="ID", help="A playlist instead.")] = None,
    match: Annotated[
        str | None, typer.Option(metavar="ID", help="A whole match, or the match to search.")
    ] = None,
    format_name: Annotated[
        str | None,
        typer.Option(
            "--format",
            metavar="FORMAT",
            help="csv, json, vtt, sportscode, edl, otio, soccernet, mp4 or dataset. "
            "The default goes by the output's suffix, else csv.",
        ),
    ] = None,
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", help="The file, or a data set's folder, to write."),
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
    filters: Filters = None,
    everything: Everything = False,
    sort: Annotated[str | None, typer.Option(help="relevance or match.")] = None,
    lead_s: Lead = 0,
    lag_s: Lag = 0,
    label: Annotated[
        str | None, typer.Option(help="A data set's classes: stroke, length, outcome...")
    ] = None,
    height: Annotated[
        int | None, typer.Option(min=90, max=2160, help="At most. Reels: 720. Data sets: 360.")
    ] = None,
) -> None:
    """Export every hit of a search, a playlist or a match: as a file, a reel or a data set."""
    from app.exports.selection import of_match, of_playlist, of_search
    from app.library.database import Library
    from app.library.matches import find_match

    format_name = _format(format_name, output)
    if (label and format_name != "dataset") or (height and format_name not in ("mp4", "dataset")):
        raise BadInputError("--label is for a data set, and --height for a data set or a reel.")
    library = Library()
    searching = query is not None or filters or sort or lead_s or lag_s
    if playlist and (searching or match):
        raise BadInputError("A playlist is exported as it stands: give no search with it.")
    if playlist:
        select = partial(of_playlist, library, playlist)
    elif searching or (format_name == "dataset" and not match):
        asked = query_of(
            query or "",
            filters,
            all=everything,
            sort=sort or "relevance",
            lead_s=lead_s,
            lag_s=lag_s,
        )
        if match:
            with library.reading() as session:
                asked.match.append(find_match(session, match).id)
        select = partial(of_search, library, asked)
    elif match:
        select = partial(of_match, library, match)
    else:
        raise BadInputError('Say what to export: a search such as "six", --playlist or --match.')

    if format_name == "dataset":
        _dataset(library, select, output, label, height)
    elif format_name == "mp4":
        _reel(library, select, output, force, height)
    else:
        _file(select, format_name, output, force)


@cli.command()
def playlists() -> None:
    """List playlists, the last changed first."""
    from app.library.database import Library
    from app.library.playlists import list_playlists

    with Library().reading() as session:
        rows = list_playlists(session)
    for row in rows:
        say(f"{row.id}  {_count(len(row.stored_items), 'clip'):>11}  {row.title}")
    if not rows:
        _say("There are no playlists. Make one on the web page: `sightscreen serve`.")


def _format(name: str | None, output: Path | None) -> str:
    from app.exports.formats import FORMATS

    suffixes = {name: form.suffix for name, form in FORMATS.items()} | {"mp4": ".mp4"}
    names = [*suffixes, "dataset"]
    if name is None:
        wanted = output.suffix.lower() if output else ".csv"
        name = next((name for name, suffix in suffixes.items() if suffix == wanted), "")
    if name.lower() not in names:
        raise BadInputError(f"Give one of these as --format: {', '.join(names)}.")
    return name.lower()


def _file(select: "Select", format_name: str, output: Path | None, force: bool) -> None:
    from app.exports.formats import FORMATS, export

    form = FORMATS[format_name]
    selection = select(form.needs).in_place()
    zip_asked = output is not None and output.suffix.lower() == ".zip"
    file = export(selection, form, zipped=zip_asked)
    if file.files > 1 and not zip_asked:
        if not output and sys.stdout.isatty():
            raise BadInputError(f"That makes {file.files} files in a zip: name it with --output.")
        _say(f"That makes {file.files} files, so they are in a zip.")
        output = output and output.with_suffix(".zip")
    if output:
        with _writing(output, force) as draft:
            draft.write_bytes(file.content)
    else:
        sys.stdout.buffer.write(file.content)
    _done(selection, _count(len(selection.entries), "hit"), output)


def _reel(
    library: "Library", select: "Select", output: Path | None, force: bool, height: int | None
) -> None:
    from app.exports import reels
    from app.exports.naming import file_stem

    selection = select(reels.NEEDS)
    plan = reels.plan(selection, height)
    output = output or Path(f"{file_stem(selection.title)}.mp4")
    with _writing(output, force) as draft, progress_bar("Joining the clips") as report:
        reels.run(library, plan, draft, partial(report, None))
    _done(selection, f"{_count(len(plan['cuts']), 'clip')}, {plan['length_s']:.0f} s", output)


def _dataset(
    library: "Library", select: "Select", output: Path | None, label: str | None, height: int | None
) -> None:
    from app.exports import datasets

    selection = select(datasets.NEEDS)
    plan = datasets.plan(library, selection, label, height)
    output = output or Path(f"{plan['kind']}-dataset")
    _say("\n".join(datasets.table(plan)))
    with _writing(output, None) as draft, progress_bar("Cutting the clips") as report:
        datasets.write(library, plan, draft, partial(report, None))
    if plan["unlabelled"]:
        _say(f"Left out: {_count(plan['unlabelled'], 'hit')} with no single {plan['kind']}.")
    _done(selection, _count(len(plan["cuts"]), "clip"), output)


@contextmanager
def _writing(output: Path, force: bool | None) -> Iterator[Path]:
    """Yields a path that becomes `output` only when whole. `force` is None for a folder."""
    try:
        if force is None and output.exists() and (output.is_file() or any(output.iterdir())):
            raise BadInputError(f"{output} is not an empty folder: name a new one with --output.")
        if force is not None and output.exists() and not (force and output.is_file()):
            raise BadInputError(f"{output} exists: name another file, or add --force.")
        output = output.resolve()
        output.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix=".export-", dir=output.parent) as scratch:
            yield (draft := Path(scratch, "draft"))
            if output.is_dir():  # Replacing it would strand a shell that is in it.
                for made in draft.iterdir():
                    made.rename(output / made.name)
            else:
                draft.replace(output)
    except OSError as error:
        raise BadInputError(f"{output} cannot be written: {error.strerror}.") from None


def _done(selection: "Selection", what: str, output: Path | None) -> None:
    if selection.without_video:
        _say(f"Left out: {_count(selection.without_video, 'hit')} with no video.")
    _say(f"Exported {what}.")
    if output:
        typer.echo(output)


def _count(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"


def _say(line: str) -> None:
    say(line, err=True)
