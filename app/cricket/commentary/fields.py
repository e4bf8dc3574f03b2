"""Which column of a table, or key of a feed, means what: by its name, checked by its values."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice, pairwise

from app.cricket.commentary.entry import follows
from app.cricket.commentary.wording import plain, read_headline, read_mark

Record = Mapping[str, str]

CODES = ("stroke", "length", "line", "variation", "field", "feet", "connection")
BLANKS = frozenset(
    ("", "-", "nan", "NaN", "None", "none", "NONE", "null", "Null", "NULL", "NA", "N/A")
)
BALL_NUMBER = re.compile(r"(?:(?i:over|ov) ?)?(\d{1,3})(?:[.,](1[0-2]|\d)|\.(\d)0)?(?: ov\w*)?")

_SYNONYMS = (
    (r"batsm[ae]n|batter|batting(?=player)", "bat"),
    (r"number|num|nbr", "no"),
    (r"innings?|inns", "inn"),
    (r"commentary|commentry|comments?|comms", "comm"),
    (r"description", "desc"),
    (r"deliver(?:y|ies)", "ball"),
    (r"wickets?|wkts?", "wkt"),
    (r"(?<=run)s|(?<=over)s|(?<=bye)s|(?<=wide)s|(?<=noball)s|(?<=extra)s(?!t)", ""),
)
_PERSON = r"(?:player|athlete)?(?:full|display|long)?(?:name)?"
_SIDE = r"(?:display|long|short)?(?:name)?"
_CODE = r"(?:type)?(?:name|id|desc)?"

# Each meaning's spellings, the surest first, as they stand after _SYNONYMS.
_MEANINGS = {
    "match": ["(?:match|fixture|game)(?:id|code|key)|pmatch", "match|game|fixture", "match(?:no|name|title)"],
    "innings": ["inn(?:no|id|index)?|period", "periodtext|inn(?:name|label|title)|currentinn"],
    "over": ["(?:over)?overno|over|ov|ovr|overid|overindex|runningover|set(?:no)?"],
    "ball": ["ball(?:no)?|overball(?:no)?|ball(?:no)?(?:in|of)over|ballid|actualballno"],
    "bowler": [f"bowler{_PERSON}|bowlerstrikerbowlname|bowl(?:ing)?(?:player)?(?:name)?|bowledby"],
    "batter": [f"(?:bat|striker|strikerbat|batstriker(?:bat)?|facing|onstrike|batting){_PERSON}"],
    "batter_id": ["(?:bat|striker)(?:player|athlete)?(?:id)?"],
    "others": [f"(?:nonstrik(?:er?|ing)(?:bat|batting)?|otherbat|otherbowler){_PERSON}"],
    "batting_team": [f"bat(?:ting)?(?:team|side){_SIDE}|teambat(?:ting)?{_SIDE}", f"(?:team|side){_SIDE}|currentinn"],
    "bowling_team": [f"(?:bowl(?:ing|er)?|fielding)(?:team|side){_SIDE}|teambowl(?:ing)?|opposition"],
    "text": [
        "comm(?:text|desc)?(?:items)?(?:html|text)?|ballcomm|(?:full|long)(?:comm|text|desc)",
        "text|desc|ball(?:desc|text)|notes?|remarks?|details|message|body|content|narrative",
        "(?!.*(?:pre|post|short|format|image|video|snippet)).*comm.*",
    ],
    "total": ["totalrun(?:onball|offball)?|runtotal|scorevalue|rt|ball(?:total)?run|run(?:on|off|this)ball"],
    "runs": ["run|r", "runscored|score|total|result|outcome"],
    "bat_runs": ["run(?:off(?:the)?)?bat|batrun|runscored|r|offbat"],
    "extras": ["extra|extrarun|runextra|totalextra"],
    "wide": ["(?:is|extra|run)?wide(?:run|ball)?|wd"],
    "no_ball": ["(?:is|extra|run)?noball(?:run|count)?|nb"],
    "leg_bye": ["(?:is|extra|run)?legbye(?:run)?|lb"],
    "bye": ["(?:is|extra|run)?bye(?:run)?"],
    "penalty": ["(?:extra|run)?penalt(?:y|ies)(?:run)?"],
    "four": ["is(?:four|bounda?ry)|four|boundary"],
    "wicket": ["(?:is)?(?:wkt|out|dismissal|dismissed)(?:ball|istrue|dismissal|fell|flag)?"],
    "dismissal": [
        "(?:wkt|dismissal|out)(?:type|kind|mode|method)?(?:name|id)?|howout|kind|modeofdismissal",
        "(?:wkt|dismissal)(?:text|desc|info)(?:short)?",
    ],
    "dismissed": ["(?:wkt)?player(?:out|dismissed)|dismissed(?:player|bat)"],
    "mark": [
        "(?:ball)?(?:outcome|result|event|score|run)(?:type|text)?|detail|playtype(?:desc)?"
        "|extra(?:type|kind)?|typeofextra|type"
    ],
    "run_totals": [
        "(?!.*(?:bat(?!team|tingteam)|bowl|striker|partner|rate|target|requir|predict|extra))"
        "(?:.*(?:score|total)|.*(?:total|inn|team|cum|current|running).*run)"
    ],
    "wicket_totals": [
        "(?!.*(?:bat(?!team|tingteam)|bowl|fallof))"
        "(?:.*(?:total|inn|team|cum|current|running|separator).*wkt|wkt(?:down|lost|fallen)?)"
    ],
    "time": ["(?:ball|bbb)?(?:timestamp|datetime|time)(?:utc)?|bowledat|createdat|wallclock"],
    "date": ["(?:info|match|start|matchheadermatchstart)?(?:dates?)|.*matchstarttimestamp"],
    "competition": ["(?:info|matchheader)?(?:competition|series|tournament|league|fixture(?=name)|event(?=name))(?:name|desc)?"],
    "teams": ["(?:info)?teams|(?:matchheader)?(?:team[12ab]|hometeam|awayteam)(?:name)?"],
    "line_up": ["infoplayers.*|team[12ab](?:11|xi|subs|players)|playingxi.*"],
    "balls_per_over": ["(?:info)?ballsperover"],
    "stroke": [f"(?:batting)?(?:shot|stroke)(?:played)?{_CODE}"],
    "length": [f"(?:pitch|ball|bowling)?length{_CODE}"],
    "line": [f"(?:pitch|ball|bowling)?line{_CODE}"],
    "variation": [f"(?:variation|bowlingdetail|bowltype|balltype){_CODE}"],
    "field": [f"(?:field(?:ing)?position|balldestination|region|area|direction){_CODE}"],
    "feet": [f"(?:batting)?(?:feet|foot|footwork){_CODE}"],
    "connection": [f"(?:batting)?(?:connection|contact){_CODE}"],
}  # fmt: skip
_NOT_THE_BALL = re.compile(r"bowl(?!ed)|rate|speed|kph|mph|remain|left|econ|unique|limit|^[xy]")


@lru_cache(maxsize=4096)
def spelling(name: str) -> str:
    name = re.sub(r"[^a-z0-9]", "", name.lower())
    for pattern, word in _SYNONYMS:
        name = re.sub(pattern, word, name)
    return name


@lru_cache(maxsize=4096)
def meanings(name: str) -> dict[str, int]:
    """What a name may mean, each with its rank: 0 is surest."""
    whole = spelling(re.sub(r"\(.*\)|^(?:data|node|attributes|fields|_source)\.", "", name[:80]))
    return {
        meaning: rank
        for meaning, patterns in _MEANINGS.items()
        for rank, pattern in reversed(list(enumerate(patterns)))
        if re.fullmatch(pattern, whole)
    }


def read_number(cell: str) -> tuple[int, int] | None:
    found = BALL_NUMBER.fullmatch(cell)
    return (int(found[1]), int(found[2] or found[3] or 0)) if found else None


def whole(cell: str) -> int | None:
    """The count in "4" or "4.0"."""
    digits = cell.removesuffix(".0").removesuffix(",0")
    return int(digits) if digits.isdecimal() and len(digits) < 5 else None


class Fields:
    """The columns of some records, looked up by meaning."""

    def __init__(self, records: Sequence[Record]) -> None:
        self.records = records
        self._samples: dict[str, list[str]] = {}
        self._names = list(dict.fromkeys(name for record in records for name in record))[:1000]
        ranked = defaultdict(list)
        for name in self._names:
            for meaning, rank in meanings(name).items():
                ranked[meaning].append((rank, name))
        self._named = {
            meaning: [name for _, name in sorted(names, key=lambda ranked: ranked[0])]
            for meaning, names in ranked.items()
        }

    def column(self, name: str) -> Iterator[str]:
        return (cell for record in self.records if (cell := record.get(name, "")) not in BLANKS)

    def sample(self, name: str) -> list[str]:
        if name not in self._samples:
            self._samples[name] = list(islice(self.column(name), 150))
        return self._samples[name]

    def share(self, name: str, test: Callable[[str], object], among: int = 150) -> float:
        cells = self.sample(name)[:among]
        return sum(bool(test(cell)) for cell in cells) / max(len(cells), 1)

    def all(
        self, meaning: str, test: Callable[[str], object] = bool, least: float = 0.8
    ) -> list[str]:
        return [name for name in self._named.get(meaning, []) if self.share(name, test) >= least]

    def one(self, meaning: str, test: Callable[[str], object] = bool, least: float = 0.8) -> str:
        """The best column, or "", which no record has."""
        return next(iter(self.all(meaning, test, least)), "")

    def has(self, meaning: str) -> bool:
        return meaning in self._named

    def ball_number(self) -> str:
        """The column of "12.3", whatever it is called: its values step like ball numbers."""

        def merit(name: str) -> float:
            if _NOT_THE_BALL.search(spelling(name)):
                return 0
            places = [place for cell in self.sample(name) if (place := read_number(cell))]
            if not places or sum(ball > 0 for _, ball in places) * 2 < len(places):
                return 0
            steps = [a != b and (follows(a, b) or follows(b, a)) for a, b in pairwise(places)]
            named = bool(re.search(r"over|ball|^ov", spelling(name)))
            return sum(steps) / max(len(steps), 1) + named * len(places) / len(self.sample(name))

        best = max(self._names, key=merit, default="")
        return best if best and merit(best) > 0.4 else ""

    def headlines(self) -> list[str]:
        """The columns whose cells begin "Starc to Kohli"."""

        def heads(cell: str) -> bool:
            return " to " in cell[:120].lower() and bool(read_headline(_after_number(plain(cell))))

        names = [n for n in self._names if not re.search("pre|post|toss", spelling(n))]
        return [name for name in names if self.share(name, heads, 60) >= 0.25]

    def texts(self) -> list[str]:
        """The columns of description: those so named, or else the wordiest."""
        if named := self.all("text", lambda cell: " " in cell or not read_mark(cell), 0.3):
            return [
                name
                for name in named
                if self.share(name, lambda c: re.search("[a-z]{3}|[A-Z]{3} ", c)) > 0.3
            ]
        wordy = [
            name
            for name in self._names
            if not meanings(name).keys() - {"mark", "runs"}
            and not re.search("dismiss|wkt|stat|pre|post", spelling(name))
            and self.share(name, lambda cell: cell.count(" ") > 2) > 0.4
            and len(set(self.sample(name))) * 3 > len(self.sample(name))
        ]
        return sorted(wordy, key=lambda name: -sum(map(len, self.sample(name))))[:1]


def _after_number(cell: str) -> str:
    return re.sub(r"^\d{1,3}\.\d\W*", "", cell)
