"""How a batter was out, from a scorer's cell or a commentator's words."""

import re

_DISMISSALS = {
    "retired out": r"retired[ _]?out",
    "run out": r"run[ _-]?out",
    "obstructing the field": r"obstruct\w*",
    "hit wicket": r"hit[ _]?(?:wicket|wkt)",
    "handled the ball": r"handled",
    "timed out": r"timed[ _]?out",
    "hit the ball twice": r"hit the ball twice",
    "stumped": r"stumped|st",
    "lbw": r"lbw|leg[ _]?before\w*",
    "caught": r"caught\w*|catch|ct?",
    "bowled": r"bowled|b",
}
_DISMISSAL_KINDS = [(kind, re.compile(rf"\b(?:{p})\b", re.I)) for kind, p in _DISMISSALS.items()]
_SCORECARD_LINE = re.compile(
    r"\b(?:run out ?\(|lbw b |st \S.{0,40} b |c ?(?:&|and) ?b |c \S.{0,40} b |hit (?:wicket|wkt) b "
    r"|(?:b|^ct?|^st) (?=[A-Z])|obstructing the field|retired out)"
)
VERDICT = re.compile(
    # "Well bowled" and "bowled at 140kph" are no verdicts.
    r"\b(?:run[ -]?out|stumped|lbw|leg before|hit wicket"
    r"|caught(?! (?:on|in) t(?:he crease|wo minds))"
    r"|(?<!well )(?<!ly )bowled"
    r"(?=\s*(?:[!,.]|$|him|her|'?[ei]m|by|through|round|behind|off an)))\b",
    re.I,
)
_SIGNS = {
    "stumped": r"\bstumping\b",
    "lbw": r"\bplumb\b|\btrapped\b",
    "caught": r"\bcatch\b|\bhol(?:es|ed|ing) out\b",
    "bowled": r"\b(?:play|chopp|dragg)ed on[!,. ]|\bcastled\b|\bclean(?:s|ed) (?:him |her )?up",
}


def dismissal_named(cell: str) -> str | None:
    """The kind of dismissal in a cell such as "CaughtAndBowled" or "c Carey b Starc"."""
    if re.search(r"(?i)not[ _]?out|hurt|absent", cell):
        return None
    return next((kind for kind, pattern in _DISMISSAL_KINDS if pattern.search(cell)), None)


def dismissal_told(text: str) -> str | None:
    """The kind of dismissal in a wicket's description, by its scorecard line if it has one."""
    text = text[-2000:]
    if found := _SCORECARD_LINE.search(text) or VERDICT.search(text):
        return dismissal_named(found[0])
    return next((kind for kind, signs in _SIGNS.items() if re.search(signs, text, re.I)), None)
