"""One video as the dynamic programme sees it: candidates, and readings of the bug between them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from itertools import groupby

import numpy as np
from scipy.special import expit

from app.cricket.alignment.adaptation import Adapter
from app.cricket.alignment.candidates import Candidate, delivery_views, motion_bursts
from app.cricket.alignment.evidence import Predictions
from app.cricket.alignment.programme import Step
from app.cricket.alignment.shots import find_shots
from app.cricket.method import Method
from app.cricket.placement import View
from app.cricket.scorebug import Figures, Reading, read_bug
from app.cricket.views import DELIVERY, VIEWS, Reals, ViewModel
from app.span import Span
from app.vision.scan import Scan

_BROADCAST_S = 600
_RARER = 5
"""How much longer the odds against a delivery view are in a broadcast than in training clips."""


@dataclass(frozen=True)
class Sighting:
    """What the bug says about one candidate."""

    bug: Reals | None
    ball: Reals
    """The odds of its being each ball, from its view and the bug."""
    support: float
    """The log of how much better this match explains the bug than another would."""
    score: Figures | None = None


class Footage:
    def __init__(self, scan: Scan, method: Method, pinned_s: Mapping[int, float]) -> None:
        """`pinned_s` gives the times of the balls that the user has pinned in this video."""
        self.method, self._pinned_s = method, pinned_s
        if not method.bug:
            scan = replace(scan, texts=[()] * len(scan.texts))
        self.scan = scan
        self.readings = [read_bug(text) for text in scan.texts]
        self.has_score = np.array([reading.best is not None for reading in self.readings])
        self.has_bug = (
            self.has_score.sum() >= min(3, 0.2 * len(self.readings))
            and self.has_score.mean() > 0.02
        )

        self.fixed_camera = scan.camera_is_fixed

        self._model = ViewModel.load(method.view_weights)
        self.chances = self._model.chances(scan.features)
        delivery = self.chances[:, DELIVERY].sum(axis=1)
        if method.adapt and not self.has_bug and scan.span.length_s > _BROADCAST_S:
            delivery /= delivery + _RARER * (1 - delivery)
        self._adapter = Adapter(scan, self._model, delivery)
        adapting = method.adapt and not self.fixed_camera
        ground = self.chances[:, VIEWS.index(View.GROUND)]
        self._find_candidates(self._adapter.by_ticks(ground) if adapting else delivery)

    def learn(self, bowled: Reals) -> None:
        """Look again, given each candidate's chance of being a ball in a first alignment."""
        self._find_candidates(self._adapter.by_balls(self.candidates, bowled))

    def _find_candidates(self, delivery: Reals) -> None:
        scan, pinned_s = self.scan, self._pinned_s
        found = motion_bursts(scan) if self.fixed_camera else delivery_views(scan, delivery)
        self.chances = _with_delivery_chance(self.chances, delivery)
        crf = self._model if self.method.crf else None
        self.shots = self.scene_shots = find_shots(scan, self.chances, found, crf)
        if self.method.scene_weights != self.method.view_weights:
            chances = ViewModel.load(self.method.scene_weights).chances(scan.features)
            self.scene_shots = find_shots(scan, chances, found, None)
        pinned = {self._at(time_s): ball for ball, time_s in pinned_s.items()}
        free = [
            c
            for c in found
            if not any(c.window.start_s - 1 < t < c.window.end_s + 1 for t in pinned_s.values())
        ]
        self.candidates = sorted([*free, *pinned], key=lambda candidate: candidate.time_s)
        self.pins = {self.candidates.index(candidate): ball for candidate, ball in pinned.items()}

    def _at(self, time_s: float) -> Candidate:
        sample = min(int(np.searchsorted(self.scan.times_s, time_s)), len(self.readings) - 1)
        return Candidate(range(sample, sample + 1), 1, time_s, Span(time_s, time_s))

    def sighting(self, candidate: Candidate, predictions: Predictions, balls: int) -> Sighting:
        """Readings are pooled within the candidate's shot, never across a cut."""
        chance = min(candidate.chance, 0.995)
        scored = [sample for sample in candidate.samples if self.has_score[sample]]
        if not scored:
            # Replays drop the bug; a caption only hides the score.
            captioned = any(len(self.scan.texts[sample]) > 1 for sample in candidate.samples)
            live = (0.3 if captioned else 0.02) if self.has_bug else 1
            return Sighting(None, np.broadcast_to(live * chance, balls), 0)

        times_s = self.scan.times_s
        fits = np.array([predictions.fit(self.readings[sample]) for sample in scored])
        # A shot that lingers may see the score tick; a bug may still show the last ball's score.
        ticked = 0.0002 + 0.5 * expit(3 * (times_s[scored] - times_s[candidate.samples.start] - 4))
        as_ball = fits[:, 0] + ticked[:, None] * fits[:, 1] + 0.003 * np.roll(fits[:, 0], 1, axis=1)
        lines = max((self.scan.texts[sample] for sample in scored), key=len)
        teams = Counter(best.team for sample in scored if (best := self.readings[sample].best))
        names = predictions.fit_names(lines, teams.most_common(1)[0][0])
        ball = _pooled(as_ball) * names
        support = float(np.clip(np.log(ball.mean()), -4, 6))
        odds = ball * chance / (1 - 0.98 * chance)
        bug = _compact(_pooled(fits) * names)
        return Sighting(bug, _compact(odds), support, self.readings[scored[0]].best)

    def interludes(self, predictions: Predictions) -> Iterator[Step]:
        """One step for each score shown between two candidates, when it was last seen."""
        owner = np.zeros(len(self.readings), int)
        for candidate in self.candidates:
            owner[candidate.samples.start :] += 1
            owner[candidate.samples.stop :] += 1

        def shown(sample: int) -> tuple[int, object]:
            return owner[sample], self.readings[sample].best

        between: list[int] = np.flatnonzero(self.has_score & (owner % 2 == 0)).tolist()
        for _, group in groupby(between, key=shown):
            samples = list(group)
            reading: Reading = self.readings[samples[0]]
            # Provisional scores are brief, and one misreading is often repeated.
            trust = 0.5 if len(samples) > 1 else 0.35
            bug = _compact(predictions.fit(reading) ** trust)
            yield Step(float(self.scan.times_s[samples[-1]]), bug)


def _compact(ratios: Reals) -> Reals:
    """A day of a Test keeps thousands of these, each with thousands of balls."""
    return np.asarray(ratios.astype(np.float32))


def _pooled(fits: Reals) -> Reals:
    """Between a vote, which a few misreadings cannot sway, and a consensus."""
    return np.asarray((fits**0.25).mean(axis=0) ** 4)


def _with_delivery_chance(chances: Reals, delivery: Reals) -> Reals:
    within = np.isin(np.arange(chances.shape[1]), DELIVERY)
    rescaled = chances + 1e-9
    for part, total in ((within, delivery), (~within, 1 - delivery)):
        rescaled[:, part] *= (total / rescaled[:, part].sum(axis=1))[:, None]
    return rescaled + 1e-9
