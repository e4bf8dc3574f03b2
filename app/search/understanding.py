"""Reads a query as people speak: tags, players, teams, and then whatever words are left."""

import re
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from app.cricket.language.vocabulary import ROLES, Tag, mentions
from app.cricket.language.words import fold, stems_of, words_of
from app.errors import BadInputError
from app.football.domain import Kind
from app.search.clauses import Clause, deciding_tag, occurrences, tag_clause, words_clause
from app.search.filters import FIELDS, field_rows
from app.search.football import KINDS
from app.search.records import Mark
from app.search.sides import Side, resolve_sides, side_at
from app.search.snapshot import Scope
from app.search.spelling import mended
from app.search.syntax import Piece, pieces_of

MAX_WORDS = 40
SIDE_BY_SIDE = 2
"""How much it counts that two of the query's words follow one another in the text."""

_SMALL_WORDS = """a an the and or of to for from by in into on at with against v vs versus all every
    any show me find his her their is are was were that who which video videos clips highlights"""
_CRICKET_PADDING = """shot shots stroke strokes ball balls delivery deliveries off over through past
    towards play plays played playing hit hits hitting batting bowling facing taken"""
_FILLERS = {
    "football": frozenset(f"{_SMALL_WORDS} scored".split()),
    "cricket": frozenset(f"{_SMALL_WORDS} {_CRICKET_PADDING}".split()),
}
_ORDINALS = ("first", "second", "third", "fourth")
_NUMBER = re.compile(
    r"(?:(?:over|ball)\s+)?(?P<ball>\d\d?\.[1-9])\b(?!\s*(?:mph|k))"
    r"|(?P<before>over|innings)s?\s+(?P<range>\d{1,3}(?:\s*(?:-|to)\s*\d{1,3})?)\b(?!\.\d)"
    rf"|(?:(?P<nth>\d{{1,3}})(?:st|nd|rd|th)|(?P<word>{'|'.join(_ORDINALS)}))"
    r"\s+(?P<after>over|innings)\b",
    re.IGNORECASE | re.ASCII,
)


class Token(NamedTuple):
    word: str
    stem: str
    start: int
    end: int


Part = Clause | Side
Reader = Callable[[Scope, str, Sequence[Token]], tuple[int, Part] | None]
"""What the tokens begin with, and how many of them that takes."""


def understand(scope: Scope, sport: str, query: str) -> list[Clause]:
    if len(words_of(query)) > MAX_WORDS:
        raise BadInputError(f"A query may have {MAX_WORDS} words at most.")
    pieces = pieces_of(query, {*FIELDS, *ROLES, "text"})
    read = [(piece, _parts(scope, sport, query, piece)) for piece in pieces]
    if not any(parts for _, parts in read):  # It is all small words, so they must be meant.
        read = [(piece, _literal(scope, piece)) for piece in pieces]
    wanted = [part for piece, parts in read if not piece.excluded for part in parts]
    tag = deciding_tag([part for part in wanted if isinstance(part, Clause)])
    clauses = _alternatives(query, resolve_sides(scope, query, wanted, tag))
    for piece, parts in read:
        if piece.excluded:
            for clause in _alternatives(query, resolve_sides(scope, query, parts, None)):
                clause.excluded = True
                clauses.append(clause)
    for first, second in pairwise(clauses):
        if first.kind == second.kind == "word" and not second.excluded:
            together = occurrences(scope, first.spellings[0] + second.spellings[0])
            first.scores[together.rows] *= SIDE_BY_SIDE
    return clauses


def _alternatives(query: str, clauses: list[Clause]) -> list[Clause]:
    joined = clauses[:1]
    for clause in clauses[1:]:
        if "or" in query[joined[-1].span[1] : clause.span[0]].lower().split():
            joined[-1] |= clause
        else:
            joined.append(clause)
    return joined


def _parts(scope: Scope, sport: str, query: str, piece: Piece) -> list[Part]:
    if piece.field in ROLES or piece.field == "tag":
        return [_tag_field(scope, piece)]
    if piece.field in FIELDS:
        rows = field_rows(scope, piece.field, piece.text)
        return [Clause(piece.span, "field", f"{piece.field}:{piece.text}", rows)]
    if not piece.plain:
        return _literal(scope, piece)
    tokens, parts = _tokens(scope, sport, piece), []
    while tokens:
        readings = filter(None, (read(scope, query, tokens) for read in _READERS[sport]))
        count, part = max(readings, key=lambda reading: reading[0], default=(0, None))
        if count < 2 and tokens[0].word in _FILLERS[sport]:
            count = 1
        elif part:
            parts.append(part)
        else:
            count = sum(token.start == tokens[0].start for token in tokens)  # "Offside" is two.
            parts.append(_words(scope, tokens[:count]))
        tokens = tokens[count:]
    return parts


