"""Cricinfo's ball numbers from other ways of counting, or from none."""

import re
from collections import Counter
from itertools import groupby, pairwise

from app.cricket.commentary.entry import Entry
from app.cricket.domain import Extra


def end_overs_on_their_last_ball(entries: list[Entry]) -> None:
    """Some write 20.0 for 19.6."""
    for entry in entries:
        if entry.ball == 0 and entry.over > 0:
            entry.over, entry.ball = entry.over - 1, 6


def place_by_count(entries: list[Entry]) -> None:
    """Numbers balls that are counted through the innings, if the count is of legal ones."""
    counted = [entry for entry in entries if entry.count and entry.over < 0 and not entry.doubtful]
    pairs = list(pairwise(counted))
    moves = Counter(b.count - a.count for a, b in pairs)
    if (
        len(counted) * 2 < len(entries)
        or max(moves[1], moves[-1]) * 2 <= len(counted)
        or moves[0] * 2 < sum(not entry.legal for entry in counted)
    ):
        return
    changes = [min(a.count, b.count) for a, b in pairs if a.bowler != b.bowler]
    per_over = max((6, 5), key=lambda length: sum(count % length == 0 for count in changes))
    # A count that starts again every few balls is of the over, and one past 300 is of rows.
    if 12 < max(entry.count for entry in counted) <= 50 * per_over and changes:
        for entry in counted:
            entry.over, ball = divmod(entry.count - 1, per_over)
            entry.ball = ball + 1


def count_within_overs(entries: list[Entry]) -> None:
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


def count_balls(entries: list[Entry], warnings: list[str]) -> list[list[Entry]]:
    """Numbers balls that have no numbers, and cuts them into innings, by who bowls and bats."""
    spells = Counter(
        sum(e.legal for e in spell) for _, spell in groupby(entries, lambda e: e.bowler)
    )
    per_over = 5 if spells[5] + spells[10] > max(spells[6], 3) else 6
    parts: list[list[Entry]] = [[]]
    bowlers: set[str] = set()
    over = legal = 0
    for at, entry in enumerate(entries):
        last = parts[-1][-1] if parts[-1] else entry
        changed = entry.bowler != last.bowler
        ahead = entries[at : at + 18]
        if (
            changed
            and not any(e.bowler in bowlers for e in ahead)
            and not ({e.batter for e in ahead} & {e.batter for e in parts[-1][-24:]})
        ):
            parts.append([])
            bowlers, over, legal = set(), 0, 0
        # A bowler who stays on for one more ball is a miscounted over, not a new one.
        elif legal >= per_over - changed and not (
            entry.bowler and not changed and any(e.bowler != entry.bowler for e in ahead[:2])
        ):
            if legal < per_over:
                _leave_hole([ball for ball in parts[-1] if ball.over == over])
                warnings.append(
                    f"The file has no ball numbers, and over {over + 1} of innings {len(parts)} "
                    "lacks a ball: the numbers in that over may be one out."
                )
            over, legal = over + 1, 0
        entry.over, entry.ball = over, legal + 1
        legal += entry.legal
        bowlers.add(entry.bowler)
        parts[-1].append(entry)
    return parts


def _leave_hole(over: list[Entry]) -> None:
    """Where the strike changes for no reason, or else mid-over, which misnumbers fewest."""
    unexplained = (
        at
        for at, (a, b) in enumerate(pairwise(over), 1)
        if a.legal and not a.wicket and (a.batter != b.batter) != a.runs % 2
    )
    for entry in over[next(unexplained, len(over) // 2) :]:
        entry.ball += 1


def renumber(parts: list[list[Entry]], warnings: list[str]) -> None:
    """Gives each wide and no-ball the number of the next legal ball, and the first over 0."""
    overs = [list(over) for part in parts for _, over in groupby(part, lambda entry: entry.over)]
    for over in overs:
        _name_extras(over)
    votes: Counter[str] = Counter()
    for over in overs:
        for entry, later in pairwise(over):
            if entry.ball == later.ball and entry.legal != later.legal:
                votes["previous" if entry.legal else "next"] += 1
            elif not entry.legal and later.ball == entry.ball + 1 and over[-1].ball > 6:
                votes["own"] += 1
        votes["previous"] += over[0].ball == 0
        if len({e.ball for e in over}) == len(over) and len(over) == over[-1].ball < 7:
            votes["own"] += any(not entry.legal for entry in over[:-1])
    style = max(("next", "own", "previous"), key=lambda style: votes[style])
    for over in overs:
        extras = 0
        for entry in over:
            if style == "own":
                entry.ball -= extras
                extras += not entry.legal
            elif style == "previous" and not entry.legal:
                entry.over, entry.ball = (
                    (entry.over + 1, 1) if entry.ball >= 6 else (entry.over, entry.ball + 1)
                )
            entry.ball = max(entry.ball, 1)
    for part in parts:
        part.sort(key=lambda entry: (entry.place, entry.legal))

    if all(part[0].place == (1, 1) for part in parts) and (
        len(parts) > 1 or any(part[-1].over in (20, 40, 50) for part in parts)
    ):
        warnings.append("The overs are numbered from 1, so 1.1 was read as 0.1.")
        for part in parts:
            for entry in part:
                entry.over -= 1


def balls_per_over(parts: list[list[Entry]]) -> int:
    """5 in The Hundred."""
    lengths = Counter(
        a.ball for part in parts for a, b in pairwise(part) if b.place == (a.over + 1, 1)
    )
    return 5 if lengths[5] > max(2 * lengths[6], 2) else 6


def _name_extras(over: list[Entry]) -> None:
    """Works out extras that a file only counts: a ball that was bowled again was not legal."""
    unnamed = [entry for entry in over if entry.has_unnamed_extras]
    if not unnamed:
        return
    again = {id(a) for a, b in pairwise(over) if a.ball == b.ball}
    spare = sum(entry.legal for entry in over) - 6 - len(again)
    for entry in sorted(unnamed, key=lambda entry: entry.runs == entry.extras):
        hit = entry.runs > entry.extras
        if id(entry) in again or hit or spare > 0:
            spare -= id(entry) not in again
            no_ball = hit or re.search(r"(?i)no[- ]?ball|overstep", entry.text)
            entry.extra = Extra.NO_BALL if no_ball else Extra.WIDE
        else:
            entry.extra = (
                Extra.BYE if re.search(r"(?i)(?<!leg.)\bbyes?\b", entry.text) else Extra.LEG_BYE
            )
        entry.boundary = 0
