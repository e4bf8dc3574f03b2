"""Records the OpenAPI examples from a real server that is given the demo match.

python -m tests.access.record_examples
"""

import json
import tempfile
from pathlib import Path

from app.api.openapi import EXAMPLES
from app.demo import draw_match
from tests.servers import Server, sightscreen, until

ITEMS_SHOWN = 2
WHOLE_LISTS = ("teams", "highlights", "text_highlights")


def shortened(value):
    if isinstance(value, dict):
        return {name: v if name in WHOLE_LISTS else shortened(v) for name, v in value.items()}
    return [shortened(v) for v in value[:ITEMS_SHOWN]] if isinstance(value, list) else value


class Recorder:
    def __init__(self, server):
        self.server, self.examples, self.ids = server, {}, {}
        self.routes = {
            operation["operationId"]: (method, path)
            for path, methods in server.http.get("/openapi.json").json()["paths"].items()
            for method, operation in methods.items()
        }

    def __call__(self, operation, body=None, *, form=None, **query):
        method, path = self.routes[operation]
        path = path.format(**self.ids)
        if form:
            response = self.server.send(method, path, **form)
        else:
            response = self.server.http.request(method, path, json=body, params=query)
        assert response.is_success, f"{operation}: {response.text}"
        reply = response.json() if response.content else None
        parts = {"request": body, "response": shortened(reply)}
        self.examples[operation] = {name: part for name, part in parts.items() if part}
        return reply


def journey(call, folder, key):
    commentary = {"commentary": [folder / "commentary.txt"]}
    title = {"title": "Kestrel Bay v Marlow Downs"}
    call("health")
    call("sign_in", {"key": key})
    call("get_session")
    call("preview_commentary", form=commentary)
    match = call("add_match", form={"videos": [folder / "match.mp4"], **commentary, **title})
    call.ids["match_id"] = call.server.wait(match)["id"]
    call("correct_match", {"competition": "Coastal League", "date": "2026-06-13"})
    for operation in (
        "get_progress",
        "get_match",
        "list_matches",
        "list_shots",
        "list_annotations",
    ):
        call(operation)

    call("correct_player", {"name": "Arden", "batting_hand": "right"})
    call("list_players")
    call("suggest", q="cover d")
    hit, other = call("search", q="pull shot")["hits"][:2]
    call("get_oembed", url=hit["embed_url"])
    item = {"record_id": hit["id"], "role": hit["role"], "before_s": 1}
    link = call("create_link", item | {"expires_in_s": 86_400})

    call.ids["playlist_id"] = call("create_playlist", {"title": "Pulls", "items": [item]})["id"]
    call("add_to_playlist", {"items": [{"record_id": other["id"], "note": "Weight back early"}]})
    call("change_playlist", {"title": "Arden's pulls"})
    call("get_playlist")
    call("list_playlists")
    for kind in ("reel", "dataset"):
        call.ids["job_id"] = call(f"make_playlist_{kind}")["id"]
        until(lambda kind=kind: call(f"get_{kind}")["status"] in ("ready", "failed"))
        assert (job := call(f"get_{kind}"))["url"], job["error"]

    call.ids["delivery_id"] = hit["id"]
    call("get_delivery")
    call("correct_delivery", {"tags": {"length": ["short"]}})
    call.server.wait(call("pin_delivery", {"stroke_s": hit["clip"]["stroke_s"]}))
    call("revoke_link", {"url": link["embed_url"]})
    call("sign_out")


def main():
    with tempfile.TemporaryDirectory() as scratch:
        folder, home = Path(scratch), Path(scratch, "home")
        draw_match(folder)
        key = sightscreen(home, "keys", "create", "write").stdout.strip()
        with Server(home, public_url="https://video.example.org") as server:
            server.http.headers["Authorization"] = f"Bearer {key}"
            journey(call := Recorder(server), folder, key)
    text = json.dumps(call.examples, indent=1, ensure_ascii=False)
    EXAMPLES.write_text(text.replace(key, "ss_write_...") + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
