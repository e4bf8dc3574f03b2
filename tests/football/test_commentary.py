import gzip
import json
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.errors import BadInputError
from app.football.commentary import read_commentary
from app.football.commentary.wording import entry_from
from tests.commentary.reading import sheet, workbook

UPDATES = [
    ("3", "Corner, Kestrel Bay. Conceded by Tom Ash."),
    ("23", "Goal! Kestrel Bay 1, Marlow 0. Íñigo de la Peña (Kestrel Bay) header, far post."),
    ("45+2", "Sam Okoro (Marlow) is shown the yellow card."),
    ("47", "Lee Arden (Kestrel Bay) wins a free kick on the left."),
    ("90+1", "Own Goal by Tom Ash, Marlow. Kestrel Bay 2, Marlow 0."),
]
MEANING = [
    ("corner", 1, 150, "Kestrel Bay", None, ()),
    ("goal", 1, 1350, "Kestrel Bay", "Íñigo de la Peña", ("header",)),
    ("yellow_card", 1, 2790, "Marlow", "Sam Okoro", ()),
    ("free_kick", 2, 2790, "Kestrel Bay", "Lee Arden", ("free kick",)),
    ("goal", 2, 5430, "Kestrel Bay", "Tom Ash", ("own goal",)),
]
LAYOUTS = {
    "apostrophe": "\n".join(f"{time}' {text}" for time, text in UPDATES),
    "newest first": "\n".join(f"{time}\u2019: {text}" for time, text in UPDATES[::-1]),
    "min": "A report\n\n" + "\n\n".join(f"{time} min: {text}" for time, text in UPDATES),
    "bare": "\n".join(f"{time}. {text}" for time, text in UPDATES),
    "brackets": "\r\n".join(f"- [{time}'] {text}" for time, text in UPDATES),
    "wrapped": "\n".join(f"{time}' " + text.replace(" ", "\n", 3) for time, text in UPDATES),
    "blocks": "\n".join(
        "{}'\nPost update\n{}".format(time.replace("+", "'+"), text) for time, text in UPDATES[::-1]
    ),
    "csv": "Minute,Commentary\n" + "\n".join(f'{time},"{text}"' for time, text in UPDATES),
    "unquoted csv": "minute,text\n" + "\n".join(f"{time},{text}" for time, text in UPDATES),
    "titled": "Cup final;\n\ntext;min\n" + "\n".join(f"{text};{time}'" for time, text in UPDATES),
    "headless": "\n".join(f"{time}\t{text}" for time, text in UPDATES),
    "json": json.dumps([{"minute": time, "text": text} for time, text in UPDATES]),
}


def read(*texts):
    return read_commentary([(f"feed{n}.txt", text.encode()) for n, text in enumerate(texts, 1)])


def meaning(commentary):
    return [(e.kind, *e.time, e.team, e.player, e.details) for e in commentary.entries]


def soccernet(*annotations):
    head = {
        "gameHomeTeam": "Kestrel Bay",
        "gameAwayTeam": "Marlow",
        "gameDate": "01/02/2024 - 15:00",
    }
    return json.dumps(head | {"annotations": annotations})


def statsbomb(*teams, **fields):
    """One event for each team."""
    event = {"period": 1, "timestamp": "00:01:00.000", "type": {"name": "Clearance"}} | fields
    return json.dumps([event | {"team": {"name": team}} for team in teams])


@pytest.mark.parametrize("layout", LAYOUTS)
def test_every_layout_means_the_same(layout):
    commentary = read(LAYOUTS[layout])
    assert meaning(commentary) == MEANING
    assert [entry.text for entry in commentary.entries] == [text for _, text in UPDATES]
    assert commentary.teams == ("Kestrel Bay", "Marlow")


@pytest.mark.parametrize(
    ("table", "times"),
    [
        ("44:10 Foul\n46:30 Foul\n45:20 Foul\n61:00 Foul",
         [(1, 2650), (1, 2790), (2, 2720), (2, 3660)]),
        ("gameTime,label\n1 - 46:00,Foul\n2 - 46:00,Foul", [(1, 2760), (2, 5460)]),
        ("half,time,event\n1,46:30,Foul\n2,01:30,Foul", [(1, 2790), (2, 2790)]),
        ("period,minute,second,type\n1st,3,5,Foul\n2nd,50,0,Foul", [(1, 185), (2, 3000)]),
        ("half,minute,type\nSecond half,60,Foul\nFirst half extra time,95,Foul\nET 2,110,Foul",
         [(2, 3570), (3, 5670), (4, 6570)]),
        ("half,minute,type\nET1,95,Foul\nExtra time,111,Foul", [(3, 5670), (4, 6630)]),
        ("minute,added time,type\n45,2,Foul\n90.0,,Foul", [(1, 2790), (2, 5370)]),
        ('time,type\n23:15:00,Foul\n"2 days, 13:05:00",Foul', [(1, 1395), (2, 3665)]),
        ("time,type\n00:23:15,Foul\n01:01:05,Foul", [(1, 1395), (2, 3665)]),
        ("88' Foul by A.\n93' Foul by B.", [(2, 5250), (2, 5550)]),
        ("93' Foul by A.\n111' Foul by B.", [(3, 5550), (4, 6630)]),
    ],
)  # fmt: skip
def test_times_find_their_periods(table, times):
    assert [entry.time for entry in read(table).entries] == times


