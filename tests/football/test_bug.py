import random

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.football.clock import read_timeline
from app.football.domain import MatchTime
from app.football.scorebug import read_clock, read_score
from app.football.scores import Reading, follow_score
from app.span import Span
from tests.football.broadcast import Broadcast


def readings(match, noise=0.0, seed=0):
    """Times, clock texts and score texts, 2 s apart, with a digit misread in `noise` of them."""
    rng = random.Random(seed)

    def misread(text):
        digits = [at for at, letter in enumerate(text) if letter.isdigit()]
        if not digits or rng.random() >= noise:
            return text
        at = rng.choice(digits)
        return text[:at] + rng.choice("0123456789") + text[at + 1 :]

    rows = [
        (time_s, *map(misread, match.bug_at(scene, time_s)))
        for scene in match.scenes
        for time_s in np.arange(scene.start_s, scene.start_s + scene.length_s).tolist()
        if time_s % 2 == 0
    ]
    return list(zip(*rows, strict=True))


def timeline(*matches, goals=(), **noise):
    videos = [(n, Span(0, m.time_s), *readings(m, **noise)[:2]) for n, m in enumerate(matches)]
    return read_timeline(videos, goals)


def place(line, period, clock_s):
    stretch = line.stretch_showing(MatchTime(period, clock_s), 0)
    return stretch and (stretch.video, pytest.approx(stretch.time_at(clock_s), abs=1.5))


def changes(match, **noise):
    times_s, _, texts = readings(match, **noise)
    lines = zip(times_s, map(read_score, texts), strict=True)
    scores = follow_score([Reading(0, time_s, line) for time_s, line in lines if line])
    return [(change.score, change.disallowed) for change in scores.changes]


@pytest.mark.parametrize(
    ("text", "score"),
    [
        ("23:44 KES 0 2 MAR", (0, 2)),
        ("KES O - 1 MAR +3", (0, 1)),
        ("KESTREL BAY1-0MARLOW 21:08", (1, 0)),
        ("KES 1 0 MAR (4-1)", (1, 0)),
        ("KES 2 MAR 3", (2, 3)),
        ("KES 10-1 MAR", (10, 1)),
        ("KES OO MAR", (0, 0)),
        ("KES 21 MAR", (2, 1)),
        ("KES 3 MAR", None),
        ("KICK OFF 20:45", None),
    ],
)
def test_scores_in_many_layouts(text, score):
    line = read_score(text)
    assert (line and line.score) == score


@pytest.mark.parametrize(
    ("text", "clock"),
    [("104:42", (6282, False)), ("2 13:12", (792, True)), ("6S39", (3939, False)), ("2-1", None)],
)
def test_clocks(text, clock):
    assert read_clock(text) == clock


@pytest.mark.parametrize(
    ("seed", "stops", "restart_s"), [(0, True, 0), (1, True, 2700), (2, False, 0), (3, False, 2700)]
)
def test_a_whole_match_maps_across_added_time_and_the_interval(seed, stops, restart_s):
    match = Broadcast().interval(300, 0)
    match.stops_s = 2700 if stops else np.inf
    match.play(1200).goal(0).play(2880 - match.clock_s).interval(900, restart_s)
    match.stops_s = restart_s + 2700 if stops else np.inf
    line = timeline(match.play(2940), noise=0.15, seed=seed)
    assert place(line, 1, 1210) == (0, 1510)
    assert place(line, 1, 2800) == (0, 3100)
    assert place(line, 2, 2800) == (0, 4180)
    assert place(line, 2, 5600) == (0, 6980)


@pytest.mark.parametrize("restart_s", [0, 2700])
def test_one_file_per_half(restart_s):
    line = timeline(Broadcast().play(2820), Broadcast(clock_s=restart_s).play(2900))
    assert place(line, 1, 2760) == (0, 2760)
    assert place(line, 2, 2760) == (1, 60)


def test_highlights_place_only_what_they_show():
    match = Broadcast()
    for clock_s in (300, 1500, 2750, 2730, 4000, 5500):
        match.clock_s = clock_s
        match.play(30)
    line = timeline(match)
    assert [stretch.period for stretch in line.stretches] == [1, 1, 1, 2, 2, 2]
    assert place(line, 2, 4010) == (0, 130)
    assert place(line, 1, 900) is None


@pytest.mark.parametrize("period", [1, 2])
def test_a_goal_in_the_commentary_settles_the_half_of_a_lone_clip(period):
    line = timeline(Broadcast(clock_s=2760).play(20), goals=[MatchTime(period, 2775)])
    assert place(line, period, 2770) == (0, 10)


def test_a_replay_with_its_old_clock_is_not_play():
    match = Broadcast(clock_s=600).play(200)
    match.clock_s -= 40
    match.play(14)
    match.clock_s += 40
    line = timeline(match.play(200))
    assert len(line.stretches) == 1
    assert line.replays_at(0, 206) and not line.replays_at(0, 230)


def test_a_time_that_does_not_tick_is_no_clock():
    assert not read_timeline([(0, Span(0, 60), range(60), ["20:45"] * 60)]).stretches


@given(st.integers(0, 1000))
def test_misreadings_neither_make_nor_hide_goals(seed):
    match = (
        Broadcast().play(200).goal(0).play(200).goal(1, disallowed=True).play(90).goal(1).play(30)
    )
    expected = [((1, 0), False), ((1, 1), True), ((1, 1), False)]
    assert changes(match, noise=0.15, seed=seed) == expected


def test_neither_an_old_score_in_a_replay_nor_another_match_is_a_goal():
    match = Broadcast().play(100).goal(0)
    match.score = (0, 0)
    match.play(20).score = (1, 0)
    times_s, _, texts = readings(match.play(200))
    texts = [*texts[:-40], *["ELM 2 - 0 THO"] * 20, *texts[-20:]]
    lines = zip(times_s, map(read_score, texts), strict=True)
    scores = follow_score([Reading(0, time_s, line) for time_s, line in lines if line])
    assert [(change.score, change.disallowed) for change in scores.changes] == [((1, 0), False)]
