import numpy as np
import pytest
from PIL import Image

from app.cricket.placement import View
from app.cricket.stroke import CloseLook, stroke_time_s
from app.cricket.training.stroke import train_stroke
from app.cricket.views import VIEWS, ViewModel
from app.vision.features import PICTURE, embed
from tests.servers import sightscreen


def picture_of(view, seed):
    """Each view is a bright band of its own height, in noise."""
    image = np.random.default_rng(seed).integers(0, 60, (*PICTURE[::-1], 3), np.uint8)
    at = VIEWS.index(view)
    image[16 * at : 16 * at + 16, :, : 1 + at % 3] = 255
    return image


def sort_pictures(folder, views):
    for view in views:
        (folder / view).mkdir(parents=True)
        for seed in range(5):
            Image.fromarray(picture_of(view, seed)).save(folder / view / f"{seed}.png")


def test_a_users_own_labels_train_the_views(home, tmp_path, monkeypatch):
    monkeypatch.delenv("SIGHTSCREEN_CORPUS", raising=False)
    sort_pictures(tmp_path / "own", View)
    trained = sightscreen(home, "train", tmp_path / "own", "--out", tmp_path / "weights")
    assert trained.returncode == 0, trained.stderr
    monkeypatch.setenv("SIGHTSCREEN_WEIGHTS", str(tmp_path / "weights"))
    unseen = np.array([embed(picture_of(view, 99)) for view in VIEWS])
    assert ViewModel.load().chances(unseen).argmax(axis=1).tolist() == list(range(len(VIEWS)))


def test_training_names_the_views_that_have_no_picture(home, tmp_path, monkeypatch):
    monkeypatch.delenv("SIGHTSCREEN_CORPUS", raising=False)
    sort_pictures(tmp_path / "own", [view for view in View if view is not View.UMPIRE])
    refused = sightscreen(home, "train", tmp_path / "own", "--out", tmp_path / "weights")
    assert refused.returncode == 2
    assert "no picture of: umpire" in refused.stderr


def test_the_stroke_model_learns_where_contact_lies_in_the_zoom():
    def look(zoom_at_s):
        times_s = np.arange(0, 6, 0.08)
        travel = np.outer(np.tanh(3 * (times_s - zoom_at_s)) / 4, (1, 0, 0))
        return CloseLook(times_s, travel, np.array([]), times_s, np.full((len(times_s), 2), 0.4))

    weights = train_stroke([(look(at_s), at_s + 0.4) for at_s in np.linspace(1.5, 4, 12)])
    assert stroke_time_s(look(2.77), weights, 3) == pytest.approx(3.17, abs=0.1)
