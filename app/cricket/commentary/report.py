"""What was understood of a match's commentary, as the command and the route both give it."""

from collections.abc import Iterator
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

    def lines(self) -> Iterator[str]:
        """Each ball with the score before it, then the totals. "~" marks a lower bound."""
        headings = [_joined(f"Innings {one.number}", one.batting_team) for one in self.innings]
        for innings, heading in zip(self.innings, headings, strict=True):
            yield heading
            for ball in (ball for ball in self.deliveries if ball.innings == innings.number):
                score = f"{'' if ball.score_exact else '~'}{ball.before.runs}/{ball.before.wickets}"
                players = " to ".join(filter(None, [ball.bowler, ball.batter]))
                yield f"{ball.ball:>6} {score:>7}  {_joined(players, _outcome(ball), ball.text)}"
            yield ""
        if title := _joined(" v ".join(self.teams), self.competition, str(self.date or "")):
            yield title
        for one, heading in zip(self.innings, headings, strict=True):
            score = f"{'' if one.exact else 'at least '}{one.runs}/{one.wickets}"
            span = f"from {one.first_ball} to {one.last_ball}"
            yield f"{heading}: {one.deliveries} deliveries {span}, {score}"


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


def _joined(*parts: str | None) -> str:
    return ", ".join(filter(None, parts))


def _outcome(ball: Delivery) -> str:
    runs = f"{ball.runs or 'no'} run{'s' * (ball.runs > 1)}"
    words = [{4: "FOUR", 6: "SIX"}.get(ball.boundary, runs)] if ball.runs or not ball.wicket else []
    if ball.extra:
        words.append(f"({ball.extra.replace('_', ' ')})")
    if ball.wicket:
        words.append(f"OUT {ball.dismissal or ''}".strip())
    return " ".join(words)
