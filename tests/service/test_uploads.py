"""Large and resumable uploads."""

import hashlib
import http.client
import os
import random
import re
import struct
import sys
from pathlib import Path

import pytest
from tusclient.client import TusClient

from tests.servers import Server, until
from tests.service.support import MATCHES, refusal

UPLOADS = "/api/v1/uploads"
TUS = {"Tus-Resumable": "1.0.0"}
BYTES = TUS | {"Content-Type": "application/offset+octet-stream"}


def padded(clip, path, padding):
    """A valid MP4 that ends in a box of these bytes, or of this many zeros."""
    size = padding if isinstance(padding, int) else len(padding)
    head = clip.read_bytes() + struct.pack(">I4s", size + 8, b"free")
    path.write_bytes(head if isinstance(padding, int) else head + padding)
    os.truncate(path, len(head) + size)
    return path


def uploader(server, path, **options):
    return TusClient(server.url + UPLOADS).uploader(
        str(path), chunk_size=2**20, metadata={"filename": path.name}, **options
    )


def kept_hash(server, match):
    kept = server.home / "media" / match["id"] / match["videos"][0]["id"]
    return hashlib.sha256(kept.read_bytes()).digest()


def test_a_tus_upload_becomes_a_match(server, clips, commentary, tmp_path, title):
    video = padded(clips[0], tmp_path / "prïvate.mp4", random.Random(1).randbytes(3 * 2**20))
    upload = uploader(server, video)
    upload.upload(stop_at=2**20)
    early = server.send("POST", MATCHES, video_upload=upload.url)
    assert "not all here" in refusal(early, 409)
    uploader(server, video, url=upload.url).upload()

    # A refusal of the commentary does not cost the video.
    refusal(server.send("POST", MATCHES, commentary=clips[:1], video_upload=upload.url), 422)
    match = server.add([], commentary, video_upload=upload.url, title=title)
    assert (match["videos"][0]["name"], match["placed"]) == ("prïvate.mp4", 1)
    assert kept_hash(server, match) == hashlib.sha256(video.read_bytes()).digest()
    assert server.upload([], commentary, video_upload=upload.url, title=title)["id"] == match["id"]
    assert server.http.head(upload.url, headers=TUS).status_code == 404


def test_the_protocol(server):
    abilities = server.http.options(UPLOADS).headers
    assert abilities["tus-version"] == "1.0.0"
    assert "creation" in abilities["tus-extension"].split(",")

    def begin(**headers):
        return server.http.post(UPLOADS, headers=TUS | {"Upload-Length": "6"} | headers)

    refusal(server.http.post(UPLOADS, headers={"Upload-Length": "6"}), 412)
    refusal(begin(**{"Upload-Length": str(int(abilities["tus-max-size"]) + 1)}), 413)
    refusal(begin(**{"Upload-Metadata": "filename not-base64"}), 422)
    url = begin(**{"Upload-Metadata": "filename YS5tcDQ=,draft"}).headers["location"]

    def patch(offset, content, method="PATCH", **headers):
        headers = BYTES | {"Upload-Offset": str(offset)} | headers
        return server.http.request(method, url, content=content, headers=headers)

    assert patch(0, b"abc").headers["upload-offset"] == "3"
    assert patch(0, b"abc").headers["tus-resumable"] == "1.0.0"
    refusal(patch(0, b"abc"), 409)
    refusal(patch(3, b"defg"), 413)
    refusal(patch(3, iter([b"de", b"fg"])), 413)
    refusal(patch(3, b"def", **{"Content-Type": "text/plain"}), 415)
    assert patch(3, b"d", "POST", **{"X-HTTP-Method-Override": "PATCH"}).status_code == 204
    state = server.http.head(url, headers=TUS).headers
    assert (state["upload-offset"], state["upload-length"]) == ("4", "6")
    assert state["upload-metadata"] == "filename YS5tcDQ=,draft"
    assert state["cache-control"] == "no-store"
    overridden = server.http.post(url, headers=TUS | {"X-HTTP-Method-Override": "HEAD"})
    assert (overridden.status_code, overridden.headers["upload-offset"]) == (200, "4")
    assert server.http.delete(url, headers=TUS).status_code == 204
    refusal(patch(4, b"ef"), 404)


def test_sigkill_in_the_middle_of_a_patch(home, clips, tmp_path):
    video = padded(clips[0], tmp_path / "day.mp4", random.Random(2).randbytes(8 * 2**20))
    content = video.read_bytes()
    with Server(home, "--no-worker") as server:
        url = uploader(server, video).create_url()
        connection = http.client.HTTPConnection("127.0.0.1", server.port)
        headers = BYTES | {"Upload-Offset": 0, "Content-Length": len(content)}
        connection.request("PATCH", url.removeprefix(server.url), content[:3_500_000], headers)
        until(lambda: int(server.http.head(url, headers=TUS).headers["upload-offset"]))
        server.kill()
        connection.close()
        server.start()

        resumed = uploader(server, video, url=url)
        assert 0 < resumed.offset < len(content)
        resumed.upload()
        match = server.upload(video_upload=url)
        assert kept_hash(server, match) == hashlib.sha256(content).digest()


@pytest.mark.skipif(sys.platform != "linux", reason="reads the server's figures from /proc")
def test_a_large_form_is_written_once_and_never_held(home, clips, tmp_path):
    size_bytes = 400 * 10**6
    video = padded(clips[0], tmp_path / "large.mp4", size_bytes)
    with Server(home, "--no-worker") as server:

        def figure(file, name):
            text = Path(f"/proc/{server.process.pid}/{file}").read_text()
            return int(re.search(rf"{name}:\s+(\d+)", text)[1])

        peak_kb, written = figure("status", "VmHWM"), figure("io", "wchar")
        match = server.upload([video])
        assert match["videos"][0]["size_bytes"] > size_bytes
        assert figure("status", "VmHWM") - peak_kb < 100_000
        assert figure("io", "wchar") - written < 1.1 * size_bytes
        server.http.delete(f"{MATCHES}/{match['id']}")
