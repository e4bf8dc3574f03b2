"""Pins, corrections and later commentary: none scans again, and all of them last."""

import pytest

from tests.service.support import MATCHES, ball, hits, ids, records, refusal

DELIVERIES = "/api/v1/deliveries"


@pytest.fixture
def lines(commentary):
    return commentary[0].read_text().splitlines(keepends=True)


def saved(path, lines):
    path.write_text("".join(lines))
    return [path]


def again(server, match, **parameters):
    return server.wait(
        server.http.post(f"{MATCHES}/{match['id']}/annotate", params=parameters).json()
    )


def with_commentary(server, method, match, files):
    answer = server.send(method, f"{MATCHES}/{match['id']}/commentary", commentary=files)
    assert answer.status_code == 202, answer.text
    return server.wait(match)


def test_pins_need_no_scan_and_survive_one(server, faults, clips, commentary, clean, title):
    match = server.add(clips, commentary, title=title)
    four, six = (f"{DELIVERIES}/{ball(match, number)['id']}/pin" for number in ("0.3", "1.1"))
    assert "which video" in refusal(server.http.put(four, json={"stroke_s": 2}), 422)
    late = {"stroke_s": 99, "video": "four.mp4"}
    assert "outside four.mp4" in refusal(server.http.put(four, json=late), 422)

    server.http.put(four, json={"stroke_s": 2.25, "video": "four.mp4"})
    server.http.put(six, json={"absent": True})
    pinned = server.wait(match)
    assert faults.scans(match) == [1, 1]
    rescanned = again(server, match, rescan=True)
    assert faults.scans(match) == [2, 2]
    for now in (pinned, rescanned):
        assert ids(now) == ids(match)
        assert ball(now, "0.3")["clip"]["stroke_s"] == 2.25
        assert ball(now, "1.1")["clip"] is None
    assert [hit["ball"] for hit in hits(server, match, "pull shot")] == ["0.3"]

    for pin in (four, six, six):
        assert server.http.delete(pin).status_code == 202
    assert records(server, server.wait(match)) == clean


def test_commentary_added_later_needs_no_scan(server, faults, clips, commentary, clean, title):
    match = with_commentary(server, "POST", server.add(clips, title=title), commentary)
    assert records(server, match) == clean
    assert faults.scans(match) == [1, 1]


def test_deliveries_keep_their_ids_through_new_commentary(server, lines, tmp_path, title):
    match = server.add([], saved(tmp_path / "late.txt", lines[4:]), title=title)
    whole = with_commentary(server, "POST", match, saved(tmp_path / "early.txt", lines[:4]))
    assert whole["commentary"] == ["late.txt", "early.txt"]
    assert ids(whole)[4:] == ids(match)

    reworded = [line.replace("Arden ", "he ") for line in lines]
    replaced = with_commentary(server, "PUT", match, saved(tmp_path / "new.txt", reworded))
    assert (replaced["commentary"], ids(replaced)) == (["new.txt"], ids(whole))
    assert "he swivels" in ball(replaced, "0.3")["text"]

    other = ["0.1 Quill to Rook, 2 runs, clipped away\n", "0.2 Quill to Rook, 3 runs, driven\n"]
    wrong = with_commentary(server, "PUT", match, saved(tmp_path / "wrong.txt", other))
    assert not set(ids(wrong)) & set(ids(whole))
    assert ids(with_commentary(server, "PUT", match, [tmp_path / "new.txt"])) == ids(whole)


def test_bad_commentary_replaces_nothing(server, commentary, tmp_path, title):
    match = server.add([], commentary, title=title)
    notes = saved(tmp_path / "notes.txt", ["Rain all day."])
    refusal(server.send("PUT", f"{MATCHES}/{match['id']}/commentary", commentary=notes), 422)
    assert server.wait(match) == match


def test_corrections_last(server, commentary, lines, tmp_path, title):
    match = server.add([], commentary, title=title)
    first = f"{DELIVERIES}/{ids(match)[0]}"
    changes = {"text": "a jaffa, left well alone", "tags": {"stroke": ["scoop"]}}
    details = {"date": "2025-06-01", "competition": "Cup", "teams": ["Home", "Away"]}
    assert server.http.patch(first, json=changes).json()["corrected"]
    server.http.patch(f"{MATCHES}/{match['id']}", json=details)
    assert [hit["id"] for hit in hits(server, match, "jaffa", all=True)] == ids(match)[:1]

    later = with_commentary(server, "PUT", match, saved(tmp_path / "new.txt", lines[:-1]))
    assert later | details == later
    delivery = later["deliveries"][0]
    assert (delivery["text"], delivery["tags"]["stroke"]) == (changes["text"], ["scoop"])
    assert (delivery["batting_team"], delivery["bowling_team"]) == ("Home", "Away")

    restored = server.http.patch(first, json={"text": None, "tags": None}).json()
    assert (restored["text"], restored["corrected"]) == (match["deliveries"][0]["text"], False)


def test_search_serves_the_old_records_until_the_new_replace_them(
    server, faults, commentary, lines, tmp_path, title
):
    match = server.add([], commentary, title=title)
    new = saved(tmp_path / "new.txt", [line.replace("swivels", "pivots") for line in lines])

    def counts():
        return [len(hits(server, match, word, all=True)) for word in ("swivels", "pivots")]

    with faults.holding("write") as reached:
        server.send("PUT", f"{MATCHES}/{match['id']}/commentary", commentary=new)
        reached()
        assert counts() == [1, 0]
    server.wait(match)
    assert counts() == [0, 1]
