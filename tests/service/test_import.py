"""A season's folder."""

import shutil
from pathlib import Path

import pytest

from app.pipeline.pairing import pair
from tests.servers import sightscreen
from tests.service.support import MATCHES, cut

SEASONS = {
    "the same names": ["Round 1.mp4 | round_01.txt", "Round 10.mp4 | Round 10.csv"],
    "home and away": ["Ash v Elm.mp4 | ash-vs-elm.txt", "Elm v Ash.mp4 | elm-vs-ash.txt"],
    "parts": [
        "final innings 1.mp4 | final innings 2.mp4 | final_1st_innings.csv | final_2nd_innings.csv",
        "test day2.ts | test day10.ts | test commentary.json",
    ],
    "a folder each": ["a/clip_01.mp4 | a/clip_02.mp4 | a/commentary.csv", "b/x.mov | b/scorer.csv"],
    "a camera's names": ["cup/GX010042.MP4 | cup/GX020042.MP4 | cup/book.xlsx"],
    "a folder for each kind": ["videos/m1.mp4 | commentary/m1.txt", "videos/m2.mp4"],
    "longer names": ["2025-06-01 Ash v Elm 1080p.mkv | Ash v Elm.txt", "Oak v Yew.txt"],
    "no guess between two": ["Ash v Elm June.mp4", "Ash v Elm May.mp4", "Ash v Elm.txt"],
    "no guess in a mixed folder": ["may/Ash.mp4", "may/Elm.mp4", "may/Oak.txt"],
}


@pytest.mark.parametrize("season", SEASONS.values(), ids=SEASONS)
def test_pairing(season):
    folder = Path("season")
    expected = [[folder / name for name in match.split(" | ")] for match in season]
    files = sorted(path for match in expected for path in match)
    told = [path for path in files if path.suffix in (".txt", ".csv", ".json", ".xlsx")]
    found = pair(folder, set(files) - set(told), told)
    assert sorted(match.files for match in found) == sorted(expected)


def test_import_shows_its_pairing_passes_a_bad_match_and_resumes(
    server, drawn, commentary, tmp_path
):
    season = tmp_path / "season"
    season.mkdir()
    cut(drawn / "match.mp4", season / "cup.mp4", 27, 32)
    lines = commentary[0].read_text().splitlines(keepends=True)
    (season / "cup.txt").write_text("".join(lines[:5]))
    (season / "broken.mp4").write_text("Not a video.")
    (season / "friendly.txt").write_text("".join(lines[:6]))
    (season / "teas.txt").write_text("Egg and cress.")

    def newest():
        return server.http.get(MATCHES).json()["matches"]

    before = newest()
    first = sightscreen(server.home, "import", season)
    assert "video       cup.mp4\n  commentary  cup.txt" in first.stdout
    assert "Skipped teas.txt" in first.stdout
    assert first.returncode == 2
    assert "broken.mp4 is not a video" in first.stderr
    friendly, cup, *older = newest()
    assert (older, cup["placed"], friendly["records"]) == (before[:48], 1, 6)

    (season / "broken.mp4").unlink()
    cut(drawn / "match.mp4", tmp_path / "late.mp4", 10, 14)
    shutil.move(tmp_path / "late.mp4", season / "friendly.mp4")
    assert sightscreen(server.home, "import", season).returncode == 0
    now = newest()
    assert (now[0]["id"], now[0]["placed"], now[1]) == (friendly["id"], 1, cup)
