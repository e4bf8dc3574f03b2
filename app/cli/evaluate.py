"""The command that measures Sightscreen against labelled footage."""

import json
from collections.abc import Sequence
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from app.cli.options import AsJson
from app.cli.progress import progress_bar

if TYPE_CHECKING:
    from app.cricket.truth import Counts
    from app.football.truth import Report

cli = typer.Typer()

HEADLINE = ("found", "right", "on_time")


@cli.command()
def evaluate(
    cases: Annotated[
        list[Path], typer.Argument(metavar="CASE...", help="Folders of videos with a truth.tsv.")
    ],
    paper: Annotated[
        bool, typer.Option("--paper", help="Use the cricket paper's configuration and measures.")
    ] = False,
    as_json: AsJson = False,
) -> None:
    """Measure how well balls are placed, or goals found, in labelled footage."""
    from app.cricket.evaluation.cases import add_up
    from app.cricket.truth import shares
    from app.football.truth import is_football_case

    football = [case for case in cases if is_football_case(case)]
    cricket = _cricket([case for case in cases if case not in football], paper)
    total = add_up(cricket.values())
    goals = {str(case): _football(case) for case in football}
    if as_json:
        each = {name: shares(counts) | {"counts": counts} for name, counts in cricket.items()}
        each |= {name: asdict(report) for name, report in goals.items()}
        typer.echo(json.dumps(shares(total) | {"counts": total, "cases": each}, indent=2))
        return
    for name, counts in cricket.items() if len(cricket) > 1 else ():
        typer.echo(f"{name}: " + ", ".join(_share(key, *counts[key]) for key in HEADLINE))
    for key, (part, whole) in total.items():
        if whole or key in HEADLINE:
            typer.echo(_share(key, part, whole))
    for name, report in goals.items():
        typer.echo(f"{name}: {report.summary}")


def _share(key: str, part: int, whole: int) -> str:
    share = f"{part / whole:.3f} ({part}/{whole})" if whole else "not measured"
    return f"{key.replace('_', ' ')} {share}"


def _cricket(folders: Sequence[Path], paper: bool) -> dict[str, "Counts"]:
    from concurrent.futures import ThreadPoolExecutor

    from threadpoolctl import threadpool_limits

    from app.cricket.evaluation.cases import measure, read_case
    from app.cricket.evaluation.kernels import compare_classifiers
    from app.cricket.method import DEFAULT, PAPER
    from app.settings import read_settings

    cases, measured = [read_case(folder) for folder in folders], {}
    with (
        threadpool_limits(1),
        ThreadPoolExecutor(read_settings().concurrency) as pool,
        progress_bar("Measuring") as report,
    ):
        for case in cases:
            counts = measure(case, PAPER if paper else DEFAULT, pool)
            if paper and (case.folder / "views.tsv").exists():
                counts |= compare_classifiers(case.folder)
            measured[str(case.folder)] = counts
            report(None, len(measured) / len(cases))
    return measured


def _football(case: Path) -> "Report":
    from contextlib import closing

    from app.football.truth import read_clips, score_clips
    from app.pipeline.local import annotate_apart
    from app.pipeline.sandbox import Sandbox

    clips, goals_s = read_clips(case), {}
    videos = list(dict.fromkeys(clip.path for clip in clips))
    with closing(Sandbox()) as sandbox, progress_bar("Measuring") as report:
        for video in videos:
            events = annotate_apart([video], sport="football", sandbox=sandbox).events
            goals_s[str(video)] = [e.clip.moment_s for e in events if e.kind == "goal" and e.clip]
            report(None, len(goals_s) / len(videos))
    return score_clips(clips, goals_s)
