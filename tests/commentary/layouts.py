"""Ways of writing a match down, after the manner of sites, feeds, scrapers and scorers."""

import csv
import io
import json
import textwrap
from html import escape

from tests.commentary.invented import innings_of, overs_of

LAYOUTS = {}
CHATTER = ["Back to you, Sam", "Drinks. They need to get to 60 here", "7.30 pm: the lights are on"]
KINDS = {"wide": "wides", "no ball": "noballs", "bye": "byes", "leg bye": "legbyes", "": ""}


def layout(keeps="names text"):
    """Registers a writer, with what it keeps beyond numbers and outcomes."""

    def register(write):
        LAYOUTS[write.__name__] = write, keeps.split()
        return write

    return register


def table(rows, separator=",", header=True):
    out = io.StringIO()
    writer = csv.DictWriter(out, list(rows[0]), delimiter=separator)
    if header:
        writer.writeheader()
    writer.writerows(rows)
    return out.getvalue()


def nth(number):
    return f"{number}{ {1: 'st', 2: 'nd', 3: 'rd'}.get(number, 'th') }"


def over_runs(over):
    return sum(b.runs for b in over)


# Pasted and typed text


@layout()
def one_line_each(balls):
    return "\n".join(f"{b.number} {b.line}" for b in balls)


@layout("names text teams")
def club_sheet(balls):
    return "Match: Harbour Kings v Valley Rovers\nDate: 2024-05-04\n\n" + "\n\n".join(
        f"{one[0].side} innings\n" + one_line_each(one) for one in innings_of(balls)
    )


@layout()
def cricinfo_paste(balls):
    lines = []
    for over in reversed(overs_of(balls)):
        end = over[-1]
        if end.ball == 6 and end.legal:
            lines += [f"END OF OVER {end.over + 1}", f"{over_runs(over)} runs"]
            lines += [f"{end.code}: {end.score}/{end.down}", "CRR: 9.50", end.batter, "12 (9b 1x4)"]
            lines += [end.bowler, "2-0-19-1"]
        for b in reversed(over):
            lines += [b.number, b.mark, f"{b.players}, {b.cricinfo}", b.text]
            lines += [f"{b.batter} b {b.bowler} 12 (9b 1x4 0x6) SR: 133.33"] * bool(b.how)
        lines += ["", CHATTER[end.over % 3], ""]
    return "\n".join(lines)


@layout()
def cricinfo_paste_glued(balls):
    return "\n".join(
        f"{b.number}{b.mark}\n{b.players}, {b.cricinfo}\n{b.text}" for b in reversed(balls)
    )


@layout()
def cricinfo_paste_spaced(balls):
    return "\n\n".join(
        f"{b.number}\n\n{b.mark}\n\n{b.players}, {b.cricinfo}\n\n{b.text}" for b in reversed(balls)
    )


@layout()
def cricinfo_old_paste(balls):
    lines = []
    for over in overs_of(balls):
        lines += [f"{b.number}\t\n{b.line}\n" for b in over]
        end = over[-1]
        lines.append(
            f"End of over {end.over + 1} ({over_runs(over)} runs) {end.side} {end.score}/{end.down}"
            f"\n{end.bowler}\t2-0-19-1\n{end.batter}\t12* (9b 1x4)"
        )
    return "\n".join(lines)


@layout()
def cricbuzz_paste(balls):
    lines = []
    for over in reversed(overs_of(balls)):
        end = over[-1]
        lines += [f"{end.over + 1}", f"Runs Scored: {over_runs(over)}"]
        lines += [" ".join(b.mark for b in over), f"Score after {end.over + 1} overs"]
        lines += [f"{end.code} {end.score}-{end.down}", end.batter, "12(9)", end.bowler, "2-0-19-1"]
        for b in reversed(over):
            lines += [f"{b.players}, THAT'S OUT!! Bowled!!"] * bool(b.how)
            lines += [b.number, f"{b.players}, {b.cricbuzz}, {b.text}"]
        lines.append(f"{end.bowler} [1.0-0-9-0] is back into the attack")
    return "\n".join(lines)


