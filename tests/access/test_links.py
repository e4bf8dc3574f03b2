import io
import time
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from selectolax.lexbor import LexborHTMLParser

from app.pipeline import local
from tests.numbered_video import number_in, numbers_in


def first_hit(client, query="q=pull", headers=None):
    url = f"/api/v1/search?{query}&batter=Arden&sort=match"
    return client.get(url, headers=headers).json()["hits"][0]


def seconds_in(response):
    assert response.headers["content-type"] == "video/mp4", response.text
    numbers = numbers_in(io.BytesIO(response.content))
    return pytest.approx((numbers[0] / 25, (numbers[-1] + 1) / 25), abs=0.04)


def test_a_hits_links_need_no_key_and_show_its_seconds(public, bearer):
    for query in ("q=short+ball", "q=pull&lead_s=1&lag_s=2.5", "q=pull"):
        hit = first_hit(public, query, bearer("read"))
        whole = public.get(hit["clip_url"])
        assert seconds_in(whole) == (hit["start_s"], hit["end_s"])
    still = Image.open(io.BytesIO(public.get(hit["thumbnail_url"]).content))
    assert number_in(np.asarray(still)) == hit["clip"]["stroke_s"] * 25

    part = public.get(hit["clip_url"], headers={"Range": "bytes=100-199"})
    assert (part.status_code, part.content) == (206, whole.content[100:200])
    assert public.head(hit["clip_url"]).headers["content-length"] == str(len(whole.content))
    known = {"If-None-Match": whole.headers["etag"]}
    assert public.get(hit["clip_url"], headers=known).status_code == 304
    saved = public.get(hit["clip_url"] + "?download=1").headers["content-disposition"]
    assert saved == 'attachment; filename="0.1-Okoro-to-Arden.mp4"'


def test_a_link_follows_its_ball_and_goes_with_its_match(local_client, library, sandbox, home):
    hit = first_hit(local_client)
    before = local_client.get(hit["clip_url"])

    local_client.put(f"/api/v1/deliveries/{hit['id']}/pin", json={"stroke_s": 8})
    local.complete(library, sandbox, hit["match_id"])
    after = local_client.get(hit["clip_url"], headers={"If-None-Match": before.headers["etag"]})
    assert seconds_in(after) == (hit["start_s"] + 3, hit["end_s"] + 3)

    local_client.delete(f"/api/v1/matches/{hit['match_id']}")
    assert local_client.get(hit["clip_url"]).status_code == 404
    assert not list(home.glob("clips/*.mp4"))


def test_a_link_cannot_be_bent_to_show_more(public, bearer, made):
    hit = first_hit(public, headers=bearer("read"))
    url = hit["clip_url"]
    for bent in (
        url.replace(hit["id"], made.secret.deliveries[0].id),
        url.replace("-batter", ""),
        url.replace("-batter", "-batter-30000-30000"),
        url.replace("-batter", "-batter-----1"),
        url[:-5] + ".mp4",
        url[:-5] + "é.mp4",
        f"/clips/{hit['id']}.mp4",
    ):
        assert bent != url
        assert public.get(bent).status_code == 404
    assert public.get(f"/api/v1/videos/{hit['video_id']}/file").status_code == 401


def test_a_publishable_key_cannot_pad_its_way_to_the_whole_video(public, bearer, made):
    key = bearer("publishable", made.open.id)
    plain, padded = (first_hit(public, f"q=pull&lag_s={lag_s}", key) for lag_s in (0, 30))
    assert seconds_in(public.get(padded["clip_url"])) == (plain["start_s"], plain["end_s"] + 2)


def test_links_expire(serve, monkeypatch):
    client = serve(link_days=1)
    hit = first_hit(client)
    short, long = (
        client.post("/api/v1/links", json={"record_id": hit["id"], "expires_in_s": life_s}).json()
        for life_s in (3600, 10**7)
    )
    now = time.time()

    def alive(later_s):
        monkeypatch.setattr(time, "time", lambda: now + later_s)
        return [client.get(links["embed_url"]).is_success for links in (short, hit, long)]

    assert alive(0) == [True, True, True]
    assert alive(3700) == [False, True, True]
    assert alive(88_000) == [False, False, False]
    assert client.get(hit["clip_url"]).json()["detail"] == "This link has expired."


