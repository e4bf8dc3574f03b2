"""Several files of one match as one: an innings each, pages of an innings, or two accounts."""

from collections import defaultdict
from itertools import zip_longest

from app.cricket.commentary.entry import Entry, Innings, follows, listed
from app.cricket.commentary.sameness import player_words

_ENOUGH_TO_COMPARE = 3


def merge(match: list[Innings], more: list[Innings], warnings: list[str]) -> bool:
    """Adds one file's innings to those of the files before it. True if they share some balls."""
    unclaimed, shared = list(match), False
    for innings in more:
        likeness, twin = max(
            ((_likeness(known, innings), known) for known in unclaimed),
            key=lambda scored: scored[0],
            default=(0, None),
        )
        if twin and likeness > 0:
            unclaimed = [known for known in unclaimed if known is not twin]
            twin.entries = _combine(twin.entries, innings.entries, warnings)
            twin.number = twin.number or innings.number
            shared |= likeness > 1
        else:
            match.append(innings)
    return shared


def _likeness(known: Innings, other: Innings) -> float:
    """Above 0 if the two are the same innings, and above 1 if they agree on the same balls."""
    ours, theirs = ({e.place: e for e in one.entries if e.legal} for one in (known, other))
    shared = ours.keys() & theirs.keys()
    bowlers = player_words(known.entries, "bowler"), player_words(other.entries, "bowler")
    if len(shared) >= _ENOUGH_TO_COMPARE:
        agree = sum(ours[place].runs == theirs[place].runs for place in shared) / len(shared)
        other_side = all(bowlers) and not bowlers[0] & bowlers[1]
        return 1 + agree if agree > 0.75 and not other_side else 0
    if known.number and other.number:
        return known.number == other.number
    first, second = sorted((known.entries, other.entries), key=lambda entries: entries[0].place)
    batters = player_words(first, "batter") & player_words(second, "batter")
    joined = follows(first[-1].place, second[0].place)
    return 0.5 * bool(second[0].place > (0, 1) and (batters or (joined and not all(bowlers))))


def _combine(ours: list[Entry], theirs: list[Entry], warnings: list[str]) -> list[Entry]:
    """A scorer's record has no words, and is trusted over a commentator's for all the rest."""
    if any(entry.text for entry in ours) and not any(entry.text for entry in theirs):
        ours, theirs = theirs, ours
    slots: dict[tuple[int, int, bool], tuple[list[Entry], list[Entry]]] = defaultdict(
        lambda: ([], [])
    )
    for side, entries in enumerate((ours, theirs)):
        for entry in entries:
            slots[*entry.place, entry.legal][side].append(entry)
    covered = {entry.place for entry in ours[1:] if entry.legal}
    combined, disputed = [], []
    for slot in sorted(slots):
        for fact, other in zip_longest(*slots[slot]):
            if fact and other:
                if fact.runs != other.runs:
                    disputed.append(fact.number)
                _fill(fact, other)
            if fact or other.place not in covered:
                combined.append(fact or other)
    if disputed:
        warnings.append(f"The files disagree on the runs off {listed(disputed)}.")
    return combined


def _fill(entry: Entry, other: Entry) -> None:
    for name in (
        "bowler",
        "batter",
        "text",
        "batting_team",
        "bowling_team",
        "side_hint",
        "bowled_at",
    ):
        setattr(entry, name, getattr(entry, name) or getattr(other, name))
    if entry.wicket:
        entry.dismissal = entry.dismissal or other.dismissal
    entry.codes = other.codes | entry.codes
    entry.run_totals = other.run_totals | entry.run_totals
    entry.wicket_totals = other.wicket_totals | entry.wicket_totals
