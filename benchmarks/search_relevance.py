"""How well search finds strokes and lengths, judged by scorers' codes on held-out matches.

Only the matches' words go into the library. They take no part in training or tuning.
"""

import csv
import tempfile
from pathlib import Path

import numpy as np

from app.cricket.domain import Delivery
from app.cricket.language.material import HELD_OUT, coded_matches, fold_of
from app.library.database import Library
from app.pipeline import local
from app.search import Query, every_hit
from app.settings import Settings
from benchmarks.corpus import CORPUS

# The codes that are the query itself, and then those of its narrower kinds.
QUERIES = {
    "pull shot": ("Pull", "Hook"),
    "cut shot": ("Cut", "LateCut UpperCut"),
    "drive": ("Drive", ""),
    "sweep": ("Sweep", "SlogSweep ReverseSweep"),
    "reverse sweep": ("ReverseSweep", ""),
    "slog sweep": ("SlogSweep", ""),
    "scoop": ("Scoop", ""),
    "flick": ("Flick", "Glance"),
    "defence": ("ForwardDefensive BackwardDefensive", ""),
    "leave": ("Leave ShouldersArms", ""),
    "yorker": ("Yorker", ""),
    "full toss": ("FullToss", "Beamer"),
    "bouncer": ("Short", ""),
}


def load(library: Library, matches: dict[str, list[Delivery]]) -> dict[str, set[str]]:
    """Adds the matches as commentary files, and returns each delivery's codes by its id."""
    codes = {}
    for title, balls in matches.items():
        path = library.settings.home / "commentary.csv"
        with path.open("w", encoding="utf-8", newline="") as file:
            rows = csv.writer(file)
            rows.writerow(["innings", "ball", "commentary"])
            rows.writerows(
                [b.innings, b.ball, f"{b.bowler} to {b.batter}, {_result(b)}, {b.text}"]
                for b in balls
            )
        stored = local.annotate(library, [], [path], title=title).deliveries
        for delivery, ball in zip(stored, balls, strict=True):
            codes[delivery.id] = {ball.codes["stroke"], ball.codes["length"]}
    return codes


def _result(ball: Delivery) -> str:
    if ball.wicket or ball.boundary:
        return "OUT" if ball.wicket else "SIX" if ball.boundary == 6 else "FOUR"
    return f"{ball.runs} {(ball.extra or 'run').replace('_', ' ')}" if ball.runs else "no run"


def figures(ranked: list[str], relevant: set[str]) -> list[float]:
    """Average precision, precision at 20, and the whole list's precision and recall."""
    right = np.array([id_ in relevant for id_ in ranked], bool)
    precisions = np.cumsum(right) / np.arange(1, len(right) + 1)
    return [
        precisions[right].sum() / len(relevant),
        right[:20].sum() / 20,
        right.sum() / max(len(right), 1),
        right.sum() / len(relevant),
    ]


def measure(library: Library, codes: dict[str, set[str]]) -> dict[str, list[float]]:
    """Each query's figures by its own codes alone, and then with its narrower kinds'."""
    table = {}
    for query, (own, narrower) in QUERIES.items():
        ranked = [hit.id for hit in every_hit(library, Query(q=query, all=True))]
        table[query] = [
            figure
            for wanted in (own.split(), f"{own} {narrower}".split())
            for figure in figures(ranked, {i for i, c in codes.items() if c.intersection(wanted)})
        ]
    return table | {"mean": list(np.mean(list(table.values()), axis=0))}


def main() -> None:
    matches = {m: balls for m, balls in coded_matches(CORPUS).items() if fold_of(m) == HELD_OUT}
    with tempfile.TemporaryDirectory() as home:
        library = Library(Settings(home=Path(home)))
        codes = load(library, matches)
        table = measure(library, codes)
    print(f"{len(matches)} matches, {len(codes)} deliveries")
    print(f"{'':14}{'the code itself':>28}{'with narrower kinds':>28}")
    print(f"{'':14}" + "".join(f"{name:>7}" for name in ("AP", "P@20", "list P", "recall") * 2))
    for query, row in table.items():
        print(f"{query:14}" + "".join(f"{figure:7.3f}" for figure in row))


if __name__ == "__main__":
    main()
