"""Pasted or typed text: Cricinfo's and Cricbuzz's layouts, and our own for club scorers."""

import re

from app.cricket.commentary.details import (
    read_date,
    read_innings,
    read_line_up,
    read_score,
    read_sides,
    read_time,
)
from app.cricket.commentary.dismissals import dismissal_told
from app.cricket.commentary.entry import Account, Entry, Result, steps
from app.cricket.commentary.lines import split_lines
from app.cricket.commentary.wording import (
    outcome_in_passing,
    read_headline,
    read_mark,
    read_outcome,
)
from app.errors import BadInputError

_NUMBER = re.compile(
    r"[-*>#•\"' ]{0,5}(?:[\[(]?(?P<time>\d\d?:\d\d(?::\d\d)?)[\])]? (?=\D{0,6}\d+\.\d))?"
    r"(?:(?i:over|ball|ov)s?[.:]? ?)?[\[(]?(?P<over>\d{1,3}|[oO])(?:\. ?|[,:;-])(?P<ball>1[0-2]|\d)"
    r"(?!\d|\.\d|-\d| ?(?:[ap]\.?m|km|kph|ks|mph|k|clicks|metres|m)\b(?! \w+ to ))"
    r"(?i: ov(?:er)?s?\b)?[\])]?(?:(?= \.$) |[ .,:;|\"'\u2013\u2014-]*)"
)
_COUNT = re.compile(r"(?:(?i:ball) )?(\d{1,3})[.):]? ?|[-*•] |\.\d ")
_LEADING_MARK = re.compile(
    r"(\(\d [Rr]uns?\)) ?|([BLNW](?=[,|])|(?![BLNW] )\S{1,5}?)[ ,|]+(?=[A-Z])"
)
_GLUED_CHATTER = re.compile(r"(?<=[a-z]{3})(?=[A-Z][a-z])|(?<=[a-z][.!])(?=[A-Z])|(?<=[\])])(?=\w)")
_LABEL = re.compile(
    r"(?:delivery|commentary|comment|description|text|outcome|result|runs): ?", re.I
)
_OVER_END = re.compile(
    r"(?:end of (?:the )?over:? ?|score after |after over |after (?=\d+ overs))"
    r"(\d{1,3})(?!\.[1-9])",
    re.I,
)
_OVER_START = re.compile(r"(?i)over \d+\b")
_SIDE = re.compile(r"([A-Z][A-Za-z]+(?: [A-Z][A-Za-z]+){0,3}):?\s*\d{1,3}[/-]\d")
_NTH_INNINGS = (
    r"(?i:(?:\d(?:st|nd|rd|th)|first|second|third|fourth) inn(?:ing)?s?|inn(?:ing)?s?[ :#-]*\d"
    r"|super over(?: \d)?)"
)
_HEADING = re.compile(
    rf"[#=*\[( -]*+(?:(?:[A-Z][\w.'&]*+,? ){{0,5}}[-(]? ?{_NTH_INNINGS}\)?"
    r"(?:[ ]?[:,(\u2013\u2014-] ?[A-Z][\w .'&]{0,40})?"
    r"|(?!End|The|Great|What|Super)(?:[A-Z][\w.'&]*+ ){1,5}(?i:innings))[\])#=*: -]*"
)
_FACT = re.compile(r"[#/ ]*(match|teams|date|competition|players|score) ?: ?(.+)", re.I)
_CHASE = re.compile(r"\(\d+ runs? required from \d|\btarget:? \d+\)", re.I)


