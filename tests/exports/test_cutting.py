"""Reels and data sets, from video whose frames show their own numbers."""

import io
import json
import zipfile
from collections import Counter
from pathlib import Path

import av
import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.errors import BadInputError
from app.exports.labels import split_games
from tests.exports.shelves import ball, event, shelve, video, video_at
from tests.numbered_video import beeps_in, number_in, numbers_in, pictures_in, write_numbered
from tests.servers import Server, until


@pytest.fixture(scope="session")
def film(tmp_path_factory):
    return write_numbered(tmp_path_factory.mktemp("film") / "match.mp4", 20)


def test_a_reel_joins_videos_of_different_sizes_and_rates(library, command, film, tmp_path):
    other = write_numbered(tmp_path / "other.mkv", 6, rate=50, size=(384, 216), sound=False)
    small, large = video_at(film), video_at(other)
    match = shelve(library, [small, large], [ball(small, 12), ball(), ball(large, 3)], "A/B")
    result = command("export", "--match", match, "--format", "mp4")
    assert result.stdout == "A B.mp4\n"
    assert "1 hit with no video" in result.stderr
    pictures = pictures_in("A B.mp4")
    assert {picture.shape for picture in pictures} == {(216, 384, 3)}
    numbers = [number_in(picture) for picture in pictures]
    assert numbers == [*(n // 2 for n in range(500, 700)), *range(50, 250)]
    assert beeps_in("A B.mp4") == pytest.approx([0, 1, 2, 3], abs=0.05)


def test_a_matchs_reel_plays_overlapping_events_once(library, command, film):
    own = video_at(film)
    match = shelve(library, [own], [event(own, at_s) for at_s in (5, 4, 6, 14)])
    command("export", "--match", match, "-o", "match.mp4")
    assert numbers_in("match.mp4") == [*range(50, 200), *range(300, 400)]


def test_a_data_set_has_a_folder_a_label_and_no_match_in_two_splits(library, command, film):
    games = {}
    for day in (1, 1, 2, 3):  # The first game is there twice.
        own = video_at(film)
        balls = [
            ball(own, 3.5),
            ball(own, 9.5, stroke=["drive", "cover drive"], odds={"stroke": {"drive": 0.7}}),
            ball(own, 12, stroke=["cut", "pull"]),
            ball(own, 15, stroke=[]),
        ]
        games[shelve(library, [own], balls, title=f"2026-01-0{day}", day=day)] = day
    result = command("export", "--format", "dataset", "-o", "strokes")
    assert "8 hits with no single stroke" in result.stderr

    splits = {}
    for split in Path("strokes").glob("*/"):
        rows = [json.loads(line) for line in (split / "metadata.jsonl").read_text().splitlines()]
        assert {split / row["file_name"] for row in rows} == set(split.glob("*/*"))
        splits[split.name] = {games[row["match_id"]] for row in rows}
        for row in rows:
            assert None not in row.values()
            assert row["file_name"] == f"{row['label']}/{row['id']}.mp4"
            first = {"pull": 50, "cover drive": 200}[row["fine_label"]]
            assert numbers_in(split / row["file_name"]) == list(range(first, first + 88))
            assert row["moment_s"] == 1.5
            assert row["label_probability"] == {"pull": 1, "drive": 0.7}[row["label"]]
    assert sorted(splits) == ["test", "train", "validation"]
    assert sorted(day for days in splits.values() for day in days) == [1, 2, 3]
    with av.open(next(Path("strokes/train/drive").iterdir())) as clip:
        assert not clip.streams.audio
    with pytest.raises(BadInputError, match="not an empty folder"):
        command("export", "--format", "dataset", "-o", "strokes", "--force")


def test_a_football_data_set_is_labelled_by_kind(library, command, film):
    own = video_at(film)
    shelve(library, [own], [event(own, 4), event(own, 10, "free_kick"), event(own, 15, "comment")])
    command("export", "--format", "dataset", "-o", ".")
    assert sorted(str(path.parent) for path in Path().rglob("*.mp4")) == [
        "train/free_kick",
        "train/goal",
    ]
    with pytest.raises(BadInputError, match='No hit with video has a "length" label'):
        command("export", "--format", "dataset", "--label", "length")


@given(st.lists(st.integers(1, 300), min_size=1, max_size=60))
def test_splits_are_filled_and_near_their_shares(sizes):
    games = {str(game): Counter(pull=size) for game, size in enumerate(sizes)}
    held = Counter()
    for game, split in split_games(games).items():
        held[split] += games[game].total()
    assert set(held) == set(("train", "test", "validation")[: len(sizes)])
    assert held["train"] == max(held.values())
    assert abs(held["test"] - 0.1 * sum(sizes)) <= max(sizes)


def test_a_label_of_one_small_game_is_trained_on():
    games = {name: Counter(pull=5) for name in "abc"} | {"d": Counter(scoop=1)}
    assert split_games(games) == {"a": "train", "b": "test", "c": "validation", "d": "train"}


def test_what_cannot_be_cut_is_refused_at_once(library, client, film, tmp_path):
    moved, endless = video_at(film), video()
    moved.path = str(tmp_path / "gone.mp4")
    long = event(endless, 100)
    long.end_s = 20_000
    for match, status, cause in [
        (shelve(library, [], [ball()]), 422, "No video shows"),
        (shelve(library, [moved], [ball(moved, 5)]), 422, "sightscreen relink"),
        (shelve(library, [endless], [long]), 413, "5.5 hours"),
    ]:
        refusal = client.post(f"matches/{match}/reel")
        assert (refusal.status_code, cause in refusal.json()["detail"]) == (status, True)
    assert client.post("search/reel?q=xylophone").status_code == 422


def test_a_damaged_video_is_named_and_leaves_no_file(library, command, film, tmp_path):
    good, bad = video_at(film), video_at(film)
    (tmp_path / "bad.mp4").write_bytes(bytes(bad.size_bytes))
    bad.name, bad.path = "bad.mp4", str(tmp_path / "bad.mp4")
    shelve(library, [good, bad], [ball(good, 5), ball(bad, 5)])
    for format in "mp4", "dataset":
        with pytest.raises(BadInputError, match=r"bad\.mp4"):
            command("export", "pull", "--format", format)
    assert not list(Path().iterdir())


def test_a_playlist_follows_its_ball_into_a_reel_made_by_a_worker(home, film, tmp_path):
    words = tmp_path / "commentary.txt"
    first = "0.1 Okoro to Arden, no run, defended back to the bowler\n"
    words.write_text(second := "0.2 Okoro to Arden, FOUR, rocks back and pulls it to midwicket\n")
    with Server(home) as server:
        http = server.http

        def pin(stroke_s):
            http.put(f"/api/v1/deliveries/{pull}/pin", json={"stroke_s": stroke_s})
            server.wait(match)

        def finished(path, kind):
            job = http.post(f"{path}/{kind}").raise_for_status().json()
            route = f"/api/v1/{kind}s/{job['id']}"
            until(lambda: http.get(route).json()["status"] in ("ready", "failed"))
            job = http.get(route).json()
            assert (job["error"], job["progress"], job["clips"]) == (None, 1, 1)
            return http.get(job["url"])

        match = server.add([film], [words])
        pull = match["deliveries"][0]["id"]
        pin(5.5)
        new = {"title": "Zoë", "items": [{"record_id": pull, "role": "batter"}]}
        path = f"/api/v1/playlists/{http.post('/api/v1/playlists', json=new).json()['id']}"
        reel = finished(path, "reel")
        assert reel.headers["content-disposition"].endswith("Zo%C3%AB.mp4")
        assert numbers_in(io.BytesIO(reel.content))[:100] == list(range(100, 200))
        assert http.get(reel.url, headers={"range": "bytes=0-9"}).content == reel.content[:10]

        words.write_text(first + second)
        server.send("PUT", f"/api/v1/matches/{match['id']}/commentary", commentary=[words])
        server.wait(match)
        pin(11.5)
        assert numbers_in(io.BytesIO(finished(path, "reel").content))[0] == 250
        with zipfile.ZipFile(io.BytesIO(finished(path, "dataset").content)) as zipped:
            clip = f"train/pull/{pull}.mp4"
            assert zipped.namelist() == ["README.md", "train/metadata.jsonl", clip]
            assert numbers_in(io.BytesIO(zipped.read(clip)))[0] == 250

        http.delete(f"/api/v1/matches/{match['id']}")
        assert http.get(reel.url).status_code == 404
