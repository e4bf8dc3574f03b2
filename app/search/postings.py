"""The Whoosh index: where each word and tag occurs.

A Whoosh document is a whole match, and each of its postings carries the term's occurrences as one
packed array. A common word then costs one step of Python a match, instead of one a ball.
"""

import threading
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from whoosh import fields, formats, index
from whoosh.filedb.filestore import FileStorage
from whoosh.reading import SegmentReader

OCCURRENCE = np.dtype([("record", "<u4"), ("place", "<u2"), ("marks", "u1"), ("weight", "u1")])
Occurrences = NDArray[np.void]

MERGED_AT_ONCE = 6
"""Segments merge by sixes, twice over at most, so that no one search waits long for a merge."""


class DamagedIndexError(Exception):
    """The files cannot be read. The cure is to rebuild them."""


class _Packed(fields.FieldType):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__(formats.Positions(), analyzer=None)

    def index(self, terms: Mapping[str, bytes]) -> Iterator[tuple[bytes, int, float, bytes]]:
        return ((term.encode(), 1, 1.0, packed) for term, packed in terms.items())


def create(folder: Path) -> None:
    folder.mkdir(parents=True)
    index.create_in(str(folder), fields.Schema(match=fields.ID(), terms=_Packed()))


def _open(folder: Path) -> Any:
    """With mmap, Whoosh copies every segment into memory each time that it makes a reader."""
    return FileStorage(str(folder), supports_mmap=False).open_index()


def write(
    folder: Path, removed: Iterable[str], added: Iterable[tuple[str, Mapping[str, bytes]]]
) -> None:
    """Remove matches by id, and add others with their packed occurrences, in one commit."""
    with _open(folder).writer(limitmb=64) as writer:
        writer.mergetype = _merge
        for match_id in removed:
            writer.delete_by_term("match", match_id)
        for match_id, terms in added:
            writer.add_document(match=match_id, terms=terms)


def _merge(writer: Any, segments: list[Any]) -> list[Any]:
    kept = [segment for segment in segments if segment.doc_count()]
    for matches in (MERGED_AT_ONCE, MERGED_AT_ONCE**2):
        small = [segment for segment in kept if segment.doc_count() < matches]
        if len(small) >= (MERGED_AT_ONCE if matches == MERGED_AT_ONCE else 2 * MERGED_AT_ONCE):
            for segment in small[:MERGED_AT_ONCE]:
                with SegmentReader(writer.storage, writer.schema, segment) as reader:
                    writer.add_reader(reader)
                kept.remove(segment)
            break
    return kept


class Postings:
    """One commit's postings, which stay readable after later commits."""

    def __init__(self, folder: Path) -> None:
        self._reader = _open(folder).reader()
        self._lock = threading.Lock()  # Whoosh's readers share file positions.

    def of(self, term: str) -> Occurrences:
        packed = []
        try:
            with self._lock:
                if ("terms", term) in self._reader:
                    matcher = self._reader.postings("terms", term)
                    while matcher.is_active():
                        packed.append(matcher.value())
                        matcher.next()
            return np.frombuffer(b"".join(packed), OCCURRENCE)
        except Exception as error:  # Whoosh meets bad bytes with errors of every kind.
            raise DamagedIndexError from error
