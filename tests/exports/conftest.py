from contextlib import closing

import pytest
from fastapi.testclient import TestClient
from typer.testing import CliRunner

from app.api.app import create_app
from app.cli.main import cli
from app.library.database import Library
from app.settings import Settings


@pytest.fixture(scope="session")
def api(tmp_path_factory):
    """One application for every test, since making its routes takes longer than most tests."""
    with closing(Library(Settings(home=tmp_path_factory.mktemp("exports")))) as library:
        yield create_app(library)


@pytest.fixture
def library():
    with closing(Library()) as library:
        yield library


@pytest.fixture
def client(api, library):
    api.state.library = library
    return TestClient(api, "http://localhost/api/v1/", client=("127.0.0.1", 50000))


@pytest.fixture
def export(client):
    """The response to an export that must succeed."""

    def export(format, of="search", **parameters):
        response = client.get(f"{of}/export", params={"format": format, **parameters})
        assert response.status_code == 200, response.text
        return response

    return export


@pytest.fixture
def command(library, tmp_path, monkeypatch):
    """Runs `sightscreen` in this process, in an empty folder. Errors are raised."""
    (tmp_path / "desk").mkdir()
    monkeypatch.chdir(tmp_path / "desk")
    return lambda *words: CliRunner().invoke(cli, list(map(str, words)), catch_exceptions=False)
