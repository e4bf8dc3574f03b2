from pathlib import Path

import numpy as np
import pytest
from scipy.optimize import approx_fprime

from app.football.detector import fusion
from app.football.detector.finds import finds
from app.football.detector.fusion import Fusion
from app.football.detector.learning import Example, cross_validate, fit
from app.football.detector.model import Detector, load_detectors
from app.football.detector.streams import Windows
from app.football.truth import Clip, Report, score_clips
from app.vision.flow import Flow, mirrored


def examples(signal, *, timed=True, per_match=1, count=12):
    """Each match looks different, and every other one has an event, at a moment of its own."""
    rng = np.random.default_rng(0)
    made = []
    for match in range(count):
        look = rng.normal(0, 1, 24)
        for _ in range(per_match):
            steps = (look + rng.normal(0, 1, (2, 24, 24))).astype(np.float32)
            times_s, moment_s = np.arange(24) / 2 + 0.25, rng.uniform(2, 10)
            steps[:, abs(times_s - moment_s) < 0.8, :6] += signal * (match % 2)
            windows = Windows.of(list(zip(times_s, *steps, strict=True)))
            known_s = moment_s if timed and match % 2 else None
            made.append((Example(windows, windows, bool(match % 2), known_s, str(match)), moment_s))
    return made


def share_right(made, how):
    right = []
    for position, classifier in cross_validate([example for example, _ in made], how):
        example, moment_s = made[position]
        windows = example.windows
        found = finds(windows.times_s, classifier.chances(windows.frames, windows.flow))
        right.append(
            [abs(find.moment_s - moment_s) < 2 for find in found] == [True] * example.shows
        )
    return np.mean(right)


@pytest.mark.parametrize("how", Fusion)
def test_each_fusion_finds_events_wherever_they_come_in_a_clip(how):
    assert share_right(examples(6), how) >= 0.9


def test_clips_need_no_moments():
    assert share_right(examples(6, timed=False), Fusion.CONCATENATED) >= 0.9


def test_folds_do_not_reward_knowing_the_match():
    assert share_right(examples(0, per_match=3), Fusion.CONCATENATED) < 0.6


def test_the_autoencoder_follows_its_gradient_to_a_sparse_code(monkeypatch):
    rng = np.random.default_rng(0)
    rows = rng.normal(0, 1, (200, 5))
    code = fusion.sigmoid(fusion.Layer.sparse_encoder(rows)(rows))
    assert code.mean() == pytest.approx(0.1, abs=0.03)
    monkeypatch.setattr(fusion, "_HIDDEN", 3)
    point = rng.normal(0, 1, 2 * 5 * 3 + 3 + 5)
    numeric = approx_fprime(point, lambda at: fusion.autoencoder_loss(at, rows)[0])
    assert fusion.autoencoder_loss(point, rows)[1] == pytest.approx(numeric, abs=1e-4)


def test_a_saved_detector_gives_the_same_chances(tmp_path):
    made = [example for example, _ in examples(6)]
    detector = Detector("mobilenet", fit(made, Fusion.AUTOENCODER), fit(made, Fusion.FRAMES))
    detector.save(tmp_path / "corner.npz")
    loaded = load_detectors(tmp_path)
    assert set(loaded) == {"goal", "corner"}
    windows = made[1].windows
    assert loaded["corner"].chances(windows) == pytest.approx(detector.chances(windows), abs=0.01)


def test_a_replay_is_not_a_second_find():
    times_s = np.arange(0, 200, 0.5)
    peaks = ((10, 0.85), (30, 0.9), (150, 0.7))
    chances = sum(height * np.exp(-((times_s - at_s) ** 2)) for at_s, height in peaks)
    assert [find.moment_s for find in finds(times_s, chances)] == [10, 150]


def test_flow_follows_a_pan():
    scene = np.random.default_rng(0).integers(0, 255, (32, 60), np.uint8).repeat(4, 0).repeat(4, 1)
    flow = Flow().between(scene[:, 3:227].copy(), scene[:, :224].copy())
    assert np.median(flow, (0, 1)) == pytest.approx((3, 0), abs=0.3)
    assert np.median(mirrored(flow), (0, 1)) == pytest.approx((-3, 0), abs=0.3)


def test_a_clip_is_right_only_with_exactly_its_goals():
    truth = {"on": 5.0, "late": 5.0, "twice": None, "missed": None}
    clips = [Clip(Path(name), "goal", moment_s) for name, moment_s in truth.items()]
    clips += [Clip(Path(name), "no_goal") for name in ("quiet", "alarm")]
    report = score_clips(clips, {"on": [6.9], "late": [7.1], "twice": [1, 50], "alarm": [1]})
    assert report == Report("goal", 6, 2, 4, 2, 3, ("late", "twice", "missed", "alarm"))
    assert report.interval == pytest.approx((0.0968, 0.7000), abs=1e-3)
