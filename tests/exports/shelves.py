"""Matches put straight into a library, with whatever rates, times and words a test needs."""

import datetime as dt
from dataclasses import asdict

from app.library.database import touch
from app.library.tables import Delivery, Event, Match, Phrase, Status, Video, new_id
from app.video.probe import probe


def video(name="match.mp4", fps=25, duration_s=30_000, **info):
    """A video that has no file."""
    info = {"fps": fps, "width": 1280, "height": 720, **info}
    return Video(id=new_id(), name=name, path=new_id(), duration_s=duration_s, info=info)


def video_at(path):
    info = asdict(probe(path))
    size = {"size_bytes": path.stat().st_size, "duration_s": info["duration_s"]}
    return Video(id=new_id(), name=path.name, path=str(path), info=info, **size)


def ball(video=None, stroke_s=None, text="pulled away", stroke=("pull",), **fields):
    """It lasts from 2 s before the stroke to 2 s after. The batter's part starts 0.5 s in."""
    fields = {"bowler": "Okoro", "batter": "Arden", "runs": 4, "outcome": "four"} | fields
    tags = {"stroke": list(stroke)} if stroke else {}
    row = Delivery(id=new_id(), innings=1, wicket=False, text=text, tags=tags, **fields)
    row.stroke_s = stroke_s
    return _placed(row, video, stroke_s)


def event(video=None, moment_s=None, kind="goal", **fields):
    return _placed(Event(id=new_id(), kind=kind, moment_s=moment_s, **fields), video, moment_s)


def _placed(row, video, at_s):
    if video:
        row.video_id, row.start_s, row.end_s, row.confidence = video.id, at_s - 2, at_s + 2, 0.9
    return row


def shelve(library, videos, records, title="Kestrel Bay v Marlow Downs", day=None):
    """Returns the match's id."""
    for position, row in enumerate(videos):
        row.position = position
    sport = "football" if isinstance(records[0], Event) else "cricket"
    match = Match(title=title, sport=sport, status=Status.READY, videos=list(videos))
    if day:
        match.date, match.teams = dt.date(2026, 1, 1) + dt.timedelta(day), ["Kestrel", "Marlow"]
    with library.writing() as session:
        session.add(match)
        session.flush()
        for position, row in enumerate(records):
            row.match_id, row.position = match.id, position
            if sport == "cricket":
                row.ball, row.sequence = f"{position // 6}.{position % 6 + 1}", position + 1
        session.add_all(records)
        session.flush()
        whole = {"position": 0, "role": "batter", "start_offset": 0}
        session.add_all(
            Phrase(delivery_id=row.id, text=row.text, end_offset=len(row.text), **whole)
            for row in records
            if sport == "cricket"
        )
        touch(session, match)
    return match.id
