import json
import sys

import pytest

from app.cli.main import main


@pytest.fixture
def run(monkeypatch, capsys):
    def run(*arguments, status=0):
        monkeypatch.setattr(sys, "argv", ["sightscreen", *arguments])
        with pytest.raises(SystemExit) as stop:
            main()
        out, err = capsys.readouterr()
        assert stop.value.code == status, err
        return err if status else out.strip()

    return run


def test_a_key_is_shown_once_stored_hashed_and_revoked_at_once(run, public, home):
    key = run("keys", "create", "read", "--name", "Coach")
    header = {"Authorization": f"Bearer {key}"}
    public.post("/api/v1/session", json={"key": key})
    assert public.get("/api/v1/matches", headers=header).is_success
    assert public.get("/api/v1/matches").is_success
    stored = b"".join(path.read_bytes() for path in home.glob("library.db*"))
    assert b"Coach" in stored
    assert key[-20:].encode() not in stored
    assert public.cookies["sightscreen"].encode() not in stored

    [listed] = json.loads(run("keys", "list", "--json"))["keys"]
    assert (listed["kind"], listed["name"]) == ("read", "Coach")
    assert listed["id"] in run("keys", "list")
    run("keys", "revoke", listed["id"])

    assert public.get("/api/v1/matches", headers=header).status_code == 401
    assert public.get("/api/v1/matches").status_code == 401
    assert run("keys", "list") == ""


def test_a_publishable_keys_links_end_with_its_right_to_them(run, public, made):
    key = run("keys", "create", "publishable", "--match", made.open.id)

    def hits():
        header = {"Authorization": f"Bearer {key}"}
        return public.get("/api/v1/search?q=pull", headers=header).json()["hits"]

    first = hits()[0]["embed_url"]
    run("keys", "matches", key, made.open.id, made.secret.id)
    assert len(hits()) == 3
    assert public.get(first).is_success

    run("keys", "matches", key, made.secret.id)
    [second] = hits()
    assert public.get(first).status_code == 404
    assert public.get(second["embed_url"]).is_success

    run("keys", "revoke", key)
    assert public.get(second["embed_url"]).status_code == 404


def test_mistakes_are_explained(run, made, library):
    assert "needs the matches" in run("keys", "create", "publishable", status=2)
    assert "No match" in run("keys", "create", "publishable", "--match", "nil", status=2)
    assert "every match" in run("keys", "create", "read", "--match", made.open.id, status=2)
    assert "No key" in run("keys", "revoke", "nil", status=2)
    assert "--all" in run("links", "revoke", status=2)
    assert "not a link" in run("links", "revoke", "https://example.org/", status=2)


def test_links_are_revoked_one_ball_at_a_time_or_all_at_once(run, local_client):
    one, other, _ = local_client.get("/api/v1/search?q=pull").json()["hits"]
    run("links", "revoke", one["clip_url"] + "?download=1")
    assert local_client.get(one["embed_url"]).status_code == 404
    assert local_client.get(other["embed_url"]).is_success
    run("links", "revoke", "--all")
    assert local_client.get(other["embed_url"]).status_code == 404
