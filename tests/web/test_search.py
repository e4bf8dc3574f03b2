import csv
import re

import pytest
from playwright.sync_api import expect

from tests.web.screen import button, clock_s, video_has

FRAME_S = 0.04


@pytest.fixture
def pulls(server, demo):
    """The query string of the demo's two pull shots, and their hits."""
    query = f"?q=pull&sort=match&match={demo['id']}"
    return query, server.http.get(f"/api/v1/search{query}").json()["hits"]


def test_completions_and_filters_are_kept_in_the_address(page, demo):
    page.goto(f"/?match={demo['id']}")
    page.locator(".hit").first.wait_for()
    page.keyboard.press("/")
    page.keyboard.type("cover dr")
    expect(page.get_by_role("listbox").get_by_role("option").first).to_have_text("cover drive")
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page.locator(".hit mark")).to_have_text(["cover drive"])

    page.go_back()
    expect(page.locator(".hit")).to_have_count(8)
    page.get_by_role("checkbox", name="Four").check()
    expect(page.locator(".hit")).to_have_count(2)
    expect(page.get_by_role("checkbox", name="Four")).to_be_focused()
    page.get_by_role("checkbox", name="Six").check()
    expect(page.locator(".hit")).to_have_count(3)
    page.reload()
    button(page, "Remove Outcome: four").click()
    expect(page.locator(".hit")).to_have_text([re.compile("Dunmore")])


def test_a_hit_plays_just_its_seconds_and_obeys_the_keys(page, pulls, screen):
    query, (first, second) = pulls
    page.goto(f"/{query}")
    page.locator(".poster").first.press("Enter")
    video_has(page, "video.currentTime > 0")
    page.keyboard.press("Space")
    page.get_by_role("slider").press("Home")
    assert screen.shown_s(page) == pytest.approx(first["start_s"], abs=1.5 * FRAME_S)
    length_s = page.locator("video").evaluate("video => video.duration")
    assert length_s == pytest.approx(first["end_s"] - first["start_s"], abs=0.1)

    button(page, "Play").focus()
    page.keyboard.press("n")
    expect(page.get_by_text("2 of 2")).to_be_visible()
    video_has(page, "video.currentTime > 0.5")
    page.keyboard.press(",")
    before_s = screen.shown_s(page)
    assert second["start_s"] < before_s < second["end_s"]
    assert clock_s(page) == pytest.approx(before_s, abs=0.2)
    page.keyboard.press(".")
    page.keyboard.press(".")
    assert screen.shown_s(page) == pytest.approx(before_s + 2 * FRAME_S, abs=1.1 * FRAME_S)

    page.keyboard.press("s")
    video_has(page, "video.playbackRate === 0.5")
    page.keyboard.press("l")
    page.locator("video").evaluate("v => { v.currentTime = v.duration - 0.1; v.play() }")
    video_has(page, "!video.paused && video.currentTime < video.duration - 1")
    page.keyboard.press("Escape")
    expect(page.locator(".poster").first).to_be_focused()


def test_play_all_runs_through_the_hits(page, pulls, screen):
    query, (_, last) = pulls
    page.goto(f"/{query}")
    button(page, "Play all").click()
    page.locator("video").evaluate("video => video.defaultPlaybackRate = video.playbackRate = 8")
    expect(page.get_by_text("2 of 2")).to_be_visible()
    video_has(page, "video.ended")
    assert screen.shown_s(page) == pytest.approx(last["end_s"], abs=0.5)


def test_an_export_holds_the_search(page, pulls):
    query, hits = pulls
    page.goto(f"/{query}")
    button(page, "Export").click()
    with page.expect_download() as saved:
        page.get_by_role("button", name="Spreadsheet").click()
    assert saved.value.suggested_filename.endswith(".csv")
    with saved.value.path().open(encoding="utf-8-sig") as file:
        assert [row["id"] for row in csv.DictReader(file)] == [hit["id"] for hit in hits]


def test_a_search_that_finds_nothing_says_what_to_try(page, demo):
    page.goto("/?q=pull&batter=Okoro")
    button(page, "Clear the filters").click()
    expect(page.locator(".hit").first).to_be_visible()
    page.goto("/?over_from=9&over_to=2")
    expect(page.get_by_role("alert")).to_contain_text("over_from is after over_to")


def test_clip_lengths_run_from_the_shortest(page, server, tmp_path):
    (tmp_path / "a.txt").write_text("0.1 Cole to Dyer, no run, smothered")
    server.add(commentary=[tmp_path / "a.txt"])
    page.goto("/?all=true")
    lengths = page.get_by_label("Length of clips")
    lengths.wait_for()
    options = lengths.locator("option").all_text_contents()
    assert options == ["Just the action", "2 s either side", "5 s either side"]
