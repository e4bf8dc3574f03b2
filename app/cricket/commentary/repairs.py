"""What does not belong among a file's balls: chatter, mistyped numbers, stretches pasted twice."""

from app.cricket.commentary.entry import Entry, follows


def drop_chatter(entries: list[Entry]) -> list[Entry]:
    """Keeps a doubtful entry only where the numbering has room for it."""
    kept: list[Entry] = []
    upcoming: list[Entry | None] = []
    for entry in reversed(entries):
        sure = not entry.doubtful and min(entry.place) >= 0
        upcoming.append(entry if sure else upcoming[-1] if upcoming else None)
    for entry, later in zip(entries, reversed(upcoming), strict=True):
        if entry is later or _fills_hole(entry, kept[-1] if kept else None, later):
            kept.append(entry)
    return kept


def _fills_hole(entry: Entry, earlier: Entry | None, later: Entry | None) -> bool:
    """Also gives it the number, and the bowler, that it lacks."""
    if entry.ball == 0:
        return False
    expected = _next_place(earlier) if earlier else (0, 1)
    if min(entry.place) < 0:
        if not entry.has_result or not (later or entry.batter):
            return False
        if later and later.over > 0 and not earlier:  # A paste that begins in mid-innings.
            return False
        entry.over, entry.ball = expected
    if earlier and not entry.bowler and earlier.over == entry.over:
        entry.bowler = earlier.bowler
    if not later:
        return entry.place == expected
    if later.place == entry.place:
        # Chatter may carry a copy of the figures of the wide beside it.
        alone = later.legal and (not earlier or earlier.legal)
        return entry.place == expected and not entry.legal and (bool(entry.batter) or alone)
    leads_on = _next_place(entry) == later.place and (not earlier or earlier.place < entry.place)
    return entry.place == expected or leads_on


def mend_numbers(entries: list[Entry], warnings: list[str]) -> None:
    """Mends a number that both its neighbours contradict: 21.3 between 12.2 and 12.4."""
    for earlier, entry, later in zip(entries, entries[1:], [*entries[2:], None], strict=False):
        if earlier.ball >= 9 and entry.place == (earlier.over, 1):
            entry.ball = 10  # A spreadsheet drops the 0 of 12.10.
        written, number = entry.place, entry.number
        repeated = written == earlier.place and earlier.legal and not earlier.has_unnamed_extras
        if later is None or signature(entry)[1:] == signature(earlier)[1:]:
            continue
        fits = follows(earlier.place, written) or follows(written, later.place)
        if fits and not (repeated and entry.legal):
            continue
        entry.over, entry.ball = _next_place(earlier)
        if _next_place(entry) == later.place:
            warnings.append(f"Ball {number} was read as {entry.number}, which fits its neighbours.")
        else:
            entry.over, entry.ball = written


def signature(entry: Entry) -> tuple[object, ...]:
    """Equal for a ball and its copy."""
    players = entry.bowler, entry.batter
    return entry.place, players, entry.runs, entry.extra, entry.text, entry.bowled_at


def _next_place(entry: Entry) -> tuple[int, int]:
    if not entry.legal:
        return entry.place
    return (entry.over + 1, 1) if entry.ball >= 6 else (entry.over, entry.ball + 1)
