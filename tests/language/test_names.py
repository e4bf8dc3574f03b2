import pytest

from app.cricket.language.names import Alias, identify


def players(*aliases, rulings=None):
    """Each "name/team" is in a match of its own, unless "/number" says which."""
    seen = {}
    for position, alias in enumerate(aliases):
        name, team, match = [*alias.split("/"), "", ""][:3]
        seen[Alias(name, team)] = {int(match or 100 + position)}
    found = identify(seen, rulings or {})
    return [found[alias] for alias in seen]


@pytest.mark.parametrize(
    "aliases",
    [
        ("Virat Kohli", "V Kohli", "Kohli", "V. Kohli", "KOHLI", "Virat"),
        ("Faf du Plessis", "F du Plessis", "du Plessis"),
        ("MS Dhoni", "M.S. Dhoni", "M S Dhoni", "Dhoni"),
        ("Kevin O'Brien", "KJ O\u2019Brien", "OBrien"),
        ("Nitish Kumar Reddy", "Nitish Reddy"),
        ("Virat Kohli/India/1", "Kohli/India/1"),
    ],
)
def test_spellings_of_one_player(aliases):
    assert set(players(*aliases)) == {aliases[0].split("/")[0]}


def test_two_currans_are_two_and_a_bare_one_is_neither():
    assert players("Sam Curran", "Tom Curran", "SM Curran", "TK Curran", "Curran") == [
        *("Sam Curran", "Tom Curran") * 2,
        "Curran",
    ]


def test_a_team_settles_a_bare_name():
    assert players("Sam Curran/Lions", "Tom Curran/Hawks", "Curran/Hawks")[2] == "Tom Curran"


def test_names_that_one_match_tells_apart_stay_apart():
    assert players("I Sharma/India/1", "Sharma/India/1") == ["I Sharma", "Sharma"]
    assert players("Rashid Khan/Lions/1", "Khan/Hawks/1") == ["Rashid Khan", "Khan"]
    assert len(set(players("HH Pandya", "KH Pandya", "HK Pandya"))) == 3


def test_a_ruling_prevails():
    rulings = {Alias("Kohli", ""): "Kohli", Alias("Cheeku", ""): "V Kohli"}
    assert players("V Kohli", "Kohli", "Cheeku", rulings=rulings) == ["V Kohli", "Kohli", "V Kohli"]
