"""Sorts a season's folder into matches, by what the files and their folders are called."""

import re
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

Name = tuple[str, ...]

_NUMBER = r"(?:\d{1,3}|one|two|three|four|five)"
_ORDINAL = r"(?:\d (?:st|nd|rd|th)|first|second|third|fourth|morning|afternoon|evening)"
_PART = r"(?:innings?|inns?|part|pt|day|session|half|clip|commentary|comms)"
_FILLER = (
    r"(?:videos?|footage|broadcast|highlights|full|clips|vs?|versus|\d{3,4} [pi]|ball by ball)"
)
_NOT_THE_MATCH = re.compile(
    rf"\b(?:{_ORDINAL} {_PART}|{_PART}(?: {_NUMBER})?|commentaries|{_FILLER})\b"
)


@dataclass
class Pairing:
    """The files of one match."""

    videos: list[Path] = field(default_factory=list)
    commentary: list[Path] = field(default_factory=list)

    @property
    def files(self) -> list[Path]:
        return [*self.videos, *self.commentary]


def pair(folder: Path, videos: Iterable[Path], commentary: Iterable[Path]) -> list[Pairing]:
    """Files go together when their paths agree but for words such as "innings 2".

    Then videos with no commentary take the only commentary whose name holds theirs or is held in
    it, or else the only commentary in a folder of their own.
    """
    matches: dict[Name, Pairing] = defaultdict(Pairing)
    for path in sorted(videos, key=_natural):
        matches[_name(folder, path)].videos.append(path)
    for path in sorted(commentary, key=_natural):
        matches[_name(folder, path)].commentary.append(path)

    unseen = [name for name, match in matches.items() if not match.videos]
    silent = [name for name, match in matches.items() if not match.commentary]
    likely = {name: [other for other in unseen if _nested(name, other)] for name in silent}
    for name, others in likely.items():
        if len(others) == 1 and sum(others[0] in rival for rival in likely.values()) == 1:
            matches[name].commentary = matches.pop(others[0]).commentary

    by_folder: dict[Path, list[Pairing]] = defaultdict(list)
    for match in matches.values():
        by_folder[match.files[0].parent].append(match)
    return sorted(
        (
            match
            for place, together in by_folder.items()
            for match in _joined(together, own_folder=place != folder)
        ),
        key=lambda match: _natural(match.files[0]),
    )


def _joined(matches: Sequence[Pairing], *, own_folder: bool) -> Sequence[Pairing]:
    """Cameras name their files by a counter, so only the folder says what they show."""
    told = [match for match in matches if match.commentary]
    videos = [video for match in matches for video in match.videos]
    counted = {re.sub(r"\d+", "", video.stem) for video in videos}
    one_camera = len(counted) == 1 and (own_folder or len(videos) == 1)
    if len(told) == 1 and not told[0].videos and one_camera:
        return [Pairing(videos, told[0].commentary)]
    return matches


def _name(folder: Path, path: Path) -> Name:
    words: list[str] = []
    for part in path.relative_to(folder).with_suffix("").parts:
        words += _NOT_THE_MATCH.sub(" ", " ".join(_words(part))).split()
    return tuple(word.lstrip("0") for word in words)


def _words(name: str) -> list[str]:
    return re.findall(r"\d+|[^\W\d_]+", name.casefold())


def _nested(one: Name, other: Name) -> bool:
    """In the same order, since "A v B" and "B v A" are two matches of a season."""
    short, long = sorted((one, other), key=len)
    rest = iter(long)
    return bool(short) and all(word in rest for word in short)


def _natural(path: Path) -> list[str]:
    return [word.zfill(20) if word.isdecimal() else word for word in _words(str(path))]
