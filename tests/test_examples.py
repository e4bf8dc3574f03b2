"""The manual's examples, taken from its pages and run as they are written."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from app.cricket.commentary import read_commentary
from tests.servers import PATIENCE_S, Server

DOCS = Path(__file__).parent.parent / "docs"


def example(page, heading):
    """The first block of code under a heading."""
    section = (DOCS / page).read_text("utf-8").split(f"# {heading}\n")[1]
    return re.search(r"(?s)```\w+\n(.*?)```", section)[1]


@pytest.mark.skipif(not all(map(shutil.which, ("curl", "jq"))), reason="needs curl and jq")
def test_upload_wait_search_embed_and_resumable_upload(drawn, home):
    def run(program, page, heading):
        script = example(page, heading).replace("http://127.0.0.1:8000", server.url)
        done = subprocess.run(
            [*program, "-c", script],
            cwd=drawn,
            env=os.environ | {"no_proxy": "127.0.0.1"},
            capture_output=True,
            text=True,
            timeout=PATIENCE_S,
        )
        assert done.returncode == 0, done.stderr
        return done.stdout.splitlines()

    with Server(home) as server:
        status, iframe = run(["sh", "-e"], "embedding.md", "Upload, wait, search, embed")
        assert '"status":"ready"' in status
        player = server.http.get(re.match(r'<iframe src="([^"]+)"', iframe)[1]).text
        assert "pull" in player
        clip = server.http.get(re.search(r'"([^"]+/clips/[^"]+\.mp4)"', player)[1])
        assert (clip.status_code, clip.content[4:8]) == (200, b"ftyp")

        again = run([sys.executable], "api.md", "Resumable uploads")
        assert again == [
            match["id"] for match in server.http.get("/api/v1/matches").json()["matches"]
        ]


def test_score_a_match_yourself():
    text = example("commentary.md", "Score a match yourself")
    match = read_commentary([("book.txt", text.encode())])
    assert (match.teams, match.warnings) == (("Oakfield", "Ashby"), ())
    assert [(d.innings, d.after.runs, d.after.wickets) for d in match.deliveries[-2:]] == [
        (1, 5, 1),
        (2, 1, 0),
    ]