def test_markup_in_a_feed_hides_no_goal():
    [entry] = read("minute,text\n23,<p><b>Goal!</b>&nbsp;Header.</p><p>Far post.</p>").entries
    assert (entry.kind, entry.text) == ("goal", "Goal! Header. Far post.")


@pytest.mark.parametrize("half", ["Penalties", "Shoot-out", "5"])
def test_a_kick_in_the_shoot_out_is_no_goal(half):
    table = f"half,minute,text\n2,88,Goal! Header.\n{half},120,Goal! Low to the left."
    assert [entry.kind for entry in read(table).entries] == ["goal", "shoot_out"]


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("GOOOAL!!! What a hit", "goal"),
        ("Arden scores from the spot", "goal"),
        ("Goal kick to Marlow", "comment"),
        ("Arden almost scores with a volley", "shot"),
        ("The scores are level at the break", "comment"),
        ("Goal ruled out for offside", "goal_disallowed"),
        ("Arden scores, but the flag is up for offside", "offside"),
        ("Attempt saved in the centre of the goal.", "shot"),
        ("Second yellow card to Sam Okoro (Marlow).", "red_card"),
        ("Goal! Kestrel Bay 1(3), Marlow 1(2). Lee Arden (Kestrel Bay) converts.", "shoot_out"),
    ],
)
def test_words_tell_the_kind(text, kind):
    assert read(f"10' {text}").entries[0].kind == kind


def test_the_assist_is_not_the_goal():
    (goal,) = read(
        "9' Goal! Lee Arden (Bay) left footed shot. Assisted by Ash with a header."
    ).entries
    assert goal.details == ("left foot",)


def test_overlapping_pages_give_each_entry_once():
    lines = [f"{minute}' Foul by number {minute}." for minute in range(20, 0, -1)]
    assert len(read("\n".join(lines[:14] + lines[6:])).entries) == 20


def test_a_goal_in_three_files_is_one_goal_with_the_closest_time_and_fullest_words():
    labels = soccernet(
        {"gameTime": "1 - 22:20", "position": "1340500", "label": "Goal", "team": "home"}
    )
    captions = soccernet(
        {
            "gameTime": "1 - 22:55",
            "position": "1375000",
            "label": "soccer-ball",
            "description": "In!",
        },
        {
            "gameTime": "2 - 05:00",
            "position": "300000",
            "label": "",
            "description": "He scores often.",
        },
    )
    commentary = read(LAYOUTS["csv"], labels, captions)
    first, own = (entry for entry in commentary.entries if entry.kind == "goal")
    assert (first.time, first.slack_s, first.text) == ((1, 1340.5), 2, UPDATES[1][1])
    assert own.details == ("own goal",)
    assert str(commentary.date) == "2024-02-01"


def test_statsbomb_events_are_put_into_words():
    def event(stamp, name, **more):
        who = {"team": {"name": "Marlow"}, "player": {"name": "Sam Okoro"}}
        return {"period": 2, "timestamp": stamp, "type": {"name": name}, **who, **more}

    shot = {"outcome": {"name": "Goal"}, "body_part": {"name": "Head"}}
    events = [
        event("00:01:00.000", "Carry"),
        event("00:02:00.000", "Shot", shot=shot, duration=0.5),
        event("00:03:00.000", "Foul Committed", foul_committed={"card": {"name": "Red Card"}}),
    ]
    assert [(e.text, e.time.clock_s) for e in read(json.dumps(events)).entries] == [
        ("Goal, Sam Okoro (Marlow): header.", 2820.5),
        ("Foul, Sam Okoro (Marlow).", 2880),
        ("Red card, Sam Okoro (Marlow).", 2880),
    ]


def test_statsbomb_teams_are_a_pair_or_unknown():
    assert read(statsbomb("Marlow", "Penn")).teams == ("Marlow", "Penn")
    assert read(statsbomb("Marlow")).teams == ()
    (whistle,) = read(statsbomb(None, type={"name": "Half End"})).entries
    assert whistle.kind == "whistle"


def test_statsbomb_names_lose_what_no_database_can_store():
    assert read(statsbomb("Mar\0low\ud83d")).entries[0].team == "Marlow"


