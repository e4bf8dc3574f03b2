"""One file's balls as innings in playing order, each ball with Cricinfo's number."""

from collections import defaultdict
from itertools import pairwise

from app.cricket.commentary import numbering
from app.cricket.commentary.entry import Account, Entry, Innings
from app.cricket.commentary.repairs import drop_chatter, mend_numbers, signature


def innings_of(account: Account) -> list[Innings]:
    entries = account.entries
    numbering.place_by_count(entries)
    numbering.end_overs_on_their_last_ball(entries)
    if backwards := _runs_backwards(entries):
        entries = entries[::-1]
    labelled = defaultdict(list)
    for entry in entries:
        labelled[entry.innings, entry.batting_team].append(entry)
    parts = [
        part
        for label, balls in labelled.items()
        for part in _parts(balls, any(label), account.warnings)
    ]
    rank = {id(entry): at for at, entry in enumerate(entries)}
    parts.sort(key=lambda balls: min(rank[id(entry)] for entry in balls))
    if backwards and len(parts) == len(labelled):
        parts.reverse()  # Labelled innings were fetched one by one, so the first comes first.
    for balls in parts:
        balls.sort(key=lambda entry: entry.place)

    numbering.renumber(parts, account.warnings)
    per_over = account.balls_per_over or numbering.balls_per_over(parts)
    innings = [Innings(balls, balls[0].innings, per_over) for balls in parts]
    numbers = [one.number for one in innings if one.number]
    if len(set(numbers)) < len(numbers):
        for one in innings:
            one.number = None
    elif len(numbers) == len(innings):
        return sorted(innings, key=lambda one: one.number or 0)
    if len(innings) > 2 and innings[0].entries[-1].over == 0 < innings[-1].entries[-1].over:
        innings.reverse()  # Super overs come last.
    return in_chase_order(innings) if backwards else innings


def _parts(balls: list[Entry], labelled: bool, warnings: list[str]) -> list[list[Entry]]:
    """The innings among balls that share a label, or have none."""
    sure = [entry for entry in balls if not entry.doubtful]
    if not sure:
        return []
    if all(entry.over < 0 for entry in sure):
        return numbering.count_balls(sure, warnings)
    numbering.count_within_overs(balls)
    if _is_shuffled(balls):
        balls.sort(key=lambda entry: (entry.place, entry.legal))
    balls = drop_chatter(balls)
    mend_numbers(balls, warnings)
    return _split(balls, labelled, warnings)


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


def _runs_backwards(entries: list[Entry]) -> bool:
    sure = [entry for entry in entries if not entry.doubtful]
    for keys in (
        [entry.place for entry in sure if entry.over >= 0],
        [(entry.bowled_at.timestamp(), 0) for entry in sure if entry.bowled_at],
    ):
        if votes := sum((a > b) - (a < b) for a, b in pairwise(keys)):
            return votes > 0
    # With nothing else to go by: a batter faces no more balls after getting out.
    batters = [entry.batter for entry in sure]
    fell = [at for at, entry in enumerate(sure) if entry.wicket and entry.batter]
    after = sum(batters[at] in batters[at + 1 : at + 20] for at in fell)
    return after > sum(batters[at] in batters[max(0, at - 19) : at] for at in fell)


def _is_shuffled(entries: list[Entry]) -> bool:
    """Whether the rows were sorted by something else, such as the batter."""
    places = [entry.place for entry in entries if entry.ball >= 0 and not entry.doubtful]
    falls = sum(a > b for a, b in pairwise(places))
    return falls > max(len(places) / 20, 3) and len(set(places)) > 0.75 * len(places)


def _split(entries: list[Entry], labelled: bool, warnings: list[str]) -> list[list[Entry]]:
    """Cuts where the numbering starts again, and drops stretches that were pasted twice."""
    parts: list[list[Entry]] = []
    seen: set[tuple[object, ...]] = set()
    players: set[str] = set()
    repeats = 0
    for at, entry in enumerate(entries):
        last = parts[-1][-1] if parts else None
        if last and signature(entry) in seen:
            again = entry.place < last.place or (entry.legal and not entry.has_unnamed_extras)
            stretch = entries[at : at + 3] if entry.place == (0, 1) and not entry.text else []
            if again and all(signature(other) in seen for other in stretch):
                repeats += 1
                continue
        if not last or (
            entry.place < last.place and _starts_innings(entry, parts[-1], players, labelled)
        ):
            parts.append([])
            seen, players = set(), set()
        parts[-1].append(entry)
        seen.add(signature(entry))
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