@layout()
def last_ball_as_whole_over(balls):
    return "\n".join(
        f"{f'{b.over + 1}.0' if b.ball == 6 and b.legal else b.number} {b.line}" for b in balls
    )


@layout()
def wrapped(balls):
    return "\n".join(
        textwrap.fill(f"{b.number} {b.line}", 56, break_on_hyphens=False) for b in balls
    )


@layout()
def one_paragraph(balls):
    return " ".join(f"{b.number} {b.line}." for b in balls)


@layout()
def news_blog(balls):
    return "\n".join(
        f"{b.number} overs ({b.runs} Runs)\n{b.bowler} To {b.batter}\n{b.cricinfo}! {b.text}"
        for b in reversed(balls)
    )


@layout()
def dashes(balls):
    return "\n".join(f"Over {b.number}: {b.players} - {b.cricinfo} - {b.text}" for b in balls)


@layout()
def mark_first(balls):
    return "\n".join(f"{b.mark}\n{b.number}\n{b.line}" for b in balls)


@layout("names")
def scoring_app(balls):
    return "\n".join(f"{b.number} {b.players}: {b.cricinfo.upper()}" for b in balls)


@layout()
def chat_export(balls):
    return "\n".join(f"[{b.time:%H:%M:%S}] {b.number} {b.line}" for b in balls)


@layout()
def unnumbered_lines(balls):
    return "\n".join(b.line for b in balls)


@layout()
def unnumbered_newest_first(balls):
    return "\n".join(b.line for b in reversed(balls))


@layout()
def markdown_table(balls):
    rows = [f"| {b.number} | {b.mark} | {b.line} |" for b in balls]
    return "\n".join(["| Ball | Result | Commentary |", "|---|---|---|", *rows])


@layout()
def python_list(balls):
    return str([{"over": b.number, "commentary": b.line} for b in balls])


# Tables


@layout("names teams")
def deliveries_table(balls):
    return table([
        {"match_id": 7, "inning": b.innings, "batting_team": b.side, "bowling_team": b.other_side,
         "over": b.over + 1, "ball": b.nth, "batsman": b.batter, "non_striker": b.partner,
         "bowler": b.bowler, "is_super_over": int(b.innings > 2), "wide_runs": b.of("wide"),
         "bye_runs": b.of("bye"), "legbye_runs": b.of("leg bye"), "noball_runs": b.of("no ball"),
         "penalty_runs": 0, "batsman_runs": b.bat, "extra_runs": b.extras, "total_runs": b.runs,
         "player_dismissed": b.batter * bool(b.how), "dismissal_kind": b.how, "fielder": ""}
        for b in balls
    ])  # fmt: skip


def _extras_by_type(b):
    return {
        "ID": 1312200, "innings": b.innings, "overs": b.over, "ballnumber": b.nth,
        "batter": b.batter, "bowler": b.bowler, "non-striker": b.partner,
        "extra_type": KINDS[b.extra] or "NA", "batsman_run": b.bat, "extras_run": b.extras,
        "total_run": b.runs, "non_boundary": 0, "isWicketDelivery": int(bool(b.how)),
        "player_out": b.batter if b.how else "NA", "kind": b.how or "NA", "BattingTeam": b.side,
    }  # fmt: skip


@layout("names teams")
def extras_by_type(balls):
    return table([_extras_by_type(b) for b in balls])


@layout("names teams")
def sorted_by_batter(balls):
    return table([_extras_by_type(b) for b in sorted(balls, key=lambda b: (b.batter, b.text))])


@layout("names teams")
def analyst_table(balls):
    words = {0: "no run", 4: "four", 6: "six"}
    return table([
        {"p_match": 99, "inns": b.innings, "bat": b.batter, "p_bat": 4000 + len(b.batter),
         "team_bat": b.side, "bowl": b.bowler, "team_bowl": b.other_side, "ball": b.ball,
         "ball_id": f"{b.over}.{b.nth:02}",
         "outcome": b.extra or ("out" if b.how else words.get(b.bat, "run")),
         "score": b.runs, "out": bool(b.how), "dismissal": b.how, "over": b.over + 1,
         "noball": b.of("no ball"), "wide": b.of("wide"), "byes": b.of("bye"),
         "legbyes": b.of("leg bye"), "inns_runs": b.score, "inns_wkts": b.down, "batruns": b.bat,
         "line": "ON_THE_STUMPS", "length": "FULL", "shot": "PULL"}
        for b in balls
    ])  # fmt: skip


