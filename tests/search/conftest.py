"""A small library: two cricket matches, of which the first has video, and a football match."""

import shutil

import pytest
from fastapi.testclient import TestClient
from sqlalchemy import select

from app.api.app import create_app
from app.library import tables
from app.library.database import Library, touch
from app.pipeline import corrections, local
from app.search import Query, search
from app.settings import Settings

FIRST = """\
0.1 Starc to Kohli, no run, good length on off stump, Kohli gets forward and defends it
0.2 Starc to Kohli, FOUR, full outside off, Kohli leans into a cover drive, through the covers
0.3 Starc to Kohli, SIX, short ball at the ribs, Kohli swivels and pulls it over deep square leg
0.4 Starc to Kohli, 1 run, pulls his length back, tucked off the hip to square leg
0.5 Starc to Root, 2 runs, off cutter, driven out to sweeper cover
0.6 Starc to Root, OUT, a fast yorker at the base of middle stump, Root jabs down late, bowled him!
1.1 Sam Curran to Kohli, SIX, in the slot, lofted high over long-on and into the crowd
1.2 Sam Curran to Kohli, 2 runs, full, chipped out to mid-wicket, and Warner drops the catch!
1.3 Sam Curran to Kohli, FOUR, short and down leg, swivels and helps it to fine leg
1.4 Sam Curran to Kohli, 1 wide, a bouncer that sails over his head
"""
SECOND = """\
0.1 Bumrah to Head, no run, a yorker on leg stump, dug out
0.2 Bumrah to Head, OUT, another yorker, and it crashes into the stumps, bowled him
0.3 Bumrah to Zoë Müller, 1 run, pulled along the ground to deep midwicket
0.4 Bumrah to Tom Curran, FOUR, short and wide, cut hard past point, a glorious shot
0.5 Bumrah to Tom Curran, no run, struck on the pad, they review it, and it is missing leg
0.6 Bumrah to Tom Curran, no run, <b>left alone</b> outside off, a seagull lands on the pitch
1.1 V Kohli to Zoë Müller, SIX, slog swept over midwicket
1.2 V Kohli to Zoë Müller, 1 run
"""
FOOTBALL = """\
minute,text
3,"Aaron Ramsey (Reds) wins a free kick in the attacking half."
11,"Attempt missed. Ivo Brandt (Blues) header from the six yard box goes over the goal."
24,"Goal! Reds 1, Blues 0. Luca Moretti (Reds) header from close range."
38,"Aaron Ramsey (Reds) is shown the yellow card for a bad foul."
57,"Ivo Brandt (Blues) is shown the yellow card."
71,"Goal! Reds 1, Blues 1. Ivo Brandt (Blues) left footed shot from outside the box."
"""


def add(library, title, text, name="commentary.txt", **options):
    path = library.settings.home / name
    path.write_text(text, encoding="utf-8")
    return local.annotate(library, [], [path], title=title, **options).id


def place(library, match_id):
    """Ball n is struck at 30 n + 5 seconds, with a confidence that falls by a tenth each time."""
    with library.writing() as session:
        video = tables.Video(
            match_id=match_id, position=0, name="day one.mp4", path="none.mp4", duration_s=284
        )
        session.add(video)
        session.flush()
        for ball in session.scalars(select(tables.Delivery).filter_by(match_id=match_id)):
            ball.video_id, ball.confidence = video.id, round(1 - ball.position / 10, 1)
            ball.start_s = 30 * ball.position
            ball.stroke_s, ball.end_s = ball.start_s + 5, ball.start_s + 13
        touch(session, session.get(tables.Match, match_id))


@pytest.fixture(scope="session")
def library(tmp_path_factory):
    """For tests that change nothing."""
    library = Library(Settings(home=tmp_path_factory.mktemp("search")))
    first, second = add(library, "First", FIRST), add(library, "Second", SECOND)
    details = {"teams": ["India", "Australia"], "date": "2024-03-01", "competition": "Spring Cup"}
    corrections.correct_match(library, first, details)
    corrections.correct_match(
        library, second, {"teams": ["New South Wales", "India"], "date": "2023-12-26"}
    )
    place(library, first)
    add(library, "Derby", FOOTBALL, "football.csv", sport="football")
    search(library, Query())
    yield library
    library.close()


@pytest.fixture
def own(library, home):
    """A copy to change."""
    shutil.copytree(library.settings.home, home)
    copy = Library()
    yield copy
    copy.close()


@pytest.fixture(scope="session")
def ids(library):
    with library.reading() as session:
        return {match.title: match.id for match in session.scalars(select(tables.Match))}


@pytest.fixture(scope="session")
def client(library):
    return TestClient(create_app(library), base_url="http://localhost")


def ask(library, q="", within=None, **fields):
    return search(library, Query(q=q, **{"all": True, "limit": 100, **fields}), within)


def names(results):
    """ "F0.3" is that ball of the first match, and "D24" that minute of the derby."""
    return [
        hit.match_title[0] + (hit.ball or str(int(hit.clock_s // 60) + 1)) for hit in results.hits
    ]


def found(library, q="", **fields):
    return " ".join(names(ask(library, q, sort="match", **fields)))
