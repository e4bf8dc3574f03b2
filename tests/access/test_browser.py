"""A club's own site, on a second origin, in headless Chromium."""

import io
import shutil
import threading
from contextlib import closing
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from types import SimpleNamespace

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from app.library import keys
from app.library.database import Library
from app.settings import Settings
from tests.numbered_video import number_in
from tests.servers import PATIENCE_S, Server

PATIENCE_MS = PATIENCE_S * 100
FINISH = """video => new Promise(done => {
    video.playbackRate = 8;
    video.ended ? done() : video.addEventListener("ended", () => done());
})"""
SHOW_LAST_FRAME = """video => new Promise(done => {  // A busy machine drops frames at speed.
    video.controls = false;
    video.onseeked = () => requestAnimationFrame(() => requestAnimationFrame(done));
    video.currentTime = video.duration - 0.03;
})"""


@pytest.fixture(scope="module")
def club(made, tmp_path_factory):
    folder = tmp_path_factory.mktemp("club")
    home = shutil.copytree(made.home, folder / "home")
    (folder / "site").mkdir()
    with closing(Library(Settings(home=home))) as library, library.writing() as session:
        publishable = keys.create_key(session, keys.Kind.PUBLISHABLE, "", [made.open.id])[1]
        write = keys.create_key(session, keys.Kind.WRITE)[1]
    handler = partial(SimpleHTTPRequestHandler, directory=folder / "site")
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as site:
        threading.Thread(target=site.serve_forever, daemon=True).start()
        origin = f"http://localhost:{site.server_port}"
        server = Server(home, "--no-worker", cors_origins=origin)
        server.environment["SIGHTSCREEN_PUBLIC_URL"] = server.url
        server.http.headers["Authorization"] = f"Bearer {write}"
        with server:
            yield SimpleNamespace(
                server=server, origin=origin, site=folder / "site", key=publishable, write=write
            )
        site.shutdown()


@pytest.fixture(scope="module")
def browser():
    if not (chromium := shutil.which("chromium")):
        pytest.skip("needs chromium on the PATH")
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def page(browser):
    """Fails the test if a script breaks, or the security policy blocks anything."""
    faults = []
    with browser.new_context() as context:
        page = context.new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", faults.append)
        page.on("console", lambda m: "Security Policy" in m.text and faults.append(m.text))
        yield page
    assert not faults


def visit(page, club, body, origin=None):
    name = f"{len(list(club.site.iterdir()))}.html"
    (club.site / name).write_text(f"<!doctype html><meta charset=utf-8><title>Club</title>{body}")
    page.goto(f"{origin or club.origin}/{name}")


def search_element(club, key=None, attributes=""):
    return (
        f'<script src="{club.server.url}/embed/static/search.js" async></script>'
        f'<sightscreen-search key="{key or club.key}" {attributes}></sightscreen-search>'
    )


def last_second(video):
    """Plays to the end, and reads off the screen where in the match that is."""
    video.evaluate(FINISH)
    video.evaluate(SHOW_LAST_FRAME)
    return (number_in(np.asarray(Image.open(io.BytesIO(video.screenshot())))) + 1) / 25


def pulls(club, made):
    return club.server.http.get(f"/api/v1/search?q=pull&match={made.open.id}").json()["hits"]


def test_one_script_tag_searches_and_plays_on_another_site(page, club, made):
    visit(page, club, search_element(club, attributes='limit="1"'))
    page.locator("input").fill("Ard")
    expect(page.locator("option").first).to_have_attribute("value", "Arden", ignore_case=True)
    page.locator("input").fill("pull")
    page.keyboard.press("Enter")
    expect(page.get_by_role("status")).to_have_text("2 clips.")
    page.get_by_text("Show more").click()
    expect(page.locator(".hit")).to_have_count(2)
    expect(page.get_by_text("Show more")).to_be_hidden()
    assert sorted(page.locator("mark").all_inner_texts()) == ["pulled", "pulls"]
    expect(page.locator(".where").first).to_contain_text(made.open.title)
    expect(page.locator("img").first).to_have_js_property("naturalWidth", 192)

    page.locator(".hit").last.click()
    end_s = pulls(club, made)[1]["end_s"]
    assert last_second(page.locator("video")) == pytest.approx(end_s, abs=0.05)
    assert page.title() == "Club"


def test_a_click_on_the_elements_picture_plays_it(page, club):
    visit(page, club, search_element(club, attributes='query="pull"'))
    page.locator(".hit").first.click()
    video = page.locator("video")
    expect(video).to_have_js_property("readyState", 4)
    video.evaluate("video => { video.pause(); video.currentTime = 0; video.playbackRate = 0.1 }")
    video.click(position={"x": 20, "y": 20})
    expect(video).to_have_js_property("paused", False, timeout=15_000)
    page.mouse.click(1, 1)
    expect(video).to_be_hidden()


def test_the_element_tells_a_developer_what_is_wrong(page, club):
    unlisted = club.origin.replace("localhost", "127.0.0.1")
    visit(page, club, search_element(club, attributes='query="pull"'), unlisted)
    expect(page.get_by_role("status")).to_contain_text("SIGHTSCREEN_CORS_ORIGINS")
    visit(page, club, search_element(club, club.write, 'query="pull"'))
    expect(page.get_by_role("status")).to_contain_text("needs a publishable key")
    page.locator("sightscreen-search").evaluate("e => e.setAttribute('key', 'ss_publishable_0')")
    expect(page.get_by_role("status")).to_contain_text("wrong, or has been revoked")


def test_an_oembed_iframe_plays_its_clip_on_another_site(page, club, made):
    hit = pulls(club, made)[0]
    url = hit["embed_url"]
    visit(page, club, club.server.http.get("/oembed", params={"url": url}).json()["html"])
    player = page.frame_locator("iframe")
    expect(player.locator("#caption")).to_contain_text(made.open.title)
    player.locator("video").evaluate("video => video.play()")
    assert last_second(player.locator("video")) == pytest.approx(hit["end_s"], abs=0.05)


def test_a_playlist_plays_its_clips_in_order(page, club, made):
    balls = made.open.deliveries
    items = [{"record_id": ball.id, "role": "bowler"} for ball in (balls[2], balls[0])]
    items[1]["note"] = "<i>Head</i> still"
    new = {"title": made.open.title, "items": items}
    playlist = club.server.http.post("/api/v1/playlists", json=new).json()
    url = f"{playlist['embed_url']}?autoplay=1&muted=1"
    visit(page, club, f'<iframe src="{url}" width=640 height=360 allow=autoplay></iframe>')
    player = page.frame_locator("iframe")
    expect(player.locator("li").first).to_contain_text("<b>again</b>")
    player.locator("video").evaluate("video => { video.playbackRate = 8 }")

    expect(player.locator("#caption")).to_contain_text("<i>Head</i> still")
    end_s = playlist["items"][1]["hit"]["end_s"]
    assert last_second(player.locator("video")) == pytest.approx(end_s, abs=0.05)
    player.get_by_text("2 / 2").click()
    player.locator("li button").first.click()
    expect(player.locator("#toggle")).to_have_text("1 / 2")


def test_the_docs_page_loads_nothing_from_elsewhere(page, club):
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.request.post(f"{club.server.url}/api/v1/session", data={"key": club.write})
    page.goto(f"{club.server.url}/docs")
    page.locator("#operations-search-search").click()
    expect(page.locator(".example").first).to_contain_text("https://video.example.org/embed/")
    assert all(url.startswith((club.server.url, "data:")) for url in asked)