def read_prose(text: str) -> Account | None:
    """None if the text has no balls."""
    account = _Reader(*split_lines(text)).read()
    entries = account.entries
    named = [entry for entry in entries if entry.bowler]
    numbered = sum(entry.ball >= 0 for entry in named) * 2 > len(named)
    # Chatter can look like a ball, so a ball must have what most of the file's balls have.
    if len(named) * 4 > len(entries) or (named and steps(e.place for e in entries) < 3):
        for entry in entries:
            entry.doubtful |= not entry.bowler or (numbered and entry.ball < 0)
    elif steps(entry.place for entry in entries if entry.text or entry.has_result) < 3:
        return None
    if sum(entry.has_result for entry in entries) * 2 < steps(entry.place for entry in entries):
        for entry in entries:
            entry.doubtful = entry.ball < 0 or not (entry.text or entry.bowler)
    if not any(not entry.doubtful and (entry.has_result or entry.bowler) for entry in entries):
        return None

    bowlers = {entry.bowler for entry in entries if not entry.wicket}
    chase = _CHASE.search(text) and _one_innings(entries)
    for entry in entries:
        if entry.wicket and entry.bowler.removeprefix("W ") in bowlers:  # The mark, not an initial.
            entry.bowler = entry.bowler.removeprefix("W ")
        if chase:
            entry.innings = entry.innings or 2
    return account


def _one_innings(entries: list[Entry]) -> bool:
    places = [entry.place for entry in entries if not entry.doubtful]
    return places in (sorted(places), sorted(places, reverse=True))


