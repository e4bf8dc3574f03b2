"""Editing matches, players and playlists."""

from playwright.sync_api import expect

from tests.servers import until
from tests.web.screen import button, video_has


def test_a_match_is_edited_and_deleted(page, server, tmp_path):
    (tmp_path / "nets.txt").write_text("0.1 Cole to Dyer, no run, blocked")
    match = server.add(commentary=[tmp_path / "nets.txt"], title="Nets")
    page.goto("/library")
    button(page, "Edit Nets").click()
    page.get_by_label("Title").fill("Second XI")
    page.get_by_label("First team").fill("Oakhill")
    button(page, "Save").click()
    expect(page.get_by_role("alert")).to_have_text("Name both teams, or neither.")
    page.get_by_label("Second team").fill("Penn")
    page.get_by_label("Date").fill("2026-06-13")
    page.keyboard.press("Enter")
    expect(page.locator(".row", has_text="Second XI")).to_contain_text("13 Jun 2026")
    assert server.http.get(f"/api/v1/matches/{match['id']}").json()["teams"] == ["Oakhill", "Penn"]

    button(page, "Delete Second XI").click()
    button(page, "Delete").click()
    expect(page.locator(".row", has_text="Second XI")).to_have_count(0)
    page.goto(f"/matches/{match['id']}")
    expect(page.get_by_role("heading", name="Not found")).to_be_visible()


def test_players_are_merged_described_and_split(page, server, tmp_path):
    (tmp_path / "a.txt").write_text("0.1 Ely to Zed Fenwick, no run\n0.2 Ely to Zippy, no run")
    server.add(commentary=[tmp_path / "a.txt"])
    page.goto("/players")
    page.get_by_label("Tick Zed Fenwick").check()
    page.get_by_label("Tick Zippy").check()
    button(page, "Merge 2 names").click()
    button(page.get_by_role("dialog"), "Merge").click()
    expect(page.locator(".row", has_text="Zed Fenwick")).to_contain_text("faced 2 balls")
    page.get_by_label("Zed Fenwick: batting hand").select_option("left")
    expect(page.get_by_text("Saved Zed Fenwick")).to_be_visible()
    assert server.http.get("/api/v1/search?all=true&batting_hand=left").json()["total"] == 2
    button(page, "Split Zippy from Zed Fenwick").click()
    button(page, "Split").click()
    expect(page.get_by_role("link", name="Zippy")).to_be_visible()


def test_a_playlist_keeps_its_order_and_notes(page, server, demo):
    ids = [ball["id"] for ball in demo["deliveries"][:4]]
    items = [{"record_id": id_} for id_ in ids]
    new = {"title": "Three", "items": items[:3]}
    playlist = server.http.post("/api/v1/playlists", json=new).json()

    def stored():
        items = server.http.get(f"/api/v1/playlists/{playlist['id']}").json()["items"]
        return [(ids.index(item["record_id"]), item["note"]) for item in items]

    page.goto("/playlists")
    page.get_by_role("link", name="Three").click()
    page.get_by_label("Note on 0.3").fill("Good leave")
    button(page, "Move up").last.press("Enter")
    page.keyboard.press("Enter")
    until(lambda: stored() == [(2, "Good leave"), (0, ""), (1, "")], "two moves up")
    page.locator(".grip").nth(1).drag_to(page.locator(".row").last)
    button(page, "Remove").first.click()
    until(lambda: stored() == [(1, ""), (0, "")], "a drag and a removal")
    server.http.post(f"/api/v1/playlists/{playlist['id']}/items", json={"items": items[3:]})
    button(page, "Undo").click()
    until(lambda: stored() == [(2, "Good leave"), (1, ""), (0, ""), (3, "")], "nothing to be lost")

    button(page, "Play all").click()
    video_has(page, "video.currentTime > 0")
    expect(page.locator(".caption")).to_have_text("Good leave")


def test_a_dialog_obeys_the_mouse(page, server, tmp_path):
    (tmp_path / "a.txt").write_text("0.1 Cole to Dyer, no run, padded away")
    server.add(commentary=[tmp_path / "a.txt"], title="Friendly")
    page.goto("/library")
    button(page, "Edit Friendly").click()
    page.get_by_label("Competition").click()
    page.keyboard.type("Cup")
    assert page.get_by_label("Competition").input_value() == "Cup"
    page.mouse.click(1, 1)
    expect(page.get_by_role("dialog")).to_have_count(0)


def test_text_dropped_on_a_note_leaves_the_playlist_whole(page, server, tmp_path):
    (tmp_path / "a.txt").write_text("0.1 Cole to Dyer, no run, ducked")
    (ball,) = server.add(commentary=[tmp_path / "a.txt"])["deliveries"]
    new = {"title": "One", "items": [{"record_id": ball["id"]}]}
    path = "/playlists/" + server.http.post("/api/v1/playlists", json=new).json()["id"]
    page.goto(path)
    note = page.get_by_label("Note on 0.1")
    note.dispatch_event("drop")
    note.fill("Eyes on it")
    note.blur()
    until(lambda: "Eyes on it" in server.http.get(f"/api/v1{path}").text, "the note", 15)
