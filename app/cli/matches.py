"""The commands that manage matches: `matches ...` and `relink`."""

from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.options import AsJson, Commentary, InPlace, Pick, Videos
from app.cli.progress import progress_bar
from app.cli.terminal import printable, say
from app.errors import BadInputError

if TYPE_CHECKING:
    from app.library.database import Library
    from app.library.documents import MatchSummary
    from app.pipeline.sandbox import Sandbox

cli = typer.Typer()
matches = typer.Typer(help="List, change and delete matches.", no_args_is_help=True)
cli.add_typer(matches, name="matches")

MatchId = Annotated[str, typer.Argument(metavar="ID", help="From `sightscreen matches list`.")]


@matches.command("list")
def list_matches(
    limit: Annotated[int, typer.Option(min=1, max=1000)] = 50,
    offset: Annotated[int, typer.Option(min=0, max=10**9)] = 0,
    as_json: AsJson = False,
) -> None:
    """List matches, newest first."""
    from app.library import documents

    with _library().reading() as session:
        page = documents.list_matches(session, limit, offset)
    if as_json:
        typer.echo(page.model_dump_json(indent=2))
        return
    for match in page.matches:
        typer.echo(_headline(match))
    if len(page.matches) < page.total or not page.total:
        typer.echo(f"{len(page.matches)} of {page.total} matches.")


@matches.command("show")
def show(match_id: MatchId, as_json: AsJson = False) -> None:
    """Show one match."""
    _print(_library(), match_id, as_json)


@matches.command()
def rename(match_id: MatchId, title: str, as_json: AsJson = False) -> None:
    """Set a match's title."""
    from app.pipeline.corrections import correct_match
    from app.pipeline.sources import tidy

    library = _library()
    correct_match(library, match_id, {"title": tidy(title)})
    _print(library, match_id, as_json)


@matches.command()
def add(
    match_id: MatchId,
    videos: Videos = None,
    commentary: Commentary = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="Drop the match's other files of each kind given.")
    ] = False,
    pick: Pick = None,
    in_place: InPlace = False,
    as_json: AsJson = False,
) -> None:
    """Add videos or commentary to a match, or replace them, and wait for it."""
    from app.pipeline import intake
    from app.pipeline.sandbox import Sandbox
    from app.pipeline.sources import Keep, examine, sources_at

    if not videos and not commentary:
        raise BadInputError("Give a video, --commentary or both.")
    library, keep = _library(), Keep.IN_PLACE if in_place else Keep.COPY
    with closing(Sandbox()) as sandbox:
        sources = sources_at(videos or ())
        if commentary:
            for source in sources:  # So that a bad video leaves the commentary as it was.
                examine(library, sandbox, match_id, source, keep)
            files = sources_at(commentary)
            intake.set_commentary(library, match_id, files, replace=replace, pick=pick)
        if sources:
            intake.set_videos(library, sandbox, match_id, sources, keep=keep, replace=replace)
        _finish(library, sandbox, match_id)
    _print(library, match_id, as_json)


@matches.command("annotate")
def annotate_again(
    match_id: MatchId,
    rescan: Annotated[bool, typer.Option("--rescan", help="Decode the videos again.")] = False,
    as_json: AsJson = False,
) -> None:
    """Annotate a match again, or resume it, and wait for it."""
    from app.pipeline import management
    from app.pipeline.sandbox import Sandbox

    library = _library()
    management.annotate_again(library, match_id, rescan=rescan)
    with closing(Sandbox()) as sandbox:
        _finish(library, sandbox, match_id)
    _print(library, match_id, as_json)


@matches.command()
def cancel(match_id: MatchId, as_json: AsJson = False) -> None:
    """Stop annotating a match. What has been scanned is kept."""
    from app.pipeline import management

    library = _library()
    management.cancel(library, match_id)
    _print(library, match_id, as_json)


@matches.command()
def delete(match_id: MatchId) -> None:
    """Delete a match and the library's copies of its videos."""
    from app.pipeline import management

    management.delete_match(_library(), match_id)
    typer.echo(f"Deleted {match_id}.")


@cli.command()
def relink(
    places: Annotated[
        list[Path] | None, typer.Argument(metavar="[PLACE]...", help="Files or folders to search.")
    ] = None,
) -> None:
    """Find videos in place that have moved, by their content. Nothing is scanned again."""
    from app.pipeline import management

    library = _library()
    for video in management.relink(library, places or ()):
        say(f"Relinked {video.name}: {video.path}")
    missing = management.missing_videos(library)
    for video in missing:
        say(f"Still missing from match {video.match_id}: {video.path}")
    if not missing:
        typer.echo("No video is missing.")


def show_match(match: "MatchSummary", as_json: bool = False) -> None:
    if as_json:
        typer.echo(match.model_dump_json(indent=2))
        return
    typer.echo(_headline(match))
    for warning in match.warnings:
        typer.echo(printable(f"Warning: {warning}"))


def _headline(match: "MatchSummary") -> str:
    if match.status == "ready":
        kind = "deliveries" if match.sport == "cricket" else "events"
        where = f"{match.placed} with a clip" if match.videos else "no video"
        state = f"{match.records} {kind}, {where}."
    elif match.status == "processing":
        left = f", {match.seconds_left} s left" if match.seconds_left else ""
        state = f"{match.stage}, {match.progress:.0%} done{left}."
    else:
        state = f"{match.status}. {match.error or ''}".strip()
    moved = " A video has moved." if any(video.missing for video in match.videos) else ""
    return printable(f"{match.title} ({match.id}): {state}{moved}")


def _library() -> "Library":
    from app.library.database import Library

    return Library()


def _finish(library: "Library", sandbox: "Sandbox", match_id: str) -> None:
    from app.pipeline import local

    with progress_bar("Starting") as report:
        local.complete(library, sandbox, match_id, report)


def _print(library: "Library", match_id: str, as_json: bool) -> None:
    from app.library.documents import describe_match
    from app.library.matches import find_match

    with library.reading() as session:
        show_match(describe_match(session, find_match(session, match_id)), as_json)
