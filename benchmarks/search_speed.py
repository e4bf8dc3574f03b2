"""Search's speed over the corpus's 485 matches, and over ten copies of them with `--copies 10`.

Loading them takes minutes, so the default is the first 60. `--home` keeps a library for next time.
"""

import argparse
import http.client
import itertools
import statistics
import tarfile
import tempfile
import time
from collections.abc import Callable
from pathlib import Path
from urllib.parse import urlencode

from sqlalchemy import func, insert, literal, select, update

from app.library import tables
from app.library.database import Library, touch
from app.pipeline import local
from app.search import index
from app.settings import Settings
from benchmarks.corpus import CORPUS
from benchmarks.search_relevance import QUERIES
from tests.servers import Server, sightscreen

MIX = (
    *QUERIES,
    *("kohli cover drive", "bumrah yorker wicket", "sixes over long-on", "dropped catch"),
    *("kohli against starc", "six", "dhoni", "slower ball -wicket", "bumra yorkr", "outside off"),
    *('"on the up"', '"to the keeper"', "soft hands", "chennai sixes over:16-20", "glorius", ""),
)
ROUNDS = 10
UPLOADS = 5
ODI = CORPUS / "cricket/cases/india_pakistan_2023_highlights/commentary.json"


def load(library: Library, count: int) -> None:
    with tarfile.open(CORPUS / "commentary" / "bulk.tar.xz") as archive:
        for member in itertools.islice((m for m in archive if m.isfile()), count):
            path = library.settings.home / f"commentary{Path(member.name).suffix}"
            path.write_bytes(archive.extractfile(member).read())
            local.annotate(library, [], [path], title=Path(member.name).stem)
            path.unlink()


def multiply(library: Library, copies: int) -> None:
    """Copies every match's rows under new ids, which is quicker than reading them again."""
    ids = {
        tables.Match: ["id"],
        tables.Delivery: ["id", "match_id"],
        tables.Phrase: ["delivery_id"],
    }
    with library.writing() as session:
        for copy in range(1, copies):
            for table, names in ids.items():
                columns = table.__table__.c
                renamed = (c + literal(f"x{copy}") if c.name in names else c for c in columns)
                rows = select(*renamed).where(columns[names[0]].not_like("%x%"))
                session.execute(insert(table).from_select(columns.keys(), rows))
        session.execute(update(tables.Match).values(revision=1))
        touch(session)


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def searcher(server: Server) -> Callable[[str], None]:
    connection = http.client.HTTPConnection("127.0.0.1", server.port)

    def get(query: str) -> None:
        connection.request("GET", f"/api/v1/search?{urlencode({'q': query, 'all': True})}")
        reply = connection.getresponse()
        if reply.status != 200 or b'"facets"' not in reply.read():
            raise SystemExit(f"{query}: HTTP {reply.status}")

    return get


def measure_searching(library: Library) -> dict[str, str]:
    home = library.settings.home
    figures = {"index rebuild": f"{seconds(lambda: index.rebuild(library)):.1f} s"}

    def command() -> None:
        sightscreen(home, "search", "kohli cover drive", "--all").check_returncode()

    figures["sightscreen search"] = f"{statistics.median(seconds(command) for _ in range(5)):.2f} s"

    with Server(home) as server:
        get = searcher(server)
        figures["HTTP, the first search"] = f"{seconds(lambda: get('wide')):.2f} s"
        times_ms = [1000 * seconds(lambda q=q: get(q)) for _ in range(ROUNDS) for q in MIX]
    for name, some in ("each query once", times_ms[: len(MIX)]), ("all rounds", times_ms):
        cuts = statistics.quantiles(some, n=20, method="inclusive")
        figures[f"HTTP with facets, {name}"] = f"median {cuts[9]:.1f} ms, p95 {cuts[18]:.1f} ms"
    return figures


def measure_adding(library: Library, scratch: Path) -> dict[str, str]:
    adding_s = []
    with Server(library.settings.home) as server:
        get = searcher(server)
        get("six")
        for number in range(UPLOADS):
            # Each differs, so that none finds itself read already.
            path = scratch / ODI.name
            path.write_bytes(ODI.read_bytes() + b" " * number)
            began = time.perf_counter()
            match = server.add([], [path], title=f"One more {number}")
            stored = time.perf_counter()
            get("six")
            adding_s.append((time.perf_counter() - began, time.perf_counter() - stored))
            server.http.delete(f"/api/v1/matches/{match['id']}").raise_for_status()
            get("six")
    return {
        name: f"{whole_s:.2f} s ({index_s:.2f} s to index)"
        for name, (whole_s, index_s) in (
            ("an ODI's upload to its first search", statistics.median_high(adding_s)),
            ("the same, a server's first upload", adding_s[0]),
        )
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--matches", type=int, default=60, help="up to 485")
    parser.add_argument("--copies", type=int, default=1)
    parser.add_argument("--home", type=Path, help="a folder, filled only if its library is empty")
    parser.add_argument("--adding", action="store_true", help="time only the adding of a match")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        library = Library(Settings(home=options.home or Path(scratch)))
        with library.reading() as session:
            empty = not session.scalar(select(func.count(tables.Match.id)))
        if empty:
            load(library, options.matches)
            multiply(library, options.copies)
        figures = {} if options.adding else measure_searching(library)
        table = index.current(library).table
        figures["library"] = f"{len(table.matches)} matches, {len(table)} deliveries"
        for name, figure in (figures | measure_adding(library, Path(scratch))).items():
            print(f"{name:40}{figure}")


if __name__ == "__main__":
    main()
