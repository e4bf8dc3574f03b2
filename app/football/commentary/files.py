"""From users' files, known by their content, to one match's commentary."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from app.errors import BadInputError
from app.football.commentary.merging import merge
from app.football.commentary.prose import read_prose
from app.football.commentary.records import read_objects, read_table
from app.football.commentary.statsbomb import is_statsbomb, read_statsbomb
from app.football.domain import Commentary, Entry, Kind
from app.football.names import may_be_one_team, same_name
from app.text import SEPARATORS, Rows, check_syntax, json_documents, separated_rows
from app.unpacking import unpack

MAX_ENTRIES = 5000
_MAX_LINES = 20 * MAX_ENTRIES

_SCORELINE = re.compile(r"(?:ends,|begins|^Goal!) +([^,!]{2,40}?) (\d\d?), ([^,]{2,40}?) (\d\d?)\.")


def read_commentary(files: Sequence[tuple[str, bytes]]) -> Commentary:
    """Each file's name and content. Raises BadInputError, naming the file and the cause."""
    whole = Commentary()
    for name, content in files:
        try:
            whole = _joined(whole, _own_goals_credited(_with_teams(_read(content))), name)
        except BadInputError as error:
            raise BadInputError(
                f"{name} cannot be read as football commentary: {error}."
            ) from error
    return replace(whole, warnings=whole.warnings + _missing_goals(whole.entries))


def _read(content: bytes) -> Commentary:
    held = unpack(content)
    found = next((c for c in _readings(held) if c and any(e.time for e in c.entries)), None)
    if found is None:
        if isinstance(held, str):
            check_syntax(held)
        raise BadInputError(
            'it has no entry with a match time, such as "23\' Corner, Rovers", nor a table with '
            '"minute" and "text" columns'
        )
    return found


def _readings(held: str | dict[str, Rows]) -> Iterator[Commentary | None]:
    if isinstance(held, dict):
        yield _read_sheets(held)
    elif (documents := json_documents(held)) is not None:
        yield _read_json(documents[0] if len(documents) == 1 else documents)
    else:
        _few(held.split("\n", _MAX_LINES))
        yield from (read_table(separated_rows(held, separator)) for separator in SEPARATORS)
        yield read_prose(held)


def _read_sheets(sheets: dict[str, Rows]) -> Commentary:
    """Every sheet that has events, such as one for each half."""
    whole = Commentary()
    for name, rows in sheets.items():
        part = read_table(_few(rows))
        if part and any(entry.time for entry in part.entries):
            whole = _joined(whole, _with_teams(part), f"sheet {name}")
    return whole


def _joined(whole: Commentary, part: Commentary, name: str) -> Commentary:
    if max(len(whole.entries), len(part.entries)) > MAX_ENTRIES:
        raise _too_long()
    if whole.teams and part.teams and not _same_teams(whole.teams, part.teams):
        matches = (" v ".join(commentary.teams) for commentary in (part, whole))
        raise BadInputError("it is of {}, but another file or sheet is of {}".format(*matches))
    if whole.date and part.date and abs(whole.date - part.date).days > 1:
        raise BadInputError(f"it is dated {part.date}, but another file is dated {whole.date}")
    teams = whole.teams or part.teams
    return Commentary(
        tuple(merge(whole.entries, [_renamed(entry, teams) for entry in part.entries])),
        teams,
        whole.date or part.date,
        (*whole.warnings, *(f"{name}: {warning}" for warning in part.warnings)),
    )


def _read_json(document: Any) -> Commentary | None:
    head = document if isinstance(document, dict) else {}
    lists = [value for value in (document, *head.values()) if isinstance(value, list)]
    objects = max(
        ([o for o in items if isinstance(o, dict)] for items in lists), key=len, default=[]
    )
    if not objects:
        return None
    return (
        read_statsbomb(_few(objects))
        if is_statsbomb(objects)
        else read_objects(_few(objects), head)
    )


def _few(items: list[Any]) -> list[Any]:
    if len(items) > _MAX_LINES:
        raise _too_long()
    return items


def _too_long() -> BadInputError:
    return BadInputError(f"it is too long for one match: the limit is {MAX_ENTRIES:,} entries")


def _with_teams(commentary: Commentary) -> Commentary:
    lines = [found for entry in commentary.entries if (found := _SCORELINE.search(entry.text))]
    matches = [
        teams for teams, _ in Counter((found[1], found[3]) for found in lines).most_common(2)
    ]
    if len(matches) > 1 and not _same_teams(*matches):
        listed = " and ".join(" v ".join(teams) for teams in matches)
        raise BadInputError(f"it holds more than one match: {listed}")
    named = Counter(entry.team for entry in commentary.entries if entry.team)
    usual = tuple(team for team, _ in named.most_common(2)) if len(named) > 1 else ()
    return replace(commentary, teams=commentary.teams or next(iter(matches), usual))


def _own_goals_credited(commentary: Commentary) -> Commentary:
    """To the side that they count for, or to none if the scorer's side is neither of the two."""

    def credited(entry: Entry) -> Entry:
        own = _renamed(entry, commentary.teams).team
        others = [team for team in commentary.teams if team != own]
        return replace(entry, team=others[0] if len(others) == 1 else None)

    entries = tuple(
        credited(entry) if entry.kind == Kind.GOAL and "own goal" in entry.details else entry
        for entry in commentary.entries
    )
    return replace(commentary, entries=entries)


def _missing_goals(entries: Sequence[Entry]) -> tuple[str, ...]:
    lines = filter(None, (_SCORELINE.search(entry.text) for entry in entries))
    scored = max((int(found[2]) + int(found[4]) for found in lines), default=0)
    told = sum(entry.kind == Kind.GOAL for entry in entries)
    warning = f"The commentary's scores come to {scored} goals, but it reports only {told}."
    return (warning,) if told < scored else ()


def _same_teams(one: Sequence[str], two: Sequence[str]) -> bool:
    return any(all(map(may_be_one_team, one, order)) for order in (two, two[::-1]))


def _renamed(entry: Entry, teams: Sequence[str]) -> Entry:
    """With the team as the first file spells it."""
    if not entry.team or entry.team in teams:
        return entry
    sides = dict(zip(("home", "away"), teams, strict=False))
    alike = next((team for team in teams if same_name(team, entry.team)), entry.team)
    return replace(entry, team=sides.get(entry.team, alike))
