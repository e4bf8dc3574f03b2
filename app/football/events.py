"""A match's events: the commentary's, the bug's and the network's, each once and at its moment."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np

from app.football.detector.finds import REPLAYS_S, THRESHOLD, Find, finds
from app.football.domain import Entry, Kind, MatchTime
from app.football.names import abbreviates
from app.football.plan import Goal, Look, Plan, Told, told_at
from app.football.reactions import Reactions
from app.span import Span

Looks = Mapping[tuple[int, Span], Look]

_LEAD_S, _TAIL_S = 8, 5


@dataclass(frozen=True)
class Clip:
    video: int
    start_s: float
    moment_s: float
    end_s: float
    confidence: float


@dataclass(frozen=True)
class Event:
    entry: Entry
    clip: Clip | None
    evidence: tuple[str, ...]


def settle(plan: Plan, looks: Looks) -> list[Event]:
    """In playing order."""
    events = {at: _reported(plan, entry) for at, entry in enumerate(plan.commentary.entries)}
    unreported = []
    for goal in plan.goals:
        event = _goal(plan, goal, looks[goal.video, goal.span])
        for at in goal.entries:
            del events[at]
        if goal.entries:
            events[goal.entries[0]] = event
        else:
            unreported.append(event)
    known = [events[at] for at in sorted(events)] + unreported
    for video, kind, find, celebrated in _finds(plan, looks):
        _add(plan, known, video, kind, find, celebrated)
    return _ordered([*known, *_passages(plan)], by_time=bool(plan.commentary.entries))


def _clip(plan: Plan, video: int, moment_s: float, within: Span, confidence: float) -> Clip:
    whole = plan.videos[video]
    times_s = np.clip([within.start_s - _LEAD_S, moment_s, within.end_s + _TAIL_S], *whole)
    start_s, moment_s, end_s = times_s.round(3).tolist()
    return Clip(video, start_s, moment_s, end_s, round(confidence, 3))


def _reported(plan: Plan, entry: Entry) -> Event:
    """Its clip covers all the time that the text leaves open."""
    told = told_at(entry, plan.timeline)
    if told is None:
        return Event(entry, None, ("commentary",))
    confidence = (0.95 if entry.slack_s < 5 else 0.7) * plan.timeline.trust * max(told.shown, 0.2)
    clip = _clip(plan, told.video, told.moment_s, told.span, confidence)
    return Event(entry, clip, ("commentary",))


def _goal(plan: Plan, goal: Goal, look: Look) -> Event:
    change = goal.change
    reports = [plan.commentary.entries[at] for at in goal.entries]
    entry = reports[0] if reports else _announced(plan, goal)
    if change and change.disallowed:
        entry = replace(entry, kind=Kind.GOAL_DISALLOWED)
    if len(reports) > 1:
        entry = replace(entry, text=" ".join(report.text for report in reports))
    sources = ("score bug",) * bool(change) + ("commentary",) * bool(reports)

    moment_s, signs = _moment(goal, look)
    seen = "network" in signs or "crowd" in signs
    if not seen and not _seen_to_change(plan, goal):
        if goal.told and goal.told.shown > 0.5:
            return replace(_reported(plan, entry), evidence=sources)
        return Event(entry, None, sources)
    moment_s = moment_s if look.windows_s else goal.span.middle_s
    # With no sign of the moment itself, the clip covers the time that a bug usually takes.
    within = Span(moment_s, moment_s) if seen else Span(moment_s - 15, moment_s + 5)
    confidence = min(0.45 + 0.15 * len(sources) + 0.15 * len(signs), 0.99)
    entry = replace(entry, time=plan.timeline.match_time(goal.video, moment_s) or entry.time)
    return Event(entry, _clip(plan, goal.video, moment_s, within, confidence), sources + signs)


def _moment(goal: Goal, look: Look) -> tuple[float, tuple[str, ...]]:
    """The likeliest moment, and what speaks for it."""
    if not look.windows_s:
        return 0, ()
    times_s, chances = np.array(look.windows_s), np.array(look.chances[Kind.GOAL])
    reactions = Reactions(
        *(np.array(v, float) for v in (look.steps_s, look.loudness_db, look.wide))
    )
    totals = chances + reactions.strength(times_s) + goal.prior(times_s)
    # A replay looks as much like a goal as the goal did, so an earlier rival wins.
    rivals = times_s[(totals > totals.max() - 0.15) & (chances > THRESHOLD)]
    if len(rivals) and rivals[0] < times_s[totals.argmax()] - 10:
        totals[times_s > rivals[0] + 5] = -np.inf
    best = totals.argmax()
    signs = {
        "network": chances,
        "crowd": reactions.roar(times_s),
        "close-ups": reactions.stoppage(times_s),
    }
    return float(times_s[best]), tuple(
        name for name, sign in signs.items() if sign[best] > THRESHOLD
    )


def _seen_to_change(plan: Plan, goal: Goal) -> bool:
    """In highlights the score may move on between two passages, with the goal left out."""
    if not goal.change or goal.change.new_s is None:
        return False
    old_s, new_s = goal.change.old_s, goal.change.new_s
    old, new = (plan.timeline.match_time(goal.video, time_s) for time_s in (old_s, new_s))
    return not old or not new or new.clock_s - old.clock_s < new_s - old_s + 5


def _announced(plan: Plan, goal: Goal) -> Entry:
    assert goal.change
    teams, (home, away) = plan.scores.teams, goal.change.score
    named = [[t for t in plan.commentary.teams if abbreviates(code, t)] for code in teams]
    if all(len(names) == 1 for names in named):
        teams = (named[0][0], named[1][0])
    line = f"{teams[0]} {home}-{away} {teams[1]}".strip()
    text = (
        f"Goal disallowed: {line} was taken back." if goal.change.disallowed else f"Goal: {line}."
    )
    return Entry(Kind.GOAL, text, None, team=teams[goal.change.side] or None)


def _finds(plan: Plan, looks: Looks) -> Iterator[tuple[int, str, Find, bool]]:
    """What the network sees by itself: video, kind, find, and whether a celebration follows."""
    for video in range(len(plan.videos)):
        glances = sorted((g for g in plan.glances if g.video == video), key=lambda g: g.span)
        seen = [looks[video, glance.span] for glance in glances]
        for kind in seen[0].chances if seen else ():
            times_s = np.concatenate([look.windows_s for look in seen])
            chances = np.concatenate([look.chances[kind] for look in seen])
            order = times_s.argsort()
            for find in finds(times_s[order], chances[order]):
                around = (g for g in glances if g.span.start_s <= find.moment_s <= g.span.end_s)
                yield video, kind, find, any(glance.celebrated for glance in around)


def _add(
    plan: Plan, known: list[Event], video: int, kind: str, find: Find, celebrated: bool
) -> None:
    moment_s = find.moment_s
    time, in_clip = plan.timeline.match_time(video, moment_s), video in plan.clips
    # One in four of its finds in clips is a save, and a whole match is mostly saves.
    confidence = min(find.chance, 0.75) * (1 if in_clip or celebrated else 0.4)
    clip = _clip(plan, video, moment_s, Span(moment_s, moment_s), confidence)
    text = f"{kind.replace('_', ' ').capitalize()}."
    evidence: tuple[str, ...] = ("network",)
    if kind == Kind.GOAL:
        if plan.scores.rules_out(video, moment_s) or _shown_already(known, video, moment_s):
            return
        unreported = bool(time and plan.commentary.entries and plan.timeline.trust)
        if celebrated and not unreported:
            evidence += ("crowd", "close-ups")
        elif unreported or not in_clip:
            kind, text = Kind.GOAL_CANDIDATE, "Possible goal, which nothing else confirms."
    else:
        for at, event in enumerate(known):
            told = told_at(event.entry, plan.timeline) if event.entry.kind == kind else None
            if event.evidence == ("commentary",) and _covers(told, video, moment_s):
                clip = replace(clip, confidence=0.9)
                known[at] = Event(event.entry, clip, event.evidence + evidence)
                return
    known.append(Event(Entry(kind, text, time), clip, evidence))


def _covers(told: Told | None, video: int, time_s: float) -> bool:
    return bool(told and told.video == video and told.span.start_s <= time_s <= told.span.end_s)


def _shown_already(known: Sequence[Event], video: int, time_s: float) -> bool:
    goals = (e.clip for e in known if e.entry.kind in (Kind.GOAL, Kind.GOAL_DISALLOWED) and e.clip)
    return any(
        clip.video == video and -REPLAYS_S < time_s - clip.moment_s < 2 * REPLAYS_S
        for clip in goals
    )


def _passages(plan: Plan) -> Iterator[Event]:
    """A clip's place in its match is worth knowing, even if the commentary is silent then."""
    for stretch in plan.timeline.stretches if plan.commentary.entries else ():
        if stretch.video in plan.clips:
            start_s, end_s = stretch.span
            first, last = stretch.match_time(start_s), stretch.match_time(end_s)
            start_s, end_s = round(start_s, 3), round(end_s, 3)
            clip = Clip(stretch.video, start_s, start_s, end_s, 0.9)
            entry = Entry(Kind.PASSAGE, f"Play from {first} to {last}.", first)
            yield Event(entry, clip, ("score bug",))


def _ordered(events: Sequence[Event], *, by_time: bool) -> list[Event]:
    """An event with no match time stays after the one that it followed."""
    if not by_time and not all(event.entry.time for event in events):
        return sorted(events, key=lambda e: (e.clip.video, e.clip.moment_s) if e.clip else (0, 0))
    places, last = [], MatchTime(0, 0)
    for event in events:
        last = event.entry.time or last
        places.append(last)
    return [events[at] for at in sorted(range(len(events)), key=places.__getitem__)]
