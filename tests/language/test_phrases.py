import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.cricket.language import phrases_of
from tests.language.conftest import ball


@pytest.mark.parametrize(
    ("text", "role"),
    [
        ("back of a length and angling in", "bowler"),
        ("141.5kph", "bowler"),
        ("tossed up on middle", "bowler"),
        ("Velloway goes round the wicket", "bowler"),
        ("clipped off the pads through midwicket", "batter"),
        ("rocks back and cuts", "batter"),
        ("Arden gets right behind it", "batter"),
        ("the fielder dives and saves two", "other"),
        ("the crowd is on its feet", "other"),
        ("that brings up the fifty partnership", "other"),
    ],
)
def test_whose_action_a_phrase_describes(text, role):
    assert [phrase.role for phrase in phrases_of([ball(text)])[0]] == [role]


@given(st.text(st.sampled_from("aA1 .,:!-'\n\u0301é😀"), max_size=40))
def test_phrases_are_pieces_of_the_text_in_order(text):
    end = 0
    for phrase in phrases_of([ball(text)])[0]:
        assert end <= phrase.start < phrase.end
        assert text[phrase.start : (end := phrase.end)] == phrase.text
