"""What the name of a table's column, or of a feed's key, may mean."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache

Record = Mapping[str, str]

CODES = ("stroke", "length", "line", "variation", "field", "feet", "connection")

_SYNONYMS = (
    (r"batsm[ae]n|batter|batting(?=player)", "bat"),
    (r"number|num|nbr", "no"),
    (r"innings?|inns", "inn"),
    (r"commentary|commentry|comments?|comms", "comm"),
    (r"description", "desc"),
    (r"txt", "text"),
    (r"deliver(?:y|ies)", "ball"),
    (r"wickets?|wkts?", "wkt"),
    (
        r"(?<=run)s|(?<=over)s|(?<=bye)s|(?<=wide)s|(?<=ball)s(?!core|hot|peed|trik)|(?<=extra)s(?!t)",
        "",
    ),
)
_PERSON = r"(?:player|athlete)?(?:full|display|long)?(?:name)?"
_SIDE = r"(?:display|long|short)?(?:name)?"
_CODE = r"(?:type)?(?:name|id|desc)?"

# Each meaning's spellings, the surest first, as they stand after _SYNONYMS.
_MEANINGS = {
    "match": [
        "(?:match|fixture|game)(?:id|code|key)|pmatch",
        "match|game|fixture",
        "match(?:no|name|title)",
    ],
    "innings": ["inn(?:no|id|index)?|period", "periodtext|inn(?:name|label|title)|currentinn"],
    "over": ["(?:over)?overno|over|ov|ovr|overid|overindex|runningover|set(?:no)?"],
    "ball": ["ball(?:no)?|overball(?:no)?|ball(?:no)?(?:in|of)over|ballid|actualballno"],
    "bowler": [f"bowler{_PERSON}|bowlerstrikerbowlname|bowl(?:ing)?(?:player)?(?:name)?|bowledby"],
    "batter": [f"(?:bat|striker|strikerbat|batstriker(?:bat)?|facing|onstrike|batting){_PERSON}"],
    "batter_id": ["(?:bat|striker)(?:player|athlete)?(?:id)?"],
    "others": [f"(?:nonstrik(?:er?|ing)(?:bat|batting)?|otherbat|otherbowler){_PERSON}"],
    "batting_team": [
        f"bat(?:ting)?(?:team|side){_SIDE}|teambat(?:ting)?{_SIDE}",
        f"(?:team|side){_SIDE}|currentinn",
    ],
    "bowling_team": [
        f"(?:bowl(?:ing|er)?|fielding)(?:team|side){_SIDE}|teambowl(?:ing)?|opposition"
    ],
    "text": [
        "comm(?:text|desc)?(?:items)?(?:html|text)?|ballcomm|(?:full|long)(?:comm|text|desc)",
        "text|desc|ball(?:desc|text)|notes?|remarks?|details|message|body|content|narrative",
        "(?!.*(?:pre|post|short|format|image|video|snippet)).*comm.*",
    ],
    "total": [
        "totalrun(?:onball|offball)?|runtotal|scorevalue|rt|ball(?:total)?run"
        "|run(?:on|off|this)ball"
    ],
    "runs": ["run|r", "runscored|score|total|result|outcome"],
    "bat_runs": ["run(?:off(?:the)?)?bat|batrun|runscored|r|offbat"],
    "extras": ["extra|extrarun(?:conceded)?|runextra|totalextra"],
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
        "(?:ball)?(?:outcome|result|event|score|run)(?:type|text|name)?|detail|playtype(?:desc)?"
        "|extra(?:run)?(?:type|kind)?|typeofextra|type|activity"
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
    "date": ["(?:info|match|start)?dates?|.*matchstarttimestamp"],
    "competition": [
        "(?:info|matchheader)?(?:competition|series|tournament|league|(?:fixture|event)(?=name))"
        "(?:name|desc)?"
    ],
    "teams": ["(?:info)?teams|(?:matchheader)?(?:team[12ab]|hometeam|awayteam)(?:name)?"],
    "title": ["(?:match|fixture|game)(?:name|title|desc)?|name|title"],
    "line_up": ["infoplayers.*|team[12ab](?:11|xi|subs|players)|playingxi.*"],
    "balls_per_over": ["(?:info)?ballperover"],
    "head_start": ["penaltyrunpre"],
    "stroke": [f"(?:batting)?(?:shot|stroke)(?:played)?{_CODE}"],
    "length": [f"(?:pitch|ball|bowling)?length{_CODE}"],
    "line": [f"(?:pitch|ball|bowling)?line{_CODE}"],
    "variation": [f"(?:variation|bowlingdetail|bowltype|balltype){_CODE}"],
    "field": [f"(?:field(?:ing)?position|balldestination|region|area|direction){_CODE}"],
    "feet": [f"(?:batting)?(?:feet|foot|footwork){_CODE}"],
    "connection": [f"(?:batting)?(?:connection|contact){_CODE}"],
}

# In "batsman.runs" the first name changes what the second means; in "details.runs" it does not.
_OWNER = re.compile(
    r"(?!.*(?:params|details)$).*(?:bat|bowl|strik|over|inn|team|partner|field|wkt|dismiss|player"
    r"|athlete|umpire|venue|ground|series|video|image|format|toss|pre|post|review|replace)"
)
_LESS_SURE = 10


@lru_cache(maxsize=4096)
def spelling(name: str) -> str:
    name = re.sub(r"[^a-z0-9]", "", name[:80].lower())
    for pattern, word in _SYNONYMS:
        name = re.sub(pattern, word, name)
    return name


@lru_cache(maxsize=4096)
def meanings(name: str) -> dict[str, int]:
    """What a name may mean, each with its rank: 0 is surest."""
    name = re.sub(r"\(.*\)", "", name[:80])
    outer, _, inner = name.partition(".")
    found = {}
    if inner and " " not in name and not _OWNER.match(spelling(outer)):
        found = {meaning: rank + _LESS_SURE for meaning, rank in meanings(inner).items()}
    spelt = spelling(name)
    return found | {meaning: rank for meaning, rank, fits in _patterns() if fits.fullmatch(spelt)}


@cache
def _patterns() -> list[tuple[str, int, re.Pattern[str]]]:
    """The surest last. Plain text needs none, so they are compiled on first use."""
    return [
        (meaning, rank, re.compile(pattern))
        for meaning, patterns in _MEANINGS.items()
        for rank, pattern in reversed(list(enumerate(patterns)))
    ]
