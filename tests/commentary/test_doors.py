"""The command and the route, which give the same object."""

import json
import subprocess
import sys

import pytest
from fastapi.testclient import TestClient

from app.api.app import create_app
from tests.servers import sightscreen

TEXT = "Oakfield innings\n0.1 Lowe to Cole, FOUR, pulled \x1b[2Jhard\n0.3 Lowe to Cole, OUT, lbw\n"
SEASON = "match_id,ball,text\n" + "".join(
    f'{match},0.{ball},"Lowe to Cole, {match} runs"\n' for match in (2, 3) for ball in (1, 2, 3)
)


@pytest.fixture
def command(tmp_path):
    def run(text, *options):
        (tmp_path / "a.txt").write_text(text)
        start = [sys.executable, "-c", "from app.cli.main import main; main()", "commentary"]
        return subprocess.run(
            [*start, tmp_path / "a.txt", *options], capture_output=True, text=True
        )

    return run


@pytest.fixture
def post():
    client = TestClient(create_app(), base_url="http://localhost")
    return lambda text, **data: client.post(
        "/api/v1/commentary", files={"commentary": ("a.txt", text)}, data=data
    )


def test_the_command_shows_each_ball_and_the_totals(command):
    done = command(TEXT)
    assert done.stdout.splitlines()[1:3] == [
        "   0.1     0/0  Lowe to Cole, FOUR, pulled  [2Jhard",
        "   0.3    ~4/0  Lowe to Cole, OUT lbw, lbw",
    ]
    assert "Innings 1, Oakfield: 2 deliveries from 0.1 to 0.3, at least 4/1" in done.stdout
    assert done.stderr == "Warning: Innings 1 is missing 0.2.\n"


def test_the_route_gives_what_the_command_prints_and_stores_nothing(command, post, home):
    reply = post(TEXT).json()
    assert reply == json.loads(command(TEXT, "--json").stdout)
    public = ("id", "innings", "ball", "sequence", "bowler", "batter", "runs", "wicket", "clip")
    values = ["1-2", 1, "0.3", 2, "Lowe", "Cole", 0, True, None]
    assert [reply["deliveries"][1][name] for name in public] == values
    assert not [path for path in (home / "media").rglob("*") if path.is_file()]


def test_both_refuse_many_matches_until_one_is_picked(command, post):
    assert command(SEASON).returncode == 2
    refusal = post(SEASON)
    assert refusal.status_code == 422
    assert refusal.json()["detail"].startswith("a.txt: it holds 2 matches")
    assert [choice["value"] for choice in refusal.json()["choices"]] == ["2", "3"]
    assert "choices" not in post("Rain.").json()
    assert post(SEASON, match="3").json()["innings"][0]["runs"] == 9
    assert json.loads(command(SEASON, "--json", "--match", "2").stdout)["innings"][0]["runs"] == 6


def test_the_route_reads_football_too(post):
    reply = post("12' Goal! Oakfield 1, Ashby 0. Cole scores.\n45' Half time.", sport="football")
    assert reply.json()["events"][0]["kind"] == "goal"
    assert post(TEXT, sport="darts").status_code == 422


def test_a_title_cannot_steer_the_terminal(home, tmp_path):
    (tmp_path / "a.txt").write_text(TEXT)
    done = sightscreen(home, "annotate", "-c", tmp_path / "a.txt", "--title", "Cup\x1b]0;final\a")
    assert done.stdout.startswith("Cup ]0;final  (")
