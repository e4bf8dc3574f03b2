"""A table's rows or a feed's objects as balls. Every such layout comes through here."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise

from app.cricket.commentary import details
from app.cricket.commentary.entry import Account, Entry, Result, follows
from app.cricket.commentary.fields import BLANKS, CODES, Fields, Record, read_number, whole
from app.cricket.commentary.wording import (
    Headline,
    dismissal_named,
    dismissal_told,
    outcome_in_passing,
    plain,
    read_headline,
    read_mark,
    read_outcome,
)
from app.cricket.domain import Extra

_MOST_RUNS = 13
_YES = frozenset(("true", "yes", "y", "t", "x", "w", "out", "wahr", "vrai"))
_name = lru_cache(maxsize=1024)(details.read_name)
_innings = lru_cache(maxsize=256)(details.read_innings)


class Match:
    """One match's records, read only if it is the one that is wanted."""

    def __init__(self, key: str, records: Sequence[Record], layout: "_Layout") -> None:
        self.key, self._records, self._layout = key, records, layout

    def read(self) -> Account:
        return self._layout.account(self.key, self._records)

    def describe(self) -> str:
        account = self._layout.account(self.key, [self._records[0], self._records[-1]])
        sides = account.teams or dict.fromkeys(e.batting_team for e in account.entries)
        return " ".join(filter(None, [" v ".join(filter(None, sides)), str(account.date or "")]))


def read_records(records: Sequence[Record]) -> list[Match]:
    """The matches in the records; none if they are not balls."""
    layout = _Layout(Fields(records))
    if not layout.describes_balls or not _are_balls(layout.account("", records[:400]).entries):
        return []
    by_match = defaultdict(list)
    key = ""
    for record in records:
        key = record.get(layout.match, "").removesuffix(".0") or key
        by_match[key].append(record)
    return [Match(key, rows, layout) for key, rows in by_match.items()]


def _are_balls(entries: list[Entry]) -> bool:
    """A scorecard also has players, overs and runs, but they do not step from ball to ball."""
    told = [entry for entry in entries if entry.has_result]
    full = sum(bool(e.bowler and e.batter) or (e.ball >= 0 and bool(e.text)) for e in told)
    places = [entry.place for entry in entries if entry.over >= 0]
    steps = sum(follows(a, b) or follows(b, a) for a, b in pairwise(places))
    stepping = steps * 2 > len(places) and len(set(places)) > 2
    if max(Counter(place for place in places if place[1] > 0).values(), default=0) * 2 > max(
        len(set(places)) * 4, 8
    ):
        return False
    return full * 2 > len(entries) or (stepping and any(e.ball > 0 or e.batter for e in entries))


def _small(cell: str) -> bool:
    count = whole(cell)
    return count is not None and count <= _MOST_RUNS


def _count(cell: str) -> int:
    """A count of runs, or 1 for a tick."""
    return whole(cell) or int(cell.lower() in _YES)


def _is_name(cell: str) -> bool:
    return bool(_name(cell)) and " to " not in cell and cell.lower() not in ("true", "false")


