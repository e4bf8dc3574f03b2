"""Reads what the classifiers are trained on: the corpus, and users' own commentary files."""

import csv
import html
import lzma
import re
import tarfile
import zlib
from collections import defaultdict
from collections.abc import Mapping, Sequence
from pathlib import Path

from app.cricket.commentary import read_commentary
from app.cricket.domain import Delivery, Extra, Score
from app.errors import BadInputError
from app.text import read_bytes

Matches = Mapping[str, Sequence[Delivery]]

FOLDS = 5
HELD_OUT = 0
"""The fold on which the shipped tags are neither trained nor tuned."""
_CODE_COLUMNS = ("stroke", "line", "length", "field_position", "feet", "connection", "variation")


def matches_for_tags(corpus: Path | None, own: Sequence[Path]) -> Matches:
    coded = coded_matches(corpus) if corpus else {}
    return {**{m: balls for m, balls in coded.items() if fold_of(m) != HELD_OUT}, **_read(own)}


def matches_for_phrases(corpus: Path | None, own: Sequence[Path]) -> Matches:
    shared = {**coded_matches(corpus), **bulk_matches(corpus)} if corpus else {}
    return {**shared, **_read(own)}


def _read(paths: Sequence[Path]) -> Matches:
    """Each file is one match."""
    return {str(p): read_commentary([(p.name, read_bytes(p))]).deliveries for p in paths}


def fold_of(match: str) -> int:
    return zlib.crc32(match.encode()) % FOLDS


def coded_matches(corpus: Path) -> dict[str, list[Delivery]]:
    """Each match's balls that have both commentary and a scorer's codes."""
    path = corpus / "commentary" / "coded.tsv.xz"
    if not path.is_file():
        raise BadInputError(f"{path} is missing: give the corpus folder.")
    matches = defaultdict(list)
    with lzma.open(path, "rt", encoding="utf-8", newline="") as lines:
        for row in csv.DictReader(lines, delimiter="\t", quoting=csv.QUOTE_NONE):
            if row["stroke"]:
                matches[row["match"]].append(_coded_delivery(row))
    return matches


def _coded_delivery(row: dict[str, str]) -> Delivery:
    players, _, result = row["headline"].partition(", ")
    bowler, _, batter = players.partition(" to ")
    # A wicket's headline can run on into the description.
    result, _, spill = result.partition("!!")
    result = result.lower()
    boundary = 4 if result.startswith("four") else 6 if result.startswith("six") else 0
    extra = next((e for e in reversed(Extra) if e.replace("_", " ") in result), None)
    return Delivery(
        innings=int(row["innings"]),
        ball=f"{int(row['over']) - 1}.{row['delivery']}",
        sequence=0,
        bowler=bowler,
        batter=batter,
        runs=boundary or (int(result[0]) if result[:1].isdecimal() else int(extra is not None)),
        wicket=result.startswith("out"),
        text=html.unescape(re.sub(r"<[^>]*>", "", f"{spill} {row['text']}")).strip(),
        before=Score(0, 0, 0),
        boundary=boundary,
        extra=extra,
        codes={column: row[column] for column in _CODE_COLUMNS},
    )


def bulk_matches(corpus: Path) -> dict[str, Sequence[Delivery]]:
    """By the match's number or name at its source, as `coded_matches` has it."""
    path = corpus / "commentary" / "bulk.tar.xz"
    matches: dict[str, Sequence[Delivery]] = {}
    try:
        with tarfile.open(path) as archive:
            for member in archive:
                if file := archive.extractfile(member):
                    name = Path(member.name)
                    commentary = read_commentary([(name.name, file.read())])
                    matches[name.stem.removesuffix("_COMMENTARY")] = commentary.deliveries
    except (OSError, tarfile.TarError, lzma.LZMAError) as error:
        raise BadInputError(f"Cannot read {path}: {error}") from None
    return matches
