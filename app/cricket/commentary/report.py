"""What was understood of a match's commentary, as the command and the route both give it."""

from dataclasses import dataclass, fields
from itertools import groupby
from typing import Any

from app.cricket.domain import Commentary, Delivery


@dataclass(frozen=True, slots=True, kw_only=True)
class ReadDelivery(Delivery):
    id: str
    clip: None = None


@dataclass(frozen=True, slots=True)
class InningsTotal:
    number: int
    batting_team: str | None
    deliveries: int
    first_ball: str
    last_ball: str
    runs: int
    wickets: int
    exact: bool
    """False when balls are missing, and the score is only a lower bound."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Report(Commentary):
    deliveries: tuple[ReadDelivery, ...]
    innings: tuple[InningsTotal, ...]


def report(commentary: Commentary) -> Report:
    balls = commentary.deliveries
    deliveries = tuple(ReadDelivery(**_values(d), id=f"{d.innings}-{d.sequence}") for d in balls)
    totals = tuple(_total(list(innings)) for _, innings in groupby(balls, lambda d: d.innings))
    details = _values(commentary)
    details.update(deliveries=deliveries, innings=totals)
    return Report(**details)


def _values(source: Commentary | Delivery) -> dict[str, Any]:
    return {field.name: getattr(source, field.name) for field in fields(source)}


def _total(balls: list[Delivery]) -> InningsTotal:
    last = balls[-1]
    return InningsTotal(
        number=last.innings,
        batting_team=last.batting_team,
        deliveries=len(balls),
        first_ball=balls[0].ball,
        last_ball=last.ball,
        runs=last.after.runs,
        wickets=last.after.wickets,
        exact=last.score_exact,
    )
