"""Tags that no scorer's code teaches, found by their set phrases."""

import re

from app.cricket.domain import Delivery
from app.cricket.language.vocabulary import Tag, mentions
from app.cricket.language.words import stems_of

# "Dropped short" is a length and "drops it at his feet" a stroke, so the word alone proves nothing.
_DROPS = (
    r"(?:dropped|put down|spilled|spilt|shelled|grassed)(?: it| him| again)? ?(?:[!.?,]|$|by\b)",
    r"(?:dropped|put down) (?:at|in the) (?:deep|short \w+|first|second|slip|gully|point|cover"
    r"|mid|long|fine|third|square|backward|extra)",
    r"(?:drops|dropped|puts? down|spills|spilled|shells|shelled|grasses|grassed) (?:\w+ ){0,3}"
    r"(?:catch|chance|sitter|dolly|skier)\b",
    r"drops (?:it|him)!",
    r"puts? (?:it|him) down\b(?! (?:to|the|leg))",
    r"(?:spills|spilled|spilt|shells|shelled|grasses|grassed) (?:it|this|that|one)\b",
    r"(?:catch|chance) (?:goes|went|has gone|is put) (?:down|begging)",
    r"(?:can'?t|cannot|couldn'?t|could not|fails to|failed to|unable to) (?:quite )?"
    r"(?:hold|hang|cling|latch) on",
)
_PATTERNS = {
    Tag("fielding", "dropped catch"): "|".join(_DROPS),
    Tag("fielding", "misfield"): r"mis-?field|fumbl",
    Tag("fielding", "direct hit"): r"direct hit\b",
    Tag("fielding", "overthrow"): r"over-?throw",
    Tag("review", "review"): r"review|drs\b|umpire's call|referral|ball[- ]track",
}
_INCIDENTS = {tag: re.compile(rf"\b(?:{pattern})") for tag, pattern in _PATTERNS.items()}
# What did not happen, or happened on another ball.
_UNREAL = re.compile(
    r"(?:n't|\b(?:no|not|never|nearly|almost|against|if|would|could have|should have|without"
    r"|earlier|previous|last over|was dropped|being dropped))\b"
)
_CLAUSE = re.compile(r"[^.,;!?]+[.,;!?]?")
_SCORECARD = {
    "caught and bowled": r"\bc ?(?:&|and) ?b\b",
    "caught behind": r"\bc †",
    "stumped": r"\bst †?\w.* b \w",
    "lbw": r"\blbw b \w",
    "caught": r"\bc \w.* b \w",
    "bowled": r"\w b \w",
}


def incidents_in(text: str) -> set[Tag]:
    text = text.lower().replace("\u2019", "'")
    found = [tag for tag, pattern in _INCIDENTS.items() if pattern.search(text)]
    return {
        tag
        for tag in found
        for clause in _CLAUSE.findall(text)
        if (match := _INCIDENTS[tag].search(clause))
        and not _UNREAL.search(clause[: match.start()] + clause[match.end() :])
    }


def dismissal_of(delivery: Delivery) -> Tag | None:
    """How the batter was out: as the feed states, else by a scorecard line, else in words."""
    if not delivery.wicket:
        return None
    stated = _dismissals((delivery.dismissal or "").replace("_", " "))
    written = [Tag("dismissal", v) for v, p in _SCORECARD.items() if re.search(p, delivery.text)]
    # "Bowled" comes last, since any ball can be bowled short or bowled wide.
    told = sorted(_dismissals(delivery.text), key=lambda tag: tag.value == "bowled")
    kinds = stated or ([] if delivery.dismissal else written + told)
    if kinds[:1] == [("dismissal", "caught")]:
        kinds = [tag for tag in written + told if tag.value.startswith("caught ")] + kinds
    return kinds[0] if kinds else None


def _dismissals(text: str) -> list[Tag]:
    return [tag for _, _, tag in mentions(stems_of(text)) if tag and tag.kind == "dismissal"]
