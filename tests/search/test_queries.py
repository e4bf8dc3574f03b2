import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from app.errors import BadInputError
from tests.search.conftest import ask, found, names


@pytest.mark.parametrize(
    ("query", "balls"),
    [
        ("pull shot", "S0.3 F0.3 F1.3"),
        ("PULLED", "S0.3 F0.3 F1.3"),
        ("kohli cover drive", "F0.2"),
        ("bumrah yorker wicket", "S0.2"),
        ("sixes over long-on", "F1.1"),
        ("sixes over longon", "F1.1"),
        ("dropped catch", "F1.2"),
        ("warner dropped catch", "F1.2"),
        ("kohli against starc", "F0.1 F0.2 F0.3 F0.4"),
        ("starc to kohli four", "F0.2"),
        ("cut shot", "S0.4"),
        ("sweep", "S1.1"),
        ("review", "S0.5"),
        ("bowled", "S0.2 F0.6"),
        ("wide", "F1.4"),
        ("short and wide", "S0.4"),
        ("yorker stumps", "S0.1 S0.2 F0.6"),
        ("stumped", ""),
        ("six", "S1.1 F0.3 F1.1"),
        ("kohli sixes", "F0.3 F1.1"),
        ("sixes off kohli", "S1.1"),
        ("india sixes", "F0.3 F1.1"),
        ("sixes against india", "S1.1"),
        ("nsw wickets", "S0.2"),
        ("kohli against australia six", "F0.3 F1.1"),
        ("spring cup sixes", "F0.3 F1.1"),
        ("sixes in the 2nd over", "S1.1 F1.1"),
        ("first innings sixes overs 2 to 5", "S1.1 F1.1"),
        ("starc 0.3", "F0.3"),
        ("muller single", "S0.3 S1.2"),
        ("virat kohli four", "F0.2 F1.3"),
        ("tom curran", "S0.4 S0.5 S0.6"),
        ("s curran six", "F1.1"),
        ("over his head", "S0.1 S0.2 F1.4"),
        ("seagulls", "S0.6"),
        ("six or wicket bumrah", "S0.2"),
        # Slips and partial names.
        ("yorkr", "S0.1 S0.2 F0.6"),
        ("kholi covr drive", "F0.2"),
        ("bumr wicket", "S0.2"),
        # For experts.
        ('"pulls his length"', "F0.4"),
        ("\u201clength back\u201d", "F0.4"),
        ('"back length"', ""),
        ('"mid wicket"', "S0.3 S1.1 F1.2"),
        ('"midwicket"', "S0.3 S1.1 F1.2"),
        ("yorker -wicket", "S0.1"),
        ("six NOT sam curran", "S1.1 F0.3"),
        ('six -"deep square"', "S1.1 F1.1"),
        ("-bumrah -starc -curran", "S1.1 S1.2"),
        ("bowler:kohli", "S1.1 S1.2"),
        ('batter:"tom curran" outcome:fours', "S0.4"),
        ("stroke:pulled match:first over:2", "F1.3"),
        ("six date:2023", "S1.1"),
        ("ball:0.3", "S0.3 F0.3"),
        ("text:cover", "F0.2 F0.5"),
        ("?!", ""),
        # Football.
        ("free kick", "D3"),
        ("freekick", "D3"),
        ("yellow card ramsey", "D38"),
        ("booking ramsay", "D38"),
        ("header goal", "D24"),
        ("goals", "D24 D71"),
        ("six yard box", "D11"),
    ],
)
def test_a_query_finds_what_it_means(library, query, balls):
    assert found(library, query) == balls


def test_a_stroke_that_is_named_ranks_above_one_that_is_only_described(library):
    assert names(ask(library, "pull shot"))[-1] == "F1.3"


def test_the_reply_says_how_the_query_was_read(library):
    understood = ask(library, "kholi pulled off starc magnificently -four").understood
    assert [(part.text, part.kind, part.value, part.excluded) for part in understood] == [
        ("kholi", "batter", "V Kohli", False),
        ("pulled", "tag", "stroke:pull", False),
        ("starc", "bowler", "Starc", False),
        ("magnificently", "word", "magnificently", False),
        ("four", "tag", "outcome:four", True),
    ]


def test_off_makes_a_bowler_unless_it_is_part_of_a_place(library):
    assert ask(library, "long on off kohli").understood[1].kind == "bowler"
    assert ask(library, "long off kohli").understood[1].kind == "batter"


def test_an_ambiguous_name_finds_both_and_offers_each(library):
    results = ask(library, "curran")
    assert results.total == 7
    chosen = {choice.label: found(library, choice.q) for choice in results.understood[0].choices}
    assert chosen == {"Sam Curran": "F1.1 F1.2 F1.3 F1.4", "Tom Curran": "S0.4 S0.5 S0.6"}


def test_a_spelling_is_suggested_only_when_it_would_find_something(library):
    assert ask(library, "glorius shot").suggestion == "glorious shot"
    assert ask(library, "glorius starc").suggestion is None
    assert ask(library, "glorious").suggestion is None


def test_a_query_past_the_limit_is_refused(library):
    with pytest.raises(BadInputError, match="40 words"):
        ask(library, "pull " * 41)


PARTS = [
    "-",
    '"',
    ":",
    " ",
    " ",
    "OR",
    "NOT ",
    "kohli",
    "over",
    "7",
    "tag",
    "batter",
    "to",
    "ß",
    "\0",
]


@settings(max_examples=200)
@given(st.lists(st.sampled_from(PARTS) | st.text(max_size=3), max_size=10).map("".join))
@example('batter:"" tag:: stroke:"" match:- \u0301 ½ over ² \ufdfa')
@example("over 99999999999999999999")
def test_any_query_has_an_answer_or_a_reason(library, query):
    try:
        results = ask(library, query)
    except BadInputError as error:
        assert "takes a number" in str(error)
    else:
        assert results.total == len(results.hits)