@layout()
def numbered_players(balls):
    return table([
        {"comment_id": 110 + at, "season": 2024, "match_id": 1359475, "match_name": "HK v VR",
         "home_team": "HK", "away_team": "VR", "current_innings": b.code, "innings_id": b.innings,
         "over": b.over + 1, "ball": b.ball, "runs": b.runs,
         "shortText": f"{b.players}, {b.cricinfo}", "isBoundary": b.bat in (4, 6),
         "isWide": b.extra == "wide", "isNoball": b.extra == "no ball", "batsman1_name": b.batter,
         "batsman1_runs": 12, "bowler1_name": b.bowler, "bowler1_overs": f"1.{b.ball}",
         "batsman2_name": b.partner, "wicket_id": "1.0" * bool(b.how), "text": b.text,
         "preText": CHATTER[at % 3], "postText": ""}
        for at, b in enumerate(balls)
    ])  # fmt: skip


@layout()
def data_frame_index(balls):
    return table([{"": at, "0": b.number, "1": b.line} for at, b in enumerate(reversed(balls))])


@layout()
def no_header(balls):
    return table([{1: b.number, 2: b.mark, 3: b.line} for b in balls], header=False)


@layout()
def no_header_split(balls):
    rows = [{1: b.number, 2: b.bowler, 3: b.batter, 4: b.cricinfo, 5: b.text} for b in balls]
    return table(rows, "\t", header=False)


@layout()
def one_column(balls):
    return table([{"commentary": f"{b.number} {b.line}"} for b in balls])


@layout()
def unknown_names(balls):
    return table([
        {"c1": b.number, "c2": b.mark, "c3": f"{b.players}, {b.cricinfo}", "c4": b.text}
        for b in balls
    ])  # fmt: skip


@layout()
def class_names(balls):
    return table([
        {"ds-text-tight-s": b.number, "ds-flex": b.mark, "ds-leading-none": f"{b.players},",
         "ds-font-bold": b.cricinfo, "ci-html-content": b.text}
        for b in balls
    ])  # fmt: skip


@layout()
def decimal_commas(balls):
    return "sep=;\n" + table([
        {"Over": b.number.replace(".", ","), "Bowler": b.bowler, "Batter": b.batter,
         "Result": b.mark, "Notes": b.text}
        for b in balls
    ], ";")  # fmt: skip


@layout("names text teams")
def club_spreadsheet(balls):
    return "Harbour Kings v Valley Rovers,,\n,,\n" + table([
        {"Batting side": b.side * (b.over == 0 and b.nth == 1),
         "Over": b.over + 1 if b.nth == 1 else "",
         "Ball": b.ball, "Bowler": b.bowler * (b.nth == 1), "On strike": b.batter,
         "Runs": b.bat, "Extras": b.mark * bool(b.extra) if not b.bat else "nb" * bool(b.extra),
         "Wicket": b.how, "Comments": b.text}
        for b in balls
    ])  # fmt: skip


@layout()
def running_score_only(balls):
    return table([
        {"Inns": b.innings, "Overs": b.number, "Bowler Name": b.bowler, "Batter Name": b.batter,
         "Extra Type": b.extra, "Score": f"{b.score}/{b.down}", "Description": b.text}
        for b in balls
    ])  # fmt: skip


@layout()
def runs_and_extras(balls):
    return table([
        {"Innings": nth(b.innings), "Over No.": b.over, "Ball No.": b.ball, "Bowler": b.bowler,
         "Striker": b.batter, "Runs Scored": b.bat, "Extra Runs": b.extras,
         "Extra Type": b.extra.title(),
         "Wicket?": "Yes" if b.how else "No", "Total": b.score, "Ball Commentary": b.text}
        for b in balls
    ])  # fmt: skip


@layout()
def innings_ball_count(balls):
    return table([
        {"innings": b.innings, "over": b.over + 1, "ball_no": b.over * 6 + b.ball,
         "commentary": b.line}
        for b in balls
    ])  # fmt: skip


