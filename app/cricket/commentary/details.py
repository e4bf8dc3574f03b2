"""Small values in the forms that files write them: numbers, dates, scores, innings, names."""

import datetime as dt
import re
from contextlib import suppress
from functools import lru_cache

NO_DAY = dt.date(1970, 1, 1)

_LONGEST_NAME = 80
_CLOCK = re.compile(r"(?<![\d:])(\d\d?):(\d\d)(?::(\d\d))?(?: ?([aApP])\.?[mM])?")
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4}
_INNINGS = re.compile(
    r"\b(?:(\d)(?:st|nd|rd|th)|(first|second|third|fourth))[ _]?inn(?:ing)?s?\b"
    r"|(?<![a-z])inn(?:ing)?s?[ _:#-]*(\d)(?!\d)",
    re.I,
)
_SCORE = re.compile(r"(?<![\d./-])(\d{1,3}) ?(?:/|-| for ) ?(\d{1,3})(?![\d/]|-\d)")
_BALL_NUMBER = re.compile(r"(?:(?i:over|ov) ?)?(\d{1,3})(?:[.,](1[0-2]|\d)|\.(\d)0)?(?: ov\w*)?")
_DATE_FORMS = ("%Y %m %d", "%b %d %Y", "%B %d %Y", "%d %b %Y", "%d %B %Y", "%d %m %Y", "%m %d %Y")


def read_number(cell: str) -> tuple[int, int] | None:
    """The over and the ball in "12.3"."""
    found = _BALL_NUMBER.fullmatch(cell)
    return (int(found[1]), int(found[2] or found[3] or 0)) if found else None


@lru_cache(maxsize=1024)
def read_count(cell: str) -> int | None:
    """The count in "4" or "4.0"."""
    digits = cell.removesuffix(".0").removesuffix(",0")
    return int(digits) if digits.isdecimal() and len(digits) < 5 else None


@lru_cache(maxsize=256)
def read_innings(label: str) -> tuple[int | None, str]:
    """The number and the side in "2", "2nd innings", "RCB 1st Inns" or "India innings"."""
    if len(label) > _LONGEST_NAME:
        return None, ""
    if re.fullmatch(r"\d(?:\.0|st|nd|rd|th)?", label):
        return int(label[0]), ""
    if label.lower() in _ORDINALS:
        return _ORDINALS[label.lower()], ""
    number = None
    if found := _INNINGS.search(label):
        number = _ORDINALS[found[2].lower()] if found[2] else int(found[1] or found[3])
        label = label[: found.start()] + label[found.end() :]
    side = re.sub(r"(?i)\b(?:innings|batting|super over ?\d?)\b", "", label)
    side = side.strip(" :,()#=*_-\u2013\u2014")
    return number, side if re.search(r"[^\W\d]", side) else ""


def read_sides(title: str) -> list[str]:
    """The two in "India v Pakistan, 3rd match", or none."""
    sides = re.split(r"(?i) (?:v|vs|versus)\.? ", title[:200].split(",")[0])
    return [side.strip() for side in sides] if len(sides) == 2 else []


def read_score(text: str) -> tuple[int, int] | None:
    """Runs and wickets in "157/6", "157-6" or Australia's "6/157"."""
    if not (found := _SCORE.search(text)):
        return None
    runs, wickets = int(found[1]), int(found[2])
    return (runs, wickets) if wickets <= 10 else (wickets, runs) if runs <= 10 else None


def read_time(cell: str, day: dt.date | None = None) -> dt.datetime | None:
    """With no zone it is UTC, and with no day NO_DAY: what matters is the time between balls."""
    with suppress(ValueError, OverflowError):
        if re.fullmatch(r"1\d{9}(?:\d{3})?(?:\.\d+)?", cell):
            seconds = float(cell)
            return dt.datetime.fromtimestamp(seconds / 1000 if seconds > 1e11 else seconds, dt.UTC)
        if re.match(r"(?:19|20)\d\d-\d\d-\d\d[T ]\d\d:", cell):
            time = dt.datetime.fromisoformat(cell.removesuffix(" UTC"))
            return time if time.tzinfo else time.replace(tzinfo=dt.UTC)
        if clock := _CLOCK.search(cell[:_LONGEST_NAME]):
            hour, minute, second = (int(part or 0) for part in clock.groups()[:3])
            if clock[4]:
                hour = hour % 12 + 12 * (clock[4] in "pP")
            day = _read_day(cell[: clock.start()]) or day or NO_DAY
            return dt.datetime.combine(day, dt.time(hour, minute, second), dt.UTC)
    return None


def read_date(cell: str) -> dt.date | None:
    time = read_time(cell)
    return time.date() if time and time.date() != NO_DAY else _read_day(cell[:_LONGEST_NAME])


@lru_cache(maxsize=64)
def _read_day(cell: str) -> dt.date | None:
    """None for 01/02/2024, which is two different days."""
    if re.fullmatch(r"[34]\d{4}", cell):  # A spreadsheet's count of days.
        return dt.date(1899, 12, 30) + dt.timedelta(int(cell))
    words = re.findall(r"\d+|[A-Za-z]{3,}", re.sub(r"(?i)\b[a-z]+day\b", "", cell))
    days = set()
    for form in _DATE_FORMS if len(words) > 2 else ():
        with suppress(ValueError):
            days.add(dt.datetime.strptime(" ".join(words[:3]), form).date())
    return days.pop() if len(days) == 1 else None


def read_line_up(cell: str) -> list[str]:
    """The names in "India (Playing XI): Rohit Sharma(c), Shubman Gill"."""
    names = (read_name(name) for name in re.split(r"[,\n]", cell[:2000].rpartition(":")[2]))
    return [name for name in names if 0 < len(name.split()) <= 5]


@lru_cache(maxsize=1024)
def read_name(cell: str) -> str:
    """A player's or a side's name, with "Kohli, Virat" turned round; nothing for an id."""
    if len(cell) > _LONGEST_NAME or re.search(r"\d{3}|\d[a-f]+\d", cell):
        return ""
    parts = re.sub(r"\([^()]*\)|[*†]", " ", cell).split(", ")
    name = " ".join(" ".join(reversed(parts)).split())
    return name if re.search(r"[^\W\d_]", name) else ""


@lru_cache(maxsize=256)
def name_words(name: str) -> frozenset[str]:
    """The words by which two spellings of one player agree: not initials."""
    return frozenset(re.findall(r"[^\W\d_]{3,}", name.lower()))
