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
from app.football.names import same_name
from app.text import SEPARATORS, check_size, decode, json_documents, separated_rows, workbook_rows

MAX_ENTRIES = 5000
_MAX_LINES = 20 * MAX_ENTRIES

_WORKBOOK_STARTS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SCORELINE = re.compile(r"(?:ends,|begins|^Goal!) +([^,!]{2,40}?) (\d\d?), ([^,]{2,40}?) (\d\d?)\.")


def read_commentary(files: Sequence[tuple[str, bytes]]) -> Commentary:
    """Each file's name and content. Raises BadInputError, naming the file and the cause."""
    whole = Commentary()
    for name, content in files:
        try:
            part = _settled(_read(content))
            if whole.teams and part.teams and not _same_teams(whole.teams, part.teams):
                matches = (" v ".join(commentary.teams) for commentary in (part, whole))
                raise BadInputError("it is of {}, but another file is of {}".format(*matches))
        except BadInputError as error:
            raise BadInputError(
                f"{name} cannot be read as football commentary: {error}."
            ) from error
        teams = whole.teams or part.teams
        whole = Commentary(
            tuple(merge(whole.entries, [_renamed(entry, teams) for entry in part.entries])),
            teams,
            whole.date or part.date,
            (*whole.warnings, *(f"{name}: {warning}" for warning in part.warnings)),
        )
    return replace(whole, warnings=whole.warnings + _missing_goals(whole.entries))


def _read(content: bytes) -> Commentary:
    check_size(len(content))
    if not content.strip():
        raise BadInputError("it is empty")
    found = next((c for c in _readings(content) if c and any(e.time for e in c.entries)), None)
    if found is None:
        raise BadInputError(
            'it has no entry with a match time, such as "23\' Corner, Rovers", nor a table with '
            '"minute" and "text" columns'
        )
    if len(found.entries) > MAX_ENTRIES:
        raise _too_long()
    return found


def _readings(content: bytes) -> Iterator[Commentary | None]:
    if content.startswith(_WORKBOOK_STARTS):
        yield from (read_table(_few(rows)) for rows in workbook_rows(content).values())
        return
    text = decode(content)
    if (documents := json_documents(text)) is not None:
        yield _read_json(documents[0] if len(documents) == 1 else documents)
        return
    _few(text.split("\n", _MAX_LINES))
    yield from (read_table(separated_rows(text, separator)) for separator in SEPARATORS)
    yield read_prose(text)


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


def _settled(commentary: Commentary) -> Commentary:
    """With its teams found, and own goals credited to the side that they count for."""
    lines = [found for entry in commentary.entries if (found := _SCORELINE.search(entry.text))]
    matches = [
        teams for teams, _ in Counter((found[1], found[3]) for found in lines).most_common(2)
    ]
    if len(matches) > 1 and not _same_teams(*matches):
        listed = " and ".join(" v ".join(teams) for teams in matches)
        raise BadInputError(f"it holds more than one match: {listed}")
    named = Counter(entry.team for entry in commentary.entries if entry.team)
    usual = tuple(team for team, _ in named.most_common(2)) if len(named) > 1 else ()
    teams = commentary.teams or next(iter(matches), usual)
    entries = tuple(
        replace(entry, team=next((team for team in teams if team != entry.team), None))
        if entry.kind == Kind.GOAL and "own goal" in entry.details and entry.team
        else entry
        for entry in commentary.entries
    )
    return replace(commentary, entries=entries, teams=teams)


def _missing_goals(entries: Sequence[Entry]) -> tuple[str, ...]:
    lines = filter(None, (_SCORELINE.search(entry.text) for entry in entries))
    scored = max((int(found[2]) + int(found[4]) for found in lines), default=0)
    told = sum(entry.kind == Kind.GOAL for entry in entries)
    warning = f"The commentary's scores come to {scored} goals, but it reports only {told}."
    return (warning,) if told < scored else ()


def _same_teams(one: Sequence[str], two: Sequence[str]) -> bool:
    return all(any(same_name(a, b) or a[:3] == b[:3] for b in two) for a in one) or not all(
        len(team) > 4 for team in (*one, *two)
    )


def _renamed(entry: Entry, teams: Sequence[str]) -> Entry:
    """With the team as the first file spells it."""
    if not entry.team or entry.team in teams:
        return entry
    sides = dict(zip(("home", "away"), teams, strict=False))
    alike = next((team for team in teams if same_name(team, entry.team)), entry.team)
    return replace(entry, team=sides.get(entry.team, alike))
