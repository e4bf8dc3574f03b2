import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy.exc import OperationalError

from app.library.database import Library
from app.pipeline import corrections, management
from app.search import index
from tests.search.conftest import add, ask, found


def test_search_follows_a_correction_of_text(own):
    ball = ask(own, "seagull").hits[0].id
    corrections.correct_delivery(own, ball, {"text": "reverse swept, and a heron looks on"})
    assert (found(own, "seagull"), found(own, "heron reverse sweep")) == ("", "S0.6")
    assert found(own, '"a heron looks"') == "S0.6"


def test_search_follows_a_correction_of_tags(own):
    ball = ask(own, "pull six").hits[0].id
    corrections.correct_delivery(own, ball, {"tags": {"stroke": ["scoop"], "drill": ["week 3"]}})
    assert found(own, "pull six") == ""
    assert found(own, "scoop six") == found(own, tag=["drill:week 3"]) == "F0.3"
    assert found(own, 'tag:"week 3"') == "F0.3"
    corrections.correct_delivery(own, ball, {"tags": {"stroke": ["hook"]}})
    assert found(own, "pull six") == "F0.3"


def test_search_follows_a_match_that_is_redated_and_then_deleted(own, ids):
    corrections.correct_match(own, ids["Second"], {"date": "2025-01-01"})
    assert found(own, "six") == "F0.3 F1.1 S1.1"
    management.delete_match(own, ids["First"])
    results = ask(own, "six")
    assert [count.value for count in results.facets["batter"]] == ["Zoë Müller"]
    assert ask(own, "starc").understood[0].kind == "word"


def test_phrases_are_found_after_segments_merge(own):
    for number in range(8):
        add(own, f"Net {number}", f"0.{number % 6 + 1} Ash to Birch, no run, past the outside edge")
        assert ask(own, '"the outside edge"').total == number + 1
    assert len(list((own.settings.index_folder / "postings").glob("*.seg"))) < 6
    assert found(own, '"square leg"') == "F0.3 F0.4"


def scramble(path, start=0.0, end=1.0):
    data = bytearray(path.read_bytes())
    start, end = int(len(data) * start), int(len(data) * end)
    data[start:end] = b"\xa5" * (end - start)
    path.write_bytes(data)


DAMAGE = {
    "missing": shutil.rmtree,
    "no postings": lambda folder: shutil.rmtree(folder / "postings"),
    "empty table": lambda folder: (folder / "table.npz").write_bytes(b""),
    "bad table": lambda folder: scramble(folder / "table.npz", 0.3, 0.31),
    "bad contents": lambda folder: scramble(next(folder.glob("postings/*.toc"))),
    "bad segment": lambda folder: scramble(next(folder.glob("postings/*.seg"))),
    "bad middle": lambda folder: scramble(next(folder.glob("postings/*.seg")), 0.1, 0.9),
    "bad terms": lambda folder: scramble(next(folder.glob("postings/*.seg")), 0.05, 0.3),
}


@pytest.mark.parametrize("damage", DAMAGE)
def test_a_damaged_index_is_rebuilt(own, damage):
    DAMAGE[damage](own.settings.index_folder)
    assert found(own, "yorker stump") == "S0.1 S0.2 F0.6"


def written(library):
    return (library.settings.index_folder / "table.npz").stat().st_mtime_ns


def test_a_database_outage_during_an_update_leaves_the_index(own, monkeypatch):
    def down(*_):
        raise OperationalError("SELECT", None, OSError("the connection was lost"))

    ball, before = ask(own, "seagull").hits[0].id, written(own)
    corrections.correct_delivery(own, ball, {"text": "a heron looks on"})
    with monkeypatch.context() as patch, pytest.raises(OperationalError):
        patch.setattr(index, "read_records", down)
        ask(own, "heron")
    assert written(own) == before
    assert (found(own, "seagull"), found(own, "heron")) == ("", "S0.6")


def test_a_current_index_is_kept_and_one_of_another_version_is_not(own, monkeypatch):
    before = written(own)
    assert found(own, "wide") == "F1.4"
    assert written(own) == before
    monkeypatch.setattr(index, "VERSION", index.VERSION + 1)
    assert found(Library(), "wide") == "F1.4"
    assert written(own) != before


def test_another_librarys_index_is_not_used(library, home):
    shutil.copytree(library.settings.index_folder, home / "index")
    assert ask(Library(), "yorker").total == 0


def test_searches_go_on_while_another_opening_of_the_library_changes_it(own):
    other, ball = Library(), ask(own, "seagull").hits[0].id

    def change():
        for number in range(3):
            corrections.correct_delivery(other, ball, {"text": f"heron {number}"})
            assert found(other, f'"heron {number}"') == "S0.6"

    with ThreadPoolExecutor(4) as pool:
        changing = pool.submit(change)
        answers = set(pool.map(lambda _: found(own, "yorker wicket"), range(30)))
        changing.result()
    assert answers == {"S0.2 F0.6"}
