"""From an upload to a search, through a real server and its Celery worker."""

import json
from itertools import pairwise
from operator import itemgetter

from prometheus_client.parser import text_string_to_metric_families

from app.cricket.truth import commentary_of, grade, read_truth, videos_of
from tests.servers import sightscreen
from tests.service.support import MATCHES, hits, records


def test_the_drawn_match_over_http(server, drawn):
    queued = server.upload(videos_of(drawn), commentary_of(drawn))
    assert queued["status"] in ("queued", "processing")
    match, truth = server.wait(queued), read_truth(drawn)

    assert (match["progress"], match["records"], match["placed"]) == (1, len(truth), len(truth))
    assert grade(truth, match["deliveries"]).found == len(truth)
    pulls = hits(server, match, "pull shot")
    assert sorted(hit["ball"] for hit in pulls) == ["0.3", "1.1"]
    for hit in pulls:
        contact_s = float([row for row in truth if row["ball"] == hit["ball"]][-1]["contact_s"])
        assert hit["start_s"] < contact_s < hit["end_s"]

    shots = server.http.get(f"{MATCHES}/{match['id']}/shots").json()["shots"]
    assert {"runup", "stroke"} <= {shot["view"] for shot in shots}
    texts = {delivery["id"]: delivery["text"] for delivery in match["deliveries"]}
    annotations = server.http.get(f"{MATCHES}/{match['id']}/annotations").json()["annotations"]
    assert {"bowler", "batter"} <= {annotation["role"] for annotation in annotations}
    for one in annotations:
        assert texts[one["delivery_id"]][one["start_offset"] : one["end_offset"]] == one["phrase"]


def test_real_highlights_over_http(server, corpus):
    case = corpus / "cricket" / "cases" / "india_pakistan_2023_highlights"
    match = server.add(videos_of(case), commentary_of(case))
    shares = grade(read_truth(case), match["deliveries"]).shares
    assert shares["found"] >= 0.80
    assert shares["right"] >= 0.90
    clips = sorted((d["clip"] for d in match["deliveries"] if d["clip"]), key=itemgetter("start_s"))
    for clip, following in pairwise(clips):
        assert clip["stroke_s"] <= clip["end_s"] <= max(following["start_s"], clip["stroke_s"])
    sixes = hits(server, match, "six")
    assert sixes
    assert all(hit["runs"] >= 6 for hit in sixes)


def test_the_command_and_the_server_share_a_library(server, clips, commentary, clean, title):
    other = server.upload(clips[:1], commentary, title=title)
    done = sightscreen(
        server.home, "annotate", *clips, "-c", *commentary, "--title", title, "--json"
    )
    assert done.returncode == 0, done.stderr
    match = json.loads(done.stdout)
    assert match == server.http.get(f"{MATCHES}/{match['id']}").json()
    assert records(server, match) == clean
    assert len(hits(server, match, "pull shot")) == 2
    assert server.wait(other)["placed"] == 1


def test_the_log_is_json_and_names_the_match(server, commentary, title):
    match = server.add([], commentary, title=title)
    lines = [json.loads(line) for line in server.log.splitlines() if match["id"] in line]
    assert {line["match_id"] for line in lines} == {match["id"]}
    assert {"plan", "align"} <= {line.get("stage") for line in lines}


def test_progress_and_metrics_during_a_run(server, faults, clips, commentary, title):
    with faults.holding("align") as reached:
        match = server.upload(clips[:1], commentary, title=title)
        reached()
        progress = server.http.get(f"{MATCHES}/{match['id']}/progress").json()
        families = text_string_to_metric_families(server.http.get("/metrics").text)
    assert (progress["status"], progress["stage"]) == ("processing", "align")
    assert 0 < progress["progress"] < 1
    assert progress["seconds_left"] >= 0
    figures = {(s.name, *s.labels.values()): s.value for one in families for s in one.samples}
    assert figures["sightscreen_matches", "processing"] == 1
    assert figures["sightscreen_steps_running", "align"] == 1
    assert figures["sightscreen_request_seconds_count", "POST", MATCHES, "202"] >= 1
    assert server.wait(match)["seconds_left"] is None
