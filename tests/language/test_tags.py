import pytest

from app.cricket.domain import Extra
from app.cricket.language import tagging_of
from app.cricket.language.words import stems_of
from tests.language.conftest import ball


def tagged(text, **facts):
    (tagging,) = tagging_of([ball(text, **facts)])
    tags = {f"{kind}:{value}" for kind, values in tagging.tags.items() for value in values}
    return tags, tags | {f"{kind}:{value}" for kind, odds in tagging.odds.items() for value in odds}


@pytest.mark.parametrize(
    ("text", "tag"),
    [
        ("short on the body, swivels and helps it to fine leg", "stroke:pull"),
        ("full outside off, driven through the covers", "stroke:cover drive"),
        ("shoulders arms", "stroke:leave"),
        ("right in the blockhole, dug out", "length:yorker"),
        ("a googly, and he does not pick it", "variation:googly"),
        ("eased down to long-on", "field:long-on"),
        ("gets an inside edge onto the pad", "contact:inside edge"),
        ("skied to the deep, and put down!", "fielding:dropped catch"),
        ("given not out, and they take the review", "review:review"),
        ("out comes the helicopter", "stroke:helicopter"),
    ],
)
def test_words_give_a_tag(text, tag):
    assert tag in tagged(text)[0]


@pytest.mark.parametrize(
    ("text", "tag"),
    [
        ("pulls his length back, pushed to cover", "stroke:pull"),
        ("pulls his length back", "stroke:pull"),
        ("driven to sweeper cover", "stroke:sweep"),
        ("off cutter, nudged to midwicket", "stroke:cut"),
        ("an off cutter", "stroke:cut"),
        ("driven, and cut off by mid-off", "stroke:cut"),
        ("dropped short, and he drops it at his feet", "fielding:dropped catch"),
        ("they decide against the review", "review:review"),
        ("what a moment", "line:outside off"),
        ("what a moment", "length:good length"),
    ],
)
def test_a_false_friend_or_a_guess_gives_none(text, tag):
    assert tag not in tagged(text)[1]


@pytest.mark.parametrize(
    ("text", "stated", "kind"),
    [
        ("bowled short, and caught at fine leg", None, "caught"),
        ("into the stumps, bowled him", None, "bowled"),
        ("Arden c \u2020Okoro b Velloway 12", "caught", "caught behind"),
        ("a direct hit, and he is caught short", "run_out", "run out"),
    ],
)
def test_kind_of_dismissal(text, stated, kind):
    assert f"dismissal:{kind}" in tagged(text, wicket=True, dismissal=stated)[0]


def test_a_scorers_code_prevails_over_the_words():
    tags, possible = tagged("pulled away", codes={"stroke": "Slog Sweep"})
    assert {"stroke:slog sweep", "stroke:sweep"} <= tags
    assert "stroke:pull" not in possible


def test_a_ball_with_no_words_has_only_the_scorebooks_tags():
    assert tagged("", extra=Extra.LEG_BYE)[1] == {"outcome:runs", "extra:leg bye"}
    assert tagging_of([]) == []


@pytest.mark.parametrize(
    "spellings",
    ["midwicket|mid-wicket|Mid Wicket", "drive|drove|driven|driving", "six|sixes", "cut|cutting"],
)
def test_spellings_share_their_stems(spellings):
    assert len({tuple(stems_of(spelling)) for spelling in spellings.split("|")}) == 1
