"""Gaps, repeats, several files for one match, and several matches in one file."""

from dataclasses import replace

import pytest

from app.cricket.commentary import read_commentary
from app.errors import BadInputError
from tests.commentary import layouts
from tests.commentary.invented import innings_of, play
from tests.commentary.reading import outcomes, played, read, sheet, workbook

BALLS = play(1, overs=20)
FIRST, SECOND = innings_of(BALLS)
WITH_GAP = [b for b in BALLS if (b.innings, b.over) not in ((1, 3), (1, 4))]


def test_missing_overs_are_named_and_later_scores_are_marked_inexact():
    match = read(layouts.one_line_each(WITH_GAP))
    assert match.warnings == ("Innings 1 is missing overs 4 to 5 (3.1 to 4.6).",)
    assert [d.score_exact for d in match.deliveries] == [
        b.innings == 2 or b.over < 3 for b in WITH_GAP
    ]


@pytest.mark.parametrize("write", [layouts.cricinfo_paste, layouts.analyst_table])
def test_stated_totals_make_the_score_exact_again_after_a_gap(write):
    assert [(d.after.runs, d.score_exact) for d in read(write(WITH_GAP)).deliveries] == [
        (b.score, True) for b in WITH_GAP
    ]


def test_a_stretch_pasted_twice_is_read_once():
    match = read(layouts.one_line_each([*BALLS[:40], *BALLS[30:]]))
    assert outcomes(match) == played(BALLS)
    assert match.warnings == ("10 repeated balls were read once.",)


def test_a_ball_lost_from_unnumbered_text_is_placed_where_the_strike_changes():
    lines = ["Lowe to Cole, dot"] + ["Lowe to Finn, dot"] * 4 + ["Rao to Cole, dot"]
    match = read("\n".join(lines))
    assert [d.ball for d in match.deliveries] == ["0.1", "0.3", "0.4", "0.5", "0.6", "1.1"]
    assert "over 1 of innings 1 lacks a ball" in match.warnings[0]


def test_a_file_for_each_innings_in_any_order():
    texts = [layouts.one_line_each(one).encode() for one in (SECOND, FIRST)]
    named = read_commentary(list(zip(["inns2.txt", "inns1.txt"], texts, strict=True)))
    assert outcomes(named) == outcomes(read(*texts)) == played(BALLS)


def test_a_sheet_for_each_innings():
    rows = {
        f"Innings {one[0].innings}": sheet([["Ball", "Text"], *([b.number, b.line] for b in one)])
        for one in (SECOND, FIRST)
    }
    assert outcomes(read(workbook(rows))) == played(BALLS)


def test_pages_of_a_feed():
    pages = [layouts.cricbuzz_wrapped(BALLS[at : at + 30]) for at in range(0, len(BALLS), 25)]
    assert outcomes(read(*pages)) == played(BALLS)


@pytest.mark.parametrize("order", [1, -1])
def test_a_scorer_gives_names_and_scores_and_a_commentator_the_words(order):
    text = "\n".join(
        f"{b.number} {b.bowler.split()[-1]} to {b.batter.split()[-1]}, {b.cricinfo}, {b.text}"
        for b in WITH_GAP
    )
    match = read(*[layouts.deliveries_table(BALLS), text][::order])
    assert not match.warnings
    assert [(d.bowler, d.batter, d.after.runs, d.text) for d in match.deliveries] == [
        (b.bowler, b.batter, b.score, b.text * (b in WITH_GAP)) for b in BALLS
    ]


def test_files_of_different_matches_are_refused():
    with pytest.raises(BadInputError, match=r"fileb\.txt: it seems to be another match"):
        read(layouts.one_line_each(BALLS), layouts.one_line_each(play(2, overs=20)))


def test_two_matches_in_one_text_are_refused():
    with pytest.raises(BadInputError, match="many matches"):
        read(layouts.one_line_each([*BALLS, *play(2, overs=20)]))


def test_a_table_of_many_matches_lists_them_and_takes_a_pick():
    other = layouts.deliveries_table(play(2)).replace("\n7,", "\n8,").replace("Valley", "Hill")
    season = layouts.deliveries_table(BALLS) + other
    with pytest.raises(BadInputError, match="it holds 2 matches") as refusal:
        read(season)
    assert str(refusal.value).splitlines()[1:] == [
        "  7  Harbour Kings v Valley Rovers",
        "  8  Harbour Kings v Hill Rovers",
    ]
    assert refusal.value.choices["8"] == "Harbour Kings v Hill Rovers"
    assert outcomes(read(season, pick="7")) == played(BALLS)
    assert outcomes(read(season, pick="hill")) == played(play(2))
    with pytest.raises(BadInputError, match="none of its 2 matches fit 'Leeds'"):
        read(season, pick="Leeds")


def test_a_total_row_is_neither_a_ball_nor_a_match():
    table = layouts.deliveries_table(BALLS) + "Total" + "," * 17 + "412,,,\n"
    assert outcomes(read(table)) == played(BALLS)


def test_a_stated_total_that_the_next_takes_back_is_not_believed():
    balls = [replace(b, score=b.score + (b.over in (2, 3))) for b in FIRST]
    match = read(layouts.cricinfo_old_paste(balls))
    assert [d.after.runs for d in match.deliveries] == [b.score for b in FIRST]


def under_id(balls, match_id):
    return layouts.deliveries_table(balls).replace("\n7,", f"\n{match_id},")


@pytest.mark.parametrize("rows", [1, 2])
@pytest.mark.parametrize("order", [1, -1])
def test_a_second_match_of_a_row_or_two_is_a_match(rows, order):
    table = "".join([under_id(BALLS, 7), under_id(play(2)[:rows], 8)][::order])
    with pytest.raises(BadInputError, match="it holds 2 matches"):
        read(table)
    assert outcomes(read(table, pick="7")) == played(BALLS)


def test_an_id_mistyped_amid_a_match_is_not_a_match():
    lines = layouts.deliveries_table(BALLS).split("\n")
    lines[20] = "7" + lines[20]
    assert outcomes(read("\n".join(lines))) == played(BALLS)


FIRST_TEXT, SECOND_TEXT = (layouts.one_line_each(one) for one in innings_of(play(1)))
STRANGERS = {
    "its match id is 8, not 7": (under_id(FIRST, 7), under_id(SECOND, 8)),
    "its date is 2024-06-01": (
        f"Date: 4 May 2024\n{FIRST_TEXT}",
        f"Date: 1 June 2024\n{SECOND_TEXT}",
    ),
    "more than two sides": (
        f"Match: Oakfield v Ashby\n{FIRST_TEXT}",
        f"Match: Oakfield v Denton\n{SECOND_TEXT}",
    ),
    "its players or innings differ": (
        layouts.one_line_each(FIRST),
        layouts.one_line_each(innings_of(play(2))[0]),
    ),
}


@pytest.mark.parametrize("cause", STRANGERS)
def test_single_innings_of_different_matches_are_refused(cause):
    with pytest.raises(BadInputError, match=f"another match: .*{cause}"):
        read(*STRANGERS[cause])


def test_innings_on_different_days_under_different_spellings_are_one_match():
    first = f"Match: South Africa v India\nDate: 4 May 2024\n{FIRST_TEXT}"
    second = f"Match: RSA v India Men\nDate: 6 May 2024\n{SECOND_TEXT}"
    assert outcomes(read(first, second)) == played(play(1))
