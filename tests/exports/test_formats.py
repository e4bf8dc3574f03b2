"""Each format, read back with a parser that is not ours."""

import csv
import io
import zipfile
from dataclasses import replace
from email.message import Message
from fractions import Fraction

import av
import pytest
import webvtt
from hypothesis import given
from hypothesis import strategies as st
from kloppy import sportscode
from opentimelineio.adapters import read_from_string
from opentimelineio.opentime import from_timecode

from app.exports.formats import FORMATS
from app.exports.naming import file_stem, one_line
from app.exports.selection import Needs
from app.exports.timecodes import NTSC
from tests.exports.shelves import ball, event, shelve, video, video_at

AWKWARD = '=SUM(A1) <b>&amp;</b> "Mūller", ]]> 🏏\x0b\n\n00:01.000 --> 00:02.000\u2028002  BL V C'
AWKWARD_LINE = '=SUM(A1) <b>&amp;</b> "Mūller", ]]> 🏏 00:01.000 --> 00:02.000 002 BL V C'


def rows_in(content, **dialect):
    return list(csv.DictReader(io.StringIO(content.decode("utf-8-sig"), newline=""), **dialect))


def cues_in(content):
    return webvtt.from_string(content.decode()).captions


def codes_in(content):
    return sportscode.load(io.BytesIO(content)).codes


def edl_in(content, rate=25):
    return read_from_string(content.decode(), "cmx_3600", rate=rate)


def otio_in(content):
    return read_from_string(content.decode(), "otio_json")


def clips_in(timeline):
    return list(timeline.video_tracks()[0])


def seconds_of(clip):
    return clip.source_range.start_time.to_seconds(), clip.source_range.duration.to_seconds()


def files_in(response):
    assert response.headers["content-type"] == "application/zip"
    with zipfile.ZipFile(io.BytesIO(response.content)) as zipped:
        return {name: zipped.read(name) for name in zipped.namelist()}


def name_of(response):
    header = Message()
    header["content-disposition"] = response.headers["content-disposition"]
    *_, (_, name) = header.get_params(header="content-disposition")
    return name if isinstance(name, str) else name[2].encode("latin-1").decode()


@pytest.fixture
def match(library):
    """Thirty pulls a minute apart, a cut, and a pull that no video shows."""
    film = video()
    balls = [ball(film, 3600 + 60 * n) for n in range(30)]
    return shelve(library, [film], [*balls, ball(film, 10, "cut hard", ["cut"]), ball()])


def test_every_format_holds_every_hit_at_its_seconds(match, client, export):
    hits = client.get("search", params={"q": "pull", "limit": 100, "lag_s": 1}).json()["hits"]
    spans = [(hit["start_s"], hit["end_s"]) for hit in hits]
    assert spans == [(3598.5 + 60 * n, 3603 + 60 * n) for n in range(30)]

    def exported(format):
        return export(format, q="pull", limit=5, offset=7, lag_s=1)

    assert exported("json").json()["hits"] == [hit | {"note": ""} for hit in hits]
    for row, hit in zip(rows_in(exported("csv").content), hits, strict=True):
        plain = {k: v for k, v in hit.items() if not isinstance(v, list | dict)}
        assert {k: row[k] for k in plain} == {
            k: "" if v is None else str(v) for k, v in plain.items()
        }
        assert (row["stroke"], float(row["clip_stroke_s"])) == ("pull", hit["clip"]["stroke_s"])
    cues = cues_in(exported("vtt").content)
    assert (len(cues), cues[1].start, cues[1].end) == (30, "01:00:58.500", "01:01:03.000")
    assert cues[1].text == "0.2 Okoro to Arden\npulled away"
    codes = codes_in(exported("sportscode").content)
    assert [(c.timestamp.total_seconds(), c.end_timestamp.total_seconds()) for c in codes] == spans
    assert {(c.code, c.labels["Batter"], c.labels["Stroke"]) for c in codes} == {
        ("pull", "Arden", "pull")
    }
    for timeline in edl_in(exported("edl").content), otio_in(exported("otio").content):
        for clip, (start_s, end_s) in zip(clips_in(timeline), spans, strict=True):
            assert seconds_of(clip) == pytest.approx((start_s, end_s - start_s), abs=0.021)
            assert clip.media_reference.target_url == "match.mp4"
        assert timeline.audio_tracks()[0].duration() == timeline.video_tracks()[0].duration()


def test_lists_keep_hits_with_no_video_and_timelines_count_them(match, export):
    listed = rows_in(export("csv", f"matches/{match}").content)
    assert [row["sequence"] for row in listed] == [str(n) for n in range(1, 33)]
    assert (listed[0]["start_s"], listed[-1]["start_s"], listed[-1]["clip_url"]) == (
        "3598.0",
        "",
        "",
    )
    assert [export("json", q="pull", all=all).json()["total"] for all in (False, True)] == [30, 31]
    for response in export("vtt", f"matches/{match}"), export("vtt", all=True):
        cues = cues_in(response.content)
        assert (len(cues), response.headers["sightscreen-without-video"]) == (31, "1")
        assert "cut hard" in cues[0].text  # Cues must be in order of time.


