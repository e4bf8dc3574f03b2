import csv
import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.servers import Server
from tests.web.screen import PATIENCE_MS, Screen

TITLE = "Kestrel Bay v Marlow Downs"


@pytest.fixture(scope="package")
def browser():
    if not (chromium := shutil.which("chromium") or shutil.which("chromium-browser")):
        pytest.skip("needs chromium on the PATH")
    expect.set_options(timeout=PATIENCE_MS)
    loopback_only = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=[loopback_only])


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("web") / "home") as server:
        yield server


@pytest.fixture(scope="package")
def demo(server, drawn):
    """The demo match. It costs nothing once the coach's journey has uploaded the same files."""
    return server.add([drawn / "match.mp4"], [drawn / "commentary.txt"], title=TITLE)


@pytest.fixture(scope="package")
def contacts_s(drawn):
    with (drawn / "truth.tsv").open() as file:
        return [float(row["contact_s"]) for row in csv.DictReader(file, delimiter="\t")]


@pytest.fixture(scope="package")
def screen(drawn):
    return Screen(drawn / "match.mp4")


@pytest.fixture
def new_page(browser, server):
    """Opens pages, and fails on a script error, a breach of the policy or a foreign request."""
    faults = []

    def new_page(base_url=server.url, **options):
        context = contexts.enter_context(browser.new_context(base_url=base_url, **options))
        context.set_default_timeout(PATIENCE_MS)
        page = context.new_page()
        ours = (base_url, "blob:", "data:")
        page.on("pageerror", lambda error: faults.append(error.stack))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        page.on("request", lambda sent: sent.url.startswith(ours) or faults.append(sent.url))
        return page

    with ExitStack() as contexts:
        yield new_page
    assert not faults


@pytest.fixture
def page(new_page):
    return new_page()
