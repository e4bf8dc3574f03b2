from concurrent.futures import ThreadPoolExecutor

import pytest

from app.library.playlists import MAX_ITEMS
from tests.exports.shelves import ball, event, shelve, video


@pytest.fixture
def ids(library):
    film = video()
    balls = [ball(), *(ball(film, 10 * n) for n in range(1, 9))]
    shelve(library, [film], balls)
    return [row.id for row in balls]


def make(client, *ids, title="Pulls", **item):
    items = [{"record_id": id_, **item} for id_ in ids]
    made = client.post("playlists", json={"title": title, "items": items})
    assert made.status_code == 201, made.text
    return f"playlists/{made.json()['id']}"


def held(response):
    return [item["record_id"] for item in response.json()["items"]]


def test_a_playlist_from_start_to_finish(client, ids):
    path, empty = make(client, ids[0], ids[2]), make(client, title="Empty")
    more = [{"record_id": ids[2]}, {"record_id": ids[1], "role": "batter", "after_s": 3}]
    items = client.post(f"{path}/items", json={"items": more}).json()["items"]
    spans = [(item["hit"]["start_s"], item["hit"]["end_s"]) for item in items]
    assert spans == [(None, None), (18, 22), (8.5, 15)]
    listed = client.get("playlists").json()["playlists"]
    assert [(p["title"], p["count"], p["thumbnail_url"]) for p in listed] == [
        ("Pulls", 3, items[1]["hit"]["thumbnail_url"]),
        ("Empty", 0, None),
    ]

    client.patch(path, json={"title": " Best  pulls ", "note": "For\0 Tuesday"})
    order = [{"record_id": ids[1], "note": "Head\nstill"}, {"record_id": ids[2]}]
    client.patch(path, json={"items": order})
    playlist = client.get(path).json()
    assert (playlist["title"], playlist["note"]) == ("Best pulls", "For Tuesday")
    assert [(item["record_id"], item["note"]) for item in playlist["items"]] == [
        (ids[1], "Head\nstill"),
        (ids[2], ""),
    ]
    assert "Best pulls" in client.get(playlist["embed_url"]).text

    assert client.delete(path).status_code == 204
    assert client.get(path).status_code == client.get(playlist["embed_url"]).status_code == 404
    assert client.get(empty).status_code == 200


def test_a_clip_sent_twice_in_one_request_is_added_once(client, ids):
    items = [{"record_id": id_} for id_ in (ids[1], ids[2], ids[1])]
    assert held(client.post(f"{make(client)}/items", json={"items": items})) == ids[1:3]


def test_an_item_whose_match_is_deleted_stays_until_it_is_removed(library, client, export, ids):
    film = video()
    match = shelve(library, [film], [goal := event(film, 50)])
    path = make(client, goal.id, ids[1])
    assert client.delete(f"matches/{match}").status_code == 204
    assert [item["hit"] is None for item in client.get(path).json()["items"]] == [True, False]
    order = [ids[1], goal.id]
    assert held(client.patch(path, json={"items": [{"record_id": id_} for id_ in order]})) == order
    assert export("json", path).json()["total"] == 1


def test_bad_changes_are_refused_and_lose_nothing(client, ids):
    path = make(client, ids[1])
    before = client.get(path).json()
    for status, change in [
        (422, {"title": " \n"}),
        (422, {"title": "x" * 201}),
        (422, {"note": "x" * 2001}),
        (422, {"name": "Cuts"}),
        (422, {"items": [{"record_id": ids[1], "before_s": 31}]}),
        (422, {"items": [{"record_id": "a\0"}]}),
        (422, {"items": [{"record_id": ids[1]}] * (MAX_ITEMS + 1)}),
        (404, {"title": "Cuts", "items": [{"record_id": "nosuchball"}]}),
    ]:
        assert client.patch(path, json=change).status_code == status, change
    as_json = {"content-type": "application/json"}
    assert client.patch(path, content=b'{"note": "\\ud800"}', headers=as_json).status_code == 422
    full = {"items": [{"record_id": ids[2], "after_s": n / 100} for n in range(MAX_ITEMS)]}
    assert client.post(f"{path}/items", json=full).status_code == 413
    assert client.get(path).json() == before


def test_items_added_at_once_are_all_kept(client, ids):
    path = make(client)
    with ThreadPoolExecutor(8) as pool:
        for id_ in ids:
            pool.submit(client.post, f"{path}/items", json={"items": [{"record_id": id_}]})
    assert sorted(held(client.get(path))) == sorted(ids)
