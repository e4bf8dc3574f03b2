import re

import pytest

from app.api.rate_limit import RateLimit
from app.errors import SightscreenError

NO_KEY = {
    *("health", "get_session", "sign_in", "sign_out"),
    *("get_clip", "get_thumbnail", "get_player", "get_oembed"),
}
EVIL = {"Origin": "https://evil.example"}


def operations(client):
    for path, methods in client.app.openapi()["paths"].items():
        for method, operation in methods.items():
            yield operation["operationId"], method.upper(), re.sub(r"\{\w+\}", "x", path)


def test_each_kind_of_key_reaches_its_routes_and_no_others(public, bearer, made):
    def reached(headers):
        return {
            name
            for name, method, path in operations(public)
            if public.request(method, path, headers=headers).status_code not in (401, 403)
        }

    reads = {name for name, method, _ in operations(public) if method in ("GET", "HEAD", "OPTIONS")}
    assert reached({}) == NO_KEY
    assert reached(bearer("publishable", made.open.id)) == NO_KEY | {"search", "suggest"}
    copies = {name for name, _, path in operations(public) if path.endswith(("/reel", "/dataset"))}
    assert reached(bearer("read")) == NO_KEY | reads | copies | {"create_link"}
    assert reached(bearer("write")) == {name for name, *_ in operations(public)}


def test_a_route_added_later_is_closed(public, bearer):
    public.app.get("/clips/all")(lambda: "all")
    public.app.post("/api/v1/search")(lambda: "done")
    assert public.get("/clips/all").status_code == 401
    assert public.get("/clips/all", headers=bearer("read")).json() == "all"
    assert public.post("/api/v1/search", headers=bearer("read")).status_code == 403


def test_static_files_are_open_and_lead_nowhere_else(public):
    for path in ("/", "/library", "/docs", "/static/logo.svg", "/embed/static/search.js"):
        assert public.get(path).status_code == 200, path
    for path in ("/openapi.json", "/static/%2e%2e/pages.py", "/static/..%2fapi/v1/matches"):
        assert public.get(path).status_code in (401, 404), path


@pytest.mark.parametrize(
    ("how", "headers"),
    [
        ({"host": "0.0.0.0"}, {}),
        ({"host": ""}, {}),
        ({"host": "::"}, {}),
        ({"public_url": "https://video.example"}, {}),
        ({"client": "192.0.2.7"}, {}),
        ({}, {"X-Forwarded-For": "127.0.0.1"}),
    ],
)
def test_anything_but_plain_loopback_needs_a_key(how, headers, serve):
    response = serve(**how).get("/api/v1/matches", headers=headers)
    assert (response.status_code, response.headers["www-authenticate"]) == (401, "Bearer")
    assert response.headers["content-type"] == "application/problem+json"
    assert "sightscreen keys create" in response.json()["detail"]


def test_loopback_answers_to_its_own_names_only(local_client):
    def status(host):
        return local_client.get("/api/v1/matches", headers={"Host": host}).status_code

    assert {status(host) for host in ("LOCALHOST", "127.0.0.1:8000", "[::1]:8000")} == {200}
    foreign = "evil.example", "localhost.evil.example", "127.0.0.1.evil.example", "a@localhost"
    assert {status(host) for host in (*foreign, "[", "")} == {403}


def test_another_site_cannot_write_through_loopback(serve, made, bearer):
    client = serve(cors_origins="https://club.example")

    def status(headers):
        path = f"/api/v1/matches/{made.open.id}"
        return client.patch(path, json={"title": "New"}, headers=headers).status_code

    for origin in ("https://evil.example", "null", "http://localhost:3000", "https://club.example"):
        assert status({"Origin": origin}) == 403
    assert status({"Sec-Fetch-Site": "same-site"}) == 403
    assert status({"Sec-Fetch-Site": "cross-site", "Sec-Fetch-Dest": "document"}) == 403
    assert client.get(f"/api/v1/matches/{made.open.id}").json()["title"] == made.open.title
    assert status({}) == status({"Origin": "http://localhost"}) == 200
    assert status({"Origin": "https://club.example"} | bearer("write")) == 200


def test_only_listed_origins_may_read_replies(serve, bearer):
    client = serve(cors_origins="HTTPS://Club.example:443/, http://localhost:3000")
    listed = client.get("/api/v1/matches", headers={"Origin": "https://club.example"})
    assert listed.status_code == 200
    assert listed.headers["access-control-allow-origin"] == "https://club.example"
    assert "access-control-allow-credentials" not in listed.headers
    unlisted = client.get("/api/v1/matches", headers=EVIL | bearer("read"))
    assert "access-control-allow-origin" not in unlisted.headers


