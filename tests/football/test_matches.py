"""Football through the whole product: video and commentary in, events, hits and exports out."""

import json
from contextlib import closing

import cv2
import pytest

from app.errors import BadInputError
from app.football.training import train
from app.library.database import Library
from app.pipeline.football import detector_folder
from app.pipeline.local import annotate
from app.pipeline.sandbox import Sandbox
from app.search import Query, search
from app.settings import Settings
from tests.football.broadcast import Broadcast, drawn_camera
from tests.servers import Server, sightscreen

COMMENTARY = """\
38' Lee Arden (Kestrel Bay) wins a free kick on the left.
40' Goal! Kestrel Bay 1, Marlow 0. Lee Arden (Kestrel Bay) header from close range.
43' Sam Okoro (Marlow) is shown the yellow card.
45+1' Tom Ash (Marlow) is shown the yellow card.
46' Corner, Marlow. Conceded by Lee Arden.
80' Substitution, Marlow. Ian Birch replaces Tom Ash.
"""


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    """Long enough to be scanned by keyframes, like a whole match. Its clock stops at 45:00."""
    folder = tmp_path_factory.mktemp("football")
    match = Broadcast(clock_s=36 * 60)
    match.stops_s = 2700
    match.play(165).goal(0).play(80).miss().play(80).goal(1, disallowed=True).play(160)
    match.interval(420, 2700).stops_s = 5400
    match.play(80).goal(1, lag_s=20).play(40)
    assert match.time_s > 1200
    (folder / "live.txt").write_text(COMMENTARY)
    with Server(folder / "home") as server:
        videos = [match.film(folder / "match.mkv")]
        yield match, server, server.add(videos, [folder / "live.txt"], sport="football")


@pytest.fixture(scope="module")
def sandbox():
    with closing(Sandbox()) as sandbox:
        yield sandbox


@pytest.fixture
def library():
    with closing(Library(Settings())) as library:
        yield library


def goals_of(added):
    return [event for event in added["events"] if event["kind"].startswith("goal")]


def test_every_goal_and_no_other_each_at_its_moment(whole):
    match, _, added = whole
    goals = goals_of(added)
    assert [(goal["clip"]["moment_s"], goal["kind"]) for goal in goals] == [
        (pytest.approx(time_s, abs=2), kind) for time_s, kind in match.goals
    ]
    assert goals[0]["player"] == "Lee Arden", "the text is 40 s late, yet it is the same goal"
    assert [goal["team"] for goal in goals] == ["Kestrel Bay", "Marlow", "Marlow"]
    assert [goal["period"] for goal in goals] == [1, 1, 2]


@pytest.mark.parametrize(
    ("query", "minute_s"),
    [("free kick", 60), ("yellow card okoro", 360), ("yellow card ash", 540), ("corner", 1037)],
)
def test_a_hit_covers_the_minute_that_the_text_names(whole, query, minute_s):
    (hit,) = whole[1].http.get("/api/v1/search", params={"q": query}).json()["hits"]
    assert (
        minute_s - 30 < hit["start_s"] <= minute_s and minute_s + 60 <= hit["end_s"] < minute_s + 90
    )


def test_search_for_goals_and_for_what_is_not_shown(whole):
    def hits(query):
        return whole[1].http.get("/api/v1/search", params={"q": query}).json()["hits"]

    assert [hit["player"] for hit in hits("header goal")] == ["Lee Arden"]
    assert [hit["kind"] for hit in hits("goal")] == ["goal", "goal"]
    assert hits("substitution") == []


def test_soccernet_results_count_from_each_kick_off(whole):
    _, server, added = whole
    reply = server.http.get(f"/api/v1/matches/{added['id']}/export", params={"format": "soccernet"})
    goals = [
        found for found in json.loads(reply.content)["predictions"] if found["label"] == "Goal"
    ]
    assert [(found["half"], int(found["position"]) / 1000) for found in goals] == [
        ("1", pytest.approx(36 * 60 + 170, abs=2.5)),
        ("2", pytest.approx(85, abs=2.5)),
    ]
    assert goals[1]["gameTime"].startswith("2 - 01:2")


