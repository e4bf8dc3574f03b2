"""The same three balls in each format, asserted field by field."""

import datetime as dt
import gzip
import json
import quopri
from dataclasses import replace

import pytest

from app.cricket.domain import Commentary, Delivery, Extra, Score
from tests.commentary.reading import read, sheet, workbook, zipped

DAY = dt.date(2024, 5, 4)
TIMES = [dt.datetime(2024, 5, 4, 14, minute, tzinfo=dt.UTC) for minute in (0, 1, 2)]
BALLS = (
    Delivery(1, "0.1", 1, "Lowe", "Núñez", 4, False, "pulled hard", Score(0, 0, 0), boundary=4),
    Delivery(1, "0.2", 2, "Lowe", "Núñez", 1, False, "down leg", Score(4, 0, 1), extra=Extra.WIDE),
    Delivery(1, "0.2", 3, "Lowe", "Núñez", 0, True, "bowled!", Score(5, 0, 1), dismissal="bowled"),
)
SIDES = {"batting_team": "Oakfield", "bowling_team": "Ashby"}
TEAMS = ("Oakfield", "Ashby")
TEXT = """0.1 Lowe to Núñez, FOUR, pulled hard
0.2 Lowe to Núñez, 1 wide, down leg
0.2 Lowe to Núñez, OUT, bowled!
"""


def balls(timed=False, **changes):
    return tuple(
        replace(ball, bowled_at=time if timed else None, **changes)
        for ball, time in zip(BALLS, TIMES, strict=True)
    )


def test_our_own_format():
    text = """Match: Oakfield v Ashby
Date: 4 May 2024
Competition: Village Cup
Players: Ana Núñez, Sam Lowe

Oakfield innings
14:00:00 0.1 Lowe to Núñez, FOUR, pulled hard
14:01:00 0.2 Lowe to Núñez, wide, down leg
14:02:00 0.2 Lowe to Núñez, OUT, bowled!
"""
    players = ("Ana Núñez", "Sam Lowe")
    assert read(text) == Commentary(balls(True, **SIDES), (), TEAMS, DAY, "Village Cup", players)


def test_cricinfo_paste():
    text = (
        "0.2\nW\nLowe to Núñez, OUT\nbowled!\n\nA slip comes in\n\n0.2\n1w\nLowe to Núñez, 1 wide\n"
        "down leg\n0.1\n4\nLowe to Núñez, FOUR runs\npulled hard\n1.55pm: Here come the umpires"
    )
    assert read(text) == Commentary(BALLS)


def test_cricbuzz_paste():
    text = (
        "Lowe to Núñez, THAT'S OUT!! Bowled!!\n0.2\nLowe to Núñez, out, bowled!\n"
        "0.2\nLowe to Núñez, wide, down leg\n0.1\nLowe to Núñez, FOUR, pulled hard\n"
    )
    assert read(text) == Commentary(BALLS)


PAGE = "<html><body><script>var score = '9.9 A to B, SIX'</script>" + "".join(
    f"<div><span>{line[:3]}</span><p>{line[4:].replace('FOUR', '<b>FOUR</b>')}</p></div>"
    for line in TEXT.splitlines()
)
ARCHIVE = (
    b"MIME-Version: 1.0\nContent-Type: multipart/related; boundary=----a\n\n------a\n"
    b"Content-Type: text/html\nContent-Transfer-Encoding: quoted-printable\n\n%b\n------a--\n"
)
WORD = "".join(f"<w:p><w:t>{line}</w:t></w:p>" for line in TEXT.splitlines())
WRAPPINGS = {
    "page": PAGE,
    "page archive": ARCHIVE % quopri.encodestring(PAGE.encode()),
    "word": zipped({"word/document.xml": WORD}),
    "gzip": gzip.compress(TEXT.encode()),
    "code fence": f"```text\n{TEXT}```\n",
    "old mac": TEXT.replace("\n", "\r"),
    "loose accents": TEXT.replace("ú", "u\u0301"),
    **{name: TEXT.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "cp1252")},
}


@pytest.mark.parametrize("name", WRAPPINGS)
def test_text_however_it_is_saved(name):
    assert read(WRAPPINGS[name]) == Commentary(BALLS)


