"""What people call football's events."""

from app.cricket.language.words import stems_of
from app.football.domain import Kind

_ALSO = {
    Kind.GOAL_DISALLOWED: "disallowed goal, ruled out",
    Kind.GOAL_CANDIDATE: "candidate goal, possible goal",
    Kind.SHOT: "shot on goal, shot at goal, attempt on goal",
    Kind.PENALTY: "penalty kick, spot kick",
    Kind.SHOOT_OUT: "shootout, penalty shoot-out, penalty shootout",
    Kind.CORNER: "corner kick",
    Kind.YELLOW_CARD: "booking, caution",
    Kind.RED_CARD: "sent off, sending off",
    Kind.SUBSTITUTION: "sub, substitute",
    Kind.THROW_IN: "throwin",
}
KINDS = {
    tuple(stems_of(spelling)): kind
    for kind in Kind
    for spelling in (kind.value, *filter(None, _ALSO.get(kind, "").split(", ")))
}
"""By each spelling's stems."""
