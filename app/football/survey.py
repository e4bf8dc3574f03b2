"""Weighs a match's cheap evidence, decoding nothing, and says where the network should look."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from app.football.clock import Stretch, Timeline, read_timeline
from app.football.detector.finds import THRESHOLD
from app.football.detector.model import Detector
from app.football.domain import PERIOD_STARTS_S, Commentary, Kind, Series
from app.football.footage import CLIP_UP_TO_S, LOUDNESS, STILL, WIDE
from app.football.names import abbreviates
from app.football.plan import Glance, Goal, Plan, Told, told_at
from app.football.reactions import Reactions
from app.football.scorebug import read_score
from app.football.scores import Change, Reading, Scores, follow_score
from app.span import Span
from app.vision.scan import Scan

_HALF_LASTS_S = Span(44 * 60, 60 * 60)
_USUAL_LAG_S = 45
_REVIEW_S = 240
"""A video review can hold the bug's score back for this long."""
_GLANCE_S = 7


@dataclass(frozen=True)
class _Video:
    position: int
    scan: Scan
    clocks: list[str]
    readings: list[Reading]

    @property
    def is_clip(self) -> bool:
        return self.scan.span.length_s <= CLIP_UP_TO_S

    def column(self, column: int) -> Series:
        return self.scan.features[:, column].astype(float) if self.clocks else np.zeros(0)

    def reactions(self) -> Reactions:
        return Reactions(self.scan.times_s, self.column(LOUDNESS), self.column(WIDE))

    def likeness(self, detector: Detector) -> Series:
        if not self.clocks:
            return np.zeros(0)
        stills = self.scan.features[:, STILL].astype(np.float32)
        return detector.stills.chances(stills, stills)

    def stretch(self, start_s: float, end_s: float) -> Span:
        """In whole seconds, so that a later survey finds the look that was kept."""
        whole = self.scan.span
        if self.is_clip:
            return whole
        return Span(max(math.floor(start_s), 0), min(math.ceil(end_s), whole.end_s))


def survey(
    commentary: Commentary, scans: Sequence[Scan], detectors: Mapping[str, Detector]
) -> Plan:
    videos = _in_playing_order([_read(position, scan) for position, scan in enumerate(scans)])
    scored = [e.time for e in commentary.entries if e.time and e.kind == Kind.GOAL]
    timeline = read_timeline(
        [(v.position, v.scan.span, v.scan.times_s.tolist(), v.clocks) for v in videos], scored
    )
    scores = follow_score(
        [r for v in videos for r in v.readings if not timeline.replays_at(r.video, r.time_s)]
    )
    timeline, warnings = _checked(timeline, scores, commentary, videos)
    by_position = {video.position: video for video in videos}
    goals = [
        replace(goal, span=_where(goal, by_position[goal.video], detectors[Kind.GOAL]))
        for goal in _goals(commentary, timeline, scores)
    ]
    glances = [g for video in videos for g in _glances(video, detectors, scores, goals)]
    clips = tuple(video.position for video in videos if video.is_clip)
    spans = tuple(scan.span for scan in scans)
    return Plan(commentary, spans, clips, timeline, scores, tuple(goals), tuple(glances), warnings)


def _read(position: int, scan: Scan) -> _Video:
    readings = [
        Reading(position, time_s, line)
        for time_s, lines in zip(scan.times_s.tolist(), scan.texts, strict=True)
        if lines and (line := read_score(lines[1].text))
    ]
    return _Video(
        position, scan, [lines[0].text if lines else "" for lines in scan.texts], readings
    )


def _in_playing_order(videos: list[_Video]) -> list[_Video]:
    """By their clocks, where all have one and the halves do not both start from zero."""
    if len(videos) < 2:
        return videos
    starts_s = {}
    for video in videos:
        alone = read_timeline([(0, video.scan.span, video.scan.times_s.tolist(), video.clocks)])
        if not alone.stretches:
            return videos
        longest = max(alone.stretches, key=lambda stretch: stretch.span.length_s)
        starts_s[video.position] = longest.clock.start_s // (1 if video.is_clip else 600)
    return sorted(videos, key=lambda video: starts_s[video.position])


def _checked(
    timeline: Timeline, scores: Scores, commentary: Commentary, videos: Sequence[_Video]
) -> tuple[Timeline, tuple[str, ...]]:
    """The timeline by which to place the commentary, and why to doubt it."""
    if not commentary.entries or not videos:
        return timeline, ()
    if not timeline.stretches:
        halves = [
            video
            for video in videos
            if _HALF_LASTS_S.start_s < video.scan.span.length_s < _HALF_LASTS_S.end_s
        ]
        if len(halves) != 2 or len(videos) != 2:
            return timeline, ("No match clock was found, so the commentary cannot be placed.",)
        stretches = tuple(
            Stretch(v.position, v.scan.span, (start_s, start_s + v.scan.span.end_s), period)
            for v, (period, start_s) in zip(halves, PERIOD_STARTS_S.items(), strict=False)
        )
        warning = "No match clock was found: each video is taken to start at its half's kick-off."
        return Timeline(stretches, trust=0.5), (warning,)
    named = (abbreviates(code, team) for code in scores.teams for team in commentary.teams)
    if not all(scores.teams) or not commentary.teams or any(named):
        return timeline, ()
    doubt = "The score bug shows {} v {}, but the commentary is of {} v {}".format(
        *scores.teams, *commentary.teams
    )
    # Codes such as FCB are no proof alone.
    if _scores_agree(timeline, scores, commentary):
        return replace(timeline, trust=0.5), (f"{doubt}: check that they are the same match.",)
    return replace(timeline, trust=0), (f"{doubt}, and the scores differ: it is not placed.",)


