import pytest

from app.errors import BadInputError
from app.search import index, register
from tests.search.conftest import add, ask, found


def aliases(library, text):
    return {p.name: p.aliases for p in register.list_players(library, text).players}


def test_one_kohli_and_two_currans(library):
    (kohli,) = register.list_players(library, "kohli").players
    assert (kohli.aliases, kohli.balls_faced, kohli.balls_bowled) == (["V Kohli", "Kohli"], 8, 2)
    assert set(aliases(library, "curran")) == {"Sam Curran", "Tom Curran"}


def test_a_split_and_a_merge_last_through_a_rebuild(own):
    register.split(own, "Kohli")
    register.merge(own, ["Root", "Head"], "Rob Headley")
    index.rebuild(own)
    assert aliases(own, "kohli") == {"Kohli": ["Kohli"], "V Kohli": ["V Kohli"]}
    assert found(own, bowler=["Kohli"]) == ""
    assert found(own, "headley wicket") == found(own, "root wicket") == "S0.2 F0.6"
    assert register.merge(own, ["Kohli"], "V Kohli").aliases == ["V Kohli", "Kohli"]


def test_the_fullest_alias_can_be_the_one_to_leave(own):
    assert register.split(own, "V Kohli").balls_faced == 0
    assert aliases(own, "kohli") == {"Kohli": ["Kohli"], "V Kohli": ["V Kohli"]}


def test_namesakes_are_split_by_team(own):
    add(own, "Third", "0.1 Oak to Head, FOUR, driven")
    assert register.split(own, "Head", "new south wales").name == "Head (New South Wales)"
    assert found(own, batter=["Head"]) == "T0.1"
    assert found(own, batter=["Head (New South Wales)"]) == "S0.1 S0.2"


def test_traits_filter_and_follow_a_fuller_name(own):
    register.set_traits(own, "kohli", {"batting_hand": "right", "bowling_type": "pace"})
    register.set_traits(own, "Starc", {"bowling_type": "pace"})
    register.set_traits(own, "V Kohli", {"bowling_type": None})
    add(own, "Third", "0.1 Oak to Virat Kohli, SIX, lofted")
    assert found(own, "six", batting_hand=["right"]) == "F0.3 F1.1 T0.1"
    assert found(own, "six", bowling_type=["pace"]) == "F0.3"
    assert ask(own, "six").facets["batter"][0].value == "Virat Kohli"


@pytest.mark.parametrize(
    ("change", "reason"),
    [
        (lambda library: register.set_traits(library, "Curran", {}), "Sam Curran or Tom Curran"),
        (lambda library: register.merge(library, ["Nobody"], "Starc"), "No player is called"),
        (lambda library: register.split(library, "Starc"), "no other alias"),
        (lambda library: register.split(library, "Kohli", name="Starc"), "Another player"),
    ],
)
def test_a_change_that_makes_no_sense_is_refused(library, change, reason):
    with pytest.raises(BadInputError, match=reason):
        change(library)
