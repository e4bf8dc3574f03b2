"""Finds the match clock and the score with no set-up, then reads only those places.

A clock changes in every picture, so a reader that looks for text whenever pixels change would never
rest. And text detection drops lone digits, which is all that a football score is: its row is read
as one line.
"""

import math
from collections.abc import Iterator, Sequence

import cv2

from app.football.scorebug import BLURRED_CLOCK, CLOCK, Clock, read_clock, read_score
from app.video.decode import Image, Picture
from app.vision.ocr import Box, Line, find_lines, read_line

_SEARCH_HEIGHT_PX = 640
_BAND = 0.22
"""The share of the picture's height, at the top and at the bottom, in which bugs sit."""
_STOPS_S = (45 * 60, 90 * 60, 105 * 60, 120 * 60)
"""Where many clocks stand still through added time."""
_SMALL_PRINT_PX = 10
_NOWHERE = Box(0, 0, 0, 0)


class BugWatcher:
    def __init__(self, patience_s: float) -> None:
        """The bug is sought afresh when its clock or its score has been missing for that long."""
        self._patience_s = self._wait_s = patience_s
        self._search_at_s = -math.inf
        self._clock: Box | None = None
        self._score: Sequence[Box] = ()
        self._shown: Clock | None = None
        self._ticked_s = -math.inf
        self._known: tuple[list[Image], str, float] = ([], "", 0)

    def read(self, picture: Picture) -> tuple[Line, Line]:
        """The clock's text and the score's, each empty where there is none.

        Where the clock was read several times, "|" separates the readings.
        """
        image = picture.rgb()
        clock, score = self._read_clock(image), self._read_score(image, picture.time_s)
        shown = next(filter(None, map(read_clock, clock.split("|"))), None)
        if shown and shown != self._shown:
            self._shown, self._ticked_s = shown, picture.time_s
        ticks = shown and (picture.time_s - self._ticked_s < 2 or shown.seconds in _STOPS_S)
        if ticks and read_score(score):
            self._wait_s = self._patience_s
            self._search_at_s = picture.time_s + self._wait_s
        elif picture.time_s >= self._search_at_s:
            self._search(image, keep_clock=bool(ticks), keep_score=bool(read_score(score)))
            clock, score = self._read_clock(image), self._read_score(image, picture.time_s)
            self._search_at_s = picture.time_s + self._wait_s
            self._wait_s = min(1.3 * self._wait_s, 8 * self._patience_s)
        return Line(self._clock or _NOWHERE, clock), Line(next(iter(self._score), _NOWHERE), score)

    def expect(self) -> None:
        """Play has resumed, so a bug is worth seeking again, however long it has been missing."""
        self._wait_s, self._search_at_s = self._patience_s, -math.inf

    def _read_clock(self, image: Image) -> str:
        if not self._clock:
            return ""
        if self._clock.height >= _SMALL_PRINT_PX:
            return _read(self._clock, image)
        # Small print reads differently with each margin, so each gets a vote.
        margins_px = ((0, 0), (2, 0), (3, 0), (1, 1), (2, -1))
        return "|".join(_read(self._clock.grown(*margin, image), image) for margin in margins_px)

    def _read_score(self, image: Image, time_s: float) -> str:
        crops = [box.crop(image) for box in self._score]
        known, text, read_s = self._known
        # Unchanged text is read twice, and again now and then, or a misreading would stand.
        fresh = time_s - read_s < self._patience_s
        if not (fresh and len(known) == len(crops) and all(map(_same, known, crops))):
            before, text = text, " ".join(_read(box, image) for box in self._score)
            self._known = (crops if text == before else [], text, time_s)
        return text

    def _search(self, image: Image, *, keep_clock: bool, keep_score: bool) -> None:
        rows, columns = image.shape[:2]
        band_px = round(_BAND * rows)
        scale = min(_SEARCH_HEIGHT_PX / min(rows, columns), 3)
        for band in (Box(0, 0, columns, band_px), Box(0, rows - band_px, columns, rows)):
            boxes = [box for box in find_lines(image, band, scale) if 3 < box.height < 0.12 * rows]
            lines = [Line(box, _read(box, image)) for box in boxes]
            clocks = [line for line in lines if CLOCK.search(line.text)]
            score = _find_score(image, lines, clocks)
            if score:
                near = (line for line in lines if _apart(line.box, score[0]) < 3)
                clocks = clocks or [line for line in near if BLURRED_CLOCK.match(line.text)]
                # Added time may have a small clock of its own, which shows less than the main one.
                clocks.sort(key=lambda line: (_apart(line.box, score[0]) > 3, -_seconds(line)))
            if clocks and not keep_clock:
                self._clock = _clock_box(clocks[0], image)
            if score and not keep_score:
                self._score = [_without(self._clock, box, image) for box in score]
            if score or clocks:
                return


