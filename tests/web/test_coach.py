"""The whole job: from two files to a reel of one batter's pull shots."""

import re

from playwright.sync_api import expect

from tests.servers import PATIENCE_S
from tests.web.conftest import TITLE
from tests.web.screen import button


def test_from_two_files_to_a_reel(page, drawn, screen, contacts_s):
    page.goto("/")
    page.get_by_role("link", name="Add a match").click()
    page.get_by_label("Videos").set_input_files(drawn / "match.mp4")
    page.get_by_label("Commentary files").set_input_files(drawn / "commentary.txt")
    expect(page.locator(".preview")).to_contain_text(re.compile(r"Understood 8 balls.*16/1"))
    page.get_by_label("Title").fill(TITLE)
    button(page, "Add the match").click()
    expect(page.get_by_text("8 of 8 balls placed")).to_be_visible(timeout=PATIENCE_S * 1000)

    page.get_by_role("link", name="Find clips").click()
    page.get_by_role("combobox", name="Search").fill("arden pull shots")
    page.keyboard.press("Enter")
    expect(page.locator(".hit")).to_have_count(2)
    button(page, "Tick all").click()
    button(page, "Add to a playlist").click()
    button(page, "Add").click()
    page.get_by_role("link", name="Open “Arden pull shots”").click()

    button(page, "Share").click()
    expect(page.get_by_role("dialog")).to_contain_text("would work only on this computer")
    with page.expect_download() as saved:
        button(page, "Download the MP4").click()
    expect(page.locator("video")).to_be_visible()
    assert saved.value.suggested_filename.endswith(".mp4")
    times_s = screen.times_in(saved.value.path())
    shown = [
        ball for ball, at_s in enumerate(contacts_s) if any(abs(t - at_s) < 0.1 for t in times_s)
    ]
    assert shown == [3, 7]
