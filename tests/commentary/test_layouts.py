"""Whatever the layout, the match that was played is the match that is read."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.cricket.commentary import read_commentary
from tests.commentary import layouts
from tests.commentary.invented import play
from tests.commentary.layouts import LAYOUTS


def check(balls, text, keeps, per_over=6):
    read = read_commentary([("match.txt", text.encode())])
    expected = [
        (b.innings, b.number, b.runs, bool(b.how), b.extra, b.bat * (b.bat in (4, 6)))
        for b in balls
    ]
    assert [
        (d.innings, d.ball, d.runs, d.wicket, (d.extra or "").replace("_", " "), d.boundary)
        for d in read.deliveries
    ] == expected
    assert [(d.before.runs, d.before.wickets, d.before.balls) for d in read.deliveries] == [
        (b.score - b.runs, b.down - bool(b.how), b.over * per_over + b.ball - 1) for b in balls
    ]
    for b, d in zip(balls, read.deliveries, strict=True):
        assert d.score_exact
        if "names" in keeps:
            assert (d.bowler, d.batter) == (b.bowler, b.batter)
        if "text" in keeps:
            assert d.text.rstrip(".").split("!!, ")[-1] == b.text
        if "teams" in keeps:
            assert (d.batting_team, d.bowling_team) == (b.side, b.other_side)
        if "times" in keeps:
            assert d.bowled_at == b.time
    assert read.balls_per_over == per_over
    assert not read.warnings


@pytest.mark.parametrize("name", LAYOUTS)
def test_a_match(name):
    write, keeps = LAYOUTS[name]
    for seed in range(2):
        balls = play(seed)
        check(balls, write(balls), keeps)


@pytest.mark.parametrize("name", LAYOUTS)
def test_one_innings(name):
    write, keeps = LAYOUTS[name]
    balls = [b for b in play(3, overs=20) if b.innings == 1]
    check(balls, write(balls), [kept for kept in keeps if kept != "teams"])


# These cannot say where a super over begins.
SILENT = {"keyed_by_team", "unnumbered_lines", "unnumbered_newest_first"}


@pytest.mark.parametrize("name", [name for name in LAYOUTS if name not in SILENT])
def test_super_overs(name):
    write, keeps = LAYOUTS[name]
    balls = play(4, super_over=True)
    check(balls, write(balls), keeps)


@pytest.mark.parametrize(
    "write",
    [
        layouts.hundred_paste,
        layouts.hundred_lines,
        layouts.hundred_table,
        layouts.one_line_each,
        layouts.deliveries_table,
        layouts.unnumbered_lines,
        layouts.deep_nesting,
    ],
)
def test_the_hundred(write):
    balls = play(5, overs=20, per_over=5)
    check(balls, write(balls), ["names"], per_over=5)


@given(st.sampled_from(sorted(LAYOUTS)), st.integers(0, 10**6))
def test_any_match_in_any_layout(name, seed):
    write, keeps = LAYOUTS[name]
    balls = [b for b in play(seed, overs=8) if b.innings == 1]
    check(balls, write(balls), [kept for kept in keeps if kept != "teams"])