ROWS = [
    ["Over", "Bowler", "Batsman", "Runs", "Extra type", "Wicket", "Shot", "Time", "Notes"],
    [0.1, "Lowe", "Núñez", 4, "", "", "Pull", "2024-05-04 14:00:00", "pulled hard"],
    [0.2, "Lowe", "Núñez", 1, "wide", "", "Pull", "2024-05-04 14:01:00", "down leg"],
    [0.2, "Lowe", "Núñez", 0, "", "bowled", "Pull", "2024-05-04 14:02:00", "bowled!"],
]


@pytest.mark.parametrize("separator", [",", ";", "\t", "|", "workbook"])
def test_table(separator):
    rows = [["Saturday's scoring"], *ROWS]
    content = "\r\n".join(separator.join(map(str, row)) for row in rows)
    if separator == "workbook":
        content = workbook({"Notes": sheet([["Tea at four"]]), "Balls": sheet(rows)})
    assert read(content) == Commentary(balls(True, codes={"stroke": "Pull"}), date=DAY)


def test_cricinfo_feed():
    comments = [
        {
            "inningNumber": 1,
            "oversActual": float(ball.ball),
            "totalRuns": ball.runs,
            "isFour": ball.runs == 4,
            "isWicket": ball.wicket,
            "wides": int(not ball.legal),
            "pitchLength": "FULL",
            "timestamp": ball.bowled_at.isoformat(),
            "bowlerPlayerId": 7041,
            "title": "Lowe to Núñez",
            "commentTextItems": [{"type": "HTML", "html": f"<p>{ball.text}</p>"}],
        }
        for ball in reversed(balls(True))
    ]
    expected = Commentary(balls(True, codes={"length": "FULL"}), date=DAY)
    assert read(json.dumps({"comments": comments})) == expected


def test_espn_feed():
    items = [
        {
            "period": 1,
            "team": {"name": "Oakfield"},
            "preText": "Lowe to open the bowling",
            "shortText": f"Lowe to Núñez, {outcome}",
            "text": ball.text,
            "scoreValue": ball.runs,
            "over": {"actual": float(ball.ball), "runs": ball.after.runs},
            "batsman": {"athlete": {"displayName": "Ana Núñez"}, "totalRuns": 4},
            "bowler": {"athlete": {"displayName": "Sam Lowe"}, "team": {"name": "Ashby"}},
        }
        for ball, outcome in zip(BALLS, ["FOUR runs", "1 wide", "OUT"], strict=True)
    ]
    expected = Commentary(balls(bowler="Sam Lowe", batter="Ana Núñez", **SIDES), teams=TEAMS)
    assert read(json.dumps({"commentary": {"items": items}})) == expected


def test_cricbuzz_feed():
    items = [
        {
            "commText": f"Lowe to Núñez, B0$, {ball.text}",
            "timestamp": int(ball.bowled_at.timestamp() * 1000),
            "overNumber": float(ball.ball),
            "batTeamName": "OAK",
            "commentaryFormats": {"bold": {"formatId": ["B0$"], "formatValue": [word]}},
        }
        for ball, word in zip(balls(True), ["FOUR", "wide", "out"], strict=True)
    ]
    header = {"team1": {"name": "Ashby"}, "team2": {"name": "Oakfield"}, "seriesName": "The Cup"}
    feed = {"commentaryList": items[::-1], "matchHeader": header}
    assert read(json.dumps(feed)) == Commentary(balls(True, **SIDES), (), TEAMS, DAY, "The Cup")


def test_board_feed():
    history = [
        {
            "InningsNo": 1,
            "TeamName": "Oakfield",
            "BatsManName": "Núñez",
            "BowlerName": "Lowe",
            "BallName": ball.ball,
            "ActualRuns": "4" if ball.boundary else "0",
            "BallRuns": str(ball.runs),
            "IsWide": str(int(not ball.legal)),
            "IsWicket": str(int(ball.wicket)),
            "WicketType": "Bowled" * ball.wicket,
            "Commentry": f"Lowe bowling to Núñez, {ball.text}",
            "ShotType": "PULL",
        }
        for ball in BALLS
    ]
    card = [{"PlayerName": "Núñez", "BowlerName": "Lowe", "OutDesc": "b Lowe", "Runs": 4}]
    expected = balls(batting_team="Oakfield", codes={"stroke": "PULL"})
    feed = [{"BattingCard": card, "OverHistory": history}]
    assert read(json.dumps(feed)) == Commentary(expected, teams=("Oakfield",))