class _Layout:
    def __init__(self, fields: Fields) -> None:
        self.fields = fields
        self.match = fields.one("match")
        self.number = fields.ball_number()
        self.over = fields.one("over", lambda cell: whole(cell) is not None and len(cell) < 6, 0.7)
        self.ball = fields.one("ball", lambda cell: _small(cell) or cell == "99", 0.9)
        self.first_over = 0 if any(whole(c) == 0 for c in fields.column(self.over)) else 1
        self.innings = fields.one("innings", lambda cell: any(_innings(cell)))
        self.first_innings = 0 if "0" in fields.sample(self.innings)[75:76] else 1
        self.headlines, self.texts = fields.headlines(), fields.texts()
        self.bowler, self.batter = fields.one("bowler", _is_name), fields.one("batter", _is_name)
        self.batter_id = fields.one("batter_id")
        self.batting_team = fields.one("batting_team", _is_name)
        self.bowling_team = fields.one("bowling_team", _is_name)

        self.total = fields.one("total", _small, 0.98)
        self.runs = next(
            (n for n in fields.all("runs", read_mark, 0.9) if fields.share(n, _small) > 0.4), ""
        )
        self.bat_runs = fields.one("bat_runs", _small, 0.98)
        self.extras = fields.one("extras", _small, 0.7)
        self.kinds = {kind: name for kind in Extra if (name := fields.one(kind.value))}
        self.penalty = fields.one("penalty", _small)
        self.four = fields.one("four")
        self.wicket = fields.one("wicket", lambda cell: (whole(cell) or 0) < 2, 1)
        self.dismissals, self.dismissed = fields.all("dismissal"), fields.one("dismissed", _is_name)
        self.marks = [
            name
            for name in fields.all("mark", read_mark, 0.05)
            if name != self.extras and (name == self.runs or fields.share(name, whole) < 0.5)
        ]
        # Where extras ever exceed "runs", it counts only those off the bat.
        if (
            self.runs
            and not self.total
            and any(
                self._extras(r) > (whole(r.get(self.runs, "")) or 0)
                and whole(r.get(self.runs, "")) == 0
                for r in fields.records
            )
        ):
            self.bat_runs, self.runs = self.runs, ""

        self.run_totals = fields.all(
            "run_totals", lambda c: whole(c) is not None or details.read_score(c)
        )
        self.wicket_totals = fields.all("wicket_totals", _small)
        self.times = [
            name
            for name in fields.all("time")
            if len(set(fields.sample(name))) > 1 or len(fields.records) == 1
        ]
        self.codes = {code: name for code in CODES if (name := fields.one(code, _is_name))}
        self.others = fields.all("others", _is_name)
        self.describes_balls = bool(
            self.number or self.over or self.headlines or (self.bowler and self.batter)
        )

    def account(self, key: str, records: Sequence[Record]) -> Account:
        account = Account(match=key)
        self._describe(account, records[0])
        names: dict[str, None] = {}
        over = -1
        for record in records:
            entry, headline = self._entry(record, account)
            # A scorer writes the over once, beside its first ball.
            if self.over and not self.number and entry.over < 0 and entry.has_result:
                entry.over = over
            over = entry.over if entry.over >= 0 else over
            if entry.has_result or (entry.ball >= 0 and (entry.batter or entry.text)):
                account.entries.append(entry)
                names |= dict.fromkeys(_name(record.get(name, "")) for name in self.others)
                if headline:
                    names |= dict.fromkeys((headline.bowler, headline.batter))
        account.players += [name for name in names if name not in ("", "False")]
        entries = account.entries
        for earlier, entry in pairwise(entries):
            if not entry.innings and not entry.batting_team:
                entry.innings, entry.batting_team = earlier.innings, earlier.batting_team
        if sum(entry.has_result for entry in entries) * 2 < len(entries) and not self.headlines:
            for entry in entries:
                entry.doubtful = False
        account.tells_wickets = any(entry.wicket for entry in entries) or bool(
            self.fields.has("wicket")
            or self.fields.has("dismissal")
            or self.headlines
            or self.marks
        )
        return account

    def _describe(self, account: Account, record: Record) -> None:
        def cells(meaning: str) -> list[str]:
            return [record[n] for n in self.fields.all(meaning) if record.get(n, "") not in BLANKS]

        account.date = next(filter(None, map(details.read_date, cells("date"))), None)
        account.competition = next(filter(_name, cells("competition")), None) or next(
            (cell for cell in cells("competition") if " " in cell), None
        )
        teams = [side for cell in cells("teams") for side in cell.split("\n") if _name(side)]
        account.teams = teams if len(teams) == 2 else []
        account.players = [name for cell in cells("line_up") for name in details.read_line_up(cell)]
        account.balls_per_over = next((n for n in map(whole, cells("balls_per_over")) if n), None)

    def _entry(self, record: Record, account: Account) -> tuple[Entry, Headline | None]:
        def cell(name: str) -> str:
            return "" if (value := record.get(name, "")) in BLANKS else value

        entry = Entry(batter_id=cell(self.batter_id))
        if self.number:
            entry.over, entry.ball = read_number(cell(self.number)) or (-1, -1)
        elif (over := whole(cell(self.over))) is not None:
            entry.over = over - self.first_over
        if not self.number and self.over and _small(cell(self.ball)):
            entry.ball = whole(cell(self.ball)) or 0

        headline, said = self._words(entry, record)
        entry.bowler = _fuller(_name(cell(self.bowler)), headline.bowler if headline else "")
        entry.batter = _fuller(_name(cell(self.batter)), headline.batter if headline else "")
        self._outcome(entry, record, said)
        # A feed may repeat a ball's number and figures on the chatter that follows it.
        entry.doubtful = (
            not entry.has_result
            or (not entry.batter and bool(self.headlines or self.batter))
            or (bool(self.number) and entry.ball < 0)
        )

        number, side = _innings(cell(self.innings))
        entry.innings = None if number is None else number + 1 - self.first_innings
        own_number, own_side = _innings(cell(self.batting_team))
        entry.innings = entry.innings or own_number
        entry.batting_team, entry.bowling_team = own_side or side, cell(self.bowling_team)
        entry.bowled_at = next(
            filter(None, (details.read_time(cell(n), account.date) for n in self.times)), None
        )
        entry.codes = {code: value for code, name in self.codes.items() if (value := cell(name))}
        for name in self.wicket_totals:
            if (wickets := whole(cell(name))) is not None:
                entry.wicket_totals[name] = wickets
        for name in self.run_totals:
            if (runs := whole(cell(name))) is not None:
                entry.run_totals[name] = runs
            elif score := details.read_score(cell(name)):
                entry.run_totals[name], entry.wicket_totals[name] = score
        return entry, headline

    def _words(self, entry: Entry, record: Record) -> tuple[Headline | None, Result | None]:
        """Sets the entry's text, and gives its headline and the outcome that the words state."""
        cells = {
            n: plain(c)
            for n in {*self.headlines, *self.texts}
            if (c := record.get(n, "")) not in BLANKS
        }
        headlines = {}
        for name in self.headlines:
            line = cells.get(name, "").replace("\n", " ")
            if number := re.match(r"(\d{1,3})\.(\d)\W*", line):
                line = line[number.end() :]
                if entry.ball < 0:
                    entry.over, entry.ball = int(number[1]), int(number[2])
            if "THAT'S OUT" not in line[:90] and (found := read_headline(line)):
                headlines[name] = found
        headline = max(headlines.values(), key=lambda found: bool(found.result), default=None)
        said = headline.result if headline else None

        main, *others = self.texts or self.headlines or [""]
        entry.text = (
            headlines[main].text if main in headlines else cells.get(main, "").replace("\n", " ")
        )
        if not said and main not in headlines:
            said, rest = read_outcome(entry.text)
            # Beside a column of runs, "wide, and left alone" is only a description.
            if said and (self.total or self.runs or self.bat_runs) and not entry.text[:3].isupper():
                said = None
            elif said:
                entry.text = rest
        if headline:
            # An editor's fuller account of the ball, among paragraphs of chatter.
            opening = (
                re.compile(
                    rf"{re.escape(headline.bowler)} (?:bowling )?to {re.escape(headline.batter)},? *"
                )
                if others
                else None
            )
            for paragraph in (p for name in others for p in cells.get(name, "").split("\n")):
                if opening and opening.search(paragraph):
                    rest = opening.sub("", paragraph, count=1)
                    entry.text = max(entry.text, read_outcome(rest)[1], key=len)
        return headline, said

    def _extras(self, record: Record) -> int:
        parts = sum(
            whole(record.get(name, "")) or 0 for name in (*self.kinds.values(), self.penalty)
        )
        return max(parts, whole(record.get(self.extras, "")) or 0)

    def _outcome(self, entry: Entry, record: Record, said: Result | None) -> None:
        def cell(name: str) -> str:
            return "" if (value := record.get(name, "")) in BLANKS else value

        kinds = [dismissal_named(cell(name)) for name in self.dismissals]
        entry.dismissal = next(filter(None, kinds), None)
        retired = any(re.search(r"(?i)hurt|retired not", cell(name)) for name in self.dismissals)
        out = bool(entry.dismissal or _count(cell(self.wicket)) or cell(self.dismissed))
        kind = next((kind for kind, name in self.kinds.items() if _count(cell(name))), None)
        bat_runs, extras = whole(cell(self.bat_runs)), self._extras(record)
        four = 4 * bool(_count(cell(self.four)))
        flags = Result(None, kind, four, out and not retired) if kind or out or four else None

        total = Result(runs) if (runs := whole(cell(self.total))) is not None else None
        runs = whole(cell(self.runs))
        if runs is None and (bat_runs is not None or extras):
            runs = (bat_runs or 0) + (extras or int(kind is Extra.NO_BALL))
        counted = None if runs is None else Result(runs)
        marks = [
            mark
            for name in self.marks
            if whole(cell(name)) is None and (mark := read_mark(cell(name)))
        ]
        if self.runs and (mark := read_mark(cell(self.runs))) and not counted:
            marks.append(mark)
        exact = [mark for mark in marks if mark.extra and mark.runs]
        results = [flags, total, *exact, said, counted, *marks]
        entry.take(*results) if any(results) else entry.take(outcome_in_passing(entry.text))

        if not entry.extra and not whole(cell(self.penalty)):
            entry.unnamed_extras = extras or (
                max(entry.runs - bat_runs, 0)
                if total and bat_runs is not None and not self.headlines
                else 0
            )
        if entry.wicket and not entry.dismissal:
            entry.dismissal = dismissal_told(" ".join([*map(cell, self.marks), entry.text]))


def _fuller(listed: str, headed: str) -> str:
    """A column's full name, unless the headline is plainly about someone else."""
    if listed and headed and not details.name_words(listed) & details.name_words(headed):
        return headed
    return listed or headed