def _scores_agree(timeline: Timeline, scores: Scores, commentary: Commentary) -> bool:
    goals = [entry.time for entry in commentary.entries if entry.time and entry.kind == Kind.GOAL]
    agreed = [
        sum(goal < time for goal in goals) == sum(score)
        for video, span, score in scores.spells
        if (time := timeline.match_time(video, span.middle_s))
    ]
    return 2 * sum(agreed) > len(agreed) or not agreed


def _goals(commentary: Commentary, timeline: Timeline, scores: Scores) -> Iterator[Goal]:
    """Each change of score with the entry that reports it, then goals that only the text has."""
    kinds = (Kind.GOAL, Kind.GOAL_DISALLOWED)
    entries = {at: entry for at, entry in enumerate(commentary.entries) if entry.kind in kinds}
    told = {at: told_at(entry, timeline) for at, entry in entries.items()}
    pairs = [
        (apart_s, number, at)
        for number, change in enumerate(scores.changes)
        for at, place in told.items()
        if place and (apart_s := _apart_s(change, place)) < _REVIEW_S / 2
        if change.disallowed or entries[at].kind == Kind.GOAL
    ]
    # Where no clock shows, the text's third goal is the one that brings the total to three.
    counted = [at for at, entry in entries.items() if entry.kind == Kind.GOAL]
    pairs += [
        (math.inf, number, at)
        for number, change in enumerate(scores.changes)
        for at in counted[sum(change.score) - 1 : sum(change.score)]
        if timeline.trust and not change.disallowed
        if timeline.trust < 1 or not (told[at] or timeline.match_time(change.video, change.old_s))
    ]
    reports: dict[int, list[int]] = {number: [] for number in range(len(scores.changes))}
    for _, number, at in sorted(pairs):
        # A feed may report a goal, and then that it was disallowed.
        if at in entries and all(
            commentary.entries[a].kind != entries[at].kind for a in reports[number]
        ):
            reports[number].append(at)
            del entries[at]
    for number, change in enumerate(scores.changes):
        place = next((told[at] for at in reports[number]), None)
        place = place if place and place.video == change.video else None
        yield Goal(change.video, change, tuple(sorted(reports[number])), place)
    yield from (Goal(place.video, None, (at,), place) for at in entries if (place := told[at]))


def _apart_s(change: Change, told: Told) -> float:
    if told.video != change.video:
        return math.inf
    return max(abs(told.moment_s - change.old_s + 10) - told.span.length_s / 4, 0)


def _where(goal: Goal, video: _Video, detector: Detector) -> Span:
    """The seconds that hold a goal, with enough after it to hear the roar and see the cut."""
    if not goal.change:
        assert goal.told
        return video.stretch(goal.told.span.start_s - 10, goal.told.span.end_s + 15)
    old_s, new_s = goal.change.old_s, goal.change.new_s or video.scan.span.end_s
    start_s, end_s = old_s - _USUAL_LAG_S, min(new_s, old_s + 15)
    times_s = video.scan.times_s
    signs = video.likeness(detector) + video.reactions().strength(times_s) + goal.prior(times_s)
    signs[(times_s < old_s - _REVIEW_S) | (times_s > new_s)] = -np.inf
    best_s = float(times_s[signs.argmax()])
    if start_s - 30 < best_s < end_s + 30:
        return video.stretch(min(start_s, best_s - 10), max(end_s, best_s) + 10)
    return video.stretch(best_s - 15, best_s + 15)


def _glances(
    video: _Video, detectors: Mapping[str, Detector], scores: Scores, goals: Sequence[Goal]
) -> Iterator[Glance]:
    """Where frames, crowd or director hint at something that nothing else settles."""
    if video.is_clip:
        yield Glance(video.position, video.scan.span)
        return
    times_s, reactions = video.scan.times_s, video.reactions()
    for kind, detector in detectors.items():
        signs = video.likeness(detector)
        if kind == Kind.GOAL:
            signs += reactions.strength(times_s) + reactions.celebrated(times_s)
            signs[[scores.rules_out(video.position, time_s) for time_s in times_s]] = 0
            for goal in goals:
                if goal.video == video.position:
                    signs[(goal.span.start_s < times_s) & (times_s < goal.span.end_s + 60)] = 0
        # Highlights are nearly all chances; a whole match has a few dozen.
        for _ in range(min(40, math.ceil(video.scan.span.length_s / 20))):
            if not len(signs) or signs.max() <= THRESHOLD:
                break
            at_s = float(times_s[signs.argmax()])
            near = abs(times_s - at_s) <= _GLANCE_S
            celebrated = bool(reactions.celebrated(times_s[near]).max() > 0.55)
            yield Glance(
                video.position, video.stretch(at_s - _GLANCE_S, at_s + _GLANCE_S), celebrated
            )
            signs[abs(times_s - at_s) < 2 * _GLANCE_S] = 0
