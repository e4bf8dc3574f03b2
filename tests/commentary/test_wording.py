"""One ball's line, as commentators word it and as scorers mistype it."""

import pytest

from tests.commentary.reading import outcomes, read


@pytest.mark.parametrize(
    ("words", "runs", "extra", "boundary", "dismissal", "text"),
    [
        ("no run, wide of off", 0, None, 0, None, "wide of off"),
        ("1 run, out to deep cover", 1, None, 0, None, "out to deep cover"),
        ("2 runsshort and pulled", 2, None, 0, None, "short and pulled"),
        ("1 runslower ball", 1, None, 0, None, "slower ball"),
        ("FOURcut away", 4, None, 4, None, "cut away"),
        ("SIX, OUT OF HERE!", 6, None, 6, None, "OUT OF HERE!"),
        ("2 runs, run out chance", 2, None, 0, None, "run out chance"),
        ("5 wides, away", 5, "wide", 0, None, "away"),
        ("wide, FOUR, away", 5, "wide", 0, None, "away"),
        ("(no ball) SIX runs, high", 7, "no_ball", 6, None, "high"),
        ("no ball, FOUR, high", 5, "no_ball", 4, None, "high"),
        ("no ball, leg byes, FOUR, pad", 5, "no_ball", 0, None, "pad"),
        ("(no ball) 1 leg bye, pad", 2, "no_ball", 0, None, "pad"),
        ("5 no balls, over the keeper", 5, "no_ball", 0, None, "over the keeper"),
        ("leg byes, FOUR, pad", 4, "leg_bye", 0, None, "pad"),
        ("byes, 1 run, missed", 1, "bye", 0, None, "missed"),
        ("5 penalty runs, the helmet", 5, None, 0, None, "the helmet"),
        ("1 run + 4 overthrows", 5, None, 0, None, ""),
        ("1 run, OUT, run out", 1, None, 0, "run out", "run out"),
        ("1 wide, OUT, stumped", 1, "wide", 0, "stumped", "stumped"),
        ("OUT, well bowled, a simple catch", 0, None, 0, "caught", "well bowled, a simple catch"),
        (
            "out Finn Run Out!! 1 run completed",
            1,
            None,
            0,
            "run out",
            "Finn Run Out!! 1 run completed",
        ),
        ("dot", 0, None, 0, None, ""),
        ("4 cut past point", 4, None, 4, None, "cut past point"),
        ("nb+4", 5, "no_ball", 4, None, ""),
        ("2lb", 2, "leg_bye", 0, None, ""),
        ("W c Hall", 0, None, 0, "caught", "c Hall"),
        ("lbw", 0, None, 0, "lbw", "lbw"),
        ("six over long on", 6, None, 6, None, "six over long on"),
        ("driven for four", 4, None, 4, None, "driven for four"),
        ("FOUR, <b>what a shot</b> &amp; more", 4, None, 4, None, "what a shot & more"),
    ],
)
def test_outcome(words, runs, extra, boundary, dismissal, text):
    (ball,) = read(f"0.1 Lowe to Cole, {words}").deliveries
    assert (ball.bowler, ball.batter, ball.wicket) == ("Lowe", "Cole", bool(dismissal))
    assert (ball.runs, ball.extra, ball.boundary) == (runs, extra, boundary)
    assert (ball.dismissal, ball.text) == (dismissal, text)


@pytest.mark.parametrize(
    "name",
    ["M Rao", "PM Shaw", "B Cole", "W Finn", "M.S. Rao", "van der Berg", "O'Hara", "Naveen-ul-Din",
     "Short", "Ball", "Overton", "Player1"],
)  # fmt: skip
def test_names_that_look_like_something_else(name):
    first, second = read(f"0.1 {name} to Cole, no run\n0.2 Lowe to {name}, OUT").deliveries
    assert (first.bowler, first.runs, first.wicket) == (name, 0, False)
    assert (second.batter, second.wicket) == (name, True)


@pytest.mark.parametrize(
    "slip",
    [
        "0,2 Lowe to Cole, 2 runs",
        "o.2 Lowe to Cole, 2 runs",
        "0. 2 Lowe  to  Cole 2",
        "0.2: lowe to cole - two runs",
        "0.2) Lowe too Cole. 2 Runs.",
        "0.2 2 runs, Lowe to Cole",
        ".2 Lowe to Cole, 2 runs",
        "Lowe to Cole, 2 runs",
        "0.1 Lowe to Cole, 2 runs",
        "2.0 Lowe to Cole, 2 runs",
    ],
)
def test_scorers_slips(slip):
    match = read(f"0.1 Lowe to Cole, no run\n{slip}\n0.3 Lowe to Cole, FOUR\n0.4 Lowe to Cole, dot")
    assert outcomes(match)[1:3] == [(1, "0.2", 2, False), (1, "0.3", 4, False)]
    assert {(d.bowler, d.batter) for d in match.deliveries} == {("Lowe", "Cole")}


def test_a_description_is_not_taken_for_players():
    match = read("0.1 Lowe to Cole, no run\n0.2 driven to cover, 1 run\n0.3 Lowe to Finn, dot")
    assert [(d.bowler, d.batter, d.runs) for d in match.deliveries][1] == ("Lowe", "", 1)


def test_a_stated_score_corrects_the_sum():
    match = read("0.1 Lowe to Cole, 2 runs\nScore: 7/0\n0.2 Lowe to Cole, dot")
    assert match.deliveries[1].before.runs == 7


@pytest.mark.parametrize("joint", [" ", ", "])
def test_lines_with_as_many_commas_are_not_a_table(joint):
    lines = [f"0.{at}{joint}Lowe to Cole, FOUR, short ball outside off, hit hard" for at in (1, 2)]
    texts = [d.text for d in read("\n".join(lines)).deliveries]
    assert texts == ["short ball outside off, hit hard"] * 2
