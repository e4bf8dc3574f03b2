"""A table's rows or a feed's objects as one match. Every such layout comes through here."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from itertools import pairwise

from app.cricket.commentary import details
from app.cricket.commentary.columns import Columns, cell
from app.cricket.commentary.entry import MAX_DELIVERIES, Account, Entry, steps
from app.cricket.commentary.headings import Record
from app.cricket.commentary.rows import read_row
from app.errors import BadInputError
from app.text import check_count

_TRIED_RECORDS = 200
_LISTED_MATCHES = 250


def read_records(records: Sequence[Record], pick: str | None) -> Account | None:
    """None if the records are not balls."""
    columns = Columns(records)
    if not columns.may_be_balls:
        return None
    # A feed may open with hours of chatter, or end with it.
    middle = max(0, (len(records) - _TRIED_RECORDS) // 2)
    if not _are_balls(_account(records[middle : middle + _TRIED_RECORDS], columns).entries):
        return None
    matches = _by_match(records, columns)
    key = _choose(matches, columns, pick) if len(matches) > 1 else next(iter(matches), "")
    chosen = matches[key] if len(matches) > 1 else records
    check_count(len(chosen), 2 * MAX_DELIVERIES, "rows for one match")
    account = _account(chosen, columns)
    if key and " " not in key:
        account.ids[columns.match, columns.number, columns.over, columns.bowler] = key
    return account


def read_details(record: Record, columns: Columns | None = None) -> Account:
    """What a record says of the whole match."""
    known = columns or Columns([record])

    def cells(meaning: str) -> list[str]:
        return [text for name in known.all(meaning) if (text := cell(record, name))]

    listed = [side for text in cells("teams") for side in text.split("\n")]
    teams = list(filter(None, map(details.read_name, listed)))
    titled = next(filter(None, map(details.read_sides, cells("title"))), [])
    competitions = (text for text in cells("competition") if " " in text or details.read_name(text))
    return Account(
        date=next(filter(None, map(details.read_date, cells("date"))), None),
        competition=next(competitions, None),
        teams=teams if len(teams) == 2 else titled,
        players=[name for text in cells("line_up") for name in details.read_line_up(text)],
        balls_per_over=next(filter(None, map(details.read_count, cells("balls_per_over"))), None),
    )


def _by_match(records: Sequence[Record], columns: Columns) -> dict[str, list[Record]]:
    """By id. A total row, or an id mistyped amid a match's balls, is not a second match."""
    places: dict[str, list[int]] = defaultdict(list)
    keys = [""]
    for at, record in enumerate(records):
        keys.append(cell(record, columns.match).removesuffix(".0") or keys[-1])
        places[keys[-1]].append(at)
    places.pop("", None)
    check_count(len(places), 10_000, "matches")
    for key, own in [(key, own) for key, own in places.items() if len(own) < 3]:
        entries = (read_row(records[at], columns, None) for at in own)
        before, after = own[0] - 1, own[-1] + 1
        if not any(entry.ball > 0 or (entry.bowler and entry.batter) for entry in entries):
            del places[key]
        elif before >= 0 and after < len(records) and after - before < 4:
            usual = keys[before + 1]
            balls = [read_row(row, columns, None).place for row in records[before : after + 1]]
            in_order = balls in (sorted(balls), sorted(balls, reverse=True))
            if in_order and usual == keys[after + 1] and len(places.get(usual, ())) > 2:
                places[usual] = sorted(places[usual] + places.pop(key))
    return {key: [records[at] for at in own] for key, own in places.items()}


