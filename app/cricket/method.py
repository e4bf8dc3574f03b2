"""Which evidence the alignment uses, so that each part's worth can be measured."""

from dataclasses import dataclass
from typing import Literal


@dataclass(frozen=True)
class Method:
    features: Literal["cnn", "sift"] = "cnn"
    bug: bool = True
    clock: bool = True
    adapt: bool = True
    crf: bool = True

    @property
    def view_weights(self) -> str:
        return "views" if self.features == "cnn" else "views_sift"


DEFAULT = Method()
PAPER = Method("sift", bug=False, clock=False, adapt=False)
