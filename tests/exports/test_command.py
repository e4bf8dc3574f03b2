import json
import zipfile
from pathlib import Path

import pytest
from opentimelineio.adapters import read_from_file

from app.errors import BadInputError
from tests.exports.shelves import ball, shelve, video
from tests.servers import sightscreen


@pytest.fixture
def match(library):
    films = [video("first.mp4"), video("second.mp4")]
    films[0].path = "/footage/day 1/first.mp4"
    balls = [ball(films[0], 10, batter="Zoë"), ball(films[1], 20, "cut hard", ["cut"]), ball()]
    return shelve(library, films, balls)


def test_the_command_prints_what_the_route_gives(match, home, export):
    result = sightscreen(home, "export", "pull", "--format", "vtt", "--lead", 2)
    assert (result.returncode, result.stdout) == (0, export("vtt", q="pull", lead_s=2).text)
    assert result.stderr == "Left out: 1 hit with no video.\nExported 1 hit.\n"


def test_a_search_a_match_and_a_playlist(match, command, client):
    def batters(*words):
        listed = json.loads(command("export", *words, "--format", "json").stdout)
        return [hit["batter"] for hit in listed["hits"]]

    assert batters("--match", match) == ["Zoë", "Arden", "Arden"]
    assert batters("pull", "--match", match, "--all") == ["Zoë", "Arden"]
    assert batters("-f", "batter=Arden") == ["Arden"]
    items = [{"record_id": hit["id"]} for hit in client.get("search").json()["hits"][::-1]]
    client.post("playlists", json={"title": "Best", "items": items})
    playlist, *rest = command("playlists").stdout.split()
    assert rest == ["2", "clips", "Best"]
    assert batters("--playlist", playlist) == ["Arden", "Zoë"]


def test_the_suffix_picks_the_format_and_a_zip_is_named_as_one(match, command):
    assert command("export", "--match", match, "-o", "new/all.VTT").stdout == "new/all.zip\n"
    with zipfile.ZipFile("new/all.zip") as zipped:
        assert zipped.namelist() == ["first.vtt", "second.vtt"]
    command("export", "cut", "--format", "vtt", "-o", "one.zip")
    with zipfile.ZipFile("one.zip") as zipped:
        assert zipped.namelist() == ["second.vtt"]


def test_only_the_command_tells_where_a_video_is(match, command, export):
    command("export", "--match", match, "-o", "cut.otio")
    timeline = read_from_file("cut.otio")
    places = [clip.media_reference.target_url for clip in timeline.video_tracks()[0]]
    assert places == ["file:///footage/day%201/first.mp4", "second.mp4"]
    assert "footage" not in export("otio").text + export("edl").text


def test_a_file_is_replaced_only_when_asked(match, command):
    Path("mine.csv").write_text("mine")
    with pytest.raises(BadInputError, match="--force"):
        command("export", "pull", "-o", "mine.csv")
    assert Path("mine.csv").read_text() == "mine"
    command("export", "pull", "-o", "mine.csv", "--force")
    assert "Zoë" in Path("mine.csv").read_text(encoding="utf-8")
    with pytest.raises(BadInputError, match="cannot be written"):
        command("export", "pull", "-o", "mine.csv/more.csv")


@pytest.mark.parametrize(
    ("words", "cause"),
    [
        ("", "Say what to export"),
        ("six -o six.pdf", "sportscode"),
        ("six --playlist a", "no search"),
        ("six --match none", "No match"),
        ("six --label stroke", "data set"),
        ("six --format dataset --label shot", "stroke, length"),
    ],
)
def test_mistakes_are_explained(command, words, cause):
    with pytest.raises(BadInputError, match=cause):
        command("export", *words.split())
