"""Which column of a table, or key of a feed, holds what: by its name, checked by its values."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, pairwise

from app.cricket.commentary.details import (
    read_count,
    read_innings,
    read_name,
    read_number,
    read_score,
)
from app.cricket.commentary.entry import steps
from app.cricket.commentary.headings import CODES, Record, meanings, spelling
from app.cricket.commentary.wording import cell_words, read_headline, read_mark, split_number
from app.cricket.domain import Extra

BLANKS = frozenset(
    ("", "-", "--", "nan", "NaN", "None", "none", "NONE", "null", "Null", "NULL", "NA", "N/A",
     "n/a", "#N/A", "\\N", "undefined")
)  # fmt: skip

Test = Callable[[str], object]

_MOST_RUNS = 13
_MOST_NAMES = 1000
_SAMPLE = 150
_SEARCHED = 3000
"""So many records are enough to learn a layout from, however many matches follow."""
_NOT_THE_BALL = re.compile(r"bowl(?!ed)|rate|speed|kph|mph|remain|left|econ|unique|limit|^[xy]")


def cell(record: Record, name: str) -> str:
    return "" if (value := record.get(name, "")) in BLANKS else value


def is_small(text: str) -> bool:
    count = read_count(text)
    return count is not None and count <= _MOST_RUNS


def _is_name(text: str) -> bool:
    return bool(read_name(text)) and " to " not in text and text.lower() not in ("true", "false")


def _is_over(text: str) -> bool:
    return (count := read_count(text)) is not None and count < 400


def _is_total(text: str) -> bool:
    return read_count(text) is not None or (len(text) < 40 and bool(read_score(text)))


def _heads_a_ball(text: str) -> bool:
    return " to " in text[:120].lower() and bool(read_headline(split_number(cell_words(text))[1]))


class Columns:
    """The name of the column for each thing that a ball may have; "" where there is none."""

    def __init__(self, records: Sequence[Record]) -> None:
        self._records = records[:_SEARCHED]
        self._samples: dict[str, list[str]] = {}
        names = dict.fromkeys(name for record in self._records for name in record)
        self._names = list(islice(names, _MOST_NAMES))
        ranked = defaultdict(list)
        for name in self._names:
            for meaning, rank in meanings(name).items():
                ranked[meaning].append((rank, name))
        self._named = {
            meaning: [name for _, name in sorted(names, key=lambda ranked: ranked[0])]
            for meaning, names in ranked.items()
        }
        self._find_places()
        self._find_words()
        self._find_people()
        self._find_outcomes()
        of_the_ball = (self.total, self.runs, self.bat_runs)
        self.run_totals = [n for n in self.all("run_totals", _is_total) if n not in of_the_ball]
        self.wicket_totals = self.all("wicket_totals", is_small)
        self.head_start = self._one("head_start", is_small)
        varying = [name for name in self.all("time") if len(set(self._sample(name))) > 1]
        self.times = varying if len(records) > 1 else self.all("time")
        self.codes = {code: name for code in CODES if (name := self._one(code, _is_name))}

    @property
    def may_be_balls(self) -> bool:
        return bool(self.number or self.over or self.headlines or (self.bowler and self.batter))

    @property
    def tell_wickets(self) -> bool:
        return bool(self._named.keys() & {"wicket", "dismissal"} or self.headlines)

    def all(self, meaning: str, test: Test = bool, least: float = 0.8) -> list[str]:
        """The columns so named, surest first, of whose cells at least this share pass the test."""
        return [name for name in self._named.get(meaning, []) if self._share(name, test) >= least]

    def extras_in(self, record: Record) -> int:
        parts = (read_count(record.get(name, "")) for name in (*self.kinds.values(), self.penalty))
        return max(sum(filter(None, parts)), read_count(record.get(self.extras, "")) or 0)

    def _find_places(self) -> None:
        self.match = self._one("match")
        self.innings = self._one("innings", lambda text: any(read_innings(text)))
        # Chatter before the start may be marked as innings 0, but not a third of a match.
        self.first_innings = int(self._share(self.innings, "0".__eq__) < 0.25)
        self.number = max(self._names, key=self._numbers_balls, default="")
        if self._numbers_balls(self.number) <= 0.4:
            self.number = ""
        self.over = self._one("over", _is_over, 0.7)
        self.first_over = int(all(read_count(text) != 0 for text in self._cells(self.over)))
        self.ball = self._one("ball", lambda text: is_small(text) or text == "99", 0.9)
        self.count = self._one("ball", read_count)

    def _numbers_balls(self, name: str) -> float:
        """The column of "12.3" may have any name: its values step like ball numbers."""
        if _NOT_THE_BALL.search(spelling(name)):
            return 0
        places = [place for text in self._sample(name) if (place := read_number(text))]
        balls = sum(ball > 0 for _, ball in places)
        if balls * 2 < len(places) or balls * 8 <= len(self._sample(name)):
            return 0
        named = bool(re.search(r"over|ball|^ov", spelling(name)))
        return steps(places) / max(len(places) - 1, 1) + named * len(places) / len(
            self._sample(name)
        )

    def _find_words(self) -> None:
        self.headlines = [
            name
            for name in self._names
            if not re.search("pre|post|toss", spelling(name))
            and self._share(name, _heads_a_ball, among=60) >= 0.25
        ]
        named = self.all("text", lambda text: " " in text or not read_mark(text), 0.3)
        described = [name for name in named if self._describes(name)]
        self.texts = described or self._wordiest() or self.headlines[:1]

    def _describes(self, name: str) -> bool:
        """Whether a column has more to say than "Starc to Kohli, no run"."""

        def has_words(text: str) -> object:
            words = split_number(cell_words(text))[1]
            if name in self.headlines:
                words = headline.text if (headline := read_headline(words)) else ""
            return re.search("[a-z]{3}|[A-Z]{3} ", words)

        return self._share(name, has_words, among=60) > 0.1

    def _wordiest(self) -> list[str]:
        wordy = [
            name
            for name in self._names
            if not meanings(name).keys() - {"mark", "runs", "title"}
            and not re.search("dismiss|wkt|stat|pre|post", spelling(name))
            and self._share(name, lambda text: text.count(" ") > 2) > 0.4
            and len(set(self._sample(name))) > min(len(self._sample(name)) / 3, 12)
            and self._describes(name)
        ]
        return sorted(wordy, key=lambda name: -sum(map(len, self._sample(name))))[:1]

    def _find_people(self) -> None:
        self.bowler, self.batter = self._one("bowler", _is_name), self._one("batter", _is_name)
        self.batter_id = self._one("batter_id")
        self.others = self.all("others", _is_name)
        self.batting_team = self._one("batting_team", _is_name)
        self.bowling_team = self._one("bowling_team", _is_name)
        if self.number and not (self.bowler or self.batter or self.headlines):
            people = self._unnamed(lambda t: _is_name(t) and t[0].isupper() and not read_mark(t))
            people = [name for name in people if name not in self.texts and self._changes(name) > 2]
            if len(people) == 2:  # A bowler stays for the over, while the batters change ends.
                self.bowler, self.batter = sorted(people, key=self._changes)

    def _find_outcomes(self) -> None:
        self.total = self._one("total", is_small, 0.95)
        runs = self.all("runs", read_mark, 0.9)
        self.runs = next((name for name in runs if self._share(name, is_small) > 0.4), "")
        self.bat_runs = self._one("bat_runs", is_small, 0.95)
        self.extras = self._one("extras", is_small, 0.7)
        self.kinds = {kind: name for kind in Extra if (name := self._one(kind.value))}
        self.penalty = self._one("penalty", is_small)
        self.four = self._one("four")
        self.wicket = next(filter(self._flags_wickets, self.all("wicket")), "")
        self.dismissals, self.dismissed = self.all("dismissal"), self._one("dismissed", _is_name)

        marks = [self.runs, *self.all("mark", read_mark, 0.05), *self._unnamed(read_mark)]
        self.marks = [
            name
            for name in dict.fromkeys(filter(None, marks))
            if name != self.extras and (name == self.runs or self._is_worded(name))
        ]
        # Where extras ever stand beside no "runs", it counts only those off the bat.
        if self.runs and not self.total and any(map(self._has_only_extras, self._records)):
            self.bat_runs, self.runs = self.runs, ""

    def _flags_wickets(self, name: str) -> bool:
        """Whether a column says that a wicket fell, and not how many have."""
        counts = [read_count(record.get(name, "")) or 0 for record in self._records]
        return max(counts) < 2 and "1111" not in "".join(map(str, counts))

    def _is_worded(self, name: str) -> bool:
        """Whether marks are more than figures, which could count anything."""
        cells = set(self._sample(name))
        marks = [read_mark(text) for text in cells if read_count(text) is None]
        if name in self._named.get("mark", ()):
            return any(marks)
        return len({(mark.extra, mark.runs, mark.wicket) for mark in marks if mark}) > 1

    def _has_only_extras(self, record: Record) -> bool:
        if read_count(record.get(self.runs, "")) != 0:
            return False
        marks = (read_mark(record.get(name, "")) for name in self.marks if name != self.runs)
        return bool(self.extras_in(record)) or any(mark and mark.extra for mark in marks)

    def _unnamed(self, test: Test) -> list[str]:
        unnamed = (name for name in self._names if not meanings(name).keys() - {"penalty"})
        return [name for name in unnamed if self._share(name, test) >= 0.9]

    def _one(self, meaning: str, test: Test = bool, least: float = 0.8) -> str:
        return next(iter(self.all(meaning, test, least)), "")

    def _cells(self, name: str) -> Iterator[str]:
        return (text for record in self._records if (text := record.get(name, "")) not in BLANKS)

    def _sample(self, name: str) -> list[str]:
        if name not in self._samples:
            self._samples[name] = [text[:2000] for text in islice(self._cells(name), _SAMPLE)]
        return self._samples[name]

    def _share(self, name: str, test: Test, among: int = _SAMPLE) -> float:
        cells = self._sample(name)[:among]
        passing = {text for text in set(cells) if test(text)}
        return sum(text in passing for text in cells) / max(len(cells), 1)

    def _changes(self, name: str) -> int:
        return sum(a != b for a, b in pairwise(self._sample(name)))
