"""One file's balls as innings in playing order, each ball with Cricinfo's number."""

from collections import Counter, defaultdict
from itertools import groupby, pairwise

from app.cricket.commentary.entry import Account, Entry, Innings, follows
from app.cricket.commentary.numbering import balls_per_over, count_balls, renumber


def innings_of(account: Account) -> list[Innings]:
    entries = account.entries
    if not any(entry.over >= 0 and not entry.doubtful for entry in entries):
        entries = [entry for entry in entries if not entry.doubtful]
    _end_overs_on_their_last_ball(entries)
    if backwards := _runs_backwards(entries):
        entries = entries[::-1]
    rank = {id(entry): at for at, entry in enumerate(entries)}

    labelled = defaultdict(list)
    for entry in entries:
        labelled[entry.innings, entry.batting_team].append(entry)
    parts = []
    for label, balls in labelled.items():
        if all(entry.over < 0 for entry in balls):
            parts += count_balls(balls)
        else:
            _count_within_overs(balls)
            balls = _mend_numbers(_drop_chatter(balls), account.warnings)
            parts += _split(balls, labelled=any(label), warnings=account.warnings)
    parts.sort(key=lambda balls: min(rank[id(entry)] for entry in balls))
    for balls in parts:
        balls.sort(key=lambda entry: entry.place)

    renumber(parts, account.warnings)
    per_over = account.balls_per_over or balls_per_over(parts)
    innings = [Innings(balls, balls[0].innings, per_over) for balls in parts]
    numbers = [one.number for one in innings if one.number]
    if len(set(numbers)) < len(numbers):
        for one in innings:
            one.number = None
    elif len(numbers) == len(innings):
        return sorted(innings, key=lambda one: one.number or 0)
    return in_chase_order(innings) if backwards else innings


def in_chase_order(innings: list[Innings]) -> list[Innings]:
    """Puts the chase second, for two limited-overs innings whose order the files leave open."""
    if len(innings) != 2 or any(o.entries[0].over or o.entries[-1].over >= 50 for o in innings):
        return innings
    first, second = (one.entries for one in innings)
    return (
        innings[::-1]
        if _could_chase(second, first) and not _could_chase(first, second)
        else innings
    )


def _could_chase(first: list[Entry], second: list[Entry]) -> bool:
    target = sum(entry.runs for entry in first)
    finished = first[-1].wicket or (first[-1].place >= second[-1].place and first[-1].ball >= 5)
    return finished and sum(entry.runs for entry in second[:-1]) <= target


def _end_overs_on_their_last_ball(entries: list[Entry]) -> None:
    """Some write 20.0 for 19.6."""
    for entry in entries:
        if entry.ball == 0 and entry.over > 0:
            entry.over, entry.ball = entry.over - 1, 6


def _runs_backwards(entries: list[Entry]) -> bool:
    sure = [entry for entry in entries if not entry.doubtful]
    for keys in (
        [entry.place for entry in sure if entry.over >= 0],
        [(entry.bowled_at.timestamp(), 0) for entry in sure if entry.bowled_at],
    ):
        if votes := sum((a > b) - (a < b) for a, b in pairwise(keys)):
            return votes > 0
    return False


def _count_within_overs(entries: list[Entry]) -> None:
    """Numbers the balls of a file that gives only their over."""
    if all(entry.ball < 0 for entry in entries):
        for _, over in groupby(entries, key=lambda entry: entry.over):
            legal, bowler = 0, ""
            for entry in over:
                # One side may bat in two super overs running.
                if entry.over == 0 and entry.bowler != bowler and legal >= 3:
                    legal = 0
                entry.ball, bowler = legal + 1, entry.bowler
                legal += entry.legal


def _next_place(entry: Entry) -> tuple[int, int]:
    if not entry.legal:
        return entry.place
    return (entry.over + 1, 1) if entry.ball >= 6 else (entry.over, entry.ball + 1)


