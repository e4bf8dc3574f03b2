"""Trains the phrase classifier on commentary that labels itself.

Bowler against batter is the paper's: a phrase that names one of them is that one's, and the name is
then removed. Phrases with no name add the labels of their cricket terms. A second classifier learns
"other" from phrases about fielders and from the chatter that trails a long comment.
"""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from sklearn.svm import LinearSVC

from app.cricket.domain import Role
from app.cricket.language.features import name_stems, named_tags
from app.cricket.language.fitting import compact, fit_weights, vectorise
from app.cricket.language.material import Matches
from app.cricket.language.phrases import Fragment, fragments_of
from app.cricket.language.vocabulary import ROLES
from app.cricket.language.words import stems_of
from app.errors import BadInputError
from app.weights import save_weights

FEWEST_PHRASES = 100
UNNAMED_EVERY = 3
"""Phrases with no name are many and alike, so only one ball in this many gives them."""
UNNAMED_IMPORTANCE = 0.05
"""What a label that follows from a word list counts for, beside one that follows from a name."""
TOO_LITTLE = "That is too little commentary to learn phrases from: give more matches."
_TELLING = ("stroke", "footwork", "contact", "length", "variation", "line")
_BOWLING = frozenset(stems_of("kph kmph kmh km mph tossed flighted pitched angling floated darted"))
_BATTING = frozenset(
    stems_of("""
        loft punch slash swipe clip whip tap guide smash slap hammer thump chip poke prod jab swat
        carve launch crunch tickle connect bat
    """)
)
_ASIDES = frozenset(
    stems_of("""
        fielder fielding dives throw relay effort sprints retrieves intercepts chase collects
        gathers fumble misfield stop saves umpire review replay appeal signal crowd fans applause
        celebrates smile captain skipper coach dugout physio partnership fifty century career
        season tournament game match innings needed required rain weather timeout drinks says
    """)
)


class Example(NamedTuple):
    match: int
    features: list[str]
    named: bool
    bowler: bool | None
    other: bool | None


def examples_of(matches: Matches) -> Iterator[Example]:
    for match, deliveries in enumerate(matches.values()):
        names = {name for ball in deliveries for name in (ball.batter, ball.bowler)}
        players = frozenset().union(*map(name_stems, names))
        for position, delivery in enumerate(deliveries):
            fragments = fragments_of(delivery)
            for place, fragment in enumerate(fragments):
                if fragment.named or position % UNNAMED_EVERY == 0:
                    role, other = _labels(fragment, place, len(fragments), players)
                    bowler = None if role is None else role is Role.BOWLER
                    if role or other is not None:
                        yield Example(match, fragment.features, bool(fragment.named), bowler, other)


def _labels(
    fragment: Fragment, place: int, count: int, players: frozenset[str]
) -> tuple[Role | None, bool | None]:
    """Whose action the phrase is, and whether it is "other". None where nothing says."""
    stems = [word.stem for word in fragment.words]
    tags = named_tags(stems)
    roles = {ROLES[tag.kind] for tag in tags if tag.kind in _TELLING}
    roles |= {Role.BOWLER for stem in stems if stem in _BOWLING}
    roles |= {Role.BATTER for stem in stems if stem in _BATTING}
    placed = any(tag.kind == "field" for tag in tags)
    third = any(
        w.stem in players and fragment.delivery.text[w.start].isupper() for w in fragment.words
    )
    aside = not _ASIDES.isdisjoint(stems)
    other: bool | None = None
    if not roles and (aside or ((third or place >= 6) and not placed)):
        other = True
    elif roles or (not aside and place < 2 and count <= 3):
        other = False
    if placed and not roles and not aside and not third:
        roles = {Role.BATTER}
    return fragment.named or (roles.pop() if len(roles) == 1 else None), other


def _fit(matrix: Any, labels: Sequence[bool | None], importance: Any) -> Any:
    rows = np.array([label is not None for label in labels], bool)
    truth = np.array([bool(label) for label in labels], bool)[rows]
    if min(truth.sum(), (~truth).sum()) < FEWEST_PHRASES:
        raise BadInputError(TOO_LITTLE)
    model = LinearSVC(C=3, dual=True, tol=0.02, random_state=0)
    return fit_weights(model, matrix[rows], truth, importance[rows])


def train_phrases(matches: Matches, out: Path) -> dict[str, float]:
    """Writes phrases.npz in the folder `out`, and returns the figures of the paper's test.

    That is two folds, here of whole matches, on the phrases whose name was removed.
    """
    examples = list(examples_of(matches))
    if len(examples) < 4 * FEWEST_PHRASES:
        raise BadInputError(TOO_LITTLE)
    features, matrix = vectorise([example.features for example in examples], min_texts=3)
    named = np.array([example.named for example in examples])
    importance = np.where(named, 1, UNNAMED_IMPORTANCE)

    said = np.zeros(len(examples), bool)
    for fold in (0, 1):
        unseen = np.array([example.match % 2 == fold for example in examples])
        labels = [None if e.match % 2 == fold else e.bowler for e in examples]
        weights = _fit(matrix, labels, importance)
        said[unseen] = matrix[unseen] @ weights[:-1] + weights[-1] > 0

    bowler = _fit(matrix, [example.bowler for example in examples], importance)
    other = _fit(matrix, [e.other for e in examples], np.full(len(examples), UNNAMED_IMPORTANCE))
    save_weights(
        out / "phrases.npz", compact(features, [Role.BOWLER, Role.OTHER], [bowler, other]).arrays()
    )

    truth, said = np.array([bool(example.bowler) for example in examples])[named], said[named]
    return {
        "phrases": len(truth),
        "bowler's share": float(truth.mean()),
        "accuracy": float((said == truth).mean()),
        "bowler's recall": float(said[truth].mean()),
        "batter's recall": float(1 - said[~truth].mean()),
    }
