"""Each ball's tags."""

from collections.abc import Sequence

from app.cricket.domain import Delivery


def tags_of(deliveries: Sequence[Delivery]) -> list[dict[str, list[str]]]:
    return [{"outcome": [delivery.outcome.value]} for delivery in deliveries]
