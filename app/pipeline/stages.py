"""The stages: plan, scan (in parallel), align, refine (in parallel), write.

A stage only reads the library. It returns what to save and the steps that follow, and `perform`
commits both at once if the lease still stands, so any step is safe to run twice. The video code is
imported late, because a match of commentary alone needs none of it.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING

from sqlalchemy import delete, insert, select
from sqlalchemy.orm import Session, selectinload, undefer

from app.library import steps, tables
from app.library.database import Library, reporting_outages, shared_library, touch
from app.library.matches import settle_details
from app.library.steps import Claim, Next
from app.library.tables import Json, Match, RefinedWindow, ScanChunk, Step, Video
from app.pipeline.management import find_file
from app.pipeline.sport import Inputs, Records, Window, sport_named
from app.settings import Settings
from app.span import Span

if TYPE_CHECKING:
    from app.video.probe import VideoInfo

SCAN_FRACTION = 0.65
"""Of a whole annotation's progress."""
REFINE_FRACTION = 0.9
"""Of the progress left after the scan."""
WINDOWS_PER_STEP = 6


@dataclass(frozen=True)
class Outcome:
    following: Sequence[Next] = ()
    save: Callable[[Session, Match], object] = lambda session, match: None


class Work:
    """One step's view of the library, read at one moment."""

    def __init__(self, library: Library, session: Session, step: Step) -> None:
        self.library = library
        self.session = session
        self.arguments = step.arguments
        self.match = session.get_one(Match, step.match_id, options=[selectinload(Match.videos)])
        self.videos = self.match.videos
        self.sport = sport_named(self.match.sport)

    @cached_property
    def inputs(self) -> Inputs:
        match, scalars = self.match, self.session.scalars
        pins = scalars(select(tables.Pin).filter_by(match_id=match.id))
        corrections = scalars(select(tables.Correction).filter_by(match_id=match.id))
        return Inputs(
            videos=self.videos,
            commentary=[(file.name, file.content) for file in match.commentary_files],
            pick=match.pick,
            pins={pin.delivery_id: pin for pin in pins},
            corrections={correction.delivery_id: correction for correction in corrections},
            identities=match.identities,
        )

    @cached_property
    def refined(self) -> dict[Window, Json]:
        return {
            Window(position, Span(row.start_s, row.end_s)): row.result
            for position, video in enumerate(self.videos)
            for row in self.session.scalars(
                select(RefinedWindow).filter_by(video_id=video.id, version=self.refine_version)
            )
        }

    @cached_property
    def refine_version(self) -> str:
        return f"{_version()} {self.sport.version()}"

    def open(self, video: Video) -> tuple[Path, "VideoInfo"]:
        """End the read, which a long decode should not hold open, and find the video's file."""
        self.session.close()
        return find_file(self.library, video), _info(video)


def plan(work: Work) -> Outcome:
    wanted = []
    for position, video in enumerate(work.videos):
        kept = work.session.execute(
            select(ScanChunk.start_s, ScanChunk.end_s).filter_by(
                video_id=video.id, version=_version()
            )
        )
        scanned = {Span(*row) for row in kept}
        wanted += [(position, span) for span in _chunks(video) if span not in scanned]
    scans = [
        Next("scan", SCAN_FRACTION / len(wanted), {"video": position, "span": span})
        for position, span in wanted
    ]
    return Outcome([*scans, Next("align", 1 - SCAN_FRACTION if scans else 1)])


def scan(work: Work) -> Outcome:
    video, span = work.videos[work.arguments["video"]], Span(*work.arguments["span"])
    data = work.sport.scan(*work.open(video), span).to_bytes()
    chunk = ScanChunk(video_id=video.id, **span._asdict(), version=_version(), data=data)
    return Outcome(save=lambda session, _: session.merge(chunk))


