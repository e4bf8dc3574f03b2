"""What becomes a goal when the network has only the crowd and the director to go on, or nothing."""

from dataclasses import replace

import numpy as np

from app.football.domain import Commentary
from app.football.events import settle
from app.football.plan import Look
from app.football.survey import survey
from app.span import Span
from app.vision.ocr import Box, Line
from app.vision.scan import Scan
from tests.football.broadcast import Broadcast

SHOTS = ("goal", "miss", "replay")


class SeesEveryShot:
    """Like the real network, it cannot tell a goal from a miss or a replay."""

    def __init__(self):
        self.stills = self

    def chances(self, frames, flow):
        return frames[:, 0].astype(float)


def events(match, *, bug=True, sound=True):
    def at(time_s):
        scene = next(scene for scene in reversed(match.scenes) if scene.start_s <= time_s)
        shot = scene.view in SHOTS and abs(time_s - scene.start_s - match.GOAL_AT_S) < 1.5
        level_db = (-15 if scene.roar else -30) if sound else np.nan
        texts = match.bug_at(scene, time_s) if bug else ("", "")
        return (level_db, scene.view in ("play", *SHOTS), 0.9 * shot), texts

    def look(span):
        times_s = np.arange(*span, 0.5).tolist()
        levels_db, wide, chances = zip(*(at(time_s)[0] for time_s in times_s), strict=True)
        return Look(times_s, wide, levels_db, times_s, {"goal": chances})

    times_s = np.arange(0, match.time_s, 2.0)
    features, texts = zip(*map(at, times_s), strict=True)
    lines = [tuple(Line(Box(0, 0, 0, 0), text) for text in pair) for pair in texts]
    scan = Scan(Span(0, match.time_s), times_s, np.array(features), 0 * times_s, lines, times_s[:0])
    plan = survey(Commentary(), [scan], {"goal": SeesEveryShot()})
    found = settle(plan, {window: look(window[1]) for window in plan.windows})
    return [
        (event.entry.kind, event.clip and round(event.clip.moment_s / 5) * 5) for event in found
    ]


def miss_then_goal():
    return Broadcast().play(200).miss().play(199).goal(0).play(200)


def test_the_bug_rules_out_the_miss():
    assert events(miss_then_goal(), sound=False) == [("goal", 420)]


def test_with_no_bug_only_a_celebration_makes_a_goal():
    assert events(miss_then_goal(), bug=False) == [("goal_candidate", 205), ("goal", 420)]


def test_the_network_alone_gives_candidates_and_none_for_replays():
    found = events(miss_then_goal(), bug=False, sound=False)
    assert found == [("goal_candidate", 205), ("goal_candidate", 420)]


def test_a_score_held_back_by_a_review_leads_to_the_goal_not_its_replay():
    match = Broadcast().play(200).goal(0, lag_s=20)
    match.scenes = [replace(scene, score=(0, 0)) for scene in match.scenes]
    match.score = (0, 0)
    match.add("close-up", 70).score = (1, 0)
    assert events(match.play(100)) == [("goal", 205)]


def test_a_goal_that_highlights_leave_out_has_no_clip():
    match = Broadcast().play(100)
    match.clock_s, match.score = 900, (1, 0)
    assert events(match.play(100)) == [("goal", None)]
