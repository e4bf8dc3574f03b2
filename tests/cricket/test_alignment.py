from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.cricket.alignment.pace import Tempo
from app.cricket.footage import align
from app.cricket.placement import Pin
from tests.cricket.simulated import broadcast, invent, strip, with_clock

MATCH = invent(1)
BALLS = MATCH.deliveries


def placed(alignment, truth):
    """The balls placed, after checking that each is where `truth` has it: (video, time)."""
    for ball, place in alignment.placements.items():
        video, time_s = truth[ball]
        assert place.video == video
        assert place.window.start_s <= time_s <= place.window.end_s
    return set(alignment.placements)


def filmed(numbers, match=MATCH, video=0, **options):
    scan, bowled_s = broadcast([match.deliveries[n] for n in numbers], **options)
    return scan, {n: (video, time_s) for n, time_s in zip(numbers, bowled_s, strict=True)}


@pytest.mark.parametrize(
    "bug",
    [
        strip,
        lambda s: [f"KES {s.wickets}/{s.runs}", f"OVERS {s.overs}"],
        lambda s: [f"KES {s.runs}-{s.wickets}", f"NEED 30 FROM {60 - s.balls}"],
        lambda s: [f"KES {s.runs}/{s.wickets}", f"{s.balls} BALLS"],
        lambda s: [f"KES {s.runs}-{s.wickets}", f"P2 {s.overs}", "STARC 1-25 2.1"],
    ],
    ids=["strip", "wickets first", "balls left", "balls bowled", "bowler's figures"],
)
def test_every_ball_of_a_broadcast_is_placed_whatever_the_bug(bug):
    scan, truth = filmed(range(len(BALLS)), bug=bug)
    assert placed(align(MATCH, [scan], {}), truth) == set(truth)


def test_order_places_balls_when_the_bug_has_no_overs():
    scan, truth = filmed(range(len(BALLS)), bug=lambda s: [f"KES {s.runs}-{s.wickets}"])
    assert placed(align(MATCH, [scan], {}), truth) == set(truth)


def test_a_super_over_is_told_from_the_start_of_an_innings():
    match = invent(2, (30, 30, 6, 6))
    scan, truth = filmed(range(len(match.deliveries)), match)
    assert placed(align(match, [scan], {}), truth) == set(truth)


def test_a_late_start_and_a_gap_leave_their_balls_unplaced():
    scan, truth = filmed([*range(20, 45), *range(80, 100)])
    assert placed(align(MATCH, [scan], {}), truth) == set(truth)


def test_files_may_come_in_any_order():
    parts = [range(90, 110), range(40, 41), range(10, 30)]
    scans, truths = zip(*(filmed(part, video=at) for at, part in enumerate(parts)), strict=True)
    truth = truths[0] | truths[1] | truths[2]
    assert placed(align(MATCH, scans, {}), truth) == set(truth)


def test_a_replay_belongs_to_its_ball():
    scan, _ = filmed(range(30))
    replayed = {shot.delivery for shot in align(MATCH, [scan], {}).shots if shot.replay}
    assert replayed == {n for n in range(30) if BALLS[n].boundary or BALLS[n].wicket}


def test_views_alone_place_a_broadcast_but_claim_no_certainty():
    scan, truth = filmed(range(len(BALLS)), bug=None)
    alignment = align(MATCH, [scan], {})
    assert len(placed(alignment, truth)) > 0.95 * len(truth)
    assert max(place.confidence for place in alignment.placements.values()) < 0.9


def test_the_tempo_learns_which_bowlers_are_quick_through_an_over():
    balls = [replace(b, bowler=("Fast", "Spin")[b.before.balls // 6 % 2]) for b in BALLS[:60]]
    true_s = Tempo(30, {"Fast": 1.4, "Spin": 0.8}).waits_s(balls)
    fitted = Tempo(30).fitted(balls, true_s.cumsum(), np.ones(len(balls)))
    assert fitted.waits_s(balls) == pytest.approx(true_s, rel=0.07)


def test_a_clock_carries_a_pin_past_a_missed_ball():
    numbers = range(40, 52)
    scan, truth = filmed(numbers, bug=None)
    delayed = scan.times_s > truth[45][1] + 10
    # The camera misses the next ball.
    features = scan.features.copy()
    features[delayed & (scan.times_s < truth[47][1] - 6)] = scan.features[0]
    scan = replace(scan, features=features)
    clock_s = [truth[n][1] if n in truth else 60.0 * (n - 40) for n in range(len(BALLS))]
    pins = {41: Pin(0, truth[41][1])}
    assert placed(align(with_clock(MATCH, clock_s), [scan], pins), truth) == set(truth) - {46}


@pytest.mark.parametrize(("bug", "cause"), [(strip, "does not fit"), (None, "no score bug")])
def test_another_matchs_commentary_places_nothing(bug, cause):
    scan, _ = filmed(range(len(BALLS)), bug=bug)
    alignment = align(invent(3), [scan], {})
    assert not alignment.placements
    assert cause in alignment.warnings[0]


def test_one_pin_places_its_neighbours():
    scan, truth = filmed(range(40, 46), bug=None)
    assert not align(MATCH, [scan], {}).placements
    alignment = align(MATCH, [scan], {42: Pin(0, truth[42][1])})
    assert placed(alignment, truth) >= {41, 42, 43}
    assert alignment.placements[42].confidence == 1


def test_a_ball_marked_absent_has_no_place():
    scan, truth = filmed(range(20))
    assert placed(align(MATCH, [scan], {7: None}), truth) == set(truth) - {7}


def test_without_commentary_the_bug_gives_the_balls():
    scan, truth = filmed(range(len(BALLS)))
    alignment = align(None, [scan], {})
    assert [(b.innings, b.ball, b.runs, b.outcome) for b in alignment.deliveries] == [
        (b.innings, b.ball, b.runs, b.outcome) for b in BALLS
    ]
    assert placed(alignment, truth) == set(truth)


@settings(max_examples=25)
@given(st.integers(0, 999), st.sets(st.integers(0, 119), min_size=1, max_size=30), st.booleans())
def test_no_sure_ball_is_ever_misplaced(seed, shown, edited):
    match = invent(seed)
    scan, truth = filmed(sorted(shown), match, seed=seed, edited=edited)
    alignment = align(match, [scan], {})
    # This bug names no team, so it cannot tell apart a score that both innings pass through.
    scores = [ball.before for ball in match.deliveries]
    sure = {
        ball: place
        for ball, place in alignment.placements.items()
        if place.confidence >= 0.9 and scores.count(scores[ball]) == 1
    }
    placed(replace(alignment, placements=sure), truth)
    windows = [place.window for place in alignment.placements.values()]
    assert len(set(windows)) == len(windows)
    assert all(0.5 < place.confidence <= 1 for place in alignment.placements.values())
