import hashlib

import pytest
from playwright.sync_api import expect

from app.labelled import VIDEO_SUFFIXES
from tests.web.screen import button

DROP = """files => {
    const dataTransfer = new DataTransfer();
    for (const [name, text] of files) dataTransfer.items.add(new File([text], name));
    document.body.dispatchEvent(new DragEvent("drop", {dataTransfer, bubbles: true}));
}"""
OVER = "0.1 Ames to Birch, FOUR, cut hard\n0.2 Ames to Birch, no run, left alone\n"


def test_dropped_files_are_sorted_and_refusals_name_them(page, server):
    page.goto("/upload")
    button(page, "Add the match").click()
    expect(page.get_by_role("alert")).to_have_text("Choose a video, commentary or both.")
    page.evaluate(DROP, [("holiday.mp4", "not a video"), ("shopping.txt", "eggs and milk")])
    expect(page.locator(".preview").get_by_role("alert")).to_contain_text("shopping.txt")

    button(page, "Remove shopping.txt").click()
    page.get_by_label("Or paste it").fill(OVER)
    button(page, "Add the match").click()
    expect(page.get_by_role("alert")).to_contain_text("holiday.mp4")
    button(page, "Remove holiday.mp4").click()
    button(page, "Add the match").click()
    expect(page.locator(".ball")).to_have_count(2)
    expect(page.get_by_text("No video yet")).to_be_visible()

    button(page, "Files").click()
    page.get_by_role("link", name="Add video or commentary").click()
    button(page, "Add to the match").wait_for()
    page.evaluate(DROP, [("more.txt", "0.3 Ames to Birch, SIX, hooked")])
    button(page, "Add to the match").click()
    expect(page.locator(".ball")).to_have_count(3)


def test_a_dropped_file_is_a_video_by_any_suffix_that_import_knows(page):
    names = [f"day.1{suffix.upper()}" for suffix in VIDEO_SUFFIXES]
    page.goto("/upload")
    button(page, "Add the match").wait_for()
    page.evaluate(DROP, [(name, OVER) for name in (*names, "mp4", "a.mp4.txt")])
    videos, commentary = page.locator("ul.files").all()
    expect(videos.locator(".name")).to_have_text(names)
    expect(commentary.locator(".name")).to_have_text(["mp4", "a.mp4.txt"])


def test_a_file_of_several_matches_offers_a_choice(page):
    matches = {"71,Ames,Birch": 5, "72,Cole,Dyer": 4}
    rows = [f"{who},0.{ball + 1},1" for who, balls in matches.items() for ball in range(balls)]
    page.goto("/upload")
    page.get_by_label("Or paste it").fill("\n".join(["match_id,bowler,batter,ball,runs", *rows]))
    page.get_by_label("Which one").select_option("71")
    expect(page.locator(".preview")).to_contain_text("Understood 5 balls")
    page.get_by_label("Which one").select_option("")
    expect(page.locator(".preview")).not_to_contain_text("Understood")
    page.get_by_label("Which one").select_option("72")
    expect(page.locator(".preview")).to_contain_text("Understood 4 balls")
    button(page, "Add the match").click()
    expect(page.locator(".ball")).to_have_count(4)


@pytest.mark.parametrize("reopened", [False, True], ids=["line back", "tab reopened"])
def test_a_broken_upload_goes_on_from_where_it_stopped(page, server, drawn, reopened):
    video = drawn / "match.mp4"
    offsets, line = [], {"up": False}

    def carry(route):
        offset = route.request.headers.get("upload-offset")
        if offset not in (None, "0") and not line["up"]:
            return route.abort()
        offsets.extend([int(offset)] if offset else [])
        return route.continue_()

    def begin():
        page.goto("/upload")
        page.get_by_label("Videos").set_input_files(video)
        page.get_by_label("Title").fill(f"Resumed {reopened}")
        button(page, "Add the match").click()

    page.route("**/api/v1/uploads/*", carry)
    page.on("dialog", lambda leaving: leaving.accept())
    begin()
    expect(page.get_by_text("The connection is lost")).to_be_visible()
    if reopened:
        page.goto("about:blank")
    line["up"] = True
    if reopened:
        begin()
    page.wait_for_url("**/matches/*")
    path = "/api/v1/matches/" + page.url.rpartition("/")[2]
    stored = server.http.post(f"{path}/cancel").json()["videos"][0]
    content = server.http.get(f"/api/v1/videos/{stored['id']}/file").content
    server.http.delete(path)
    assert offsets == [0, 16 * 2**20]
    assert hashlib.sha256(content).digest() == hashlib.sha256(video.read_bytes()).digest()
