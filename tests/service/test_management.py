"""Listing, renaming, cancelling and deleting matches, and changing their videos."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor

from tests.servers import sightscreen, until
from tests.service.support import MATCHES, ball, hits, ids, records, refusal, stored


def test_the_same_upload_makes_one_match(server, faults, clips, commentary, clean, title):
    before = server.http.get(MATCHES).json()["total"]
    with ThreadPoolExecutor(3) as pool:
        sent = list(pool.map(lambda _: server.upload(clips, commentary, title=title), range(3)))
    match = server.wait(sent[0])
    sent.append(server.upload(clips[::-1], commentary, title=title))
    assert {one["id"] for one in sent} == {match["id"]}
    assert server.http.get(MATCHES).json()["total"] == before + 1
    assert faults.scans(match) == [1, 1]
    assert records(server, match) == clean


def test_matches_are_listed_in_pages_and_renamed(server, commentary, title):
    added = [server.add([], commentary, title=f"{title} {number}") for number in range(3)]
    page = server.http.get(MATCHES, params={"limit": 2, "offset": 1}).json()
    assert [match["id"] for match in page["matches"]] == [added[1]["id"], added[0]["id"]]
    listed = sightscreen(server.home, "matches", "list", "--limit", 2, "--offset", 1, "--json")
    assert json.loads(listed.stdout) == page

    assert sightscreen(server.home, "matches", "rename", added[0]["id"], "Final").returncode == 0
    assert hits(server, added[0], "yorker", all=True)[0]["match_title"] == "Final"


def test_a_cancelled_match_resumes_from_what_was_scanned(
    server, faults, clips, commentary, clean, title
):
    with faults.holding("align") as reached:
        match = server.upload(clips, commentary, title=title)
        reached()
        assert server.http.post(f"{MATCHES}/{match['id']}/cancel").json()["status"] == "cancelled"
    assert server.wait(match, "cancelled")["deliveries"] == []
    server.http.post(f"{MATCHES}/{match['id']}/annotate")
    assert records(server, server.wait(match)) == clean
    assert faults.scans(match) == [1, 1]


def test_a_match_deleted_while_it_is_processed(server, faults, clips, commentary, title):
    before = stored(server)
    with faults.holding("write") as reached:
        match = server.upload(clips[:1], commentary, title=title)
        reached()
        assert server.http.delete(f"{MATCHES}/{match['id']}").status_code == 204
    until(lambda: f'"match_id": "{match["id"]}", "stage": "write"' in server.log)
    refusal(server.http.get(f"{MATCHES}/{match['id']}"), 404)
    assert stored(server) == before
    assert hits(server, match, "pull shot", all=True) == []


def test_videos_are_added_replaced_and_removed(server, faults, clips, commentary, clean, title):
    match = server.add([], commentary, title=title)
    path = f"{MATCHES}/{match['id']}/videos"
    server.send("POST", path, clips[:1])
    server.wait(match)
    with ThreadPoolExecutor(2) as pool:
        pool.map(lambda _: server.send("POST", path, clips), range(2))
    both = server.wait(match)
    assert (ids(both), records(server, both)) == (ids(match), clean)

    server.send("PUT", path, clips[1:])
    one = server.wait(match)
    assert faults.scans(both) == [1, 1]
    assert ball(one, "0.3")["clip"] is None
    assert ball(one, "1.1")["clip"]["video"] == "six.mp4"
    folder = server.home / "media" / match["id"]
    assert [file.name for file in folder.iterdir()] == [one["videos"][0]["id"]]

    server.http.delete(f"{path}/{one['videos'][0]['id']}")
    assert (server.wait(match)["placed"], folder.exists()) == (0, False)


def test_a_file_in_place_is_relinked_and_never_touched(server, faults, clips, commentary, tmp_path):
    video = shutil.copy(clips[0], tmp_path / "own.mp4")
    match = server.add([], commentary, title="In place")
    added = sightscreen(server.home, "matches", "add", match["id"], video, "--in-place", "--json")
    match = json.loads(added.stdout)
    assert match["placed"] == 1
    assert not (server.home / "media" / match["id"]).exists()
    scans = faults.scans(match)

    (tmp_path / "archive").mkdir()
    moved = video.rename(tmp_path / "archive" / "renamed.mp4")
    flagged = server.wait(match)
    assert flagged["videos"][0]["missing"]
    assert "own.mp4 has moved" in flagged["warnings"][-1]
    rescan = server.http.post(f"{MATCHES}/{match['id']}/annotate?rescan=true")
    assert "relink" in refusal(rescan, 422)

    assert "Relinked own.mp4" in sightscreen(server.home, "relink", tmp_path).stdout
    server.http.post(f"{MATCHES}/{match['id']}/annotate")
    assert server.wait(match) == match
    assert faults.scans(match) == scans

    assert sightscreen(server.home, "matches", "delete", match["id"]).returncode == 0
    assert moved.read_bytes() == clips[0].read_bytes()
