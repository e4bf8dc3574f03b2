"""From the files of one match to its deliveries."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from app.cricket.commentary.details import NO_DAY, name_words, read_innings
from app.cricket.commentary.entry import MAX_DELIVERIES, Account, Entry, Innings
from app.cricket.commentary.files import read_file
from app.cricket.commentary.inference import complete
from app.cricket.commentary.merging import merge
from app.cricket.commentary.ordering import in_chase_order, innings_of
from app.cricket.commentary.sameness import contradiction, is_one_match
from app.cricket.commentary.scoring import scores_before
from app.cricket.commentary.sides import name_sides
from app.cricket.commentary.wording import MAX_TEXT
from app.cricket.domain import Commentary, Delivery
from app.errors import BadInputError
from app.text import check_count, check_size

MAX_FILES = 300


def read_commentary(files: Sequence[tuple[str, bytes]], pick: str | None = None) -> Commentary:
    """Reads one match from (file name, content) pairs. `pick` chooses among a file's matches."""
    if not files:
        raise BadInputError("No commentary was given.")
    names = ", ".join(name for name, _ in files[:3]) + ", ..." * (len(files) > 3)
    with _naming(names):
        check_count(len(files), MAX_FILES, "files")
        check_size(sum(len(content) for _, content in files))
    accounts: list[Account] = []
    for name, content in files:
        with _naming(name):
            for account in read_file(content, pick):
                account.source = f"{name}, sheet {account.source}" if account.source else name
                accounts.append(account)
            check_count(sum(len(a.entries) for a in accounts), MAX_DELIVERIES, "deliveries")
    warnings: list[str] = []
    match = _innings(accounts, warnings)
    if not match:
        raise BadInputError(f"{names}: no deliveries found, only details of the match")

    _spell_alike([entry for innings in match for entry in innings.entries])
    teams, sides = name_sides(match, next((a.teams for a in accounts if a.teams), []))
    deliveries = [
        delivery
        for innings, pair in zip(match, sides, strict=True)
        for delivery in _deliveries(innings, *pair, warnings)
    ]
    dates = [account.date for account in accounts]
    dates += [delivery.bowled_at.date() for delivery in deliveries[:9] if delivery.bowled_at]
    return Commentary(
        deliveries=tuple(deliveries),
        warnings=tuple(dict.fromkeys(warnings))[:50],
        teams=tuple(teams),
        date=next((date for date in dates if date not in (None, NO_DAY)), None),
        competition=next(
            (account.competition for account in accounts if account.competition), None
        ),
        players=_other_players(accounts, deliveries),
        balls_per_over=match[0].balls_per_over,
    )


@contextmanager
def _naming(source: str) -> Iterator[None]:
    try:
        yield
    except BadInputError as error:
        raise BadInputError(f"{source}: {error}", error.choices) from error


def _innings(accounts: list[Account], warnings: list[str]) -> list[Innings]:
    """Every innings in playing order, numbered."""
    told = []
    for account in accounts:
        with _naming(account.source):
            innings = innings_of(account)
            if not is_one_match(innings):
                raise BadInputError("it holds many matches: give each its own file")
        complete(account, innings)
        warnings += account.warnings
        told.append((account, innings))
    # The file with most innings sets their order; otherwise names such as "innings2.csv" do.
    told.sort(key=lambda one: (-len(one[1]), _place_by_name(one[0].source)))
    match: list[Innings] = []
    merged: list[Account] = []
    for account, innings in told:
        with _naming(account.source):
            merged.append(account)
            shared = merge(match, innings, warnings)
            if innings and not shared and (cause := contradiction(merged)):
                raise BadInputError(f"it seems to be another match: {cause}")
            if len(told) > 1 and not is_one_match(match):
                raise BadInputError("it seems to be another match: its players or innings differ")

    stated = [one.number for one in match if one.number]
    if len(set(stated)) < len(stated):
        for one in match:
            one.number = None
        stated = []
    if not stated and all(
        len(innings) < 2 and not read_innings(a.source)[0] for a, innings in told
    ):
        match = in_chase_order(match)
    free = (number for number in range(1, len(match) + 1) if number not in stated)
    for one in match:
        one.number = one.number or next(free)
    return sorted(match, key=lambda one: one.number or 0)


def _place_by_name(source: str) -> tuple[int, list[int]]:
    numbered = re.search(r"(?<!\d)(\d)(?:\.\w+)?$", source)
    return read_innings(source.replace("_", " "))[0] or 0, [int(numbered[1])] if numbered else []


def _spell_alike(entries: list[Entry]) -> None:
    """A scorer's "smith" is the "Smith" of the other balls."""
    names = Counter(name for entry in entries for name in (entry.bowler, entry.batter))
    usual = {name.casefold(): name for name in sorted(names, key=lambda n: (n.istitle(), names[n]))}
    for entry in entries:
        entry.bowler, entry.batter = usual[entry.bowler.casefold()], usual[entry.batter.casefold()]


def _other_players(accounts: list[Account], deliveries: list[Delivery]) -> tuple[str, ...]:
    """Not "Sharma" where "Rohit Sharma" plays, but "Rohit Sharma" where "Sharma" does."""
    in_play = {name for delivery in deliveries for name in (delivery.bowler, delivery.batter)}
    names = [name for account in accounts for name in account.players]
    names += [
        n for a in accounts for e in a.entries if not e.doubtful for n in (e.bowler, e.batter)
    ]
    others = [name for name in dict.fromkeys(names) if name and name not in in_play][:100]
    return tuple(
        name
        for name in others
        if " " in name or not name_words(name) <= name_words(" ".join(in_play))
    )


def _deliveries(
    innings: Innings, side: str | None, fielding: str | None, warnings: list[str]
) -> Iterator[Delivery]:
    scores = scores_before(innings, warnings)
    for sequence, (entry, (before, exact)) in enumerate(
        zip(innings.entries, scores, strict=True), 1
    ):
        yield Delivery(
            innings=innings.number or 1,
            ball=entry.number,
            sequence=sequence,
            bowler=entry.bowler,
            batter=entry.batter,
            runs=entry.runs,
            wicket=entry.wicket,
            text=entry.text[:MAX_TEXT],
            before=before,
            score_exact=exact,
            boundary=entry.boundary,
            extra=entry.extra,
            dismissal=entry.dismissal if entry.wicket else None,
            batting_team=side,
            bowling_team=fielding,
            bowled_at=entry.bowled_at,
            codes=entry.codes,
        )
