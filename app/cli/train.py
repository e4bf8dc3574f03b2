"""The command that rebuilds the trained models."""

import os
from collections.abc import Sequence
from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from app.cli.options import Sport
from app.cli.progress import progress_bar
from app.errors import BadInputError

cli = typer.Typer()


class Model(StrEnum):
    """In the order in which they depend on each other."""

    VIEWS = "views"
    STROKE = "stroke"
    SCENES = "scenes"
    PAPER = "paper"
    PHRASES = "phrases"
    TAGS = "tags"
    GOAL = "goal"


@cli.command()
def train(
    folders: Annotated[
        list[Path] | None, typer.Argument(metavar="[FOLDER]...", help="Your own labelled footage.")
    ] = None,
    sport: Sport = "cricket",
    models: Annotated[
        list[Model] | None, typer.Option("--model", help="Only this model. May repeat.")
    ] = None,
    corpus: Annotated[
        Path | None,
        typer.Option(envvar="SIGHTSCREEN_CORPUS", help="The data that the shipped models learnt."),
    ] = None,
    without: Annotated[
        list[str] | None,
        typer.Option(metavar="NAME", help="A cricket folder or video to leave out. May repeat."),
    ] = None,
    commentary: Annotated[
        list[Path] | None,
        typer.Option(metavar="FILE", help="One match, for phrases and tags. May repeat."),
    ] = None,
    backbone: Annotated[str | None, typer.Option(help="Football: the network.")] = None,
    fusion: Annotated[str | None, typer.Option(help="Football: how its streams join.")] = None,
    out: Annotated[Path | None, typer.Option(help="The folder for the weights.")] = None,
) -> None:
    """Train the models on the corpus, on your own labels, or on both."""
    if missing := [path for path in [*(folders or ()), corpus] if path and not path.is_dir()]:
        raise BadInputError(f"{missing[0]} is not a folder.")
    if out and out.is_file():
        raise BadInputError(f"{out} is not a folder.")
    if not (folders or corpus or commentary):
        raise BadInputError("There is nothing to learn from: give a FOLDER or --corpus.")
    from app.pipeline.sport import sport_named

    sport_named(sport)
    football = {key: name for key, name in (("backbone", backbone), ("fusion", fusion)) if name}
    if sport == "football" and folders:
        from app.pipeline.football import detector_folder

        if len(folders) > 1:  # The last one's detectors would replace the others'.
            raise BadInputError("Football learns from one folder, with a folder in it per label.")
        _events(folders[0], out or detector_folder(), football)
        return

    out = (out or Path("weights")).resolve()
    # Later models are trained on what the earlier ones say.
    os.environ["SIGHTSCREEN_WEIGHTS"] = str(out)
    usual = (
        [*Model] if corpus else [Model.VIEWS] * bool(folders) + [Model.PHRASES] * bool(commentary)
    )
    wanted = [m for m in Model if m in (models or ([Model.GOAL] if sport == "football" else usual))]
    if not corpus and Model.GOAL in wanted:
        raise BadInputError("The shipped goal detector needs --corpus.")
    _footage(wanted, corpus, folders or (), without or (), out)
    _language(wanted, corpus, commentary or (), out)
    if corpus and Model.GOAL in wanted:
        _events(corpus / "football" / "clips", out, football)
    typer.echo(f"To use these weights, set SIGHTSCREEN_WEIGHTS={out}")


def _footage(
    wanted: Sequence[Model],
    corpus: Path | None,
    own: Sequence[Path],
    without: Sequence[str],
    out: Path,
) -> None:
    from concurrent.futures import ThreadPoolExecutor

    from app.cricket.training.models import MODELS, Labelled
    from app.settings import read_settings
    from app.weights import save_weights

    with ThreadPoolExecutor(read_settings().concurrency) as pool:
        labelled = Labelled(corpus and corpus / "cricket", own, without, pool)
        for model in (model for model in wanted if model in MODELS):
            typer.echo(f"Training {model}", err=True)
            for name, arrays in MODELS[model](labelled).items():
                save_weights(out / f"{name}.npz", arrays)
                typer.echo(f"Wrote {name}.npz")


def _language(wanted: Sequence[Model], corpus: Path | None, own: Sequence[Path], out: Path) -> None:
    from app.cricket.language.material import matches_for_phrases, matches_for_tags
    from app.cricket.language.phrase_training import train_phrases
    from app.cricket.language.training import train_tags

    if Model.PHRASES in wanted:
        typer.echo("Training phrases", err=True)
        figures = train_phrases(matches_for_phrases(corpus, own), out).items()
        typer.echo("Wrote phrases.npz: " + ", ".join(f"{k} {v:.6g}" for k, v in figures))
    if Model.TAGS in wanted:
        typer.echo("Training tags", err=True)
        typer.echo(f"Wrote tags.npz: {len(train_tags(matches_for_tags(corpus, own), out))} tags")


def _events(folder: Path, out: Path, choices: dict[str, str]) -> None:
    from app.football.training import train

    with progress_bar("Watching the clips") as report:
        reports = train(folder, out, progress=lambda done, of: report(None, done / of), **choices)
    for figures in reports:
        typer.echo(f"Wrote {out / figures.label}.npz. Cross-validated {figures.summary}")