def test_what_is_missing_is_said():
    (goals,) = read("80' Goal! Kestrel Bay 2, Marlow 1. Lee Arden (Kestrel Bay).").warnings
    assert "3 goals, but it reports only 1" in goals
    (time,) = read("minute,text\n3,Foul by A\nsoon,Foul by B").warnings
    assert '"soon" is not a match time' in time
    (time,) = read(f"minute,text\n3,Foul by A\n{'9' * 5000}:00:00,Foul by B").warnings
    assert "is not a match time" in time


@pytest.mark.parametrize(
    ("texts", "cause"),
    [
        ([" \n"], "feed1.txt .* is empty"),
        (["12.3 Starc to Kohli, FOUR\n12.4 Starc to Kohli, no run"], "no entry with a match time"),
        (['{"annotations": ['], "broken or cut short"),
        (['[{"type": {"name": "Shot"}, "period": 1}]'], "event 1 has no valid period"),
        (
            [LAYOUTS["csv"], "9' Goal! Elmbridge 1, Thornton 0."],
            "feed2.txt .* Elmbridge v Thornton",
        ),
        ([LAYOUTS["min"] + "\n9' Goal! Elmbridge 1, Thornton 0."], "more than one match"),
        ([statsbomb("Marlow", timestamp="00:nan:00")], "event 1 has no valid period"),
        ([statsbomb("Marlow", "Penn", "Oakhill")], "more than one match"),
        (["match_id,minute,text\n7,3,Corner\n8,9,Foul"], "it holds 2 matches"),
        (['<?xml version="1.0"?><events><event minute="3"/></events>'], "it is XML"),
        (["Corner, Oakfield.\n3'\nFoul by Cole.\n9'"], "stand below its words"),
        (["9' Goal! Real Madrid 1, Elche 0.", "9' Goal! Real Betis 1, Elche 0."], "Real Betis"),
        (["9' Goal! Lyon 1, Nantes 0.", "9' Goal! Chelsea 1, Everton 0."], "Chelsea v Everton"),
        (["%PDF-1.7"], "it is a PDF"),
        (["1' Foul\n" * 200_000], "limit is 5,000 entries"),
    ],
)
def test_bad_files_are_refused_with_the_cause(texts, cause):
    with pytest.raises(BadInputError, match=cause):
        read(*texts)


@given(st.sampled_from(sorted(LAYOUTS)), st.integers(0, 500), st.text(max_size=12))
def test_damage_never_crashes_the_reader(layout, at, damage):
    text = LAYOUTS[layout]
    try:
        assert read(text[:at] + damage + text[at + len(damage) :]).entries
    except BadInputError as error:
        assert "feed1.txt" in str(error)


@pytest.mark.parametrize(
    ("name", "goals", "yellow_cards"),
    [
        ("bbc/2015-08-30_swansea_manchester_united.txt", 3, 4),
        ("soccernet_captions/fc_porto_chelsea.json", 3, 7),
        ("soccernet_labels/crystal_palace_arsenal.json", 3, 4),
        ("statsbomb/events.json", 3, 2),
    ],
)
def test_real_feeds(corpus, name, goals, yellow_cards):
    commentary = read_commentary([(name, (corpus / "football" / "feeds" / name).read_bytes())])
    kinds = Counter(entry.kind for entry in commentary.entries)
    assert (kinds["goal"], kinds["yellow_card"], len(commentary.teams)) == (goals, yellow_cards, 2)
    assert not commentary.warnings


def test_a_sheet_for_each_half_and_a_gzipped_file_lose_nothing():
    halves = {"First": UPDATES[:3], "Second": UPDATES[3:]}
    book = workbook({name: sheet([("Minute", "Text"), *rows]) for name, rows in halves.items()})
    for content in (book, gzip.compress(LAYOUTS["csv"].encode())):
        assert meaning(read_commentary([("feed", content)])) == MEANING


def test_the_same_sides_on_another_day_are_another_match():
    first = soccernet({"gameTime": "1 - 02:30", "label": "Corner"})
    with pytest.raises(BadInputError, match="dated 2024-04-01"):
        read(first, first.replace("01/02/2024", "01/04/2024"))


def test_an_own_goal_counts_for_the_other_side_however_its_own_is_spelt():
    text = LAYOUTS["apostrophe"].replace("Tom Ash, Marlow.", "Tom Ash, Kestrel Bay FC.")
    assert read(text).entries[-1].team == "Marlow"


def test_short_names_are_the_same_teams():
    full = "9' Goal! Manchester United 1, Paris Saint-Germain 0."
    assert len(read(full, "9' Goal! Man Utd 1, PSG 0.").entries) == 1


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("No goal! The flag was up.", "goal_disallowed"),
        ("No goal there, as the ball rolls wide.", "comment"),
        ("Elsewhere, Quill scores for Harbour Town.", "comment"),
    ],
)
def test_talk_of_a_goal_is_not_one(text, kind):
    assert entry_from(text).kind == kind
