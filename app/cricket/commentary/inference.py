"""Outcomes that a file leaves unsaid but implies."""

import re
from itertools import compress, pairwise

from app.cricket.commentary.dismissals import dismissal_told
from app.cricket.commentary.entry import Account, Entry, Innings, follows, listed
from app.cricket.domain import Extra

_RUN_OUT = re.compile(r"(?i)(?<!almost a )(?<!missed )run[ -]?out|direct hit")
_GONE = re.compile(r"(?i)\b(?:gone|taken|caught|bowled him|stumped|given out|out!|run[ -]?out)")


def complete(account: Account, innings: list[Innings]) -> None:
    entries = [entry for one in innings for entry in one.entries]
    counts_runs = sum(entry.has_runs for entry in entries) * 2 > len(entries)
    for balls in (one.entries for one in innings):
        if not counts_runs:
            for entry, rise in _rises(balls, [entry.run_totals for entry in balls]):
                entry.runs, entry.has_result = rise, True
        if account.tells_wickets:
            continue
        if falls := _rises(balls, [entry.wicket_totals for entry in balls]):
            for entry in (entry for entry, rise in falls if rise):
                _fall(entry)
        elif _wickets_from_batters(balls):
            note = "The file does not mark wickets: they were inferred from when batters change."
            account.warnings.append(note)
    _find_boundaries(entries)
    if untold := [entry.number for entry in entries if not entry.has_result]:
        account.warnings.append(f"No outcome is given for {listed(untold)}: read as no run.")


def _find_boundaries(entries: list[Entry]) -> None:
    # Where a file marks its boundaries, an unmarked four was all run.
    marks_fours = any(entry.boundary == 4 for entry in entries)
    for entry in (entry for entry in entries if not entry.has_penalty):
        if entry.extra is Extra.NO_BALL and entry.runs - max(entry.extras, 1) in (4, 6):
            entry.boundary = entry.runs - max(entry.extras, 1)
        elif not entry.extra and (entry.runs == 6 or (entry.runs == 4 and not marks_fours)):
            entry.boundary = entry.runs


def _rises(entries: list[Entry], totals: list[dict[str, int]]) -> list[tuple[Entry, int]]:
    """What each ball added to the first total that all of them give and that never falls."""
    for name in totals[0]:
        figures = [total.get(name, -1) for total in totals]
        if figures == sorted(figures) and figures[0] >= 0 < figures[-1]:
            start = 0 if entries[0].place == (0, 1) else figures[0]
            joined = [True, *(follows(a.place, b.place) for a, b in pairwise(entries))]
            rises = [b - a for a, b in pairwise([start, *figures])]
            return list(compress(zip(entries, rises, strict=True), joined))
    return []


def _fall(entry: Entry) -> None:
    entry.wicket, entry.dismissal = True, dismissal_told(entry.text)


def _wickets_from_batters(entries: list[Entry]) -> bool:
    """A third batter means that one of two is out: the one who never faces again."""
    batters = [entry.batter or entry.batter_id for entry in entries]
    last_faced = {batter: at for at, batter in enumerate(batters)}
    if len(last_faced) < 3:
        return False
    crease: list[str] = []
    for at, batter in enumerate(batters):
        if batter in crease:
            continue
        gone = [last_faced[other] for other in crease if last_faced[other] < at]
        if len(crease) > 1 and gone:
            last = min(gone, key=lambda faced: (entries[faced].runs > 0, faced))
            crease.remove(batters[last])
            since = [entry for entry in entries[last:at] if not entry.wicket] or [entries[last]]
            run_out = [entry for entry in since if _RUN_OUT.search(entry.text)]
            _fall(run_out[-1] if run_out else since[-1] if entries[last].runs else since[0])
        crease.append(batter)
    for batter in crease:
        entry = entries[last_faced[batter]]
        if not entry.runs and _GONE.search(entry.text):
            _fall(entry)
    return True
