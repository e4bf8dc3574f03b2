"""Gathers labelled footage, and rebuilds each video model from it."""

from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Executor
from functools import cached_property
from pathlib import Path

import numpy as np

from app.cricket.alignment.observations import Footage
from app.cricket.alignment.scenes import scenes_after
from app.cricket.classic import bag, sift
from app.cricket.domain import Outcome
from app.cricket.evaluation.cases import read_case, scan_whole
from app.cricket.method import DEFAULT
from app.cricket.training import labels
from app.cricket.training.classic import learn_concepts, learn_words, train_colour_views
from app.cricket.training.scenes import train_scenes
from app.cricket.training.stroke import look_around, train_stroke
from app.cricket.training.views import train_views
from app.cricket.views import Reals
from app.errors import BadInputError
from app.video.decode import resized
from app.vision.features import PICTURE, embed
from app.weights import Arrays

Weights = dict[str, Arrays]
"""By the name of their file."""


class Labelled:
    """The corpus's cricket folder with our own labels of it, and the user's folders."""

    def __init__(
        self, corpus: Path | None, own: Sequence[Path], without: Sequence[str], pool: Executor
    ) -> None:
        """Files and folders named in `without` are left out, to be measured on."""
        self._corpus, self._own, self._without, self._pool = corpus, own, set(without), pool
        folders = [*(sorted(corpus.glob("cases/*/")) if corpus else ()), *own]
        self._cases = [f for f in folders if (f / "truth.tsv").exists() and self._kept(f)]

    def _kept(self, path: Path) -> bool:
        return self._without.isdisjoint(path.parts)

    @cached_property
    def _pictures(self) -> list[labels.Example]:
        found: list[labels.Example] = []
        if self._corpus:
            found += labels.labelled_spans(labels.LABELS / "views.tsv", self._corpus)
        for case in self._cases:
            found += labels.labelled_case(case) if (case / "views.tsv").exists() else ()
        for folder in self._own:
            if (folder / "labels.tsv").exists():
                found += labels.labelled_spans(folder / "labels.tsv", folder)
            elif folder not in self._cases:
                found += labels.labelled_folders(folder)
        return [example for example in found if self._kept(example.source)]

    def views(self) -> Weights:
        return {"views": vars(train_views(self._pictures, embed))}

    def stroke(self) -> Weights:
        balls = []
        if self._corpus:
            balls += labels.labelled_contacts(labels.LABELS / "contacts.tsv", self._corpus, "file")
        for case in self._cases:
            balls += labels.labelled_contacts(case / "truth.tsv", case, "video")
        balls = [(video, contact_s) for video, contact_s in balls if self._kept(video)]
        if len(balls) < 10:
            raise BadInputError(
                f"The stroke model needs 10 balls with a contact_s, not {len(balls)}."
            )
        looks = self._pool.map(lambda ball: (look_around(*ball), ball[1]), balls)
        return {"stroke": {"weights": train_stroke([*looks])}}

    def scenes(self) -> Weights:
        return {"scenes": vars(train_scenes(self._scenes()))}

    def paper(self) -> Weights:
        pictures = self._pictures
        concepts = learn_concepts(pictures)
        words = learn_words([sift(resized(example.image, PICTURE)) for example in pictures], 1000)
        by_words = train_views(pictures, lambda image: bag(sift(image), words), looks=2)
        by_colour = train_colour_views(pictures, concepts)
        return {
            "classic": {"concepts": concepts, "words": words},
            "views_sift": vars(by_words.among(before=len(by_colour.centre))),
            "views_colour": vars(by_colour.among(after=len(words))),
        }

    def _scenes(self) -> Iterator[tuple[Outcome, Reals]]:
        for case in map(read_case, self._cases):
            balls = case.commentary.deliveries if case.commentary else ()
            outcomes = {(str(ball.innings), ball.ball): ball.outcome for ball in balls}
            for video in case.videos:
                seen = Footage(scan_whole(video, self._pool), DEFAULT, {})
                scenes = scenes_after(seen.candidates, seen.shots, edited=True)
                for row in (row for row in case.truth if row["video"] == video.name):
                    span_s = float(row["start_s"]) - 0.5, float(row["end_s"]) + 0.5
                    chances = [
                        c.chance * (span_s[0] < c.time_s < span_s[1]) for c in seen.candidates
                    ]
                    outcome = outcomes.get((row["innings"], row["ball"]))
                    if outcome and max(chances, default=0) > 0.5:
                        yield outcome, scenes[np.argmax(chances)]


MODELS: dict[str, Callable[[Labelled], Weights]] = {
    model.__name__: model
    for model in (Labelled.views, Labelled.stroke, Labelled.scenes, Labelled.paper)
}
"""In the order in which they depend on each other."""
