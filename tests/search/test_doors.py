import json

import pytest
from fastapi.testclient import TestClient
from typer.testing import CliRunner

from app.api.app import create_app
from app.cli.main import cli
from app.errors import BadInputError
from app.pipeline import corrections
from tests.search.conftest import ask

LINKS = ("embed_url", "clip_url", "thumbnail_url")


def run(*arguments):
    return CliRunner().invoke(cli, arguments, catch_exceptions=False).stdout


def test_the_command_prints_what_the_route_returns(client, own):
    reply = client.get("/api/v1/search?q=pull shot&all=true&limit=2&batter=Kohli&lead_s=1").json()
    for hit in reply["hits"]:
        assert all(hit[link].startswith("http://localhost/") for link in LINKS)
        hit.update(dict.fromkeys(LINKS))
    options = ("--all", "--limit", "2", "-f", "batter=Kohli", "--lead", "1", "--json")
    assert json.loads(run("search", "pull shot", *options)) == reply
    assert reply["total"] == 2


def test_the_command_prints_times_and_what_else_to_try(own):
    assert "2:31.0-2:36.0  inns 1  0.6  Starc to Root, wicket: a fast yorker" in run(
        "search", "yorker"
    )
    assert "2 more have no video: add --all" in run("search", "yorker")
    assert "Did you mean: glorious" in run("search", "glorius")
    assert '  player:"Tom Curran"' in run("search", "curran")
    assert "24' goal: Goal!" in run("search", "goal", "--all")
    assert run("reindex") == "Indexed 24 deliveries and events of 3 matches.\n"


def test_commentary_cannot_steer_the_terminal(own):
    ball = ask(own, "seagull").hits[0].id
    corrections.correct_delivery(own, ball, {"text": "a heron \x1b]0 \x07 lands"})
    assert "a heron  ]0   lands" in run("search", "heron", "--all")


@pytest.mark.parametrize(
    "parameters",
    ["limit=10001", "offset=-1", "lead_s=nan", "role=umpire", "over_from=5&over_to=2", "date_to=x"],
)
def test_a_bad_parameter_is_named(client, own, parameters):
    reply, name = client.get(f"/api/v1/search?q=six&{parameters}"), parameters.split("=")[0]
    assert reply.status_code == 422
    assert name in reply.json()["detail"]
    with pytest.raises(BadInputError, match=name):
        run("search", "six", *(f"--filter={given}" for given in parameters.split("&")))


def test_autocomplete(client):
    assert client.get("/api/v1/search/suggest?q=bumr").json() == {
        "suggestions": [{"label": "Bumrah", "q": "Bumrah", "kind": "player"}]
    }


def test_the_register_over_http_and_on_the_command_line(own):
    client, path = TestClient(create_app(own), base_url="http://localhost"), "/api/v1/players"
    assert client.patch(path, json={"name": "Root", "batting_hand": "left"}).is_success
    merged = client.post(f"{path}/merge", json={"names": ["Root"], "into": "Head"}).json()
    assert (merged["aliases"], merged["batting_hand"]) == (["Head", "Root"], "left")
    assert client.post(f"{path}/split", json={"alias": "Root"}).json()["batting_hand"] is None
    assert client.patch(path, json={"name": "Nobody"}).status_code == 404

    assert "bowls leg-spin" in run("players", "set", "root", "--bowling", "leg-spin")
    assert run("players", "merge", "Root", "--into", "J Root").startswith("J Root: also Root")
    assert run("players", "split", "Kohli").startswith("Kohli: India")
    assert (
        json.loads(run("players", "list", "root", "--json")) == client.get(f"{path}?q=root").json()
    )
    with pytest.raises(BadInputError, match="'right' or 'left'"):
        run("players", "set", "root", "--hand", "both")
