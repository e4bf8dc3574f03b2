"""Still images."""

from pathlib import Path

import numpy as np
import PIL.Image
from PIL import ImageOps

from app.errors import BadInputError
from app.video.decode import Image

_LARGEST = (3840, 3840)


def read_still(path: Path, size: tuple[int, int] | None = None) -> Image:
    """Upright and in RGB, at `size` or else at its own, up to 4K."""
    try:
        with PIL.Image.open(path) as opened:
            image = ImageOps.exif_transpose(opened).convert("RGB")
    except (OSError, PIL.Image.DecompressionBombError) as error:
        cause = getattr(error, "strerror", None) or "it is damaged, too large or no image"
        raise BadInputError(f"{path.name} cannot be read as an image: {cause}.") from error
    image.thumbnail(_LARGEST)
    return np.asarray(image.resize(size, PIL.Image.Resampling.BOX) if size else image)