def test_a_search_with_no_hits_gives_empty_files(match, export):
    def exported(format):
        return export(format, q="xylophone").content

    assert rows_in(exported("csv")) == cues_in(exported("vtt")) == []
    assert codes_in(exported("sportscode")) == []
    assert not edl_in(exported("edl")).find_clips()
    assert not otio_in(exported("otio")).find_clips()


def test_a_timeline_of_a_match_with_no_video_is_refused(library, client):
    match = shelve(library, [], [ball(), ball()])
    refusal = client.get(f"matches/{match}/export?format=edl")
    assert refusal.status_code == 422
    assert "No video shows" in refusal.json()["detail"]


def test_users_text_stays_text(library, client, export):
    film = video("../Mūller\u2028;=1 *.mp4")
    balls = [ball(film, 10, AWKWARD, batter="@Zoë", bowler="x;=1+1"), ball(film, 20)]
    shelve(library, [film], balls, title=AWKWARD)
    items = [{"record_id": row.id, "note": AWKWARD} for row in balls]
    made = client.post("playlists", json={"title": '../Zoë\r\nX: "1"', "items": items}).json()
    playlist = f"playlists/{made['id']}"

    table = export("csv", playlist)
    assert name_of(table) == "Zoë X 1.csv"
    assert table.content.startswith(b"\xef\xbb\xbf")
    first, _ = rows_in(table.content)
    assert (first["text"], first["note"], first["batter"]) == (*[f"'{AWKWARD}"] * 2, "'@Zoë")
    for delimiter in ",;":
        lines = csv.reader(io.StringIO(table.text, newline=""), delimiter=delimiter)
        assert not [cell for line in lines for cell in line if cell.startswith(tuple("=+-@"))]
    assert export("json", playlist).json()["hits"][0]["text"] == AWKWARD
    first, _ = cues_in(export("vtt", playlist).content)
    assert first.text.splitlines()[1:] == [AWKWARD_LINE] * 2
    first, _ = codes_in(export("sportscode", playlist).content)
    assert first.labels["Commentary"] == AWKWARD_LINE
    first, _ = clips_in(edl_in(export("edl", playlist).content))
    assert f"COMMENT: {AWKWARD_LINE}" in first.metadata["cmx_3600"]["comments"]
    first, _ = clips_in(otio_in(export("otio", playlist).content))
    assert (first.markers[0].name, first.markers[0].comment) == (AWKWARD_LINE, AWKWARD)


@given(st.text(st.characters(), max_size=150) | st.sampled_from(["..", "NUL", "con.x", "é" * 200]))
def test_any_text_makes_a_file_name(text):
    stem = file_stem(text)
    assert 0 < len(stem.encode()) <= 101
    assert stem[0] not in ".- " and stem[-1] not in ". " and not set(stem) & set('/\\:"*?<>|\0')
    assert stem.upper().split(".")[0] not in ("NUL", "CON")
    assert len(one_line(text).splitlines()) <= 1


def test_each_video_has_a_file_of_its_own(library, export):
    films = [video("a.mp4"), video("A.mkv"), video("a.mp4")]
    first = shelve(library, films[:2], [ball(films[0], 10), ball(films[1], 20)], title="One/Two")
    shelve(library, films[2:], [ball(films[2], 30)], title="..")
    captions = files_in(export("vtt", f"matches/{first}"))
    assert {name: cues_in(file)[0].start for name, file in captions.items()} == {
        "a.vtt": "00:00:08.000",
        "A (2).vtt": "00:00:18.000",
    }
    codes = files_in(export("sportscode"))
    assert sorted(name.split("/")[0] for name in codes) == ["One Two", "One Two", "export"]
    assert sorted(codes_in(file)[0].timestamp.seconds for file in codes.values()) == [8, 18, 28]
    for timeline in edl_in(export("edl").content), otio_in(export("otio").content):
        places = {clip.media_reference.target_url for clip in clips_in(timeline)}
        assert sorted(place.rpartition("/")[2] for place in places) == ["A.mkv", "a.mp4", "a.mp4"]
    reels = {clip.metadata["cmx_3600"]["reel"] for clip in clips_in(edl_in(export("edl").content))}
    assert reels == {"A001", "A002", "A003"}


@pytest.mark.parametrize(
    ("fps", "rate", "source_in"),
    [
        (29.97, 30 * NTSC, "03:00:00;00"),
        (59.94, 60 * NTSC, "03:00:00;01"),
        (23.976, 24 * NTSC, "02:59:49:05"),
        (30, 30, "03:00:00:00"),
        (12.5, 25, "03:00:00:00"),
        (100, 50, "03:00:00:00"),
        (29.3, 30 * NTSC, "03:00:00;00"),
    ],
)
def test_three_hours_in_a_cut_is_on_its_frame(library, export, fps, rate, source_in):
    film = video(fps=fps)
    match = f"matches/{shelve(library, [film], [ball(film, 10_802)])}"
    edl = export("edl", match)
    assert edl.text.splitlines()[3].split()[4] == source_in
    assert f"FCM: {'DROP' if ';' in source_in else 'NON-DROP'} FRAME" in edl.text
    for timeline in edl_in(edl.content, rate), otio_in(export("otio", match).content):
        assert seconds_of(clips_in(timeline)[0]) == pytest.approx((10_800, 4), abs=1 / rate)


