"""Pasted or typed text: Cricinfo's and Cricbuzz's layouts, and our own for club scorers."""

import re

from app.cricket.commentary.details import (
    read_date,
    read_innings,
    read_line_up,
    read_score,
    read_time,
)
from app.cricket.commentary.entry import Account, Entry
from app.cricket.commentary.wording import (
    dismissal_told,
    outcome_in_passing,
    plain,
    read_headline,
    read_mark,
    read_outcome,
)

_NUMBER = re.compile(
    r"[-*>#•\"' ]*(?:[\[(]?(?P<time>\d\d?:\d\d(?::\d\d)?)[\])]? (?=\D{0,6}\d+\.\d))?"
    r"(?:(?:over|ball|ov)s?[.:]? ?)?[\[(]?(?P<over>\d{1,3}|[oO])(?:\. ?|[,:;-])(?P<ball>1[0-2]|\d)"
    r"(?!\d|\.\d|-\d| ?(?:[ap]\.?m|km|kph|ks|mph|k|clicks|metres|m)\b)"
    r"(?: ov(?:er)?s?\b)?[\])]?[ .,:;|\"'\u2013\u2014-]*",
    re.I,
)
_GLUED_NUMBER = re.compile(r"(?<=[^\n])(?<!\n\d)(?<!\n\d\d)(?=\d{1,2}\.\d ?[A-Z][^,\n\d]{1,70},)")
_GLUED_CHATTER = re.compile(r"(?<=[a-z]{3})(?=[A-Z][a-z])|(?<=[a-z][.!])(?=[A-Z])|(?<=[\])])(?=\w)")
_LABEL = re.compile(
    r"(?:delivery|commentary|comment|description|text|outcome|result|runs): ?", re.I
)
_OVER_END = re.compile(
    r"(?:end of (?:the )?over:?\s*|score after |after over |after (?=\d+ overs))(\d{1,3})(?!\.[1-9])",
    re.I,
)
_SIDE = re.compile(r"([A-Z][A-Za-z]+(?: [A-Z][A-Za-z]+){0,3}):?\s*\d{1,3}[/-]\d")
_HEADING = re.compile(
    r"[#=*\[( -]*(?:(?:[A-Z][\w.'&]*,? ){0,5}[-(]? ?(?i:(?:\d(?:st|nd|rd|th)|first|second|third|fourth)"
    r" inn(?:ing)?s?|inn(?:ing)?s?[ :#-]*\d)\)?(?:[ ]?[:,(\u2013\u2014-] ?[A-Z][\w .'&]{0,40})?"
    r"|(?!End|The|Great|What|Super)(?:[A-Z][\w.'&]* ){1,5}(?i:innings))[\])#=*: -]*"
)
_FACT = re.compile(r"[#/ ]*(match|teams|date|competition|players|score) ?: ?(.+)", re.I)
_CHASE = re.compile(r"\(\d+ runs? required from \d|\btarget:? \d+\)", re.I)


def read_prose(text: str) -> Account:
    unglued = _GLUED_NUMBER.sub(lambda at: "\n" * _starts_ball(text, at.start()), text)
    lines = [part for line in unglued.split("\n") for part in plain(line).split("\n")]
    reader = _Reader(lines, run_together=len(unglued) - len(text) > text.count("\n"))
    account = reader.read()
    if len(account.entries) and _CHASE.search(text) and _one_innings(account.entries):
        for entry in account.entries:
            entry.innings = entry.innings or 2
    return account


def _starts_ball(text: str, at: int) -> bool:
    """Whether a number in mid-line opens a ball, as when a page was copied without line breaks."""
    if re.search(
        r"(?:^|\n)\W{0,3}(?:[A-Za-z]{2,5}[.:]? ?|[\d:]{4,8}\W{1,2})?\d{0,2}$",
        text[max(0, at - 20) : at],
    ):
        return False
    if text[at - 1].isdigit() and text[at + 1] == ".":
        return False
    headline = read_headline(plain(text[at : at + 200].split(".", 1)[1][1:].split("\n")[0]))
    return bool(headline and headline.result)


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
                summary = "\n".join([line[over.end() :][:80], *self._ahead(6)])
                self.over_ends.append((len(entries), int(over[1]) - 1, summary))
        self._attach_over_ends()
        named = sum(bool(entry.bowler) for entry in entries)
        numbered = sum(entry.ball >= 0 for entry in entries if entry.bowler)
        for entry in entries:
            if named:
                entry.doubtful |= not entry.bowler or (entry.ball < 0 and numbered * 2 > named)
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
        opens = _NUMBER.match(line) or _OVER_END.match(line) or _HEADING.fullmatch(line[:99])
        return "" if opens or _FACT.match(line) else _unlabelled(line)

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
            line = _unlabelled(line[number.end() :]) or self._pop()
            if mark := read_mark(line):
                line = self._pop()
                if read_mark(line) and read_headline(self._peek()):
                    line = self._pop()
            elif (lead := re.match(r"(\S{1,5})[ ,|]+(?=[A-Z])", line)) and (
                mark := read_mark(lead[1]) if not re.fullmatch("[BLNW]", lead[1]) else None
            ):
                line = line[lead.end() :]
        elif " to " not in line[:80].lower() or "THAT'S OUT" in line:
            return None
        else:
            line = re.sub(r"^(?:\d{1,3}[.):]?|[-*•]) ", "", line)

        if headline := read_headline(line):
            entry.bowler, entry.batter = headline.bowler, headline.batter
            result, text = headline.result, headline.text
            if not result and not text:
                result, text = read_outcome(self._pop())
        else:
            result, text = read_outcome(line)
        if not number and not (headline and result):
            return None
        if not text and not _is_ball(self._peek()) and self._adjoins():
            text = self._pop()
        while self.at < len(self.lines) and self.lines[self.at][:1].islower():
            if not self._peek() or _is_ball(self._peek()):
                break
            text = f"{text} {self._pop()}"
        entry.text = _GLUED_CHATTER.split(text, maxsplit=1)[0] if self.run_together else text

        counted_mark = mark if mark and mark.extra else None
        entry.take(counted_mark, result, mark, None if result or mark else outcome_in_passing(text))
        entry.doubtful = not entry.has_result
        if entry.wicket:
            after = [line for line in self._ahead(2) if re.search(r"\d ?\(\d+[bm]", line)]
            entry.dismissal = dismissal_told(" ".join([text, *after]))
        return entry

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
                    sides = re.split(r" (?:v|vs|versus)\.? ", fact[2].split(",")[0], flags=re.I)
                    account.teams = sides if len(sides) == 2 else account.teams
                case "date":
                    account.date = read_date(fact[2])
                case "competition":
                    account.competition = fact[2]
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
    headline = read_headline(line)
    return bool(headline and headline.result and headline.batter[0].isupper())