def _account(records: Sequence[Record], columns: Columns) -> Account:
    account = read_details(records[:2][-1], columns)  # The first may be a row of units.
    entries = account.entries
    for record in records:
        entry = read_row(record, columns, account.date)
        if entry.has_result or (entry.ball >= 0 and (entry.batter or entry.text)):
            entries.append(entry)
    others = {cell(record, name): None for record in records for name in columns.others}
    account.players += [details.read_name(name) for name in others if name != "False"]
    for earlier, entry in pairwise(entries):
        _repeat_from_above(earlier, entry, columns)
    usual: dict[str, str] = {}
    for entry in entries:
        letters = "".join(filter(str.isalnum, entry.batting_team.casefold()))
        entry.batting_team = usual.setdefault(letters, entry.batting_team)

    names_batters = bool(columns.headlines or columns.batter)
    gives_results = sum(entry.has_result for entry in entries) * 2 > sum(
        bool(entry.batter) or not names_batters for entry in entries
    )
    for entry in entries:
        # A feed may repeat a ball's number and figures on the chatter that follows it.
        entry.doubtful = (
            (gives_results and not entry.has_result)
            or (names_batters and not entry.batter)
            or (bool(columns.number) and entry.ball < 0)
        )
    account.tells_wickets = columns.tell_wickets or any(entry.wicket for entry in entries)
    return account


def _repeat_from_above(earlier: Entry, entry: Entry, columns: Columns) -> None:
    """A scorer writes the side, the over and its bowler once, beside their first ball."""
    if not entry.batting_team and entry.innings in (None, earlier.innings):
        entry.innings, entry.batting_team = earlier.innings, earlier.batting_team
    elif not entry.innings and entry.batting_team == earlier.batting_team:
        entry.innings = earlier.innings
    if columns.over and not columns.number and entry.over < 0 and entry.has_result:
        entry.over = earlier.over
    if not entry.bowler and entry.over == earlier.over >= 0:
        entry.bowler = earlier.bowler


def _are_balls(entries: list[Entry]) -> bool:
    """A scorecard also has players, overs and runs, but they do not step from ball to ball."""
    places = [entry.place for entry in entries if entry.over >= 0]
    repeats = Counter(e.place for e in entries if e.ball > 0 and not e.doubtful)
    if max(repeats.values(), default=0) > max(2 * len(set(places)), 4):
        return False
    batters = Counter(entry.batter for entry in entries)
    if (
        len(entries) > 1
        and not any(e.ball >= 0 or e.text for e in entries)
        and len(batters) * 2 > len(entries)
    ):
        return False
    told = [entry for entry in entries if entry.has_result]
    full = sum(bool(e.bowler and e.batter) or (e.ball >= 0 and bool(e.text)) for e in told)
    stepping = steps(places) * 2 > len(set(places)) > 2
    return full * 2 > len(entries) or (stepping and any(e.ball > 0 or e.batter for e in entries))


def _choose(matches: Mapping[str, list[Record]], columns: Columns, pick: str | None) -> str:
    if pick is not None and pick in matches:
        return pick
    about = {key: _describe(matches[key], columns) for key in matches}
    labels = {key: f"{key[:120]}  {about[key]}".strip() for key in matches}
    words = (pick or "").lower().split()
    found = [key for key in matches if all(word in labels[key].lower() for word in words)]
    if len(found) == 1:
        return found[0]
    problem = f"it holds {len(matches)} matches"
    if words:
        problem = f"{len(found) or 'none'} of its {len(matches)} matches fit {pick!r}"
    keys = found or list(matches)
    listed = "".join(f"\n  {labels[key]}" for key in keys[:_LISTED_MATCHES])
    more = f"\n  and {len(keys) - _LISTED_MATCHES} more" * (len(keys) > _LISTED_MATCHES)
    choices = {key[:120]: about[key] for key in keys[:_LISTED_MATCHES]}
    raise BadInputError(
        f"{problem}. Pick one (--match on the command line):{listed}{more}", choices
    )


def _describe(records: list[Record], columns: Columns) -> str:
    account = _account([records[0], records[-1]], columns)
    sides = [side for e in account.entries for side in (e.batting_team, e.bowling_team) if side]
    return f"{' v '.join(account.teams or dict.fromkeys(sides))} {account.date or ''}".strip()