def test_mixed_rates_keep_their_seconds(library, export):
    films = [video("a.mp4", 25), video("b.mp4", 29.97, sound=False), video("c.mp4", 25)]
    films[2].info["timecode"] = "99:99:99;99"
    shelve(library, films, [ball(film, 9001.5) for film in films])
    edl, otio = edl_in(export("edl").content), otio_in(export("otio").content)
    assert [clip.duration().rate for clip in clips_in(otio)] == [25, 30 * NTSC, 25]
    for timeline in edl, otio:
        for clip in clips_in(timeline):
            assert seconds_of(clip) == pytest.approx((9000, 3.5), abs=0.04)
        assert [part.schema_name() for part in timeline.audio_tracks()[0]] == [
            "Clip",
            "Gap",
            "Clip",
        ]


def test_cuts_count_from_the_videos_own_timecode(library, export, tmp_path):
    with av.open(tmp_path / "tape.mov", "w") as file:
        file.metadata["timecode"] = "10:00:00:00"
        stream = file.add_stream("mpeg4", Fraction(30_000, 1001))
        for _ in range(3):
            file.mux(stream.encode(av.VideoFrame(64, 48, "yuv420p")))
    film = video_at(tmp_path / "tape.mov")
    film.duration_s = 2000
    shelve(library, [film], [ball(film, 1002.5)])
    assert "FCM: NON-DROP FRAME" in (edl := export("edl")).text
    assert " V     C        10:16:40:00 " in edl.text
    (clip,) = clips_in(otio_in(export("otio").content))
    assert clip.available_range().start_time == from_timecode("10:00:00:00", 30 * NTSC)
    assert clip.source_range.start_time == from_timecode("10:16:40:00", 30 * NTSC)
    assert (clip.markers[0].marked_range.start_time - clip.source_range.start_time).value == 45


def test_a_list_of_more_than_999_events_is_split(library, export):
    film = video(sound=False)
    match = shelve(library, [film], [ball(film, 2 + 10 * n) for n in range(1001)], title="Long")
    lists = files_in(export("edl", f"matches/{match}"))
    assert list(lists) == ["Long 001.edl", "Long 002.edl"]
    assert lists["Long 001.edl"].count(b" C    ") == 999
    assert b"\r\n999  MATCH001 V     C        02:46:20:00" in lists["Long 001.edl"]
    rest = clips_in(edl_in(lists["Long 002.edl"]))
    assert [seconds_of(clip) for clip in rest] == [(9990, 4), (10_000, 4)]


def test_a_list_is_split_before_its_timecodes_reach_midnight(library, export):
    film = video()
    events = [event(film, 2) for _ in range(4)]
    for long in events:
        long.end_s = 7 * 3600
    lists = files_in(export("edl", f"matches/{shelve(library, [film], events)}"))
    assert [len(clips_in(edl_in(file))) for file in lists.values()] == [3, 1]


def test_football(library, export):
    film = video()
    goal = event(film, 100, clock_s=65, player="Ørsted", text="Ørsted heads in")
    match = shelve(library, [film], [goal, event(film, 200, "yellow_card"), event(kind="foul")])
    (row,) = rows_in(export("csv", q="goal").content)
    assert (row["kind"], row["player"], row["clip_moment_s"]) == ("goal", "Ørsted", "100.0")
    cues = cues_in(export("vtt", f"matches/{match}").content)
    assert cues[0].text == "2' Goal, Ørsted\nØrsted heads in"
    codes = codes_in(export("sportscode", f"matches/{match}").content)
    assert [code.code for code in codes] == ["goal", "yellow_card"]
    for format, read in ("edl", edl_in), ("otio", otio_in):
        clips = clips_in(read(export(format, f"matches/{match}").content))
        assert [seconds_of(clip) for clip in clips] == [(98, 4), (198, 4)]


def test_refusals_say_why(match, client, monkeypatch):
    monkeypatch.setitem(FORMATS, "otio", replace(FORMATS["otio"], needs=Needs(max_hits=29)))
    for path, status, cause in [
        ("search/export?q=pull&format=otio", 413, "30 hits"),
        (f"matches/{match}/export?format=otio", 413, "29 at most"),
        ("search/export?format=pdf", 422, "'sportscode'"),
        ("matches/none/export", 404, "No match"),
        ("playlists/none/export", 404, "No playlist"),
    ]:
        refusal = client.get(path)
        assert (refusal.status_code, cause in refusal.json()["detail"]) == (status, True)
