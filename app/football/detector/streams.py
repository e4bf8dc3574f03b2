"""The moving window: 20 frames and their optical flow, each through a pretrained CNN.

Frames are taken at 10 a second whatever the video's rate, so a window is 2 s. It moves by a step of
5 frames. Neighbouring frames are nearly alike, so the CNN sees each step's middle frame and median
flow, once, and a window is the mean of its four steps.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from typing import NamedTuple, Self

import cv2
import numpy as np
from numpy.lib.stride_tricks import sliding_window_view
from numpy.typing import NDArray

from app.span import Span
from app.video.decode import Image, pictures
from app.vision.backbone import MOBILENET, RESNET, VGG, Floats, feature_maps
from app.vision.flow import Flow, flow_image, mirrored

FRAME_S = 0.1
STEP_FRAMES = 5
WINDOW_FRAMES = 20
STEP_S = STEP_FRAMES * FRAME_S
WINDOW_S = WINDOW_FRAMES * FRAME_S

PICTURE = (384, 224)
"""No finer than the poorest broadcasts, so that sharpness does not give a clip's source away."""
_SMALL = (224, 128)

DEFAULT_BACKBONE = "mobilenet"
BACKBONES = {"mobilenet": (MOBILENET, PICTURE), "resnet": (RESNET, PICTURE), "vgg16": (VGG, _SMALL)}
"""Each network, and the size at which it sees frames."""


class Step(NamedTuple):
    time_s: float
    """Of its middle."""
    frame: Image
    flow: Floats

    def mirrored(self) -> "Step":
        return Step(self.time_s, self.frame[:, ::-1], mirrored(self.flow))


@dataclass(frozen=True)
class Windows:
    times_s: NDArray[np.float64]
    """Of each window's middle."""
    frames: Floats
    flow: Floats

    @classmethod
    def of(cls, described: Sequence[tuple[float, Floats, Floats]]) -> Self:
        """From consecutive steps. Nothing is padded: no window can tell that a clip ends."""
        length = min(WINDOW_FRAMES // STEP_FRAMES, len(described))
        times_s, frames, flow = (
            sliding_window_view(np.array(column), length, axis=0).mean(axis=-1)
            for column in zip(*described, strict=True)
        )
        return cls(times_s, frames, flow)


def steps(path: Path, span: Span) -> Iterator[Step]:
    flow, frames, last = Flow(), _frames(path, span), None
    while group := list(islice(frames, STEP_FRAMES)):
        if last is not None and len(group) <= STEP_FRAMES // 2:
            return
        greys = [_grey(frame) for _, frame in group]
        earlier = [greys[0] if last is None else last, *greys]
        # The median passes over a cut, where flow is noise.
        moves = np.median([flow.between(*pair) for pair in zip(earlier, greys, strict=False)], 0)
        last = greys[-1]
        yield Step(group[0][0] + STEP_S / 2, group[len(group) // 2][1], moves)


def describe(step: Step, backbone: str) -> tuple[float, Floats, Floats]:
    network, _ = BACKBONES[backbone]
    return step.time_s, describe_frame(step.frame, backbone), _embed(flow_image(step.flow), network)


def describe_frame(frame: Image, backbone: str = DEFAULT_BACKBONE) -> Floats:
    network, size = BACKBONES[backbone]
    return _embed(_resized(frame, size), network)


def _embed(image: Image, network: str) -> Floats:
    """The last map says what is there, the middle one its texture: nets, lines, small players."""
    means = [maps[0].mean(axis=(1, 2)) for maps in feature_maps(image[None], network)]
    roots: Iterable[Floats] = (np.sign(mean) * np.sqrt(abs(mean)) for mean in means)
    return np.concatenate([root / np.linalg.norm(root) for root in roots])


def _frames(path: Path, span: Span) -> Iterator[tuple[float, Image]]:
    due_s = span.start_s
    for picture in pictures(path, span):
        if picture.time_s > due_s + WINDOW_S:
            due_s = picture.time_s
        while picture.time_s >= due_s - FRAME_S / 5:
            yield due_s, picture.rgb(PICTURE)
            due_s += FRAME_S


def _grey(frame: Image) -> Image:
    return _resized(np.asarray(cv2.cvtColor(frame, cv2.COLOR_RGB2GRAY), np.uint8), _SMALL)


def _resized(image: Image, size: tuple[int, int]) -> Image:
    return np.asarray(cv2.resize(image, size, interpolation=cv2.INTER_AREA), np.uint8)
