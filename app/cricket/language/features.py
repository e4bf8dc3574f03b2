"""What the classifiers see of a ball's commentary. Training and use share these functions."""

from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import combinations, groupby, pairwise

from app.cricket.domain import Delivery
from app.cricket.language.vocabulary import SPELLINGS, Tag, mentions
from app.cricket.language.words import Word, stems_of, words_of

BOWLER, BATTER, PLAYER = "#bowler", "#batter", "#"
MOST_PAIRED = 16


@lru_cache(maxsize=4096)
def name_stems(name: str) -> frozenset[str]:
    return frozenset(stem for stem in stems_of(name) if len(stem) > 1)


def masked_words(delivery: Delivery) -> list[Word]:
    """The text's words with the two players' names replaced by their parts, and speeds rounded."""
    bowler, batter = name_stems(delivery.bowler), name_stems(delivery.batter)
    masks = dict.fromkeys(bowler, BOWLER) | dict.fromkeys(batter, BATTER)
    masks |= dict.fromkeys(bowler & batter, PLAYER)
    words = words_of(delivery.text)
    for place, (stem, start, end) in enumerate(words):
        if stem in masks and delivery.text[start].isupper():
            words[place] = Word(masks[stem], start, end)
        elif stem[0].isdecimal():
            words[place] = Word(stem.partition(".")[0][:-1] + "0", start, end)
    return words


def nameless(stems: Iterable[str]) -> list[str]:
    """A name leaves one gap, the same whoever it was."""
    gaps = (PLAYER if stem in (BOWLER, BATTER) else stem for stem in stems)
    return [stem for stem, _ in groupby(gaps)]


def named_tags(stems: Sequence[str]) -> list[Tag]:
    return [
        tag
        for start, _, tag in mentions(stems)
        if tag and stems[start - 1 : start] not in (["no"], ["not"])
    ]


def falsely_named_tags(stems: Sequence[str]) -> set[Tag | None]:
    """Those whose word is in a false friend: the pull of "pulls his length back"."""
    false = (stems[start:end] for start, end, tag in mentions(stems) if tag is None)
    return {SPELLINGS.get((stem,)) for words in false for stem in words}


def ngrams(stems: Sequence[str]) -> list[str]:
    """Words and word pairs. A false friend is one word, so that it lends nothing to its tag."""
    words = list(stems)
    for start, end, tag in reversed(list(mentions(stems))):
        if tag is None:
            words[start:end] = ["_".join(stems[start:end])]
    return [*words, *map(" ".join, pairwise(words))]


def ball_features(delivery: Delivery, stems: Sequence[str]) -> list[str]:
    result = delivery.extra or (delivery.runs if delivery.outcome == "runs" else delivery.outcome)
    facts = [*sorted(set(map(str, named_tags(stems)))), f"={result}"]
    return [
        *ngrams(stems),
        *(f"^{stem}" for stem in stems[:5]),  # A comment begins with this ball, and then wanders.
        *(f"<{stem}" for stem in stems[:14]),
        *facts,
        *map("&".join, combinations(facts[-MOST_PAIRED:], 2)),
    ]


def phrase_features(delivery: Delivery, words: Sequence[Word]) -> list[str]:
    """A phrase's words and word pairs and, where a name was taken out, the words around the gap."""
    text, outcome = delivery.text, delivery.outcome
    stems = nameless(word.stem for word in words)
    features = [*ngrams(["^", *stems, "$"]), *map(str, named_tags(stems))]
    if PLAYER not in stems:
        return [*features, "no gap"]
    written = nameless(_as_written(text, word, first=not at) for at, word in enumerate(words))
    written = ["^", "^", *written, "$", "$"]
    gap, stem_gap = written.index(PLAYER), stems.index(PLAYER)
    far_left, left, _, right, far_right = written[gap - 2 : gap + 3]
    return [
        *features,
        *(f"<<{far_left} {left}", f"<<{left}", f"{left}<>{right}", f">>{right}"),
        *(f">>{right} {far_right}", f">>>{far_right}"),
        *(f"<{stem}" for stem in stems[:stem_gap]),
        *(f">{stem}" for stem in stems[stem_gap + 1 : stem_gap + 5]),
        *(f"{left}|{stem}" for stem in stems),
        *(f"={word}" for word in written),
        *(f"={a} {b}" for a, b in pairwise(written) if "Name" in (a, b)),
        *(f"{outcome}|{stem}" for stem in stems),
        *(
            "'s"
            for w in words
            if w.stem[0] == PLAYER and text[w.end : w.end + 1] in ("'", "\u2019")
        ),
    ]


def _as_written(text: str, word: Word, first: bool) -> str:
    """With its inflection, which tells "bowls" from "bowled". Other names are all alike."""
    if not word.stem[0].isalpha():
        return word.stem
    written = text[word.start : word.end]
    return "Name" if written[0].isupper() and not first else written.lower()
