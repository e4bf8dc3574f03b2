"""Awkward and damaged video."""

import pytest

from tests.service.support import MATCHES, ball, cut, refusal

# When the last picture ends, from the start that a player calls zero, by ffprobe.
DURATIONS_S = {
    "av1_video.mkv": 5.0,
    "big_buck_bunny_432_433.webm": 1.0,
    "clip1024.flv": 17.4,
    "cursed-vfr.mp4": 8.73,
    "delayed_start.mp4": 0.96,
    "h265_10bits.mp4": 1.0,
    "hevc.ts": 5.01,
    "issue-134-rotate.mp4": 10.01,
    "no-initial-keyframe.ts": 2.65,
    "no_duration.webm": 4.94,
    "portrait.MOV": 2.07,
    "test-025.ts": 3.34,
    "test-072.ts": 12.0,
    "test-108.ts": 1.3,
    "test.avi": 6.56,
}


def test_every_container_is_processed_on_the_players_clock(server, corpus):
    folder = corpus / "containers"
    assert "LICENSE.txt" in refusal(server.send("POST", MATCHES, [folder / "LICENSE.txt"]), 422)
    match = server.add([folder / name for name in DURATIONS_S])
    durations_s = {video["name"]: video["duration_s"] for video in match["videos"]}
    assert durations_s == pytest.approx(DURATIONS_S, abs=0.15)
    assert match["placed"] == 0
    assert not [warning for warning in match["warnings"] if "cut short" in warning]


def test_a_truncated_recording_gives_what_it_can(server, drawn, commentary, tmp_path):
    video = cut(drawn / "match.mp4", tmp_path / "cut.mp4", 27, 43, movflags="faststart")
    video.write_bytes(video.read_bytes()[: video.stat().st_size * 2 // 5])
    match = server.add([video], commentary)
    assert ball(match, "0.3")["clip"]["stroke_s"] == pytest.approx(3, abs=1)
    assert "cut.mp4: The file is cut short" in " ".join(match["warnings"])


def test_a_damaged_recording_gives_what_it_can(server, drawn, commentary, tmp_path):
    video = cut(drawn / "match.mp4", tmp_path / "damaged.mp4", 44, 66)
    content = bytearray(video.read_bytes())
    first, last = len(content) // 20, len(content) * 7 // 10
    content[first:last] = bytes(last - first)
    video.write_bytes(content)
    match = server.add([video], commentary)
    assert ball(match, "1.1")["clip"]["stroke_s"] == pytest.approx(21.2, abs=1)
    assert "damaged.mp4: No pictures" in " ".join(match["warnings"])
