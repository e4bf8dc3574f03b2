"""Where the real footage and commentary are. They are not distributed: set SIGHTSCREEN_CORPUS."""

import os
from pathlib import Path

CORPUS = Path(os.environ.get("SIGHTSCREEN_CORPUS", Path(__file__).parents[2] / "shared" / "corpus"))
