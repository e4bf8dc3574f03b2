"""Text that gives each ball's number after its words."""

import pytest

from tests.commentary.invented import innings_of, play
from tests.commentary.reading import outcomes, played, read

BALLS = innings_of(play(1, overs=6))[0][9:]


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize(
    "layout",
    [
        "{b.line}\n{b.number}",
        "{b.line}\n{b.number}\n",
        "{b.line}\n{b.number}\n{b.mark}",
        "{b.players}, {b.cricinfo}\n{b.text}\n{b.number}",
        "{b.cricinfo}, {b.text}\n{b.number}",
        "{b.line} ({b.number})",
    ],
)
def test_each_ball_keeps_its_own_number(layout, order):
    match = read("\n".join(layout.format(b=b) for b in BALLS[::order]))
    assert outcomes(match) == played(BALLS)
    assert [d.text for d in match.deliveries] == [b.text for b in BALLS]


def test_a_paste_cut_at_both_ends_still_has_its_numbers_above():
    lines = "\n".join(f"{b.number}\n{b.line}" for b in BALLS).split("\n")[1:-1]
    assert outcomes(read("\n".join(lines)))[: len(BALLS) - 2] == played(BALLS[1:-1])


def test_a_run_rate_below_a_recalled_ball_makes_no_ball():
    balls = "\n".join(f"{b.number} {b.line}" for b in BALLS)
    assert outcomes(read(f"Lowe to Cole, FOUR, the last ball\n7.5\n\n{balls}")) == played(BALLS)
