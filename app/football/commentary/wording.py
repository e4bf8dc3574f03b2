"""What a line of commentary reports: its kind, its player and team, and how it was done."""

import re

from app.football.domain import Entry, Kind
from app.text import paragraphs_of

_LABELS = {
    Kind.GOAL: "goal, goals, soccer ball, soccer ball own, own goal, penalty goal, penalty scored",
    Kind.GOAL_DISALLOWED: "goal disallowed, disallowed goal, no goal",
    Kind.SHOT: "shot, shots on target, shots off target, attempt, miss, chance, penalty missed",
    Kind.SAVE: "save",
    Kind.PENALTY: "penalty",
    Kind.FREE_KICK: "free kick, freekick, direct free kick, indirect free kick",
    Kind.CORNER: "corner, corner kick",
    Kind.THROW_IN: "throw in",
    Kind.GOAL_KICK: "goal kick",
    Kind.FOUL: "foul, handball",
    Kind.OFFSIDE: "offside",
    Kind.YELLOW_CARD: "yellow card, y card, booking, yellow",
    Kind.RED_CARD: "red card, r card, yr card, yellow red card, second yellow, dismissal, red",
    Kind.SUBSTITUTION: "substitution, sub",
    Kind.INJURY: "injury",
    Kind.CLEARANCE: "clearance",
    Kind.OUT_OF_PLAY: "ball out of play",
    Kind.KICK_OFF: "kick off, kickoff, second half",
    Kind.WHISTLE: "half time, full time, ht, ft",
    Kind.COMMENT: "funfact, attendance, time",
}
_KINDS = {label: kind for kind, labels in _LABELS.items() for label in labels.split(", ")}
_NEUTRAL = {"post update", "whistle", "comment", "comments", "update"}

_NOT_QUITE = r"(?<!almost )(?<!nearly )(?<!never )(?<!rarely )(?<!usually )(?<!the )(?<!latest )"
_WORDING = {
    kind: re.compile(pattern, re.IGNORECASE)
    for kind, pattern in {
        Kind.GOAL_DISALLOWED: r"goal\b.{0,40}\b(disallowed|ruled out|overturned|cancelled|chalked)"
        r"|^\W*(no goal(?! \w)|disallowed goal)|var decision: no goal"
        r"|\b(scores|in the net)\b.*\b(disallowed|ruled out)",
        Kind.SHOOT_OUT: r"^(goal|penalty \w+)!.*\d\(\d+\)",
        Kind.GOAL: r"^\W*(own )?go+a+l+\b(?![ -](kick|line|mouth|scoring|attempt|chance|bound))"
        r"|(?-i:\bGO+A+L+\b!)",
        Kind.WHISTLE: r"^\W*(half.?time|full.?time|ht|ft)\b(?! sub)|(half|match|time) ends"
        r"|end of the (first half|match|game)|final whistle",
        Kind.KICK_OFF: r"^\W*kick.?off|half( extra time)? (begins|starts|kicks)",
        Kind.RED_CARD: r"^\W*red card|(shown|receives|gets|sees) (a|the) (straight )?red"
        r"|\bsent off|second yellow card to",
        Kind.YELLOW_CARD: r"^\W*yellow card|(shown|receives|gets|sees|picks up) (a|the) yellow"
        r"|\b(is|gets) booked|into the book",
        Kind.SUBSTITUTION: r"^\W*sub(stitution)?\b|\breplaces\b|comes on for",
        Kind.SHOT: r"^attempt |^penalty (saved|missed)|hits the (\w+ )?(post|bar|crossbar)",
        Kind.CORNER: r"^\W*corner\b",
        Kind.OFFSIDE: r"\boffside\b",
        Kind.PENALTY: r"^\W*penalty\b|points to the (penalty )?spot",
        Kind.FOUL: r"\bfoul(s|ed)?\b|\bhand ?ball\b",
        Kind.FREE_KICK: r"\bfree.?kick\b",
        Kind.INJURY: r"\binjur(y|ed)\b(?! time)",
    }.items()
}
_SCORES = re.compile(rf"{_NOT_QUITE}\b(scores|equali[sz]es)\b(?! (are|level|stay|remain))", re.I)
_OTHER_GAME = re.compile(r"\W*(elsewhere|in the other (game|match|tie)|over at|news from)\b", re.I)
_SHOOTS = re.compile(r"\b(shot|shoots|header|volley|strikes?|effort|fires)\b", re.IGNORECASE)
_DETAILS = {
    detail: re.compile(pattern, re.IGNORECASE)
    for detail, pattern in {
        "header": r"\bheader\b|\b(heads|headed|nods|nodded) (it |the ball )?(home|in|wide|over)",
        "own goal": r"\bown[ -](goal|net)\b|soccer-ball-own",
        "penalty": r"\bpenalty\b(?! (area|box|spot))|from the (penalty )?spot",
        "free kick": r"\bfree.?kick",
        "left foot": r"\bleft.foot",
        "right foot": r"\bright.foot",
        "volley": r"\bvolley",
        "on target": r"^attempt saved|\bon target",
        "off target": r"^attempt missed|\boff target",
        "woodwork": r"\b(hits|against|off) the (\w+ )?(post|bar|crossbar|woodwork)",
        "second yellow": r"second yellow|yr-card|yellow->red",
        "direct": r"\bdirect free|from a free kick",
    }.items()
}