def _drop_chatter(entries: list[Entry]) -> list[Entry]:
    """Keeps a doubtful entry only where the numbering has room for it."""
    kept: list[Entry] = []
    upcoming: list[Entry | None] = []
    for entry in reversed(entries):
        sure = not entry.doubtful and entry.ball >= 0
        upcoming.append(entry if sure else upcoming[-1] if upcoming else None)
    for entry, later in zip(entries, reversed(upcoming), strict=True):
        if entry is not later:
            expected = _next_place(kept[-1]) if kept else (0, 1)
            if entry.ball < 0:
                if not entry.has_result or not (later or entry.batter):
                    continue
                entry.over, entry.ball = expected
            fits = entry.place == expected or (
                later
                and _next_place(entry) == later.place
                and (not kept or kept[-1].place < entry.place)
            )
            if not fits or (
                later and later.place == entry.place and (entry.legal or not entry.batter)
            ):
                continue
            if kept and not entry.bowler and kept[-1].over == entry.over:
                entry.bowler = kept[-1].bowler
        kept.append(entry)
    return kept


def _mend_numbers(entries: list[Entry], warnings: list[str]) -> list[Entry]:
    """Mends a number that both its neighbours contradict: 21.3 between 12.2 and 12.4."""
    taken = Counter(entry.place for entry in entries)
    for earlier, entry, later in zip(entries, entries[1:], [*entries[2:], None], strict=False):
        if earlier.ball >= 9 and entry.place == (earlier.over, 1):
            entry.ball = 10  # A spreadsheet drops the 0 of 12.10.
        written, (over, ball) = entry.place, _next_place(earlier)
        repeated = (
            written == earlier.place
            and earlier.legal
            and entry.legal
            and not earlier.unnamed_extras
        )
        if (
            later is None
            or (follows(earlier.place, written) and not repeated)
            or follows(written, later.place)
            and not repeated
        ):
            continue
        entry.over, entry.ball = over, ball
        if (
            _next_place(entry) == later.place
            and (taken[written] or repeated)
            and _signature(entry)[1:] != _signature(earlier)[1:]
        ):
            warnings.append(
                f"Ball {written[0]}.{written[1]} was read as {entry.number}, which fits its neighbours."
            )
        else:
            entry.over, entry.ball = written
    return entries


def _signature(entry: Entry) -> tuple[object, ...]:
    return (
        entry.place,
        entry.bowler,
        entry.batter,
        entry.runs,
        entry.extra,
        entry.text,
        entry.bowled_at,
    )


def _split(entries: list[Entry], labelled: bool, warnings: list[str]) -> list[list[Entry]]:
    """Cuts where the numbering starts again, and drops stretches that were pasted twice."""
    parts: list[list[Entry]] = []
    seen: set[tuple[object, ...]] = set()
    players: set[str] = set()
    repeats = 0
    for at, entry in enumerate(entries):
        last = parts[-1][-1] if parts else None
        if last and _signature(entry) in seen:
            again = entry.place < last.place or (entry.legal and not entry.unnamed_extras)
            stretch = entries[at : at + 3] if entry.place == (0, 1) and not entry.text else []
            if again and all(_signature(other) in seen for other in stretch):
                repeats += 1
                continue
        if not last or (
            entry.place < last.place and _starts_innings(entry, parts[-1], players, labelled)
        ):
            parts.append([])
            seen, players = set(), set()
        parts[-1].append(entry)
        seen.add(_signature(entry))
        players |= {entry.bowler, entry.batter} - {""}
    if repeats:
        warnings.append(
            f"{repeats} repeated {'ball was' if repeats == 1 else 'balls were'} read once."
        )
    return parts


def _starts_innings(entry: Entry, current: list[Entry], players: set[str], labelled: bool) -> bool:
    last = current[-1]
    if entry.place == (0, 1) and current[0].place == (0, 1):
        return last.place > (0, 3) or entry.bowler != last.bowler
    if labelled:
        return False
    if not players:
        return last.over - entry.over > 2
    return entry.bowler not in players and entry.batter not in players
