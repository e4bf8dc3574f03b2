import json

import pytest
from PIL import Image, ImageDraw, ImageFont

from app.cricket.scorebug import read_bug, score_shown
from app.labelled import read_table
from app.video.still import read_still
from app.vision.ocr import Box, Line
from app.vision.overlay import read_overlay
from tests.servers import sightscreen


def row(*texts, top=600):
    return [Line(Box(130 * at, top, 130 * at + 120, top + 30), t) for at, t in enumerate(texts)]


@pytest.mark.parametrize(
    ("texts", "score"),
    [
        (["KES 88-4", "15.2"], (88, 4, "15.2")),
        (["KES 3/295", "OVERS 47.1"], (295, 3, "47.1")),
        (["KES 101-2", "P2", "14"], (101, 2, "14")),
        (["KES 60/3 (8.0 Ov)"], (60, 3, "8")),
        (["KES 88-4", "15.2", "VELLOWAY 0-25 1.1"], (88, 4, "15.2")),
        (["VELLOWAY 2-9 3.1", "KES 41-2", "OVERS 7.1"], (41, 2, "7.1")),
        (["KES 120-5", "NEED 30 FROM 22"], (120, 5, None)),
        (["KES 120-5", "141.3 KPH"], (120, 5, None)),
        (["KES 14 7-2 P2 24.2"], (147, 2, "24.2")),
        (["KES 3 4 6-2 P3 49.4"], (346, 2, "49.4")),
        (["KES 120-315.2"], (120, 3, "15.2")),
        (["KES 26-1", "NEED 134 TO WIN FROM 45.2 OVERS"], (26, 1, None)),
        (["KES 26-1", "12 OVERS LEFT"], (26, 1, None)),
        (["KES 0-0", "OVERS 0.0"], (0, 0, "0")),
        (["RUN RATE 7.25", "DRINKS"], None),
    ],
)
def test_the_score_is_told_from_what_looks_like_one(texts, score):
    shown = score_shown(row(*texts))
    assert (shown and tuple(shown.values())) == score


@pytest.mark.parametrize(("left", "balls"), [("22", 22), ("3.4 OVERS", 22), ("4 OVERS", 24)])
def test_what_is_left_of_a_chase_is_counted_in_balls(left, balls):
    assert read_bug(tuple(row("KES 120-5", f"NEED 30 FROM {left}"))).balls_left == balls


def test_a_scorecard_is_no_bug():
    card = [line for at in range(5) for line in row(f"BOWLER {at}-2{at}", top=200 + 50 * at)]
    assert score_shown(card) is None


def test_the_command_reads_a_still_and_names_a_bad_file(home, tmp_path):
    still = Image.new("RGB", (960, 540), "darkgreen")
    ImageDraw.Draw(still).text((40, 30), "KES 88-4   OVERS 15.2", font=ImageFont.load_default(26))
    still.save(tmp_path / "still.png")
    (tmp_path / "notes.png").write_text("no picture")
    read = sightscreen(home, "scorebug", tmp_path / "still.png")
    assert json.loads(read.stdout) == {"score": {"runs": 88, "wickets": 4, "overs": "15.2"}}
    refused = sightscreen(home, "scorebug", tmp_path / "notes.png")
    assert refused.returncode == 2
    assert "notes.png cannot be read as an image" in refused.stderr


def test_real_stills(corpus):
    folder, exact = corpus / "cricket" / "scorebugs", []
    for truth in read_table(folder / "truth.tsv", "file")[::2]:
        shown = score_shown(read_overlay(read_still(folder / truth["file"]))) or {}
        due = truth["runs"], truth["wickets"], truth["overs"].removesuffix(".0")
        read = ("" if shown.get(key) is None else str(shown[key]) for key in truth if key in shown)
        exact.append((tuple(read) or ("", "", "")) == due)
    assert sum(exact) >= 0.85 * len(exact) > 0