_WORD = r"(?:[^\W\d_a-z][\w'\u2019-]*|van|von|de[rnl]?|d[aio]s?|el|ter|la)"
_NAME = rf"(?P<player>{_WORD}(?: {_WORD}){{0,4}})"
_TEAM = r"(?P<team>[^\W_a-z][^().,]{1,40})"
_PEOPLE = [
    re.compile(pattern)
    for pattern in (
        rf"^Own Goal by {_NAME}, {_TEAM}",
        rf"^Substitution, {_TEAM}\. {_NAME} replaces",
        rf"^Offside, {_TEAM}\.(?:.*? {_NAME} is caught)?",
        rf"^Corner, +{_TEAM}\.",
        rf"(?<![\w'])(?:Goal |Penalty )?{_NAME} \((?!\d+[^.\d]){_TEAM}\)",
    )
]


def is_heading(line: str) -> bool:
    """Whether the line only names the kind of the update that follows."""
    return len(line) < 25 and (_plain(line) in _KINDS or _plain(line) in _NEUTRAL)


def entry_from(
    text: str, label: str = "", team: str | None = None, player: str | None = None
) -> Entry:
    """`label` is the feed's own name for the kind. A feed that has them is trusted on goals."""
    text = " ".join(" ".join(paragraphs_of(text)).split())
    opening = text[:600]
    kind = _kind(opening, label)
    people = next(filter(None, (pattern.search(opening) for pattern in _PEOPLE)), None)
    named = people.groupdict() if people else {}
    # How the assist was made is not how the goal was scored.
    own = f"{opening.partition('Assisted by')[0]} {label}"
    details = tuple(detail for detail, pattern in _DETAILS.items() if pattern.search(own))
    team, player = team or named.get("team"), player or named.get("player")
    if not text:
        text = ", ".join(filter(None, (label, player, team)))
    return Entry(kind, text, None, team=team, player=player, details=details)


def _kind(text: str, label: str) -> Kind:
    worded = next((kind for kind, pattern in _WORDING.items() if pattern.search(text)), None)
    labelled = _KINDS.get(_plain(label))
    if labelled is Kind.GOAL and worded in (Kind.GOAL_DISALLOWED, Kind.SHOOT_OUT):
        return worded
    if labelled:
        return labelled
    if _OTHER_GAME.match(text):
        return Kind.COMMENT
    if _plain(label) == "whistle":
        return (
            Kind.KICK_OFF if re.search(r"start|begin|under ?way|back out", text) else Kind.WHISTLE
        )
    if not label and worded is not Kind.GOAL_DISALLOWED and _SCORES.search(text):
        return Kind.OFFSIDE if worded is Kind.OFFSIDE else Kind.GOAL
    return worded or (Kind.SHOT if _SHOOTS.search(text) else Kind.COMMENT)


def _plain(label: str) -> str:
    return " ".join(re.findall(r"[a-z]+", label.lower()))
