import cv2
import numpy as np
import pytest

from app.video.camera import camera_move
from app.video.cuts import THUMBNAIL, find_cuts


def scenery(seed, size=(400, 36)):
    coarse = np.random.default_rng(seed).integers(0, 255, (6, size[0] // 8, 3), np.uint8)
    return cv2.resize(coarse, size, interpolation=cv2.INTER_CUBIC)


def shot(seed, count=30, pan_px=0.5):
    wide = scenery(seed)
    return [wide[:, int(at * pan_px) :][:, : THUMBNAIL[0]] for at in range(count)]


def blended(weight_of):
    old, new = shot(1, 72, 0), shot(2, 72, 0)
    weights = [weight_of(np.clip((at - 30) / 12, 0, 1)) for at in range(72)]
    return [
        (a * (1 - w) + b * w).astype(np.uint8) for a, b, w in zip(old, new, weights, strict=True)
    ]


def flashed():
    frames = shot(1, 60)
    frames[30] = frames[30] // 2 + 127
    return frames


@pytest.mark.parametrize(
    ("frames", "cuts"),
    [
        (shot(1) + shot(2), [30]),
        (shot(1, pan_px=4) + shot(2, pan_px=5), [30]),
        ([frame for frame in shot(1, 15, 2) + shot(2, 15, 2) for _ in range(3)], [45]),
        (shot(1, 60, pan_px=5), []),
        (flashed(), []),
        (blended(lambda share: share), [36]),
        (blended(lambda share: (np.arange(64) < 64 * share)[:, None]), [36]),
    ],
    ids=["cut", "cut in a pan", "repeated frames", "pan", "flash", "dissolve", "wipe"],
)
def test_cuts_are_found_and_their_mimics_are_not(frames, cuts):
    found_s = find_cuts([at / 25 for at in range(len(frames))], frames)
    assert found_s == pytest.approx([cut / 25 for cut in cuts], abs=0.15)


def test_the_cameras_zoom_and_pan_are_measured():
    old = scenery(3, (160, 90))[..., 0].copy()
    move = cv2.getRotationMatrix2D((80, 45), 0, 1.03) + np.array([[0, 0, 3.2], [0, 0, 0]])
    new = cv2.warpAffine(old, move, (160, 90), borderMode=cv2.BORDER_REFLECT)
    assert camera_move(old, new) == pytest.approx((0.03, 0.02, 0), abs=0.005)