def test_goals_keep_their_ids_under_new_commentary(whole, tmp_path):
    _, server, added = whole
    (tmp_path / "other.csv").write_text("minute,text\n39,Arden scores\n47,Okoro equalises")
    path = f"/api/v1/matches/{added['id']}/commentary"
    goals = goals_of(server.wait(server.send("PUT", path, [], [tmp_path / "other.csv"]).json()))
    assert [goal["id"] for goal in goals] == [goal["id"] for goal in goals_of(added)]
    assert goals[2]["text"] == "Okoro equalises"


def test_a_few_clips_teach_an_event_that_is_then_found_and_searchable(tmp_path, library):
    def camera(scene, at_s, size):
        image = drawn_camera(scene, at_s, size)
        if scene.view == "flare":
            cv2.circle(image, (80 + 20 * scene.take, 100), 40 + int(8 * at_s), (255, 120, 220), -1)
        return image

    def film(path, view, take):
        path.parent.mkdir(parents=True, exist_ok=True)
        return Broadcast().add(view, 2, take=take).film(path, camera, bug=False, sound=False)

    for take in range(4):
        film(tmp_path / "clips" / "Pink smoke" / f"{take}.mp4", "flare", take)
        film(tmp_path / "clips" / "other" / f"{take}.mp4", "miss", take)
    (report,) = train(tmp_path / "clips", detector_folder())
    assert (report.label, report.right, report.clips) == ("pink_smoke", 8, 8)

    new = Broadcast().add("miss", 4, take=5).add("flare", 2, take=5).add("miss", 4, take=5)
    annotate(
        library, [new.film(tmp_path / "new.mp4", camera, bug=False, sound=False)], sport="football"
    )
    (hit,) = search(library, Query(q="pink smoke")).hits
    assert (hit.kind, hit.clip.moment_s) == ("pink_smoke", pytest.approx(5, abs=1))


def test_training_needs_something_to_tell_apart(tmp_path):
    (tmp_path / "corner").mkdir()
    for name in "ab":
        (tmp_path / "corner" / f"{name}.mp4").touch()
    with pytest.raises(BadInputError, match='anything but "corner"'):
        train(tmp_path, tmp_path / "out")


def test_training_refuses_at_once_what_would_lose_its_work(home, tmp_path):
    (tmp_path / "file").touch()
    for arguments, cause in (([tmp_path], "one folder"), (["--out", tmp_path / "file"], "file is")):
        refused = sightscreen(home, "train", tmp_path, *arguments, "--sport", "football")
        assert refused.returncode == 2
        assert cause in refused.stderr


def test_a_real_goal_clip_gives_one_goal(corpus, library, sandbox):
    video = corpus / "football" / "clips" / "clip_20.mp4"
    (event,) = annotate(library, [video], sport="football", sandbox=sandbox).events
    assert (event.kind, event.clip.moment_s) == ("goal", pytest.approx(11.7, abs=2))


def test_a_real_sped_up_clip_finds_its_place_in_its_own_match_only(corpus, library, sandbox):
    def placed(feed):
        video = corpus / "football" / "clips" / "clip_15.mp4"
        feed = corpus / "football" / "feeds" / "soccernet_captions" / feed
        match = annotate(library, [video], [feed], sport="football", sandbox=sandbox)
        return {event.kind: event for event in match.events if event.clip}, match.warnings

    events, warnings = placed("bayern_munich_benfica.json")
    assert events["passage"].clock_s == pytest.approx(21 * 60 + 16, abs=2)
    assert "yellow_card" in events and "goal" not in events and not warnings
    events, (warning,) = placed("crystal_palace_arsenal.json")
    assert "commentary is of Crystal Palace v Arsenal" in warning
    assert all(event.clip.confidence <= 0.35 for kind, event in events.items() if kind != "passage")
