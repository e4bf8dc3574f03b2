"""Teams' and players' names, as different feeds and score bugs write them."""

import re
import unicodedata

from rapidfuzz.fuzz import partial_ratio


def same_name(one: str, other: str) -> bool:
    """One feed's "FC Bayern München" is another's "Bayern Munich", and "Özil" its "Mesut Ozil"."""
    return partial_ratio(_plain(one), _plain(other)) >= 80


def abbreviates(code: str, team: str) -> bool:
    """As MGA does Málaga, and FC BAYERN does Bayern Munich."""
    letters = re.sub("[^a-z]", "", code.lower())
    if len(letters) > 4:
        return same_name(code, team) or same_name(letters, team.replace(" ", ""))
    return bool(letters and re.search(r"\b" + ".*".join(letters), _plain(team)[:60]))


def _plain(name: str) -> str:
    name = re.sub(r"[^\w ]", "", unicodedata.normalize("NFKD", name.casefold()))
    return re.sub(r"^a?fc | a?fc$", "", name)
