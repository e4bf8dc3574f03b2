"""A small library, made once: two matches of numbered video, with their balls pinned."""

import shutil
from contextlib import ExitStack, closing
from types import SimpleNamespace

import pytest
from fastapi.testclient import TestClient

from app.api.app import create_app
from app.library import keys
from app.library.database import Library
from app.pipeline import corrections, local
from app.pipeline.sandbox import Sandbox
from app.settings import Settings
from tests.numbered_video import write_numbered

HOSTILE = "<img src=x onerror=\"document.title='run'\"> & 'Co'"
OPEN = """\
0.1 Okoro to Arden, FOUR, short ball outside off, Arden rocks back and pulls it hard to midwicket
0.2 Okoro to Arden, no run, defended back to the bowler
0.3 Okoro to Arden, SIX, pulled over square leg
"""
SECRET = """\
0.1 Zabludow to Quennell, FOUR, pulled through the xylophone stand
0.2 Zabludow to Quennell, 1 run, tossed up, reverse sweep to short third
"""


@pytest.fixture(scope="session")
def sandbox():
    with closing(Sandbox()) as sandbox:
        yield sandbox


@pytest.fixture(scope="session")
def made(tmp_path_factory, sandbox):
    folder = tmp_path_factory.mktemp("access")
    video = write_numbered(folder / "match.mp4", 40)
    matches = []
    with closing(Library(Settings(home=folder / "home"))) as library:
        for title, text in ((f"Open {HOSTILE}", OPEN), ("Secret trial", SECRET)):
            (folder / "commentary.txt").write_text(text)
            files = [video], [folder / "commentary.txt"]
            match = local.annotate(library, *files, title=title, sandbox=sandbox)
            for number, delivery in enumerate(match.deliveries):
                corrections.pin(library, delivery.id, 5.0 + 13 * number)
            local.complete(library, sandbox, match.id)
            matches.append(match)
        words = {"text": f"🏏 <b>again</b> pulled over square leg {HOSTILE}"}
        corrections.correct_delivery(library, matches[0].deliveries[2].id, words)
    return SimpleNamespace(home=folder / "home", open=matches[0], secret=matches[1], video=video)


@pytest.fixture
def library(made, home):
    shutil.copytree(made.home, home)
    with closing(Library()) as library:
        yield library


@pytest.fixture
def serve(library):
    """Makes a client of an application with these settings."""
    with ExitStack() as stack:

        def serve(host=None, client="127.0.0.1", url="http://localhost", **settings):
            own = stack.enter_context(closing(Library(Settings(**settings))))
            api = create_app(own, host=host)
            stack.callback(api.state.projector.cutter.close)
            return TestClient(api, url, client=(client, 50000))

        yield serve


@pytest.fixture
def local_client(serve):
    return serve()


@pytest.fixture
def public(serve):
    return serve(public_url="https://video.example", url="https://video.example")


@pytest.fixture
def bearer(library):
    """Makes a key, and gives the header that carries it."""

    def bearer(kind, *match_ids):
        with library.writing() as session:
            secret = keys.create_key(session, keys.Kind(kind), "", match_ids)[1]
        return {"Authorization": f"Bearer {secret}"}

    return bearer