def _tokens(scope: Scope, sport: str, piece: Piece) -> list[Token]:
    tokens = []
    for start, end in dict.fromkeys(word[1:] for word in words_of(piece.text)):
        word = fold(piece.text[start:end])
        if word not in _FILLERS[sport]:
            word = mended(scope, sport, word)
        tokens += [Token(word, s, piece.start + start, piece.start + end) for s in stems_of(word)]
    return tokens


def _literal(scope: Scope, piece: Piece) -> list[Part]:
    stems = tuple(stems_of(piece.text))
    return [words_clause(scope, piece.span, piece.text, stems)] if stems else []


def _tag_field(scope: Scope, piece: Piece) -> Clause:
    """`stroke:pulled` is `stroke:pull`, and a user's own tags are taken as written."""
    kind, value = piece.field or "", piece.text.lower()
    if kind == "tag" and ":" in value:
        kind, _, value = value.partition(":")
    stems = stems_of(value)
    named = [tag for start, end, tag in mentions(stems) if tag and end - start == len(stems)]
    own = [Tag(*tag.split(":", 1)) for tag in scope.facets.values("tag")]
    fitting = [
        t for t in [*(t for t in own if t.value == value), *named] if kind in ("tag", t.kind)
    ]
    return tag_clause(scope, piece.span, fitting[0] if fitting else Tag(kind, value))


def _span(tokens: Sequence[Token]) -> tuple[int, int]:
    return tokens[0].start, tokens[-1].end


def _words(scope: Scope, tokens: Sequence[Token], marked: int = 0) -> Clause:
    written = " ".join({token.start: token.word for token in tokens}.values())
    return words_clause(scope, _span(tokens), written, tuple(t.stem for t in tokens), marked)


def _term(scope: Scope, _: str, tokens: Sequence[Token]) -> tuple[int, Part] | None:
    for start, count, tag in mentions([token.stem for token in tokens]):
        if start == 0:
            taken = tokens[:count]
            return count, tag_clause(scope, _span(taken), tag) if tag else _words(scope, taken)
    return None


def _number(scope: Scope, query: str, tokens: Sequence[Token]) -> tuple[int, Part] | None:
    if not (found := _NUMBER.match(query, tokens[0].start, tokens[-1].end)):
        return None
    name = "ball" if found["ball"] else (found["before"] or found["after"]).lower()
    number = found["ball"] or found["nth"] or re.sub(r"\D+", "-", found["range"] or "")
    number = number or str(_ORDINALS.index(found["word"].casefold()) + 1)
    clause = Clause(found.span(), "field", f"{name}:{number}", field_rows(scope, name, number))
    return sum(token.end <= found.end() for token in tokens), clause


def _competition(scope: Scope, _: str, tokens: Sequence[Token]) -> tuple[int, Part] | None:
    """Two or more of its name's words in a row, or all of them."""
    for count in range(min(len(tokens), 6), 0, -1):
        said = " ".join(token.stem for token in tokens[:count])
        named = [
            name
            for name, stems in scope.competitions.items()
            if said == stems or (count > 1 and f" {said} " in f" {stems} ")
        ]
        if named:
            rows = scope.facets.having("competition", named)
            return count, Clause(_span(tokens[:count]), "competition", " or ".join(named), rows)
    return None


def _side(scope: Scope, _: str, tokens: Sequence[Token]) -> tuple[int, Part] | None:
    for count in range(min(len(tokens), 5), 0, -1):
        taken = tokens[:count]
        opening = taken[0].word in _FILLERS["cricket"] and len(taken[0].word) > 1
        words = tuple(token.word for token in taken)
        if side := side_at(scope, _span(taken), words, exactly=opening):
            # Root, Head and Wood are also everyday words, which commentary writes in lower case.
            side.everyday = _words(scope, taken, Mark.LOWER_CASE)
            side.written = _words(scope, taken)
            return count, side
    return None


def _kind(scope: Scope, _: str, tokens: Sequence[Token]) -> tuple[int, Part] | None:
    """Events of the kind, then others whose text names it. Any text may say "goal", so not that."""
    for count in range(min(len(tokens), 3), 0, -1):
        if kind := KINDS.get(tuple(token.stem for token in tokens[:count])):
            clause = _words(scope, tokens[:count])
            rows = scope.facets.having("kind", {kind})
            clause.scores = rows if kind is Kind.GOAL else np.maximum(rows, clause.scores / 2)
            clause.kind, clause.value = "field", f"kind:{kind}"
            return count, clause
    return None


def _footballer(scope: Scope, _: str, tokens: Sequence[Token]) -> tuple[int, Part] | None:
    if tokens[0].word not in scope.footballers:
        return None
    clause = _words(scope, tokens[:1])
    clause.kind = "player"
    return 1, clause


# The longest reading wins, and the first among equals.
_READERS: dict[str, tuple[Reader, ...]] = {
    "cricket": (_number, _term, _side, _competition),
    "football": (_kind, _footballer, _competition),
}