@layout("names text times")
def normalised_feed(balls):
    return table([
        {"inningNumber": b.innings, "oversUnique": f"{b.over}.{b.nth:02}", "oversActual": b.number,
         "totalRuns": b.runs, "batsmanRuns": b.bat, "isWicket": bool(b.how), "byes": b.of("bye"),
         "legbyes": b.of("leg bye"), "wides": b.of("wide"), "noballs": b.of("no ball"),
         "timestamp": b.time.isoformat(), "title": b.players,
         "commentTextItems": str([{"type": "HTML", "html": b.text}])}
        for b in reversed(balls)
    ])  # fmt: skip


@layout()
def tabs_and_open_quotes(balls):
    rows = [f"{b.number}\t{b.line}\t" + ('"a remark' if b.ball == 2 else "") for b in balls]
    return "\n".join(["ball\tcommentary\tpreText", *rows])


@layout()
def unquoted_commas(balls):
    return "\n".join(["over,commentary", *(f"{b.number},{b.line}" for b in balls)])


@layout("names text teams")
def team_innings_labels(balls):
    return table([
        {"Team": f"{b.side} {nth(1 + (b.innings > 2))} Inns", "Over_num": b.number,
         "Commentary": f"{b.players}, {b.cricbuzz}, {b.text}"}
        for one in innings_of(balls) for b in reversed(one)
    ])  # fmt: skip


# Feeds


def _bold(b):
    word = b.cricbuzz.split(",")[-1].strip()
    return (b.cricbuzz.replace(word, "B0$"), word) if b.runs > 3 or b.how else (b.cricbuzz, "")


def _millis(b):
    return int(b.time.timestamp() * 1000)


@layout("names text times teams")
def cricbuzz_full(balls):
    def item(b):
        outcome, word = _bold(b)
        return {
            "commText": f"{b.players}, {outcome}, {b.text}", "timestamp": _millis(b),
            "ballNbr": b.over * 6 + b.ball, "overNumber": float(b.number), "inningsId": b.innings,
            "event": "WICKET" if b.how else "NONE", "batTeamName": b.code,
            "commentaryFormats": {"bold": {"formatId": ["B0$"], "formatValue": [word]}}
            if word else {},
            "legalRuns": b.bat, "totalRuns": b.runs, "batTeamScore": b.score,
        }  # fmt: skip

    def chatter(b):
        return {"commText": CHATTER[0], "timestamp": _millis(b), "ballNbr": 0, "event": "NONE",
                "inningsId": b.innings, "totalRuns": 0, "batTeamScore": 0}  # fmt: skip

    innings = [
        {"inningsId": one[0].innings, "commentaryList": [chatter(one[-1]), *map(item, one[::-1])]}
        for one in innings_of(balls)
    ]
    header = {"team1": {"name": balls[0].side}, "team2": {"name": balls[0].other_side}}
    return json.dumps({"commentary": innings, "matchDetails": {"matchHeader": header}})


@layout("names text times")
def cricbuzz_wrapped(balls):
    return json.dumps({"comwrapper": [
        {"commentary": {
            "commtxt": f"{b.players}, {_bold(b)[0]}, {b.text}", "timestamp": _millis(b),
            "overnum": float(b.number), "inningsid": b.innings, "eventtype": "NONE",
            "commentaryformats": [{"type": "bold", "value": [{"id": "B0$", "value": _bold(b)[1]}]}],
        }}
        for b in reversed(balls)
    ]})  # fmt: skip


@layout()
def abbreviated_keys(balls):
    return json.dumps({"comm_lines": [
        {"comm": f"{b.players}, <b>{b.cricbuzz}</b>, {b.text}", "o_no": b.number,
         "i_id": str(b.innings), "evt": "other", "score": str(b.score), "wkts": str(b.down)}
        for b in reversed(balls)
    ]})  # fmt: skip


