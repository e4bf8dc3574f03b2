"""Two API processes and two workers, each with its own home, on Redis and PostgreSQL."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from types import SimpleNamespace

import pytest
from tusclient.client import TusClient

from tests.servers import Process, Server, until
from tests.service.backends import Redis
from tests.service.support import MATCHES, ball, hits, records, refusal


@pytest.fixture(scope="module")
def site(tmp_path_factory, postgres, faults):
    folder = tmp_path_factory.mktemp("site")
    with ExitStack() as stack:
        redis = stack.enter_context(Redis())
        shared = {
            "database_url": postgres.new_database("site"),
            "broker_url": redis.url,
            "media": folder / "media",
            "concurrency": 1,
            "lease_s": 5,
        }
        # The workers start first and do not wait, so all race to make the tables.
        workers = [faults.attach(Process(folder / f"worker{n}", "worker", **shared)) for n in "12"]
        apis = [Server(folder / f"api{n}", "--no-worker", **shared) for n in "12"]
        for process in (*workers, *apis):
            stack.enter_context(process)
        until(lambda: all((worker.home / "worker.alive").exists() for worker in workers))
        yield SimpleNamespace(redis=redis, workers=workers, apis=apis)


def test_one_match_spreads_over_the_workers(site, faults, clips, commentary, clean):
    first, second = site.apis
    with faults.holding("scan"):  # Or one worker might finish both before the other began.
        match = first.upload([clips[0], clips[1], clips[1]], commentary)
        held = match["videos"][1:]
        until(lambda: all(faults.scanners(video) for video in held), "both workers to scan")
    scanners = {pid for video in held for pid in faults.scanners(video)}
    assert scanners == {worker.process.pid for worker in site.workers}

    second.http.delete(f"{MATCHES}/{match['id']}/videos/{held[1]['id']}")
    match = second.wait(match)
    assert records(first, match) == records(second, match) == clean
    found = [[hit["id"] for hit in hits(api, match, "pull shot")] for api in site.apis]
    assert found[0] == found[1]
    assert len(found[0]) == 2

    first.http.put(f"/api/v1/deliveries/{ball(match, '1.1')['id']}/pin", json={"absent": True})
    assert second.wait(match)["placed"] == len(hits(second, match, "pull shot")) == 1
    first.http.delete(f"{MATCHES}/{match['id']}")
    assert hits(second, match, "pull shot", all=True) == []


def test_an_upload_continues_on_another_api_process(site, clips, title):
    first, second = site.apis
    begun = TusClient(f"{first.url}/api/v1/uploads").uploader(str(clips[0]), chunk_size=9999)
    begun.upload(stop_at=9999)
    url = begun.url.replace(first.url, second.url)
    TusClient(second.url).uploader(str(clips[0]), url=url).upload()
    match = first.add(video_upload=url, title=title)
    assert match["videos"][0]["size_bytes"] == clips[0].stat().st_size


def test_the_same_upload_to_both_makes_one_match(site, commentary, title):
    with ThreadPoolExecutor(6) as pool:
        sent = pool.map(lambda api: api.add([], commentary, title=title), site.apis * 3)
        assert len({match["id"] for match in sent}) == 1


def test_redis_restarted_and_emptied(site, faults, clips, commentary, clean, title):
    api = site.apis[0]
    with faults.holding("scan") as reached:
        during = api.upload(clips, commentary, title=title)
        reached()
        site.redis.stop()
        while_down = api.upload([], commentary, title=title)
    site.redis.start()
    assert records(api, api.wait(during)) == clean
    assert api.wait(while_down)["records"] == 8
    assert api.add([], commentary, title="After Redis")["records"] == 8


def test_postgresql_restarted(site, postgres, faults, clips, commentary, clean, title):
    api = site.apis[0]
    with faults.holding("write") as reached:
        match = api.upload(clips, commentary, title=title)
        reached()
        postgres.stop()
    try:
        refusal(api.http.get("/healthz"), 503)
        until(lambda: any("Work will resume" in worker.log for worker in site.workers))
    finally:
        postgres.start()
    assert records(api, api.wait(match)) == clean
    assert faults.scans(match) == [1, 1]
