"""Finding a match, and settling its details between the files' word and the user's."""

import datetime as dt
from collections.abc import Sequence
from difflib import SequenceMatcher
from itertools import permutations
from typing import TypeVar

from sqlalchemy import update
from sqlalchemy.orm import Session

from app.library.errors import NotFoundError
from app.library.tables import Delivery, Match

Row = TypeVar("Row")


def find_row(session: Session, table: type[Row], row_id: str, *, lock: bool = False) -> Row:
    """The id is the user's, and PostgreSQL would fail on some text rather than find nothing."""
    row = session.get(table, row_id, with_for_update=lock) if row_id.isalnum() else None
    if row is None:
        raise NotFoundError(f"No {table.__name__.lower()} has the id {row_id}.")
    return row


def find_match(session: Session, match_id: str, *, lock: bool = False) -> Match:
    """Lock it to change it or anything of it."""
    return find_row(session, Match, match_id, lock=lock)


def find_delivery(session: Session, delivery_id: str) -> Delivery:
    return find_row(session, Delivery, delivery_id)


def settle_details(session: Session, match: Match) -> None:
    """Set the title, date, competition and teams from `stated` and `corrected`.

    `stated` may also hold `sides`: each innings' number, batting team and bowling team.
    """
    details = match.stated | match.corrected
    match.teams = teams = list(details.get("teams") or ())
    match.title = details.get("title") or " v ".join(teams[:2]) or _name_of_files(match)
    match.date = dt.date.fromisoformat(details["date"]) if details.get("date") else None
    match.competition = details.get("competition")

    corrected = match.corrected.get("teams", [])
    sides = match.stated.get("sides", [])
    named = [*match.stated.get("teams", ()), *(team for _, *pair in sides for team in pair)]
    renamed = _renamed([team for team in dict.fromkeys(named) if team], corrected)
    for innings, batting, bowling in sides:
        # Past the second innings, a follow-on or a super over may break the alternation.
        if corrected and not batting and not bowling and innings <= 2:
            batting, bowling = corrected if innings == 1 else reversed(corrected)
        else:
            batting, bowling = renamed.get(batting, batting), renamed.get(bowling, bowling)
        session.execute(
            update(Delivery)
            .where(Delivery.match_id == match.id, Delivery.innings == innings)
            .values(batting_team=batting, bowling_team=bowling)
        )


def _name_of_files(match: Match) -> str:
    name = (match.videos or match.commentary_files)[0].name
    return name.rpartition(".")[0] or name


def _renamed(stated: Sequence[str], corrected: Sequence[str]) -> dict[str, str]:
    """Pair the names by likeness, so that "PAK" becomes "Pakistan" in whichever order it came."""

    def likeness(order: Sequence[str]) -> float:
        pairs = zip(stated, order, strict=False)
        return sum(SequenceMatcher(None, a.lower(), b.lower()).ratio() for a, b in pairs)

    return dict(zip(stated, max(permutations(corrected), key=likeness), strict=False))
