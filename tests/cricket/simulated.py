"""Invented matches, and the scans that broadcasts of them would give, with no video to decode."""

import datetime as dt
import random
from dataclasses import replace
from functools import cache

import numpy as np

from app.cricket.domain import Commentary, Delivery, Extra, Score
from app.cricket.placement import View
from app.cricket.views import VIEWS, ViewModel
from app.span import Span
from app.vision.ocr import Box, Line
from app.vision.scan import Scan

GAP_S = 2


def invent(seed, innings=(60, 60)):
    """`innings` gives each one's legal balls."""
    rng, deliveries = random.Random(seed), []
    for number, balls in enumerate(innings, 1):
        score, first = Score(0, 0, 0), len(deliveries)
        while score.balls < balls:
            extra = rng.choices([None, Extra.WIDE, Extra.NO_BALL], [30, 2, 1])[0]
            runs = 1 if extra else rng.choice([0, 0, 0, 1, 1, 1, 2, 4, 4, 6])
            wicket = not runs and score.wickets < 9 and rng.random() < 8 / max(balls, 40)
            ball = f"{score.balls // 6}.{score.balls % 6 + 1}"
            sequence = len(deliveries) - first + 1
            delivery = Delivery(number, ball, sequence, "", "", runs, wicket, "", score)
            deliveries.append(replace(delivery, boundary=runs * (runs > 3), extra=extra))
            score = deliveries[-1].after
    return Commentary(tuple(deliveries))


def strip(score):
    return [f"KES {score.runs}-{score.wickets}", f"OVERS {score.overs}"]


def broadcast(deliveries, bug=strip, seed=0, edited=False):
    """A scan, and when each ball is bowled in it. Boundaries and wickets are replayed."""
    rng, views, texts, cuts_s, bowled_s = random.Random(seed), [], [], [], []

    def show(view, samples, score=None):
        cuts_s.append(len(views) * GAP_S)
        views.extend([view] * samples)
        words = bug(score) if bug and score else []
        lines = (Line(Box(200 * at, 600, 200 * at + 180, 630), w) for at, w in enumerate(words))
        texts.extend([tuple(lines)] * samples)

    show(View.GRAPHICS, 5)
    for ball in deliveries:
        bowled_s.append((len(views) + 1) * GAP_S)
        show(View.RUNUP, 2, ball.before)
        show(View.GROUND if ball.runs else View.CLOSEUP, 2, ball.before)
        if edited:
            continue
        show(View.CROWD if ball.boundary == 6 else View.CLOSEUP, 2, ball.after)
        if ball.boundary or ball.wicket:
            show(View.UMPIRE, 1, ball.after)
            show(View.RUNUP, 2)
        new_over = ball.legal and not ball.after.balls % 6
        show(View.CLOSEUP, rng.randint(8, 13) + 15 * new_over + 30 * ball.wicket, ball.after)
    times_s = np.arange(len(views), dtype=float) * GAP_S
    features = _features()[[VIEWS.index(view) for view in views]]
    span, motion = Span(0, len(views) * GAP_S), np.full(len(views), 0.5)
    return Scan(span, times_s, features, motion, texts, np.array(cuts_s[1:], float)), bowled_s


def with_clock(commentary, bowled_s):
    began = dt.datetime(2026, 6, 13, 13)
    timed = (
        replace(ball, bowled_at=began + dt.timedelta(seconds=at_s))
        for ball, at_s in zip(commentary.deliveries, bowled_s, strict=True)
    )
    return Commentary(tuple(timed))


@cache
def _features():
    """For each view, features that the classifier gives to that view."""
    model = ViewModel.load()
    rows = np.linalg.lstsq(model.weights.T, (7 * np.eye(len(VIEWS)) - model.bias).T)[0].T
    return (model.centre + rows * model.scale).astype(np.float16)