class _Reader:
    """Walks the lines once. Whatever is not a ball, a heading or a score is chatter."""

    def __init__(self, lines: list[str], run_together: bool) -> None:
        self.lines, self.run_together = lines, run_together
        self.at = 0
        self.account = Account()
        self.headings: list[tuple[int | None, str]] = []
        self.heading: tuple[int | None, str] = None, ""
        self.over_ends: list[tuple[int, int, str]] = []

    def read(self) -> Account:
        entries = self.account.entries
        while self.at < len(self.lines):
            start, line = self.at, self.lines[self.at]
            self.at += 1
            if not line:
                continue
            if entry := self._ball(line):
                self._add(entry)
            else:
                self.at = start + 1
                self._aside(line)
            if over := _OVER_END.search(line):
                summary = "\n".join(part[:120] for part in [line[over.end() :], *self._ahead(6)])
                self.over_ends.append((len(entries), int(over[1]) - 1, summary))
        self._attach_over_ends()
        return self.account

    def _add(self, entry: Entry) -> None:
        if self.headings and not entry.doubtful:
            # Several headings in a row are a page's tabs, which do not say which one is open.
            numbers = {number for number, _ in self.headings if number}
            sides = {side for _, side in self.headings if side}
            clear = len(numbers) < 2 and len(sides) < 2
            self.heading = (min(numbers, default=None), "".join(sides)) if clear else (None, "")
            self.headings = []
        entry.innings, entry.batting_team = self.heading
        self.account.entries.append(entry)

    def _ahead(self, count: int) -> list[str]:
        return [line for line in self.lines[self.at : self.at + 3 * count] if line][:count]

    def _peek(self) -> str:
        """The next line that is not blank, unless it opens something new."""
        line = next(iter(self._ahead(1)), "")
        opens = any(start.match(line) for start in (_NUMBER, _OVER_END, _OVER_START, _FACT))
        return "" if opens or _HEADING.fullmatch(line[:99]) else _unlabelled(line)

    def _pop(self) -> str:
        if line := self._peek():
            while not self.lines[self.at]:
                self.at += 1
            self.at += 1
        return line

    def _ball(self, line: str) -> Entry | None:
        entry, mark = Entry(), None
        if number := _NUMBER.match(line):
            entry.over = 0 if number["over"] in "oO" else int(number["over"])
            entry.ball = int(number["ball"])
            entry.bowled_at = read_time(number["time"] or "", self.account.date)
            mark, line = self._mark(_unlabelled(line[number.end() :]) or self._pop())
        elif " to " not in line[:80].lower():
            return None
        else:
            entry.count, line = self._count(line)

        if headline := read_headline(line):
            entry.bowler, entry.batter = headline.bowler, headline.batter
            result, text = headline.result, headline.text
            if not result and not text:
                result, text = read_outcome(self._pop())
        else:
            result, text = read_outcome(line)
            if result and (after := read_headline(text)) and after.batter[0].isupper():
                entry.bowler, entry.batter, text = after.bowler, after.batter, after.text
        if not number and not (headline and result):
            return None
        entry.text = self._description(text)

        # "5w" counts the runs that "wide" leaves open.
        first = mark if mark and (mark.extra or (result and result.runs is None)) else None
        entry.take(first, result, mark, None if result or mark else outcome_in_passing(entry.text))
        entry.doubtful = not entry.has_result
        if entry.wicket:
            card = [line for line in self._ahead(2) if re.search(r"\d ?\(\d+[bm]", line)]
            entry.dismissal = dismissal_told(" ".join([entry.text, *card]))
        return entry

    def _mark(self, line: str) -> tuple[Result | None, str]:
        """The scorebook's mark that may follow a ball's number, and what follows that."""
        if len(line.split()) < 3 and "," not in line[:-1] and (mark := read_mark(line)):
            line = self._pop() if self._adjoins() or read_headline(self._peek()) else ""
            return mark, self._pop() if read_mark(line) and read_headline(self._peek()) else line
        lead = _LEADING_MARK.match(line)
        if lead and (mark := read_mark(lead[1] or lead[2])):
            return mark, line[lead.end() :]
        return None, line

    def _count(self, line: str) -> tuple[int, str]:
        """A ball's place in its innings, given before it or above its mark, and the rest."""
        if found := _COUNT.match(line):
            return int(found[1] or 0), line[found.end() :]
        above = [line for line in self.lines[max(0, self.at - 5) : self.at - 1] if line][-2:]
        counts = (int(found[1]) for found in map(_COUNT.fullmatch, above) if found and found[1])
        return next(counts, 0), line

    def _description(self, text: str) -> str:
        """With the lines below that belong to it."""
        below = self._peek()
        if not text and self._adjoins() and not (_is_ball(below) or _COUNT.fullmatch(below)):
            text = "" if read_mark(below) else self._pop()
        parts = [text]
        while self.at < len(self.lines) and self.lines[self.at][:1].islower():
            if not self._peek() or _is_ball(self._peek()):
                break
            parts.append(self._pop())
        text = " ".join(filter(None, parts))
        return _GLUED_CHATTER.split(text, maxsplit=1)[0] if self.run_together else text

    def _adjoins(self) -> bool:
        """Whether the next line belongs to this ball: no blank line between, or one after each."""
        spaced = not any(self.lines[max(0, self.at - 2) : self.at - 1]) and self.at > 2
        alone = not _NUMBER.match(self.lines[self.at - 1])
        return any(self.lines[self.at : self.at + 1]) or (spaced and alone)

    def _aside(self, line: str) -> None:
        account = self.account
        if len(line) < 80 and _HEADING.fullmatch(line):
            self.headings.append(read_innings(line))
        elif "(Playing XI)" in line:
            account.players += read_line_up(line)
        elif fact := _FACT.match(line):
            match fact[1].lower():
                case "match" | "teams":
                    sides = read_sides(fact[2])
                    if (
                        sides
                        and account.entries
                        and account.teams
                        and set(sides) != set(account.teams)
                    ):
                        raise BadInputError("it holds many matches: give each its own file")
                    account.teams = sides or account.teams
                case "date":
                    account.date = read_date(fact[2])
                case "competition":
                    account.competition = fact[2][:200]
                case "players":
                    account.players += read_line_up(fact[2])
                case _ if account.entries:
                    _note_score(account.entries[-1], fact[2])

    def _attach_over_ends(self) -> None:
        """A summary stands just after its over's last ball, or just before it if newest first."""
        entries = self.account.entries
        for at, over, summary in self.over_ends:
            near = [e for e in entries[max(0, at - 2) : at + 2] if not e.doubtful and e.legal]
            last = [e for e in near if (e.over == over and e.ball >= 6) or e.place == (over + 1, 0)]
            if last:
                _note_score(max(last, key=lambda entry: entry.place), summary)


def _note_score(entry: Entry, summary: str) -> None:
    if score := read_score(summary):
        entry.run_totals["summary"], entry.wicket_totals["summary"] = score
        if side := _SIDE.search(summary):
            entry.side_hint = side[1]


def _unlabelled(line: str) -> str:
    return line[label.end() :] if (label := _LABEL.match(line)) else line


def _is_ball(line: str) -> bool:
    headline = read_headline(line[count.end() :] if (count := _COUNT.match(line)) else line)
    return bool(headline and headline.result and headline.batter[0].isupper())
