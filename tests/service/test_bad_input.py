"""Bad input, and input past a limit, is refused with its cause and leaves nothing behind."""

import http.client
import io
import json
import os
import socket
import zipfile

import pytest

from app.library.database import Library
from app.library.errors import QueueFullError, TooLargeError
from app.pipeline.intake import add_match
from app.pipeline.sources import Keep, sources_at
from app.settings import Settings
from tests.servers import PATIENCE_S, Server, sightscreen, until
from tests.service.support import MATCHES, cut, refusal, stored


@pytest.fixture
def nothing_stays(server):
    before = stored(server)
    yield
    until(lambda: stored(server) == before, "the refused files to go", patience_s=30)


def written(path, content):
    path.write_bytes(content)
    return path


def zipped(size_bytes):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as workbook:
        workbook.writestr("[Content_Types].xml", bytes(size_bytes))
    return file.getvalue()


@pytest.mark.usefixtures("nothing_stays")
class TestRefusals:
    @pytest.mark.parametrize(("content", "cause"), [(b"", "empty"), (b"notes" * 99, "not a video")])
    def test_a_file_that_is_not_video(self, server, clips, commentary, tmp_path, content, cause):
        videos = [clips[0], written(tmp_path / "second.mp4", content)]
        detail = refusal(server.send("POST", MATCHES, videos, commentary), 422)
        assert "second.mp4" in detail
        assert cause in detail

    def test_commentary_with_no_deliveries(self, server, clips, tmp_path):
        notes = written(tmp_path / "notes.txt", b"Rain all day.\n")
        assert "notes.txt" in refusal(server.send("POST", MATCHES, clips, [notes]), 422)

    def test_the_command_exits_with_2(self, server, commentary):
        done = sightscreen(server.home, "annotate", *commentary, "-c", *commentary)
        assert (done.returncode, done.stdout) == (2, "")
        assert "commentary.txt is not a video" in done.stderr

    def test_a_form_that_is_wrong(self, server, commentary):
        def detail(*files, **fields):
            return refusal(server.send("POST", MATCHES, *files, **fields), 422)

        assert "video, commentary or both" in detail(title="Nothing")
        assert "curling" in detail([], commentary, sport="curling")
        assert "`titel`" in detail([], commentary, titel="Misspelt")
        assert "video=@FILE" in detail([], commentary, video="match.mp4")
        refusal(server.http.post(MATCHES, json={}), 415)

    def test_an_upload_that_breaks_off(self, server, clips):
        request = server.http.build_request("POST", MATCHES, files={"video": clips[0].read_bytes()})
        body, kind = request.read(), {"content-type": request.headers["content-type"]}
        answer = server.http.post(MATCHES, content=body[:-999], headers=kind)
        assert "cut short" in refusal(answer, 422)

    def test_a_video_that_crashes_the_probe(self, server, clips, tmp_path):
        video = written(tmp_path / "unprobed.mp4", clips[0].read_bytes())
        assert "crashed" in refusal(server.send("POST", MATCHES, [video]), 422)

    @pytest.mark.parametrize("name", ["list.m3u8", "list.ffconcat", "list.mp4"])
    def test_a_playlist_opens_no_other_file_or_host(self, server, clips, tmp_path, name):
        with socket.create_server(("127.0.0.1", 0)) as host:
            url = f"http://127.0.0.1:{host.getsockname()[1]}/part.ts"
            hls = "#EXTM3U\n#EXT-X-TARGETDURATION:4\n#EXTINF:4,\n{}\n#EXT-X-ENDLIST\n"
            for listing in (hls, "ffconcat version 1.0\nfile '{}'\n"):
                for target in (url, clips[0]):
                    playlist = written(tmp_path / name, listing.format(target).encode())
                    assert "not a video" in refusal(server.send("POST", MATCHES, [playlist]), 422)
            host.setblocking(False)
            with pytest.raises(BlockingIOError):
                host.accept()

    def test_too_many_bytes_are_refused_before_they_are_sent(self, server):
        connection = http.client.HTTPConnection("127.0.0.1", server.port, timeout=PATIENCE_S)
        headers = {"Content-Type": "multipart/form-data; boundary=b", "Content-Length": 10**12}
        connection.request("POST", MATCHES, headers=headers)
        answer = connection.getresponse()
        assert answer.status == 413
        assert "250 GB" in json.load(answer)["detail"]
        connection.close()

    def test_commentary_that_is_too_large_or_too_deep(self, server, tmp_path):
        large = written(tmp_path / "large.txt", b"")
        os.truncate(large, 65 * 2**20)
        assert "64 MB" in refusal(server.send("POST", MATCHES, [], [large]), 413)
        packed = written(tmp_path / "packed.xlsx", zipped(65 * 2**20))
        assert "64 MB" in refusal(server.send("POST", MATCHES, [], [packed]), 422)
        deep = written(tmp_path / "deep.json", b'{"a":' * 5000 + b"1" + b"}" * 5000)
        assert "nest" in refusal(server.send("POST", MATCHES, [], [deep]), 422)

    def test_a_json_body_that_is_too_large_or_too_deep(self, server):
        def patch(content):
            kind = {"content-type": "application/json"}
            return server.http.patch(f"{MATCHES}/0", content=content, headers=kind)

        assert "limit" in refusal(patch(b" " * 5 * 10**6), 413)
        refusal(patch(b"[" * 100_000), 400)

    def test_a_query_that_is_too_long(self, server):
        refusal(server.http.get("/api/v1/search", params={"q": "pull " * 2000}), 422)


@pytest.mark.parametrize(
    ("limit", "cause"),
    [
        ({"max_upload_gb": 1e-6}, "too large"),
        ({"max_video_hours": 1e-4}, "hours"),
        ({"max_megapixels": 0.1}, "768x432"),
    ],
)
def test_a_video_past_a_limit(sandbox, clips, limit, cause):
    library = Library(Settings(**limit))
    with pytest.raises(TooLargeError, match=rf"four\.mp4.*{cause}.*the limit is"):
        add_match(library, sandbox, sources_at(clips), [], keep=Keep.COPY)
    assert not any(library.settings.media_folder.iterdir())


def test_a_full_queue(home, sandbox, commentary):
    with Server(home, "--no-worker", max_queued=1) as server:
        first = server.upload([], commentary)
        answer = server.send("POST", MATCHES, [], commentary, title="One too many")
        assert "limit of 1" in refusal(answer, 429)
        assert answer.headers["retry-after"]
        library, files = Library(Settings(max_queued=1)), sources_at(commentary)
        with pytest.raises(QueueFullError):
            add_match(library, sandbox, [], files, keep=Keep.COPY, title="One too many")
        server.http.post(f"{MATCHES}/{first['id']}/cancel")
        server.upload([], commentary, title="Now there is room")


def test_file_names_never_become_paths(server, drawn, tmp_path, title):
    content = cut(drawn / "match.mp4", tmp_path / "title.mp4", 0, 1).read_bytes()
    names = ["../../escaped.mp4", str(tmp_path / "escaped.mp4"), "C:\\clips\\concat:a|b.mp4"]
    files = [("video", (name, content)) for name in names]
    match = server.wait(server.http.post(MATCHES, files=files, data={"title": title}).json())
    shown = [video["name"] for video in match["videos"]]
    assert shown == ["escaped.mp4", "escaped (2).mp4", "concat:a|b.mp4"]
    assert not [*server.home.parent.rglob("escaped*"), *tmp_path.glob("escaped*")]
    kept = {path.name for path in (server.home / "media" / match["id"]).iterdir()}
    assert kept == {video["id"] for video in match["videos"]}
