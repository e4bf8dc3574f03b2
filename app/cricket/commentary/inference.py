"""Outcomes that a file leaves unsaid but implies."""

import re
from itertools import pairwise

from app.cricket.commentary.entry import Account, Entry, Innings
from app.cricket.commentary.wording import dismissal_told
from app.cricket.domain import Extra

_RUN_OUT = re.compile(r"(?i)(?<!almost a )(?<!missed )run[ -]?out|direct hit")
_GONE = re.compile(r"(?i)\b(?:gone|taken|caught|bowled him|stumped|given out|out!|run[ -]?out)")


def complete(account: Account, innings: list[Innings]) -> None:
    entries = [entry for one in innings for entry in one.entries]
    # Where a file marks its boundaries, an unmarked four was all run.
    marks_fours = any(entry.boundary == 4 for entry in entries)
    for entry in entries:
        off_the_bat = {
            None: entry.runs,
            Extra.NO_BALL: entry.runs - max(entry.unnamed_extras, 1),
        }.get(entry.extra)
        if off_the_bat == 6 or (off_the_bat == 4 and not marks_fours):
            entry.boundary = off_the_bat
    if not account.tells_wickets:
        for one in innings:
            if not _wickets_from_totals(one.entries) and _wickets_from_batters(one.entries):
                note = (
                    "The file does not mark wickets: they were inferred from when batters change."
                )
                account.warnings.append(note)
    if untold := [entry.number for entry in entries if not entry.has_result]:
        more = f" and {len(untold) - 10} more" * (len(untold) > 10)
        account.warnings.append(
            f"No outcome is given for {', '.join(untold[:10])}{more}: read as no run."
        )


def _fall(entry: Entry) -> None:
    entry.wicket, entry.dismissal = True, dismissal_told(entry.text)


def _wickets_from_totals(entries: list[Entry]) -> bool:
    for name in entries[0].wicket_totals:
        totals = [entry.wicket_totals.get(name, -1) for entry in entries]
        if totals == sorted(totals) and totals[-1]:
            start = 0 if entries[0].place == (0, 1) else totals[0]
            for entry, (before, after) in zip(entries, pairwise([start, *totals]), strict=True):
                if after > before:
                    _fall(entry)
            return True
    return False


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
