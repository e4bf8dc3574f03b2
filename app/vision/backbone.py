"""Feature maps from a pretrained image network, downloaded by name on first use."""

from functools import cache
from pathlib import Path

import numpy as np
from filelock import FileLock
from numpy.typing import NDArray

from app.errors import SightscreenError
from app.video.decode import Image
from app.vision.runtime import model_folder, session

MOBILENET = "timm/mobilenetv3_large_100.ra_in1k"
RESNET = "timm/resnet18.a1_in1k"
VGG = "timm/vgg16.tv_in1k"

Floats = NDArray[np.float32]


def feature_maps(images: Image, name: str = MOBILENET) -> tuple[Floats, Floats]:
    """The middle and last maps (pictures, channels, rows, columns) of a stack of RGB images."""
    middle, last = session(_graph(name)).run(None, {"rgb": images})
    return middle, last


@cache
def _graph(name: str) -> Path:
    path = model_folder() / name / "features-1.onnx"
    if not path.exists():
        path.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(path.with_suffix(".lock")):
            if not path.exists():
                _build(name, path)
    return path


def _build(name: str, path: Path) -> None:
    # Imported here because only the first run needs them.
    from huggingface_hub import hf_hub_download
    from safetensors.numpy import load_file

    from app.vision.graphs import BUILDERS

    weights = path.with_name("model.safetensors")
    try:
        found = weights if weights.exists() else hf_hub_download(name, weights.name)
    except Exception as error:
        raise SightscreenError(
            f"The image model {name} could not be downloaded ({type(error).__name__}). Go online "
            f"for one run, or save https://huggingface.co/{name}/resolve/main/{weights.name} as "
            f"{weights}."
        ) from error
    unfinished = path.with_suffix(".part")
    unfinished.write_bytes(BUILDERS[name](load_file(found)).SerializeToString())
    unfinished.replace(path)
