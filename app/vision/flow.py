"""Optical flow, and a picture of it that an image network can take."""

import cv2
import numpy as np

from app.video.decode import Image
from app.vision.backbone import Floats


class Flow:
    """Dense flow by inverse search: about a millisecond for a pair of small pictures."""

    def __init__(self) -> None:
        self._search = cv2.DISOpticalFlow.create(cv2.DISOPTICAL_FLOW_PRESET_ULTRAFAST)
        self._search.setFinestScale(1)

    def between(self, before: Image, after: Image) -> Floats:
        """Rows by columns by how far each grey pixel moved right and down."""
        return self._search.calc(before, after, None)  # type: ignore[call-overload, no-any-return]


def mirrored(flow: Floats) -> Floats:
    return flow[:, ::-1] * np.array([-1, 1], np.float32)


def flow_image(flow: Floats) -> Image:
    """Right, down and speed as RGB. The square root keeps a player's step visible beside a pan."""
    flow = np.sign(flow) * np.sqrt(abs(flow))
    channels = np.dstack([128 + 40 * flow, 80 * np.hypot(flow[..., 0], flow[..., 1])])
    return channels.clip(0, 255).astype(np.uint8)