CRICSHEET = {
    "json": """{"info": {"teams": ["Ashby", "Oakfield"], "dates": ["2024-05-04"]},
 "innings": [{"team": "Oakfield", "overs": [{"over": 0, "deliveries": [
  {"batter": "Núñez", "bowler": "Lowe", "non_striker": "J Finn",
   "runs": {"batter": 4, "extras": 0, "total": 4}},
  {"batter": "Núñez", "bowler": "Lowe", "extras": {"wides": 1},
   "runs": {"batter": 0, "extras": 1, "total": 1}},
  {"batter": "Núñez", "bowler": "Lowe", "runs": {"batter": 0, "extras": 0, "total": 0},
   "wickets": [{"kind": "bowled", "player_out": "Núñez"}]}]}]}]}""",
    "yaml": """---
info: {teams: [Ashby, Oakfield], dates: [2024-05-04]}
innings:
  - 1st innings:
      team: Oakfield
      deliveries:
        - 0.1: {batsman: Núñez, bowler: Lowe, non_striker: J Finn, runs: {batsman: 4, total: 4}}
        - 0.2: {batsman: Núñez, bowler: Lowe, extras: {wides: 1}, runs: {batsman: 0, total: 1}}
        - 0.3: {batsman: Núñez, bowler: Lowe, runs: {batsman: 0, total: 0}, wicket: {kind: bowled}}
""",
    "csv": """start_date,innings,ball,batting_team,bowling_team,striker,non_striker,bowler,\
runs_off_bat,extras,wides,wicket_type
2024-05-04,1,0.1,Oakfield,Ashby,Núñez,J Finn,Lowe,4,0,,
2024-05-04,1,0.2,Oakfield,Ashby,Núñez,J Finn,Lowe,0,1,1,
2024-05-04,1,0.3,Oakfield,Ashby,Núñez,J Finn,Lowe,0,0,,bowled
""",
    "original csv": """version,1.6.0
info,team,Ashby
info,team,Oakfield
info,date,2024/05/04
ball,1,0.1,Oakfield,Núñez,J Finn,Lowe,4,0,,,,,,"",""
ball,1,0.2,Oakfield,Núñez,J Finn,Lowe,0,1,1,,,,,"",""
ball,1,0.3,Oakfield,Núñez,J Finn,Lowe,0,0,,,,,,bowled,Núñez
""",
}


@pytest.mark.parametrize("name", CRICSHEET)
def test_cricsheet(name):
    expected = Commentary(balls(text="", **SIDES), (), TEAMS, DAY, players=("J Finn",))
    assert read(CRICSHEET[name]) == expected


def test_an_innings_can_begin_with_penalty_runs():
    feed = CRICSHEET["json"].replace('"overs":', '"penalty_runs": {"pre": 5}, "overs":')
    assert [d.before.runs for d in read(feed).deliveries] == [5, 9, 10]


def test_scorebook_with_a_row_for_each_over():
    book = read("Over,Bowler,1,2,3,4,5,6,7,Total\n1,Lowe,.,4,wd,1,W,.,2lb,8\n2,Rao,6,,,,,,,14\n")
    assert [(d.ball, d.bowler, d.runs, d.wicket) for d in book.deliveries[1:]] == [
        ("0.2", "Lowe", 4, False),
        ("0.3", "Lowe", 1, False),
        ("0.3", "Lowe", 1, False),
        ("0.4", "Lowe", 0, True),
        ("0.5", "Lowe", 0, False),
        ("0.6", "Lowe", 2, False),
        ("1.1", "Rao", 6, False),
    ]


def test_labelled_text():
    text = "\n\n".join(
        f"Over: {ball.ball}\nBowler: Lowe, Batsman: Núñez\nResult: {mark}\nCommentary: {ball.text}"
        for ball, mark in zip(BALLS, ["4", "1wd", "W"], strict=True)
    )
    assert read(text) == Commentary(BALLS)


def test_ids_are_not_names_and_a_new_batter_means_a_wicket():
    runs = [
        {"ovr": f"0.{at}", "bat": bat, "bowl": "49764", "r_t": run, "comm": "a swing at that"}
        for at, (bat, run) in enumerate([("111", 1), ("222", 0), ("333", 1), ("111", 0)], 1)
    ]
    match = read(json.dumps({"runs": runs}))
    assert [(d.bowler, d.batter) for d in match.deliveries] == [("", "")] * 4
    assert [d.wicket for d in match.deliveries] == [False, True, False, False]
    assert "inferred" in match.warnings[0]
