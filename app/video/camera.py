"""How the camera moves from one picture to the next."""

import math

import cv2
import numpy as np

from app.video.decode import Image


def camera_move(old: Image, new: Image) -> tuple[float, float, float]:
    """Zoom (log scale), pan and tilt (in picture widths) between two small grey images."""
    rows, columns = old.shape
    # The bottom rows hold the score bug, which stays put.
    grid = np.mgrid[0.08:0.95:9j, 0.08:0.75:5j].reshape(2, -1).T * (columns, rows)
    points = grid.astype(np.float32)
    moved, tracked, _ = cv2.calcOpticalFlowPyrLK(
        old, new, points, points.copy(), winSize=(11, 11), maxLevel=2
    )
    kept, centre = tracked.ravel() > 0, np.array([columns, rows], np.float32) / 2
    if kept.sum() < 6:
        return 0, 0, 0
    fit, _ = cv2.estimateAffinePartial2D(
        points[kept] - centre, moved[kept] - centre, ransacReprojThreshold=0.7, maxIters=60
    )
    if fit is None or fit[0, 0] < 0.5:
        return 0, 0, 0
    return math.log(fit[0, 0]), fit[0, 2] / columns, fit[1, 2] / columns