def align(work: Work) -> Outcome:
    scans, warnings = [], []
    for video in work.videos:
        from app.vision.scan import Scan

        chunks = (work.session.get_one(ScanChunk, (video.id, *span)) for span in _chunks(video))
        scans.append(Scan.join([Scan.from_bytes(chunk.data) for chunk in chunks]))
        warnings += [f"{video.name}: {warning}" for warning in (*_cut(video), *scans[-1].warnings)]
    draft = work.sport.align(work.inputs, scans)

    new = sorted(set(draft.windows) - set(work.refined))
    size = max(1, min(WINDOWS_PER_STEP, len(new) // work.library.settings.concurrency))
    refines = []
    for position, windows in groupby(new, lambda window: window.video):
        spans = [window.span for window in windows]
        for batch in (spans[first : first + size] for first in range(0, len(spans), size)):
            fraction = REFINE_FRACTION * len(batch) / len(new)
            refines.append(Next("refine", fraction, {"video": position, "spans": batch}))
    arguments = {"findings": draft.findings, "warnings": warnings}
    return Outcome([*refines, Next("write", 1 - REFINE_FRACTION, arguments)])


def refine(work: Work) -> Outcome:
    video = work.videos[work.arguments["video"]]
    path, info = work.open(video)
    rows = [
        RefinedWindow(
            video_id=video.id,
            **span._asdict(),
            version=work.refine_version,
            result=work.sport.refine(path, info, span),
        )
        for span in map(Span._make, work.arguments["spans"])
    ]
    return Outcome(save=lambda session, _: [session.merge(row) for row in rows])


def write(work: Work) -> Outcome:
    records = work.sport.records(work.inputs, work.arguments["findings"], work.refined)
    warnings = [*work.arguments["warnings"], *records.warnings]
    return Outcome(save=lambda session, match: _replace(session, match, records, warnings))


STAGES = {stage.__name__: stage for stage in (plan, scan, align, refine, write)}


@reporting_outages()
def perform(library: Library, claim: Claim) -> None:
    with library.reading() as session:
        step = session.get(Step, claim.step_id, options=[undefer(Step.arguments)])
        if step is None or step.lease != claim.lease:
            return
        outcome = STAGES[step.stage](Work(library, session, step))
    with library.writing() as session:
        if held := steps.hold(session, claim):
            outcome.save(session, held[0])
            steps.finish(session, *held, outcome.following)


def perform_in_child(settings: Settings, claim: Claim) -> None:
    perform(shared_library(settings), claim)


def _replace(session: Session, match: Match, records: Records, warnings: Sequence[str]) -> None:
    for table, rows in (
        (tables.Delivery, records.deliveries),
        (tables.Event, records.events),
        (tables.Shot, records.shots),
    ):
        session.execute(delete(table).filter_by(match_id=match.id))
        if rows:
            add = insert(table).values(match_id=match.id)
            session.execute(add, rows, execution_options={"render_nulls": True})
    if records.phrases:
        session.execute(
            insert(tables.Phrase), records.phrases, execution_options={"render_nulls": True}
        )
    match.stated = records.details
    match.identities = list(records.identities)
    match.warnings = list(dict.fromkeys(warnings))
    settle_details(session, match)
    touch(session, match)


def _info(video: Video) -> "VideoInfo":
    from app.video.probe import VideoInfo

    return VideoInfo(**video.info)


def _cut(video: Video) -> list[str]:
    """Sound often outlasts the pictures a little, so only a large shortfall means damage."""
    stated_s = _info(video).stated_duration_s
    if stated_s - video.duration_s < max(2, 0.01 * stated_s):
        return []
    return [f"The file is cut short: it breaks off at {video.duration_s:.0f} of {stated_s:.0f} s."]


def _chunks(video: Video) -> list[Span]:
    from app.vision.scan import chunks

    return chunks(_info(video))


def _version() -> str:
    from app.vision.scan import SCAN_VERSION

    return str(SCAN_VERSION)
