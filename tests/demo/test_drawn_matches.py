"""Other tests trust the truth files of the drawn videos, so these check them against the pixels."""

import csv

import av
import numpy as np
import pytest

from app.cricket.commentary import read_commentary
from app.demo import script
from tests.club_stream import STREAM_BEGAN, draw_club_stream


def table(path):
    with path.open() as file:
        return list(csv.DictReader(file, delimiter="\t"))


def deliveries(path):
    return read_commentary([(path.name, path.read_bytes())]).deliveries


def changes(video):
    """Each frame's time, and how much of it differs from the frame before."""
    with av.open(video) as file:
        frames = [
            (f.time, f.to_ndarray()[: f.height : 4, ::4].copy()) for f in file.decode(video=0)
        ]
    times_s, greys = zip(*frames, strict=True)
    differences = np.abs(np.diff(np.array(greys, np.int16), axis=0))
    return np.array(times_s[1:]), (differences > 16).mean(axis=(1, 2))


@pytest.fixture(scope="module")
def club(tmp_path_factory):
    folder = tmp_path_factory.mktemp("club")
    draw_club_stream(folder, overlay=False)
    return folder


def test_the_commentary_adds_up_to_the_score_bug(drawn):
    read = deliveries(drawn / "commentary.txt")
    assert [d.before for d in read] == [state.score for state, _ in script.innings()]
    assert [d.ball for d in read] == [row["ball"] for row in table(drawn / "truth.tsv")]


def test_the_picture_changes_at_every_listed_cut(drawn):
    times_s, changed = changes(drawn / "match.mp4")
    cuts_s = [float(row["time_s"]) for row in table(drawn / "cuts.tsv")]
    assert 70 <= times_s[-1] <= 90
    for cut_s in cuts_s:
        at = np.argmin(abs(times_s - cut_s))
        assert changed[at] > changed[at + 1], cut_s
    for row in table(drawn / "truth.tsv"):
        assert {float(row["start_s"]), float(row["end_s"])} <= set(cuts_s)


def test_the_club_stream_has_no_cuts_and_moves_most_when_a_ball_is_bowled(club):
    times_s, changed = changes(club / "match.mp4")
    contacts_s = np.array([float(row["contact_s"]) for row in table(club / "truth.tsv")])
    since_s = times_s[:, None] - contacts_s
    between = (abs(since_s) > 4).all(axis=1)
    assert changed.max() < 0.05
    for run_up in ((since_s > -3) & (since_s < 0)).T:
        assert changed[run_up].mean() > 1.5 * changed[between].mean() > 0


def test_the_scorer_enters_each_ball_a_few_seconds_late(club):
    balls = zip(deliveries(club / "scorer.csv"), table(club / "truth.tsv"), strict=True)
    for delivery, row in balls:
        entered_s = (delivery.bowled_at.replace(tzinfo=None) - STREAM_BEGAN).total_seconds()
        assert delivery.ball == row["ball"]
        assert 1.5 <= entered_s - float(row["contact_s"]) <= 7.5
