"""What must hold on every page: text stays text, a phone is wide enough, and keys are asked for."""

from contextlib import closing

import pytest
from playwright.sync_api import expect

from app.library import keys
from app.library.database import Library
from app.settings import Settings
from tests.servers import Server
from tests.web.screen import button, video_has

MARKUP = "<img src=x onerror=alert(1)>"
PUBLIC_URL = "https://clips.example"


def test_markup_stays_text_and_long_words_fit_a_phone(new_page, server, demo, tmp_path):
    title = f"{MARKUP} {'W' * 80}"
    (tmp_path / "a.txt").write_text("0.1 Gray to Hart, FOUR, swept")
    match = server.add(commentary=[tmp_path / "a.txt"], title=title)
    ball = match["deliveries"][0]["id"]
    server.http.patch(f"/api/v1/deliveries/{ball}", json={"text": f"🏏 {MARKUP} swept"})
    items = [{"record_id": ball}, {"record_id": demo["deliveries"][0]["id"], "note": MARKUP}]
    playlist = server.http.post("/api/v1/playlists", json={"title": title, "items": items}).json()
    page = new_page(viewport={"width": 360, "height": 740}, has_touch=True, color_scheme="dark")

    def check(path, text):
        page.goto(path)
        expect(page.locator("main")).to_contain_text(text)
        assert page.locator("img[src=x]").count() == 0, path
        assert page.evaluate("document.documentElement.scrollWidth") == 360, path

    for path in (
        "/library",
        "/playlists",
        f"/playlists/{playlist['id']}",
        f"/matches/{match['id']}",
    ):
        check(path, MARKUP)
    check(f"/upload?match={match['id']}", MARKUP)
    check("/players", "Hart")
    check(f"/matches/{demo['id']}", "8 balls")
    check("/", "Play all")
    check("/?q=sweep&all=true", MARKUP)
    expect(page.locator("mark")).to_have_text(["swept"])


def test_an_empty_library_says_how_to_begin(page):
    page.route("**/api/v1/matches?*", lambda route: route.fulfill(json={"total": 0, "matches": []}))
    for path in ("/", "/library"):
        page.goto(path)
        page.get_by_role("link", name="Add your first match").click()
        expect(page.get_by_role("heading", name="Add a match")).to_be_visible()


@pytest.fixture
def public(server, demo):
    """The same library at a public URL, and a read key for it."""
    with closing(Library(Settings(home=server.home))) as library, library.writing() as session:
        key = keys.create_key(session, keys.Kind.READ)[1]
    with Server(server.home, "--no-worker", public_url=PUBLIC_URL) as second:
        yield second.url, key


def test_a_reader_signs_in_watches_and_shares(new_page, public):
    url, key = public
    page = new_page(url)
    page.goto("/?q=yorker&next=//elsewhere.example/")
    page.get_by_label("Your key").fill("a guess")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_be_visible()
    page.get_by_label("Your key").fill(f" {key} ")
    page.keyboard.press("Enter")
    page.locator(".poster").click()
    video_has(page, "video.currentTime > 0")
    expect(page.get_by_role("link", name="Add a match")).to_be_hidden()
    button(page, "Share").click()
    assert page.get_by_role("textbox", name="Link").input_value().startswith(f"{PUBLIC_URL}/embed/")
    code = page.get_by_role("textbox", name="Embed in a web page").input_value()
    assert code.startswith(f'<iframe src="{PUBLIC_URL}/embed/')

    page.reload()
    button(page, "Sign out").click()
    expect(page.get_by_label("Your key")).to_be_visible()
