import av
import pytest
from playwright.sync_api import expect

from tests.web.screen import button, clock_s, video_has


def scrub_to(page, time_s):
    page.get_by_role("slider").evaluate(
        "(bar, time_s) => { bar.value = time_s; bar.dispatchEvent(new Event('input')) }", time_s
    )


def test_a_ball_plays_with_its_captions_and_can_be_moved(page, server, demo, screen, contacts_s):
    ball = demo["deliveries"][4]
    page.goto(f"/matches/{demo['id']}")
    page.get_by_role("button", name="flicks it to square leg").click()
    video_has(page, f"video.currentTime > {ball['clip']['start_s']}")
    page.keyboard.press("Space")
    scrub_to(page, contacts_s[4])
    assert screen.shown_s(page) == pytest.approx(contacts_s[4], abs=0.05)
    expect(page.locator(".caption")).to_contain_text("flicks it")
    expect(page.locator(".shot[data-view=stroke]").first).to_be_visible()

    button(page, "Not in the video").click()
    expect(page.get_by_text("7 of 8 balls placed")).to_be_visible()
    page.keyboard.press("h")
    expect(page.locator(".chosen .state")).to_have_text("Pinned")
    clip = server.http.get(f"/api/v1/deliveries/{ball['id']}").json()["clip"]
    assert clip["stroke_s"] == pytest.approx(contacts_s[4], abs=0.01)
    button(page, "Unpin").click()
    expect(page.locator(".chosen .state")).to_have_count(0)


def test_edited_text_and_tags_are_found_and_can_be_undone(page, server, demo):
    def found(q):
        return server.http.get("/api/v1/search", params={"q": q, "match": demo["id"]}).json()[
            "total"
        ]

    ball = demo["deliveries"][6]
    page.goto(f"/matches/{demo['id']}?at={ball['id']}")
    button(page, "Edit the text and tags").click()
    page.get_by_role("textbox", name="Commentary").fill("a textbook block")
    page.get_by_role("textbox", name="Stroke").fill("Sweep")
    button(page, "Save").click()
    expect(page.locator(".chosen .text")).to_have_text("a textbook block")
    assert (found("textbook"), found("sweep")) == (1, 1)
    button(page, "Edit the text and tags").click()
    button(page, "Undo all my edits to this ball").click()
    expect(page.locator(".chosen .text")).to_have_text(ball["text"])


def test_video_that_a_browser_cannot_open_plays_in_stretches(page, server, drawn, screen, tmp_path):
    transport = tmp_path / "recording.ts"
    with av.open(drawn / "match.mp4") as source, av.open(transport, "w") as copy:
        stream = copy.add_stream_from_template(source.streams.video[0])
        for packet in source.demux(video=0):
            if packet.pts is not None and packet.pts * packet.time_base < 15:
                packet.stream = stream
                copy.mux(packet)
    match = server.upload([transport])
    server.http.post(f"/api/v1/matches/{match['id']}/cancel")

    page.goto(f"/matches/{match['id']}")
    video_has(page, "video.videoWidth > 0 && video.src.includes('clip.mp4')")
    scrub_to(page, 11.7)
    assert screen.shown_s(page) == pytest.approx(11.7, abs=0.1)
    button(page, "Play").click()
    video_has(page, "video.src.includes('start_s=12') && video.currentTime > 0")
    scrub_to(page, 13.2)
    page.keyboard.press(".")
    assert screen.shown_s(page) == pytest.approx(clock_s(page), abs=0.15)
    assert 13.2 <= clock_s(page) <= 15


def test_football_events_are_listed(page, server):
    page.goto("/upload")
    page.get_by_label("Sport").select_option("football")
    page.get_by_label("Or paste it").fill(
        "12' Corner, Harbour Town.\n34' Goal! Harbour Town 1, Millbrook 0. Ada Quill heads in."
    )
    expect(page.locator(".preview")).to_contain_text("Understood 2 events")
    button(page, "Add the match").click()
    expect(page.locator(".ball .number")).to_have_text(["12\N{PRIME}", "34\N{PRIME}"])
    expect(page.get_by_role("img", name="Goal")).to_be_visible()


def test_only_football_is_offered_soccernets_format(page, server, demo, tmp_path):
    (tmp_path / "live.txt").write_text("3' Corner, Oakfield.\n9' Foul by Cole.")
    football = server.add(commentary=[tmp_path / "live.txt"], sport="football")
    for match, offers in ((football, 1), (demo, 0)):
        page.goto(f"/matches/{match['id']}")
        button(page, "Export").click()
        expect(page.get_by_role("button", name="Spreadsheet")).to_be_visible()
        expect(page.get_by_role("button", name="SoccerNet")).to_have_count(offers)
    server.http.delete(f"/api/v1/matches/{football['id']}")
