"""Scan, align and refine together, on drawn and on real video."""

import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

from app.cricket.commentary import read_commentary
from app.cricket.evaluation.cases import add_up, measure, read_case, scan_whole
from app.cricket.footage import align
from app.cricket.method import DEFAULT
from app.cricket.placement import Pin
from app.cricket.truth import read_truth, shares
from tests.club_stream import draw_club_stream
from tests.servers import sightscreen


@pytest.fixture(scope="module")
def pool():
    with ThreadPoolExecutor(2) as pool:
        yield pool


def commentary_in(path):
    return read_commentary([(path.name, path.read_bytes())])


def test_evaluate_measures_a_case_and_notices_a_wrong_truth(home, drawn, tmp_path):
    case = shutil.copytree(drawn, tmp_path / "case")
    truth = (case / "truth.tsv").read_text()
    (case / "truth.tsv").write_text(truth.replace("\t0.2\t", "\t4.2\t"))
    measured = json.loads(sightscreen(home, "evaluate", case, "--json").stdout)
    assert measured["counts"]["found"] == measured["counts"]["right"] == [7, 8]
    assert measured["on_time"] > 0.85
    assert measured["cuts_f1"] > 0.95
    assert measured["replay_f1"] == 1


def test_the_papers_configuration_prints_its_measures(home, drawn):
    printed = sightscreen(home, "evaluate", drawn, "--paper").stdout
    for name in (
        "shots in right scene",
        "batter shot within 10",
        "sift 300 rbf",
        "sift 1000 linear crf",
    ):
        assert f"\n{name} " in printed


@pytest.mark.parametrize(
    ("truth", "cause"),
    [
        ("video\tball\nmatch.mp4\t0.1", "needs a header"),
        ("video,innings,ball,start_s,end_s\nmatch.mp4,1,0.1,soon,5", '"soon", which is not'),
        ("video,innings,ball,start_s,end_s\nother.mp4,1,0.1,2,5", "other.mp4"),
    ],
)
def test_evaluate_says_what_is_wrong_with_a_case(home, tmp_path, truth, cause):
    (tmp_path / "match.mp4").touch()
    (tmp_path / "truth.tsv").write_text(truth)
    refused = sightscreen(home, "evaluate", tmp_path)
    assert refused.returncode == 2
    assert cause in refused.stderr


@pytest.mark.parametrize("overlay", [True, False])
def test_a_fixed_camera_needs_an_overlay_or_one_pin(tmp_path, pool, overlay):
    draw_club_stream(tmp_path, overlay)
    scan, scored = scan_whole(tmp_path / "match.mp4", pool), commentary_in(tmp_path / "scorer.csv")
    contacts_s = [float(row["contact_s"]) for row in read_truth(tmp_path)]
    assert bool(align(scored, [scan], {}).placements) == overlay
    placements = align(scored, [scan], {} if overlay else {1: Pin(0, contacts_s[1])}).placements
    assert [placements[ball].stroke_s for ball in range(8)] == pytest.approx(contacts_s, abs=1.2)


def test_video_that_is_not_cricket_places_nothing(corpus, drawn, pool):
    commentary = commentary_in(drawn / "commentary.txt")
    for video in (
        corpus / "containers" / "test-072.ts",
        *sorted(corpus.glob("football/clips/**/*.mp4"))[::20],
    ):
        alignment = align(commentary, [scan_whole(video, pool)], {})
        assert not alignment.placements
        assert "No ball was placed" in alignment.warnings[0]


def test_real_clips(corpus, pool):
    """A guard against regressions: the shipped models have learnt from these clips."""
    folders = [f for f in sorted(corpus.glob("cricket/cases/*/")) if "highlights" not in f.name][
        ::2
    ]
    measured = shares(add_up(measure(read_case(folder), DEFAULT, pool) for folder in folders))
    floors = {"found": 0.9, "right": 0.97, "on_time": 0.85, "cuts_f1": 0.9}
    assert np.greater_equal([measured[name] for name in floors], [*floors.values()]).all(), measured
