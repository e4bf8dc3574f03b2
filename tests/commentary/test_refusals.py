"""What is not commentary, or is past a limit, gets a message that names the file and the cause."""

import gzip
from contextlib import suppress

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from app.errors import BadInputError
from app.text import MAX_BYTES
from tests.commentary.invented import play
from tests.commentary.layouts import LAYOUTS
from tests.commentary.reading import read, workbook, zipped

ALIASES = "a: &a [x, x, x]\n" + "".join(
    f"{chr(98 + at)}: &{chr(98 + at)} [{', '.join(['*' + chr(97 + at)] * 50)}]\n" for at in range(9)
)
FAR_CORNERS = '<row><c r="A1"><v>1</v></c></row><row><c r="XFD1048576"><v>1</v></c></row>'
REFUSED = {
    "empty": (lambda: " \n", "it is empty"),
    "video": (lambda: b"\0\0\0\x18ftypmp42", "it is a video"),
    "pdf": (lambda: b"%PDF-1.7", "it is a PDF"),
    "binary": (lambda: bytes(range(256)), "it is not text"),
    "zip": (lambda: zipped({"a.txt": "a"}), "it is an archive"),
    "cut workbook": (lambda: workbook({"a": ""})[:300], "it is damaged"),
    "cut json": (lambda: '{"balls": [{"over": 0.1', "cut short at line 1"),
    "bare keys": (lambda: "{balls: [{over: 0.1}]}", "JSON is broken .* line 1, column 2"),
    "headless json": (lambda: '"over": 0.1, "runs": 4}]', "JSON is broken"),
    "broken yaml": (lambda: "balls:\n- ball: 0.1\n  text: a: b\n", "YAML is broken .* line 3"),
    "xml": (lambda: '<?xml version="1.0"?><match><ball n="0.1"/></match>', "it is XML"),
    "outline": (lambda: "1.1 Aims\n1.2 Means\n1.3 Results\n1.4 Thanks", "no deliveries"),
    "batting card": (
        lambda: "Batter,How out,Bowler,Runs\nCole,c Rao,Lowe,54\nFinn,lbw,Lowe,6\nMoss,b,Rao,4",
        "it is a scorecard",
    ),
    "bowling card": (
        lambda: "Bowler,Overs,Maidens,Runs\nLowe,9.3,0,5\nRao,9.4,0,4\nHill,8.2,0,4",
        "it is a scorecard",
    ),
    "match details": (lambda: "version,2.0\ninfo,team,A\ninfo,team,B", "only details of the match"),
    "large": (lambda: b"a" * (MAX_BYTES + 1), "the limit is 64 MB"),
    "large text": (lambda: "word " * 900_000, "the limit is 4 MB"),
    "packed": (lambda: gzip.compress(b"a" * (MAX_BYTES + 1), 1), "too large when unpacked"),
    "packed workbook": (lambda: workbook({"a": " " * MAX_BYTES}), "too large when unpacked"),
    "far corners": (lambda: workbook({"a": FAR_CORNERS}), "limit exceeded|too large"),
    "deep json": (lambda: '{"a":' * 100 + "1" + "}" * 100, "nested too deep"),
    "deeper json": (lambda: "[" * 100_000, "nested too deep"),
    "deep yaml": (lambda: "a:\n- " + "[" * 100 + "]" * 100, "nested too deep"),
    "deep page": (lambda: "<html>" + "<x-y>" * 5000, "nested too deep"),
    "yaml aliases": (lambda: ALIASES + "z:\n- 1\n", "1,500,000 values"),
    "endless match": (lambda: "0.1 Lowe to Cole, dot\n" * 10_001, "10,000 deliveries"),
}


@pytest.mark.parametrize("name", REFUSED)
def test_refusal(name):
    content, cause = REFUSED[name]
    with pytest.raises(BadInputError, match=rf"^filea\.txt: .*(?:{cause})"):
        read(content())


def test_text_can_always_be_stored():
    (ball,) = read('[{"ball": "0.1", "text": "Lowe to Cole, FOUR, \\ud800h\\u0000it"}]').deliveries
    assert ball.text == "hit"


def assert_sound_or_refused(content):
    with suppress(BadInputError):
        balls = read(content).deliveries
        ids = [(d.innings, d.sequence) for d in balls]
        assert ids
        assert ids == sorted(set(ids))
        for d in balls:
            assert min(d.runs, d.before.runs, d.before.wickets, d.before.balls, d.innings - 1) >= 0
            assert d.before.wickets <= 10


TEXTS = [write(play(0, overs=2)) for write, _ in LAYOUTS.values()]
PIECES = st.sampled_from(
    [*'\n,;\t"{}[]<>.:-09W', "", "0.0", "99.9", "null", "OUT", " to ", "wide", "1e999", "²", "-1"]
)
EDITS = st.lists(st.tuples(st.floats(0, 1), st.integers(0, 40), PIECES), min_size=1, max_size=6)


@settings(max_examples=300)
@given(st.sampled_from(TEXTS), EDITS)
def test_a_damaged_file_is_read_or_refused(text, edits):
    for where, length, piece in edits:
        at = int(where * len(text))
        text = text[:at] + piece + text[at + length :]
    assert_sound_or_refused(text)


@given(st.binary() | st.text().map(str.encode))
def test_any_bytes_are_read_or_refused(content):
    assert_sound_or_refused(content)
