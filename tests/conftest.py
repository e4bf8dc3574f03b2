import os
from pathlib import Path

import pytest
from hypothesis import settings

# Tests run side by side, and BLAS's own threads would only spin against each other.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

settings.register_profile("seeded", derandomize=True, max_examples=40, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def corpus():
    default = Path(__file__).parents[2] / "shared" / "corpus"
    folder = Path(os.environ.get("SIGHTSCREEN_CORPUS", default))
    if not folder.is_dir():
        pytest.skip(f"needs the corpus of real footage: set SIGHTSCREEN_CORPUS (tried {folder})")
    return folder


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    """No test may touch the user's own library."""
    monkeypatch.setenv("SIGHTSCREEN_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture(scope="session")
def drawn(tmp_path_factory):
    """The demo match as a case folder: one video, commentary.txt and truth.tsv."""
    from app.demo import draw_match

    folder = tmp_path_factory.mktemp("drawn")
    draw_match(folder)
    return folder
