"""Which evidence the alignment uses, so that each part's worth can be measured."""

from collections.abc import Callable
from dataclasses import dataclass

from app.cricket import classic
from app.video.decode import Image
from app.vision.backbone import Floats
from app.vision.features import embed


@dataclass(frozen=True)
class Method:
    describe: Callable[[Image], Floats] = embed
    view_weights: str = "views"
    """The classifier of `describe`'s features that names each shot's view."""
    scene_weights: str = "views"
    """The one whose views the scene models read."""
    bug: bool = True
    clock: bool = True
    adapt: bool = True
    crf: bool = True
    cautious: bool = True
    """Whether an unsure ball, or one whose commentary may be another match's, is left unplaced."""
    neighbourhood: int = 0
    """How many shots from the start of a ball's scene its stroke is looked for."""


DEFAULT = Method()
PAPER = Method(
    classic.describe,
    "views_sift",
    "views_colour",
    bug=False,
    clock=False,
    adapt=False,
    cautious=False,
    neighbourhood=10,
)