@layout()
def balls_within_overs(balls):
    return json.dumps({"comms": [
        {"innings_number": str(over[0].innings), "over_number": str(over[0].over + 1),
         "runs": over_runs(over), "ball": [
            {"overs_actual": b.number, "overs_unique": f"{b.over}.{b.nth:02}", "players": b.players,
             "event": b.cricinfo, "dismissal": f"{b.batter} b {b.bowler}" * bool(b.how),
             "text": b.text}
            for b in reversed(over)]}
        for over in reversed(overs_of(balls))
    ]})  # fmt: skip


@layout("names text times")
def events_with_over_ends(balls):
    events = []
    for over in overs_of(balls):
        events += [
            {"event": "wicket" if b.how else "ball", "over": str(b.over), "ball": str(b.ball),
             "score": "w" if b.how else b.mark.replace("w", "wd").replace("•", "0"),
             "commentary": f"{b.players}, {b.cricinfo}", "text": b.text, "run": b.runs,
             "noball_run": str(b.of("no ball")), "wide_run": str(b.of("wide")),
             "bat_run": str(b.bat),
             "noball": b.extra == "no ball", "wideball": b.extra == "wide", "four": b.bat == 4,
             "six": b.bat == 6, "timestamp": int(b.time.timestamp())}
            for b in over
        ]  # fmt: skip
        end = over[-1]
        events.append({"event": "overend", "over": end.over + 1, "runs": over_runs(over),
                       "score": f"{end.score}/{end.down}",
                       "commentary": "End of over"})  # fmt: skip
    return json.dumps({"status": "ok", "response": {"commentaries": events}})


@layout("names teams")
def nested_score(balls):
    return json.dumps({"data": {"id": 3, "balls": [
        {"ball": float(b.number), "scoreboard": f"S{b.innings}", "team": {"name": b.side},
         "batsman": {"id": 4, "fullname": b.batter}, "bowler": {"id": 9, "fullname": b.bowler},
         "score": {"name": "Catch Out" if b.how else b.cricinfo.title(),
                   "runs": b.bat + b.of("wide"),
                   "four": b.bat == 4, "six": b.bat == 6, "bye": b.of("bye"),
                   "leg_bye": b.of("leg bye"), "noball": b.of("no ball"), "is_wicket": bool(b.how)}}
        for b in balls
    ]}})  # fmt: skip


@layout("names")
def innings_from_zero(balls):
    return json.dumps({"data": {"bbb": [
        {"n": at, "inning": b.innings - 1, "over": b.over, "ball": b.ball,
         "batsman": {"id": "5a1f", "name": b.batter}, "bowler": {"id": "77b2", "name": b.bowler},
         "runs": b.bat, "extras": b.extras}
        | ({"penalty": b.extra} if b.extra else {}) | ({"dismissal": b.how} if b.how else {})
        for at, b in enumerate(balls)
    ]}})  # fmt: skip


@layout("names text times")
def timeline(balls):
    def listed(name):
        return ", ".join(reversed(name.split(" ", 1))) if " " in name else name

    codes = {"wide": "wd", "no ball": "nb", "bye": "b", "leg bye": "lb"}
    return json.dumps({"timeline": [{"type": "match_started"}] + [
        {"type": "wicket" if b.how else {4: "boundary", 6: "six"}.get(b.bat, "ball"),
         "time": b.time.isoformat(), "inning": b.innings, "over_number": b.over + 1,
         "ball_number": b.nth, "display_overs": b.number, "display_score": f"{b.score}/{b.down}",
         "commentary": {"text": b.text},
         "batting_params": {"striker": {"name": listed(b.batter)}, "runs_scored": b.bat,
                            "non_striker": {"name": listed(b.partner)}},
         "bowling_params": {"bowler": {"name": listed(b.bowler)}, "extra_runs_conceded": b.extras}
         | ({"extra_runs_type": codes[b.extra]} if b.extra else {})}
        for b in balls
    ]})  # fmt: skip


@layout()
def progress_objects(balls):
    return json.dumps({"commentaries": {"content": [
        {"type": "Ball", "details": {
            "countingProgress": {"innings": b.innings, "over": b.over + 1, "ball": b.ball},
            "activity": b.mark, "message": b.line, "facingBatsmanId": 164}}
        for b in reversed(balls)
    ]}})  # fmt: skip


