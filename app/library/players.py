"""What users have said about players. The rest of the register follows from the deliveries."""

from collections.abc import Iterable
from typing import Annotated, Literal

from pydantic import StringConstraints
from sqlalchemy import select
from sqlalchemy.orm import Mapped, Session, mapped_column

from app.cricket.language.names import Alias
from app.library.tables import Base

Name = Annotated[
    str, StringConstraints(strip_whitespace=True, max_length=200, pattern=r"^\w[^\x00-\x1f]*$")
]
Hand = Literal["right", "left"]
BowlingType = Literal["pace", "off-spin", "leg-spin", "left-arm spin"]


class Ruling(Base):
    """A user's word on whose name an alias is. With no team, it holds on every side."""

    __tablename__ = "player_rulings"

    alias: Mapped[str] = mapped_column(primary_key=True)
    team: Mapped[str] = mapped_column(primary_key=True)
    player: Mapped[str]


class Traits(Base):
    """Kept under the player's aliases, so that they follow through merges and fuller names."""

    __tablename__ = "player_traits"

    alias: Mapped[str] = mapped_column(primary_key=True)
    team: Mapped[str] = mapped_column(primary_key=True)
    batting_hand: Mapped[str | None]
    bowling_type: Mapped[str | None]


def rulings(session: Session) -> dict[Alias, str]:
    return {Alias(row.alias, row.team): row.player for row in session.scalars(select(Ruling))}


def traits(session: Session) -> dict[Alias, Traits]:
    return {Alias(row.alias, row.team): row for row in session.scalars(select(Traits))}


def rule(session: Session, aliases: Iterable[Alias], player: str) -> None:
    for alias in aliases:
        session.merge(Ruling(alias=alias.name, team=alias.team, player=player))


def set_traits(session: Session, aliases: Iterable[Alias], **given: str | None) -> None:
    for alias in aliases:
        session.merge(Traits(alias=alias.name, team=alias.team, **given))