def test_a_revoked_link_stays_dead_while_new_ones_work(local_client):
    old = first_hit(local_client)
    assert local_client.post("/api/v1/links/revoke", json={"url": old["embed_url"]}).is_success
    assert local_client.get(first_hit(local_client)["embed_url"]).is_success
    for url in (old["clip_url"], old["thumbnail_url"], f"/oembed?url={old['embed_url']}"):
        assert local_client.get(url).status_code == 404
    page = local_client.get(old["embed_url"], headers={"Accept": "text/html"})
    assert "revoked" in LexborHTMLParser(page.text).css_first(".notice").text()


def test_a_playlists_clips_end_with_its_link(local_client, made):
    items = [{"record_id": ball.id, "after_s": 1} for ball in made.open.deliveries]
    playlist = local_client.post("/api/v1/playlists", json={"title": "Nets", "items": items}).json()
    url, own_link = playlist["embed_url"], playlist["items"][2]["hit"]
    page = LexborHTMLParser(local_client.get(url).text)
    *_, clip_url = clip_urls = [entry.attrs["data-clip"] for entry in page.css("li button")]
    assert len(clip_urls) == 3
    assert seconds_in(local_client.get(clip_url)) == (own_link["start_s"], own_link["end_s"])
    assert local_client.get("/oembed", params={"url": url}).json()["title"] == "Nets"
    assert local_client.get(url.replace("/embed/", "/clips/") + ".mp4").status_code == 404

    local_client.post("/api/v1/links/revoke", json={"url": url})

    assert local_client.get(url).status_code == local_client.get(clip_url).status_code == 404
    assert local_client.get(own_link["clip_url"]).is_success
    anew = local_client.post("/api/v1/links", json={"playlist_id": playlist["id"]}).json()
    assert local_client.get(anew["embed_url"]).is_success


def test_a_key_plays_the_whole_video_or_any_stretch(local_client, made, home):
    url = f"/api/v1/videos/{made.open.videos[0].id}"
    part = local_client.get(f"{url}/file", headers={"Range": "bytes=-1000"})
    assert (part.status_code, part.content) == (206, made.video.read_bytes()[-1000:])
    assert seconds_in(local_client.get(f"{url}/clip.mp4?start_s=38&end_s=50")) == (38, 40)
    assert local_client.get(f"{url}/still.jpg?at_s=39.99").headers["content-type"] == "image/jpeg"
    for start_s, end_s in ((5, 5), (0, 61), (40, 41), ("nan", 1), (0, "inf"), (-1, 1)):
        assert local_client.get(f"{url}/clip.mp4?{start_s=!s}&{end_s=!s}").status_code == 422

    for path in (home / "media" / made.open.id).iterdir():
        path.unlink()
    assert "moved" in local_client.get(f"{url}/clip.mp4?start_s=0&end_s=1").json()["detail"]


def test_a_player_page_leads_to_its_oembed_and_has_open_graph(public, bearer, made):
    hit = first_hit(public, headers=bearer("read"))
    page = LexborHTMLParser(public.get(hit["embed_url"]).text)
    graph = {m.attrs["property"]: m.attrs["content"] for m in page.css("meta[property]")}
    assert graph["og:title"] == f"0.1 Okoro to Arden · {made.open.title}"
    assert (graph["og:video"], graph["og:image"]) == (hit["clip_url"], hit["thumbnail_url"])

    as_json, as_xml = (public.get(link.attrs["href"]) for link in page.css("[type$='+oembed']"))
    reply = as_json.json()
    assert (reply["version"], reply["type"], reply["title"]) == ("1.0", "video", graph["og:title"])
    [iframe] = LexborHTMLParser(reply["html"]).css("body *")
    assert (iframe.attrs["src"], iframe.attrs["title"]) == (hit["embed_url"], reply["title"])
    still = Image.open(io.BytesIO(public.get(reply["thumbnail_url"]).content))
    assert still.size == (reply["thumbnail_width"], reply["thumbnail_height"])
    assert {node.tag: node.text for node in ElementTree.fromstring(as_xml.content)} == {
        name: str(value) for name, value in reply.items()
    }


def test_oembed_keeps_within_the_size_asked_for(local_client):
    url = first_hit(local_client)["embed_url"]
    for limits, size in (
        ({}, (640, 360)),
        ({"maxwidth": 320}, (320, 180)),
        ({"maxwidth": 320, "maxheight": 90}, (160, 90)),
        ({"maxwidth": 10**400}, (640, 360)),
    ):
        reply = local_client.get("/oembed", params={"url": url} | limits).json()
        assert (reply["width"], reply["height"]) == size
        assert 'width="{}" height="{}"'.format(*size) in reply["html"]
        assert reply.get("thumbnail_height", 0) <= size[1]
    assert local_client.get("/oembed?url=https://example.org/").status_code == 404