def test_a_wildcard_origin_does_not_open_a_keyless_server(serve, bearer):
    client = serve(cors_origins="*")
    assert client.get("/api/v1/matches", headers=EVIL).status_code == 403
    assert client.get("/api/v1/matches", headers=EVIL | bearer("read")).status_code == 200


@pytest.mark.parametrize("setting", ["public_url", "cors_origins"])
def test_an_address_without_its_scheme_is_refused_at_the_start(setting, serve):
    with pytest.raises(SightscreenError, match=f"SIGHTSCREEN_{setting.upper()}"):
        serve(**{setting: "video.example"})


def test_the_public_url_builds_every_link(serve, bearer):
    client = serve(public_url="https://club.example/video/", url="http://evil.example")
    hit = client.get("/api/v1/search?q=pull", headers=bearer("read")).json()["hits"][0]
    for name in ("embed_url", "clip_url", "thumbnail_url"):
        assert re.match(r"https://club\.example/video/(embed|clips)/", hit[name])


def test_signing_in_and_out(public, bearer, made):
    key = bearer("write")["Authorization"].split()[1]
    assert public.get("/api/v1/session").json() == {
        "rights": "none",
        "needs_key": True,
        "public_url": "https://video.example",
        "links_travel": True,
    }
    assert public.post("/api/v1/session", json={"key": key[:-1]}).status_code == 401
    assert public.post("/api/v1/session", json={"key": key}, headers=EVIL).status_code == 403
    assert public.post("/api/v1/session", json={"key": key * 100}).status_code == 413
    publishable = bearer("publishable", made.open.id)["Authorization"].split()[1]
    assert public.post("/api/v1/session", json={"key": publishable}).status_code == 403

    response = public.post("/api/v1/session", json={"key": f" {key}\n"})
    cookie = response.headers["set-cookie"]
    assert response.json()["rights"] == "write"
    assert key not in cookie
    assert {"HttpOnly", "Secure", "SameSite=lax"} <= set(cookie.split("; "))
    assert public.get("/api/v1/matches").status_code == 200
    assert public.delete(f"/api/v1/matches/{made.open.id}", headers=EVIL).status_code == 403

    assert public.delete("/api/v1/session").json()["rights"] == "none"
    stolen = {"Cookie": cookie.split(";")[0]}
    assert public.get("/api/v1/matches", headers=stolen).status_code == 401


def test_a_publishable_key_learns_nothing_of_other_matches(public, bearer, made):
    read, publishable = bearer("read"), bearer("publishable", made.open.id)
    secrets = re.compile(f"zabludow|quennell|xylophone|secret trial|{made.secret.id}", re.I)
    for path in (
        "search?q=pull&all=true",
        "search?q=reverse+sweep",
        "search?q=quennel",
        "search?q=xylophome",
        "search/suggest?q=zab",
        f"search?match={made.secret.id}",
    ):
        assert secrets.search(public.get(f"/api/v1/{path}", headers=read).text), path
        response = public.get(f"/api/v1/{path}", headers=publishable)
        assert response.status_code == 200
        assert not secrets.search(response.text), path
    assert public.get("/api/v1/search?q=pull", headers=publishable).json()["total"] == 2
    assert public.get("/api/v1/search?limit=101", headers=publishable).status_code == 422


def test_a_publishable_key_is_rate_limited_by_visitor(serve, bearer, made):
    key, client = bearer("publishable", made.open.id), serve(publishable_per_minute=2)
    responses = [client.get("/api/v1/search", headers=key) for _ in range(3)]
    assert [response.status_code for response in responses] == [200, 200, 429]
    assert 0 < int(responses[2].headers["retry-after"]) <= 60
    neighbour = type(client)(client.app, "http://localhost", client=("192.0.2.7", 1))
    assert neighbour.get("/api/v1/search", headers=key).status_code == 200


def test_a_rate_limit_ends_with_its_minute():
    limit = RateLimit(1)
    assert [limit.wait_s("one", now_s) for now_s in (0, 10, 59.5, 60, 61)] == [0, 50, 1, 0, 59]


def test_only_players_may_be_framed(local_client):
    player = local_client.get("/api/v1/search?q=pull").json()["hits"][0]["embed_url"]
    for url, framed in (("/", False), ("/api/v1/nothing", False), (player, True)):
        headers = local_client.get(url).headers
        assert ("frame-ancestors 'none'" not in headers["content-security-policy"]) == framed
        assert headers["x-content-type-options"] == "nosniff"
