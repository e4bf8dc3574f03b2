"""How well the text on screen fits each state that the commentary predicts.

Everything here is a likelihood ratio against "this bug belongs to some other game", so a match on
187-4 counts for much and one on 0-0 for little.
"""

import re
from collections.abc import Iterable, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import fuzz, process
from scipy.special import softmax

from app.cricket.domain import Commentary, Delivery
from app.cricket.scorebug import Figures, Reading, players_shown
from app.cricket.views import Reals
from app.vision.ocr import Line

_BALLS_IN_A_GAME = 160
"""One over in so many balls' worth matches by chance."""


class Predictions:
    """Ratios come as two rows: for the score before each ball, and for the score after it."""

    def __init__(self, commentary: Commentary, wickets_first: bool | None) -> None:
        deliveries = commentary.deliveries
        scores = [[d.before for d in deliveries], [d.after for d in deliveries]]
        states = np.array([[(s.runs, s.wickets, s.balls) for s in row] for row in scores])
        self._runs, self._wickets, self._balls = states.transpose(2, 0, 1)
        self._exact = np.array([delivery.score_exact for delivery in deliveries])
        self._wickets_first = wickets_first
        self._quotas = _quotas(deliveries)
        self._roles = [
            _numbered(getattr(d, role) for d in deliveries) for role in ("batter", "bowler")
        ]
        self._sides = [
            _numbered(getattr(d, side) for d in deliveries)
            for side in ("batting_team", "bowling_team")
        ]
        self._teams = commentary.teams or tuple(filter(None, self._sides[0][0]))
        self._has_names = any(map(_name_words, self._roles[0][0]))
        told = " ".join(f"{d.bowler} {d.batter} {d.text}" for d in deliveries)
        self._mentioned = {word.upper() for word in re.findall(r"\b[A-Z]\w{2,}", told)}
        self._fit_figures = cache(self._fit_figures_uncached)

    def fit(self, reading: Reading) -> Reals:
        """One of the figures is the score, or none is."""
        figures = reading.figures[:3]
        *shares, none = softmax([*(found.plausibility for found in figures), -2])
        ratios = np.full(self._runs.shape, none)
        for share, found in zip(shares, figures, strict=True):
            if share > 0.003:
                ratios += share * self._fit_figures(found, reading.balls_left)
        return ratios

    def fit_names(self, lines: Sequence[Line], team: str | None) -> Reals:
        """For each ball, by its batter, its bowler and the batting side's short name."""
        words = set(re.findall(r"[A-Z]{3,}", " ".join(line.text for line in lines).upper()))
        players = players_shown(lines)
        # A bug that lists players all but surely lists these two.
        unseen, seen = 0.12 if self._has_names and len(players) >= 2 else 1.0, 5.0
        ratios = np.ones(len(self._exact))
        for names, numbers in self._roles:
            ratios *= np.array([seen if _named(name, words) else unseen for name in names])[numbers]
        told_of_many = len(self._mentioned) > 20
        if len(players) >= 2 and told_of_many and not any(map(self._is_mentioned, players)):
            ratios *= 0.03
        if team and len(self._teams) == 2:
            names, numbers = self._sides[0]
            batting = np.array([_abbreviates(team, name) for name in names])[numbers]
            playing = any(_abbreviates(team, name) for name in self._teams)
            ratios *= np.where(batting, 3, 0.7) if playing else 0.1
        return ratios

    def _is_mentioned(self, player: str) -> bool:
        """Loosely, since an initial often runs into the name."""
        return bool(process.extractOne(player, self._mentioned, scorer=fuzz.ratio, score_cutoff=80))

    def _fit_figures_uncached(self, figures: Figures, balls_left: int | None) -> Reals:
        alone, given_overs = np.zeros((2, *self._runs.shape))
        for (runs, wickets), share in self._orders(figures):
            closeness = share * self._closeness(runs, wickets)
            alone += closeness * min(150 + 3 * runs, 1000)
            given_overs += closeness * (1 + runs / 2) * (1.2 + min(wickets, 3))
            possible = share * ((runs >= self._runs) & (wickets >= self._wickets))
            alone, given_overs = (np.where(self._exact, r, possible) for r in (alone, given_overs))
        alone += 0.02
        given_overs += 0.02
        if figures.balls is not None:
            doubt = 0.15 if figures.whole_overs else 0.03
            overs = self._fit_overs(figures.balls, figures.whole_overs)
        elif balls_left is not None:
            doubt = 0.1
            overs = np.mean([self._fit_overs(q - balls_left, False) for q in self._quotas], axis=0)
        else:
            return np.asarray(alone)
        return np.asarray((1 - doubt) * overs * given_overs + doubt * alone)

    def _orders(self, figures: Figures) -> list[tuple[tuple[int, int], float]]:
        orders = figures.orders(self._wickets_first)
        other = 0.4 if self._wickets_first is None else 0.01
        return list(zip(orders, (1.0, other), strict=False))

    def _closeness(self, runs: int, wickets: int) -> Reals:
        """The chance of this reading in each state: right, provisional, or with a digit misread."""
        off = abs(self._runs - runs)
        misread = (off % 10 == 0) | (self._runs // 10 == runs // 10) | (self._runs % 100 == runs)
        by_runs = np.where(
            off == 0, 0.85, 0.012 * (off <= 6) / np.maximum(off, 1) + 0.0015 * misread
        )
        wickets_off = abs(self._wickets - wickets)
        return np.asarray(
            by_runs * np.where(wickets_off == 0, 1, np.where(wickets_off == 1, 0.015, 0.003))
        )

    def _fit_overs(self, balls: int, whole: bool) -> Reals:
        off = abs(self._balls - balls)
        chance = 0.95 * (off == 0) + 0.012 * (off == 1)
        if whole:
            number = balls // 6
            # The Hundred counts balls, up or down; elsewhere the point or the last digit was lost.
            others = (number, 100 - number, 6 * (number // 10) + number % 10)
            hundred = 100 in self._quotas
            chance += sum((0.5 if hundred else 0.02) * (self._balls == other) for other in others)
            chance += 0.01 * (self._balls // 6 == number)
        return np.asarray(_BALLS_IN_A_GAME * chance)


def _quotas(deliveries: Sequence[Delivery]) -> set[int]:
    """How many balls a chase may have: the format's, or as rain left either innings."""
    lengths = {delivery.innings: delivery.after.balls for delivery in deliveries}.values()
    standard = next((q for q in (60, 100, 120, 240, 300) if q >= max(lengths)), 300)
    return {standard, *(-(-length // 6) * 6 for length in lengths if length != standard)}


def _numbered(names: Iterable[str | None]) -> tuple[list[str], NDArray[np.intp]]:
    distinct, numbers = np.unique([name or "" for name in names], return_inverse=True)
    return distinct.tolist(), numbers


@cache
def _name_words(name: str) -> list[str]:
    return re.findall(r"[A-Z]{3,}", name.upper())


def _named(name: str, words: set[str]) -> bool:
    """Long names are matched loosely, and inside words, since spaces are often lost."""
    return any(
        word in words
        or (len(word) > 4 and any(word in shown for shown in words))
        or (len(word) > 5 and process.extractOne(word, words, scorer=fuzz.ratio, score_cutoff=83))
        for word in _name_words(name)
    )


def _abbreviates(short: str, team: str) -> bool:
    """IND, NZ, PBKS, RSA: the team's letters in order, but for one in the longer forms."""
    letters = team.upper().replace("SOUTH AFRICA", "SOUTH AFRICA RSA")
    return bool(re.search(r"\b" + ".*".join(short), letters))