@layout("names text teams")
def deep_nesting(balls):
    return json.dumps({"innings": [
        {"number": one[0].innings, "team": one[0].side, "overs": [
            {"number": over[0].over + 1, "bowler": over[0].bowler, "deliveries": [
                {"batter": b.batter, "outcome": b.mark, "comments": [{"message": b.text}]}
                for b in over]}
            for over in overs_of(one)]}
        for one in innings_of(balls)
    ]})  # fmt: skip


@layout()
def keyed_by_innings(balls):
    return json.dumps({
        f"innings{one[0].innings}": [{"ov": b.number, "txt": b.line} for b in one]
        for one in innings_of(balls)
    })  # fmt: skip


@layout("names text teams")
def keyed_by_team(balls):
    sides = {}
    for b in balls:
        sides.setdefault(b.side, []).append({"ball": b.number, "text": b.line})
    return json.dumps(sides)


@layout()
def keyed_by_id(balls):
    return json.dumps({"matchCommentary": {
        str(_millis(b)): {"commType": "commentary", "commText": b.line, "inningsId": b.innings,
                          "ballMetric": float(b.number), "event": ["none", "all"]}
        for b in balls
    }})  # fmt: skip


@layout()
def list_of_strings(balls):
    return json.dumps([f"{b.number} {b.line}" for b in balls])


@layout()
def list_of_pairs(balls):
    return json.dumps([[b.number, b.line] for b in balls])


@layout()
def columns(balls):
    return json.dumps({
        "over": {at: float(b.number) for at, b in enumerate(balls)},
        "commentary": {at: b.line for at, b in enumerate(balls)},
    })  # fmt: skip


@layout()
def json_lines(balls):
    return "\n".join(json.dumps({"over": [b.number], "comment": [b.line]}) for b in balls)


@layout()
def pages_in_one_call(balls):
    pages = [balls[at : at + 25] for at in range(0, len(balls), 25)]
    items = [{"items": [{"over": {"actual": b.number}, "text": b.line} for b in p]} for p in pages]
    return f"onScoring({json.dumps(items)});"


# Saved pages


def page(body):
    return f"<!DOCTYPE html><html><body><nav>SA 88/4 (15.2 ov)</nav>{body}</body></html>"


@layout()
def page_of_blocks(balls):
    return page("".join(
        f'<div class="row"><div><span>{b.number}</span></div><p>{escape(b.players)}, '
        f"<b>{b.cricbuzz}</b>, {escape(b.text)}</p></div>"
        for b in reversed(balls)
    ))  # fmt: skip


@layout()
def page_of_spans(balls):
    return page("".join(
        f"<li><span>{b.number}</span><span>{b.mark}</span><span>{escape(b.players)}, </span>"
        f"<span>{b.cricinfo}</span><p>{escape(b.text)}</p></li>"
        for b in balls
    ))  # fmt: skip


@layout()
def page_with_table(balls):
    cells = ((b.number, b.bowler, b.batter, b.mark, b.text) for b in balls)
    rows = [("Over", "Bowler", "Batsman", "Runs", "Commentary"), *cells]
    body = "".join("<tr>" + "".join(f"<td>{escape(c)}</td>" for c in row) + "</tr>" for row in rows)
    return page(f"<table>{body}</table>")


@layout("names text times")
def page_with_feed(balls):
    """It shows only its last over, and holds them all in a script."""
    shown = "".join(f"<p>{b.number} {escape(b.line)}</p>" for b in balls[:-7:-1])
    return page(f'{shown}<script type="application/json">{cricbuzz_wrapped(balls)}</script>')


# The Hundred, whose balls are counted through the innings


def hundred_paste(balls):
    return "\n".join(
        f"{b.over * 5 + b.ball}\n{b.mark}\n{b.players}, {b.cricinfo}\n{b.text}" for b in balls[::-1]
    )


def hundred_lines(balls):
    return "\n".join(f"Ball {b.over * 5 + b.ball}: {b.line}" for b in balls)


def hundred_table(balls):
    return table([
        {"innings": b.innings, "ball": b.over * 5 + b.ball, "commentary": b.line} for b in balls
    ])  # fmt: skip
