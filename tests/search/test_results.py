import pytest

from app.search import Query, every_hit, hits_by_id
from app.search.completion import complete
from tests.search.conftest import ask, found, names


def only(library, query, **fields):
    (hit,) = ask(library, query, all=False, **fields).hits
    return hit


def test_a_hit_has_the_seconds_and_the_phrase_of_the_action_asked_for(library):
    yorker, pull = only(library, "yorker"), only(library, "pull six")
    assert (yorker.role, yorker.start_s, yorker.end_s) == ("bowler", 151, 156)
    assert yorker.phrase == "a fast yorker at the base of middle stump"
    assert (pull.role, pull.start_s, pull.end_s) == ("batter", 63.5, 69)
    assert (pull.clip.start_s, pull.clip.stroke_s, pull.clip.end_s) == (60, 65, 73)
    assert [pull.phrase[start:end] for start, end in pull.highlights] == ["pulls"]
    assert [pull.text[start:end] for start, end in pull.text_highlights] == ["pulls"]


def test_a_plain_word_takes_the_role_of_its_phrase(library):
    assert only(library, "ribs").role == "bowler"
    assert only(library, "jabs").role == "batter"
    assert only(library, "dropped catch").phrase == "and Warner drops the catch"
    assert found(library, "ribs", role="batter") == ""


def test_padding_stays_inside_the_video(library):
    first, last = only(library, "ball:0.1", lead_s=10, lag_s=1), only(library, "wide", lag_s=30)
    assert (first.start_s, first.end_s, last.end_s) == (0, 10, 284)


def test_balls_with_no_video_are_counted_but_listed_only_on_request(library):
    results = ask(library, "yorker", all=False)
    assert (results.total, results.without_video) == (1, 2)
    hit = ask(library, "dug").hits[0]
    assert (hit.video, hit.start_s, hit.confidence, hit.clip) == (None,) * 4


def test_a_ball_with_no_words_shows_its_headline(library):
    assert ask(library, "kohli to muller single").hits[0].phrase == "V Kohli to Zoë Müller, 1 run"


@pytest.mark.parametrize(
    ("filters", "balls"),
    [
        ({"competition": ["spring cup"]}, "F0.2 F0.3 F1.1 F1.3"),
        ({"date_to": "2023-12-31"}, "S0.4 S1.1"),
        ({"date_from": "2024-03-01", "over_from": 2}, "F1.1 F1.3"),
        ({"over_to": 1, "batting_team": ["India"]}, "F0.2 F0.3"),
        ({"bowling_team": ["India"]}, "S0.4 S1.1"),
        ({"batter": ["kohli"], "bowler": ["Starc", "Bumrah"]}, "F0.2 F0.3"),
        ({"outcome": ["six"], "tag": ["stroke:pull", "slog sweep"]}, "S1.1 F0.3"),
        ({"tag": ["stroke:pull", "outcome:four"]}, "F1.3"),
        ({"min_confidence": 0.8}, "F0.2 F0.3"),
        ({"innings": [2]}, ""),
        ({"batter": ["Nobody"]}, ""),
    ],
)
def test_filters(library, filters, balls):
    assert found(library, "boundary", **filters) == balls


@pytest.mark.parametrize("query", ["", "kohli", "pull shot", "off stump", "short ribs"])
def test_every_facet_count_is_the_total_with_that_filter(library, query):
    facets = ask(library, query, limit=0).facets
    assert facets["match"] and facets["tag"] and facets["role"]
    for name, counts in facets.items():
        for count in counts:
            value = count.value if name in ("role", "min_confidence") else [count.value]
            assert ask(library, query, limit=0, facets=False, **{name: value}).total == count.count


@pytest.mark.parametrize("sort", ["relevance", "match"])
def test_pages_add_up_to_every_hit(library, sort):
    whole = every_hit(library, Query(q="kohli", all=True, limit=1, sort=sort))
    pages = [ask(library, "kohli", limit=3, offset=at, sort=sort) for at in range(0, 15, 3)]
    assert [hit for page in pages for hit in page.hits] == whole
    assert {page.total for page in pages} == {len(whole)} == {10}


def test_hits_by_id_keep_their_order_and_need_no_query(library):
    ball, event = only(library, "yorker"), ask(library, "free kick").hits[0]
    hits = hits_by_id(library, [event.id, "gone", "\0", ball.id])
    assert [(hit.id, hit.start_s, hit.end_s) for hit in hits] == [
        (event.id, None, None),
        (ball.id, 150, 163),
    ]
    assert hits_by_id(library, [ball.id], role="bowler")[0].end_s == 156


def completions(library, text, within=None):
    return [s.q for s in complete(library, text, within=within).suggestions]


def test_completion(library):
    assert completions(library, "kohli cover d")[0] == "kohli cover drive"
    assert set(completions(library, "six cur")) == {"six Sam Curran", "six Tom Curran"}
    assert completions(library, "mull") == ["Zoë Müller"]
    assert completions(library, "yell") == ["yellow card"]
    assert completions(library, "doos") == []


def test_nothing_comes_from_beyond_the_matches_allowed(library, ids):
    within = {ids["First"]}
    assert names(ask(library, "yorker", within)) == ["F0.6"]
    assert ask(library, "", within, match=[ids["Second"]]).total == 0
    assert ask(library, "", set()).total == 0
    assert completions(library, "bumr", within) == []
    for query in ("", "curran", "bumra", "seagul", "rams", "new south"):
        reply = ask(library, query, within).model_dump_json().lower()
        assert not any(
            s in reply for s in ("tom c", "bumrah", "seagull", "ramsey", "wales", "second")
        )
