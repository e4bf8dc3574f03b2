"""Several files of one match as one: an innings each, pages of an innings, or two accounts."""

from collections import defaultdict
from itertools import permutations, zip_longest

from app.cricket.commentary.details import name_words
from app.cricket.commentary.entry import Entry, Innings, follows, listed

_ENOUGH_TO_COMPARE = 3


def merge(match: list[Innings], more: list[Innings], warnings: list[str]) -> None:
    """Adds one file's innings to those of the files before it."""
    unclaimed = list(match)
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
        else:
            match.append(innings)


def _words(entries: list[Entry], role: str) -> set[str]:
    return {word for name in {getattr(e, role) for e in entries} for word in name_words(name)}


def _strangers(match: list[Innings], more: list[Innings]) -> bool:
    """Whether few of the newcomers' players are known from a match that has shown both sides."""
    known, new = (
        _words(entries, "bowler") | _words(entries, "batter")
        for entries in ([entry for one in side for entry in one.entries] for side in (match, more))
    )
    return bool(known) and len(known & new) * 2 < len(new)


def is_one_match(match: list[Innings]) -> bool:
    whole = [one for one in match if one.entries[-1].over > 0]
    if len(match) > 12 or len(whole) > 4 or _strangers(whole[:2], whole[2:]):
        return False
    if len(whole) == 2:  # A side that is all but out has shown some of its bowlers.
        pairs = ((a.entries, b.entries) for a, b in permutations(whole))
        return not any(
            len({entry.batter for entry in batted}) > 9
            and len({entry.bowler for entry in bowled}) > 4
            and not (_words(batted, "batter") | _words(batted, "bowler"))
            & (_words(bowled, "bowler") | _words(bowled, "batter"))
            for batted, bowled in pairs
        )
    ran_out_of_overs = any(
        one.entries[-1].place in ((19, 6), (49, 6)) and sum(e.wicket for e in one.entries) < 10
        for one in whole
    )
    return len(whole) < 3 or not ran_out_of_overs or any(o.entries[-1].over >= 50 for o in whole)


def _likeness(known: Innings, other: Innings) -> float:
    """Above 0 if the two are the same innings."""
    ours, theirs = ({e.place: e for e in one.entries if e.legal} for one in (known, other))
    shared = ours.keys() & theirs.keys()
    bowlers = _words(known.entries, "bowler"), _words(other.entries, "bowler")
    if len(shared) >= _ENOUGH_TO_COMPARE:
        agree = sum(ours[place].runs == theirs[place].runs for place in shared) / len(shared)
        other_side = all(bowlers) and not bowlers[0] & bowlers[1]
        return 1 + agree if agree > 0.75 and not other_side else 0
    if known.number and other.number:
        return known.number == other.number
    first, second = sorted((known.entries, other.entries), key=lambda entries: entries[0].place)
    batters = _words(first, "batter") & _words(second, "batter")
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
