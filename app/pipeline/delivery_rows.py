"""A delivery as database rows: its facts, and its words with the user's corrections applied."""

from collections.abc import Mapping, Sequence

from app.cricket.domain import Delivery, Extra, Outcome, Role, Score
from app.cricket.placement import Action
from app.library.tables import Correction, Json
from app.span import Span

SHARED = (
    *("innings", "ball", "sequence", "bowler", "batter", "batting_team", "bowling_team"),
    *("runs", "wicket", "boundary", "dismissal"),
)
"""The same in the domain model and in the table."""
NO_CLIP = dict.fromkeys(("video_id", "start_s", "stroke_s", "end_s", "confidence"))


def delivery_row(delivery: Delivery, delivery_id: str, position: int) -> Json:
    return {
        **{name: getattr(delivery, name) for name in SHARED},
        **NO_CLIP,
        "id": delivery_id,
        "position": position,
        "text": delivery.text.replace("\0", ""),
        "original_text": None,
        "outcome": delivery.outcome.value,
        "extra": delivery.extra and delivery.extra.value,
        "codes": dict(delivery.codes),
        "runs_before": delivery.before.runs,
        "wickets_before": delivery.before.wickets,
        "balls_before": delivery.before.balls,
    }


def word_rows(
    rows: Sequence[Json], corrections: Mapping[str, Correction]
) -> tuple[list[Json], list[Json]]:
    """For a whole match: each row's `text`, `original_text`, `tags` and `odds`, and the phrases."""
    from app.cricket.language import phrases_of, tagging_of

    words = [_text(row, corrections.get(row["id"])) for row in rows]
    balls = [_delivery(row, word["text"]) for row, word in zip(rows, words, strict=True)]
    phrase_rows = []
    for row, word, ball, phrases, tagging in zip(
        rows, words, balls, phrases_of(balls), tagging_of(balls), strict=True
    ):
        correction = corrections.get(row["id"])
        corrected = correction.tags if correction else {}
        tags = tagging.tags | corrected
        word["odds"] = {kind: odds for kind, odds in tagging.odds.items() if kind not in corrected}
        word["tags"] = {kind: values for kind, values in tags.items() if values}
        pieces = [(p.text, p.role, p.start, p.end) for p in phrases]
        for position, (text, role, start, end) in enumerate(
            pieces or [(_headline(ball), Role.BATTER, 0, 0)]
        ):
            start_s, end_s = _seconds(row, role) or (None, None)
            phrase_rows.append(
                {
                    "delivery_id": row["id"],
                    "position": position,
                    "text": text,
                    "role": role.value,
                    "start_offset": start,
                    "end_offset": end,
                    "start_s": start_s,
                    "end_s": end_s,
                }
            )
    return words, phrase_rows


def _text(row: Json, correction: Correction | None) -> Json:
    original = row["text"] if row["original_text"] is None else row["original_text"]
    if correction is None or correction.text is None:
        return {"text": original, "original_text": None}
    return {"text": correction.text, "original_text": original}


def _delivery(row: Json, text: str) -> Delivery:
    return Delivery(
        **{name: row[name] for name in SHARED},
        text=text,
        before=Score(row["runs_before"], row["wickets_before"], row["balls_before"]),
        extra=Extra(row["extra"]) if row["extra"] else None,
        codes=row["codes"],
    )


def _seconds(row: Json, role: Role) -> Span | None:
    if row["video_id"] is None:
        return None
    span = Action(row["start_s"], row["stroke_s"], row["end_s"]).seconds_of(role)
    return Span(round(span.start_s, 3), round(span.end_s, 3))


def _headline(delivery: Delivery) -> str:
    if delivery.outcome is Outcome.RUNS:
        outcome = "1 run" if delivery.runs == 1 else f"{delivery.runs} runs"
    else:
        outcome = "no run" if delivery.outcome is Outcome.DOT else delivery.outcome.value
    players = " to ".join(name for name in (delivery.bowler, delivery.batter) if name)
    return f"{players}, {outcome}" if players else outcome
