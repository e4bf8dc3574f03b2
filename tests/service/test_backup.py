"""The backup and restore that docs/deployment.md describes."""

from contextlib import closing

import pytest

from app.errors import BadInputError
from app.library import documents
from app.library.backup import back_up, restore
from app.library.database import Library
from app.library.matches import find_match
from app.pipeline import local
from app.pipeline.management import delete_match
from app.settings import Settings
from tests.servers import Server, sightscreen
from tests.service.support import MATCHES, ball, hits, records


def test_a_backup_of_a_running_service_restores(server, faults, clips, commentary, clean, tmp_path):
    match = server.add(clips, commentary, title="A clean run")
    link = hits(server, match, "six")[0]["clip_url"].removeprefix(server.url)
    with faults.holding("align") as reached:
        unfinished = server.upload([], commentary, title="Unfinished at the backup")
        reached()
        done = sightscreen(server.home, "backup", tmp_path / "backup")
    assert done.returncode == 0, done.stderr
    server.wait(unfinished)

    done = sightscreen(tmp_path / "new", "restore", tmp_path / "backup")
    assert done.returncode == 0, done.stderr
    with Server(tmp_path / "new") as restored:
        assert restored.http.get(f"{MATCHES}/{match['id']}").json() == match
        assert records(restored, match) == clean
        assert hits(restored, match, "six")[0]["id"] == ball(match, "1.1")["id"]
        assert restored.http.get(link).headers["content-type"] == "video/mp4"
        assert restored.wait(unfinished)["records"] == 8


def test_a_library_moves_to_postgresql_and_back(postgres, sandbox, clips, commentary, tmp_path):
    first = Library()
    match = local.annotate(first, clips[:1], commentary, sandbox=sandbox)
    there = Library(Settings(home=tmp_path / "there", database_url=postgres.new_database("moved")))
    back = Library(Settings(home=tmp_path / "back"))
    with closing(there):
        for source, target in ((first, there), (there, back)):
            folder = target.settings.home.with_suffix(".backup")
            assert back_up(source, folder) == restore(target, folder) == []
            with target.reading() as session:
                row = find_match(session, match.id)
                assert documents.describe_match(session, row) == match
                assert target.path_of(row.videos[0]).read_bytes() == clips[0].read_bytes()


def test_nothing_is_overwritten_by_mistake(commentary, tmp_path):
    library, folder = Library(), tmp_path / "backup"
    match = local.annotate(library, [], commentary)
    back_up(library, folder)
    with pytest.raises(BadInputError, match="has matches already"):
        restore(library, folder)
    with pytest.raises(BadInputError, match="another library"):
        back_up(Library(Settings(home=tmp_path / "other")), folder)
    with pytest.raises(BadInputError, match="neither empty nor a backup"):
        back_up(library, tmp_path)

    back_up(library, folder)
    delete_match(library, match.id)
    restore(library, folder)
    with library.reading() as session:
        assert documents.describe_match(session, find_match(session, match.id)) == match


def test_the_detectors_that_a_user_trained_are_restored(tmp_path):
    library, folder = Library(), tmp_path / "backup"
    (detectors := library.settings.detector_folder).mkdir()
    for name in ("corner", "deleted"):
        (detectors / f"{name}.npz").write_text(name)
    back_up(library, folder)
    (detectors / "deleted.npz").unlink()
    back_up(library, folder)
    restore(new := Library(Settings(home=tmp_path / "new")), folder)
    assert [path.read_text() for path in new.settings.detector_folder.iterdir()] == ["corner"]
