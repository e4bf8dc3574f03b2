"""Requests generated from the OpenAPI description get no 5xx from any route."""

import subprocess
import sys

from tests.servers import PATIENCE_S, Server
from tests.service.support import ball

EXAMPLES = 6


def test_no_generated_request_gets_a_server_error(home, tmp_path, clips, commentary):
    with Server(home) as server:
        match = server.add(clips[:1], commentary)
        playlist = server.http.post("/api/v1/playlists", json={"title": "Pulls"}).json()
        real_ids = {
            "match_id": match["id"],
            "video_id": match["videos"][0]["id"],
            "delivery_id": ball(match, "0.3")["id"],
            "playlist_id": playlist["id"],
        }
        pairs = "".join(f'"path.{name}" = "{value}"\n' for name, value in real_ids.items())
        pairs += f'"body.record_id" = "{real_ids["delivery_id"]}"\nTus-Resumable = "1.0.0"\n'
        (tmp_path / "schemathesis.toml").write_text(f"[parameters]\n{pairs}")
        # Deletions come last, or the other routes would have nothing to work on.
        for methods in ("--exclude-method", "--include-method"):
            run = subprocess.run(
                [
                    *(
                        sys.executable,
                        "-m",
                        "schemathesis.cli",
                        "run",
                        f"{server.url}/openapi.json",
                    ),
                    *("--checks", "not_a_server_error", "--phases", "fuzzing", methods, "DELETE"),
                    *("--max-examples", str(EXAMPLES), "--seed", "1", "--no-shrink"),
                    *("--request-timeout", str(PATIENCE_S), "--suppress-health-check", "all"),
                ],
                cwd=tmp_path,
                capture_output=True,
                text=True,
            )
            assert run.returncode == 0, f"{run.stdout}{run.stderr}"
        assert "Traceback" not in server.log
