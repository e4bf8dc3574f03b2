"""How a ball or an event is named, the same in an export and in the embedded player."""

from app.library.tables import Delivery, Event
from app.search import Hit


def heading_of(record: Hit | Delivery | Event) -> str:
    """As "12.3 Starc to Kohli", or "23' Goal, Ramsey"."""
    if not isinstance(record, Delivery) and record.kind:
        minute = "" if record.clock_s is None else f"{int(record.clock_s // 60) + 1}' "
        what = minute + record.kind.replace("_", " ").capitalize()
        return ", ".join(filter(None, (what, record.player or record.team)))
    assert not isinstance(record, Event)
    return f"{record.ball} {' to '.join(filter(None, (record.bowler, record.batter)))}".strip()