def _find_score(image: Image, lines: Sequence[Line], clocks: Sequence[Line]) -> Sequence[Box]:
    """One row, or two where each team has its own. Those nearest a clock are tried first."""
    rows = sorted(
        _rows(lines),
        key=lambda row: min((_apart(row, clock.box) for clock in clocks), default=row.top),
    )[:5]
    texts: dict[Box, str] = {}
    for row in rows:
        texts[row] = _read(row, image)
        if (found := read_score(texts[row])) and (clocks or all(found.teams)):
            return [row]
    for upper in rows:
        for lower in rows:
            stacked = upper.top < lower.top and _apart(upper, lower) < 1
            if stacked and read_score(f"{texts[upper]} {texts[lower]}"):
                return [upper, lower]
    return ()


def _rows(lines: Sequence[Line]) -> Iterator[Box]:
    """Runs of level lines, with room at the end for a digit that detection has dropped."""
    left = sorted(line.box for line in lines if line.text)
    while left:
        first, *others = left
        run, left = [first], []
        for box in others:
            last = run[-1]
            alike = 0.6 < box.height / last.height < 1.7
            joins = alike and last.level_with(box) and box.left - last.right < 7 * last.height
            (run if joins else left).append(box)
        widest = max(run, key=lambda box: box.right - box.left)
        right = max(box.right for box in run) + (2 * first.height if len(run) == 1 else 0)
        yield Box(first.left, widest.top, right, widest.bottom)


def _clock_box(line: Line, image: Image) -> Box:
    """The clock's part of a line that may hold the whole bug, if it can be read alone."""
    box, found = line.box, CLOCK.search(line.text) or BLURRED_CLOCK.match(line.text)
    if found and len(line.text) - len(found[0]) > 2:
        letter_px = (box.right - box.left) / len(line.text)
        for spare in (0, 0.5, 1, 1.5, 2.5):
            left = box.left + (found.start() - spare) * letter_px if found.start() > 4 else box.left
            right = box.left + (found.end() + spare) * letter_px
            part = box._replace(left=max(round(left), 0), right=min(round(right), box.right))
            if (clock := read_clock(_read(part, image))) and read_clock(line.text) in (clock, None):
                box = part
                break
    # Figures differ in width, and 9:59 gains one.
    return box.grown(0.2 * box.height, 0, image)


def _without(clock: Box | None, row: Box, image: Image) -> Box:
    """The side of the row that holds the score, whose pixels seldom change."""
    if clock and clock.touches(row):
        for side in (row._replace(left=clock.right), row._replace(right=clock.left)):
            if read_score(_read(side, image)) == read_score(_read(row, image)):
                return side
    return row


def _read(box: Box, image: Image) -> str:
    crop = box.crop(image)
    return read_line(crop) if min(crop.shape[:2]) > 3 else ""


def _seconds(line: Line) -> int:
    return clock.seconds if (clock := read_clock(line.text)) else 0


def _apart(a: Box, b: Box) -> float:
    """The gap between two boxes, in line heights."""
    gap_px = max(a.left - b.right, b.left - a.right, a.top - b.bottom, b.top - a.bottom, 0)
    return gap_px / max(a.height, b.height)


def _same(old: Image, new: Image) -> bool:
    if old.shape != new.shape or not old.size:
        return False
    spot_px = max(2, len(old) // 6)
    return bool(cv2.blur(cv2.absdiff(old, new), (spot_px, spot_px)).max() < 40)
