"""Words as search and the classifiers compare them: no case, accent, hyphen or inflection."""

import re
import unicodedata
from functools import lru_cache
from typing import NamedTuple

# A number keeps its decimal point and parts from its unit. A possessive is left behind.
_WORD = re.compile(
    r"(\d+(?:\.\d+)?|(?:[^\W\d_]|[\u0300-\u036f]|['\u2019](?![sS]\b)\b)+)(?:['\u2019][sS]\b)?"
)

# Written as one word, as two, or with a hyphen.
_COMPOUNDS = """
    mid-wicket mid-on mid-off long-on long-off third-man fine-leg square-leg extra-cover leg-side
    off-side on-side full-toss half-volley half-tracker off-break leg-break off-cutter leg-cutter
    off-spin leg-spin off-spinner leg-spinner top-spinner in-swing out-swing in-swinger out-swinger
    away-swinger upper-cut run-out no-ball leg-bye wicket-keeper back-foot front-foot knuckle-ball
    top-edge slog-sweep cover-drive off-stump leg-stump wrong-un free-kick free-hit kick-off
    cross-bar goal-keeper left-hander right-hander
"""
_IRREGULAR = {
    "drove": "drive", "driven": "drive", "swept": "sweep", "dug": "dig", "swung": "swing",
    "spun": "spin", "beaten": "beat", "struck": "strike", "threw": "throw", "thrown": "throw",
    "defense": "defence", "skied": "sky", "skies": "sky", "byes": "bye", "headed": "header",
}  # fmt: skip
# These mean more than the verb that they come from.
_KEPT = frozenset({"bowled", "stumped", "dropped", "innings", "evening", "speed", "yes"})
_LETTERS = str.maketrans(
    {"ø": "o", "ł": "l", "đ": "d", "\u0131": "i", "æ": "ae", "'": "", "\u2019": ""}
)


class Word(NamedTuple):
    stem: str
    start: int
    end: int


def fold(text: str) -> str:
    """Without case, accents or apostrophes."""
    letters = unicodedata.normalize("NFKD", text.casefold().translate(_LETTERS))
    return "".join(letter for letter in letters if not unicodedata.combining(letter))


def _stem(word: str) -> str:
    """Strips inflections only: a sweeper is no sweep, and a cutter no cut."""
    if word in _KEPT or not word.isalpha():
        return word
    word = _IRREGULAR.get(word, word)
    word = re.sub(r"(?<=\w\w)ie[sd]$", "y", word)
    word = re.sub(r"(?<=\w\w[^su])s$", "", word)
    if word == "stumping":  # Which is no stump.
        return word
    if verb := re.fullmatch(r"(\w*[aeiouy]\w*?)(?:ed|ing)", word):
        word = re.sub(r"([bdgmnprt])\1$", r"\1", verb[1]) if len(verb[1]) > 2 else word
    return re.sub(r"(?<=\w{3})e$", "", word)


_PARTS = {_stem(c.replace("-", "")): tuple(map(_stem, c.split("-"))) for c in _COMPOUNDS.split()}


@lru_cache(maxsize=100_000)
def _stems(word: str) -> tuple[str, ...]:
    stem = _stem(fold(word))
    return _PARTS.get(stem, (stem,) if stem else ())


def words_of(text: str) -> list[Word]:
    return [
        Word(stem, *found.span(1)) for found in _WORD.finditer(text) for stem in _stems(found[1])
    ]


def stems_of(text: str) -> list[str]:
    return [stem for word in _WORD.findall(text) for stem in _stems(word)]
