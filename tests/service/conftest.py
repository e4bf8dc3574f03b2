from contextlib import closing

import pytest

from app.pipeline.sandbox import Sandbox
from tests.servers import Server
from tests.service.backends import Postgres
from tests.service.support import Faults, cut, records


@pytest.fixture(scope="package")
def commentary(drawn):
    return [drawn / "commentary.txt"]


@pytest.fixture(scope="package")
def clips(drawn, tmp_path_factory):
    """Two very short videos, of the two pulls: 0.3 for four and 1.1 for six."""
    folder = tmp_path_factory.mktemp("clips")
    spans = {"four.mp4": (27, 31), "six.mp4": (62, 66)}
    return [cut(drawn / "match.mp4", folder / name, *span) for name, span in spans.items()]


@pytest.fixture(scope="package")
def faults(tmp_path_factory):
    return Faults(tmp_path_factory.mktemp("faults") / "control")


@pytest.fixture(scope="package")
def server(tmp_path_factory, faults):
    """Shared, so a test gives its match a title of its own."""
    with faults.attach(Server(tmp_path_factory.mktemp("server") / "home", concurrency=2)) as server:
        yield server


@pytest.fixture(scope="package")
def clean(server, clips, commentary):
    """The records of a run over `clips` in which nothing went wrong."""
    match = server.add(clips, commentary, title="A clean run")
    assert match["placed"] == 2
    return records(server, match)


@pytest.fixture(scope="package")
def sandbox():
    with closing(Sandbox()) as sandbox:
        yield sandbox


@pytest.fixture(scope="package")
def postgres():
    with Postgres() as postgres:
        yield postgres


@pytest.fixture
def title(request):
    return request.node.name
