"""Teams' and players' names, as different feeds and score bugs write them."""

import re
import unicodedata

from rapidfuzz.fuzz import partial_ratio


def same_name(one: str, other: str) -> bool:
    """One feed's "FC Bayern München" is another's "Bayern Munich", and "Özil" its "Mesut Ozil"."""
    return partial_ratio(_plain(one), _plain(other)) >= 80


def may_be_one_team(one: str, other: str) -> bool:
    """Man Utd may be Manchester United but not City, and a code such as PSG may be anyone."""
    if min(len(one), len(other)) <= 4:
        return True
    first, second = ([w for w in _plain(name).split() if w != "and"] for name in (one, other))
    if len(first) > 1 < len(second) and first[0][:3] == second[0][:3]:
        return first[1][0] == second[1][0]
    return same_name(one, other) or one[:3] == other[:3]


def abbreviates(code: str, team: str) -> bool:
    """As MGA does Málaga, and FC BAYERN does Bayern Munich."""
    letters = re.sub("[^a-z]", "", code.lower())
    if len(letters) > 4:
        return same_name(code, team) or same_name(letters, team.replace(" ", ""))
    return bool(letters and re.search(r"\b" + ".*".join(letters), _plain(team)[:60]))


def _plain(name: str) -> str:
    name = re.sub(r"[^\w ]", "", unicodedata.normalize("NFKD", name.casefold()))
    return re.sub(r"^a?fc | a?fc$", "", name)
