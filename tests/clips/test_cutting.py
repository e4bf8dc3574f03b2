import re
from fractions import Fraction

import av
import numpy as np
import pytest
from PIL import Image

from app.errors import BadInputError
from app.span import Span
from app.video.clips import Piece, write_jpeg, write_mp4
from app.video.probe import probe
from app.video.sizes import STILL_HEIGHT, capped
from tests.numbered_video import beeps_in, number_in, numbers_in, pictures_in, write_numbered

SOURCES = {
    "plain.mp4": {},
    "late.ts": {"start_s": 600},
    "milliseconds.mkv": {},
    "old.avi": {"codec": "mpeg4", "sound": False},
    "deep.mp4": {"pixels": "yuv422p10le"},
    "turned.mp4": {"rotation": 90},
    "turned_back.mov": {"rotation": -90},
    "upside_down.mp4": {"rotation": 180},
    "anamorphic.ts": {"codec": "mpeg2video", "pixel_aspect": Fraction(4, 3), "size": (144, 108)},
    "odd.webm": {"codec": "libvpx", "size": (193, 109), "sound": False},
}


@pytest.fixture
def out(tmp_path):
    return tmp_path / "out.mp4"


@pytest.mark.parametrize("name", SOURCES)
def test_a_clip_holds_exactly_its_frames_upright_with_its_sound_in_step(name, tmp_path, out):
    source = write_numbered(tmp_path / name, 7, **SOURCES[name])
    with av.open(source) as container:  # Sound that starts first moves the player's zero.
        lead_s = next(container.decode(video=0)).time - container.start_time / av.time_base

    write_mp4([Piece(source, Span(4.59 + lead_s, 6.19 + lead_s))], out)

    pictures = pictures_in(out)
    assert [number_in(picture) for picture in pictures] == list(range(115, 155))
    assert pictures[0].shape[:2] == ((192, 108) if "turned" in name else (108, 192))
    assert pictures[0][10, 10] == pytest.approx([200, 30, 30], abs=12)
    with av.open(out) as container:
        kinds = [(s.codec_context.name, s.codec_context.format.name) for s in container.streams]
        assert next(container.decode(video=0)).rotation == 0
    if SOURCES[name].get("sound", True):
        assert kinds == [("h264", "yuv420p"), ("aac", "fltp")]
        assert beeps_in(out) == pytest.approx([0.4, 1.4], abs=0.005)
    else:
        assert kinds == [("h264", "yuv420p")]
    assert out.read_bytes().index(b"moov") < out.read_bytes().index(b"mdat")


@pytest.mark.parametrize("start_s", [0.5, 1.0, 1.0177, 2.002])
def test_a_fractional_rate_loses_and_doubles_no_frame(start_s, tmp_path, out):
    source = write_numbered(tmp_path / "in.mkv", 5, rate=Fraction(30000, 1001), sound=False)
    write_mp4([Piece(source, Span(start_s, start_s + 2))], out)
    first = int(np.ceil(start_s * 30000 / 1001 - 0.01))
    assert numbers_in(out) == list(range(first, first + 60))


def test_av1_skips_no_frame_once_the_clip_has_begun(tmp_path, out):
    options = {"preset": "12"}
    source = write_numbered(tmp_path / "in.mp4", 2, codec="libsvtav1", sound=False, options=options)
    write_mp4([Piece(source, Span(1.6, 2))], out)
    assert numbers_in(out) == list(range(40, 50))


def test_reordered_frames_in_an_avi_play_evenly(tmp_path, out):
    options = {"x264-params": "bframes=3:b-adapt=0:scenecut=0"}
    source = write_numbered(tmp_path / "in.avi", 4, sound=False, options=options)
    write_mp4([Piece(source, Span(3.2, 5))], out)
    numbers = numbers_in(out)
    assert numbers[0] == pytest.approx(80, abs=2)
    assert numbers == list(range(numbers[0], numbers[0] + len(numbers)))


def test_a_broadcast_need_not_give_every_picture_a_time(tmp_path, out):
    source = write_numbered(tmp_path / "in.ts", 4, sound=False)
    data = bytearray(source.read_bytes())
    for number, header in enumerate(re.finditer(b"\0\0\1\xe0", bytes(data))):
        if number % 5 == 3:
            data[header.start() + 7] = 0  # The flags that say which timestamps follow.
    source.write_bytes(data)
    write_mp4([Piece(source, Span(1.6, 3.2))], out)
    assert numbers_in(out) == list(range(40, 80))


def test_a_picture_that_a_variable_rate_holds_stays_on_screen(tmp_path, out):
    frames = [*range(50), *range(100, 150)]
    source = write_numbered(tmp_path / "in.mp4", 6, frames=frames, sound=False)
    write_mp4([Piece(source, Span(3, 4.4))], out)
    assert numbers_in(out) == [49] * 25 + list(range(100, 110))


def test_a_clip_ends_with_its_video(tmp_path, out):
    source = write_numbered(tmp_path / "in.mp4", 2)
    write_mp4([Piece(source, Span(1.8, 5))], out)
    assert numbers_in(out) == list(range(45, 50))


def test_a_broadcast_that_changes_size_keeps_its_shape(tmp_path, out):
    wide = write_numbered(tmp_path / "a.ts", 1, sound=False, start_s=1)
    square = write_numbered(tmp_path / "b.ts", 1, sound=False, start_s=2, size=(216, 216))
    wide.write_bytes(wide.read_bytes() + square.read_bytes())
    write_mp4([Piece(wide, Span(0.8, 1.2))], out)
    pictures = pictures_in(out)
    assert [number_in(picture) for picture in pictures[:5]] == list(range(20, 25))
    assert [number_in(picture[:, 42:150]) for picture in pictures[5:]] == list(range(5))


def test_a_damaged_stretch_keeps_the_rest_on_time(tmp_path, out):
    source = write_numbered(tmp_path / "in.ts", 6, sound=False)
    data = bytearray(source.read_bytes())
    data[len(data) * 4 // 10 : len(data) // 2] = bytes(len(data) // 10)
    source.write_bytes(data)
    write_mp4([Piece(source, Span(1, 5))], out)
    numbers = numbers_in(out)
    assert numbers != list(range(25, 125))
    assert (len(numbers), numbers[0], numbers[-1]) == (100, 25, 124)


def test_fields_are_not_left_combed(tmp_path, out):
    with av.open(tmp_path / "in.ts", "w") as file:
        stream = file.add_stream("libx264", 25, {"x264-params": "tff=1", "qp": "1"})
        stream.codec_context.width = stream.codec_context.height = 96
        for number in range(10):
            picture = np.zeros((96, 96, 3), np.uint8)
            picture[0::2, : 8 * number] = picture[1::2, : 8 * number + 4] = 255
            file.mux(stream.encode(av.VideoFrame.from_ndarray(picture)))
        file.mux(stream.encode())

    write_mp4([Piece(tmp_path / "in.ts", Span(0, 0.4))], out)

    def combing(path):
        return np.abs(np.diff(pictures_in(path)[5][8:-8].astype(int), axis=0)).max()

    assert combing(tmp_path / "in.ts") > 200
    assert combing(out) < 60


@pytest.mark.parametrize("transfer", ["log100", "log316", "arib-std-b67"])
def test_wide_gamut_video_is_cut_whatever_its_transfer(transfer, tmp_path, out):
    tags = {"x264-params": f"colorprim=bt2020:colormatrix=bt2020nc:transfer={transfer}"}
    video = write_numbered(tmp_path / "a.mp4", 1, sound=False, options=tags)
    write_mp4([Piece(video, Span(0.2, 0.4))], out)
    assert numbers_in(out) == [*range(5, 10)]


def test_a_reel_joins_videos_of_different_sizes_and_rates(tmp_path, out):
    wide = write_numbered(tmp_path / "wide.mp4", 4, size=(384, 216))
    square = write_numbered(tmp_path / "square.mp4", 4, size=(96, 96), rate=50, sound=False)
    pieces = [Piece(wide, Span(0.6, 1.4)), Piece(square, Span(2, 3)), Piece(wide, Span(2.8, 3.2))]
    done = []

    write_mp4(pieces, out, quick=False, progress=done.append)

    pictures = pictures_in(out)
    assert [number_in(p) for p in pictures[:40]] == list(np.repeat(range(15, 35), 2))
    assert [number_in(p[:, 84:300]) for p in pictures[40:90]] == list(range(100, 150))
    assert pictures[60][:, :80].max() < 20
    assert [number_in(p) for p in pictures[90:]] == list(np.repeat(range(70, 80), 2))
    assert beeps_in(out) == pytest.approx([0.4, 2.0], abs=0.005)
    assert done == [1, 2, 3]


def test_a_reel_of_odd_rates_takes_a_standard_one(tmp_path, out):
    paths = [write_numbered(tmp_path / f"{rate}.mp4", 1, rate=rate) for rate in (25, 31)]
    write_mp4([Piece(path, Span(0, 1)) for path in paths], out)
    assert (probe(out).fps, probe(out).duration_s) == (30, 2)


def test_sound_can_be_left_out_and_the_height_capped(tmp_path, out):
    source = write_numbered(tmp_path / "in.mp4", 1)
    write_mp4([Piece(source, Span(0, 1))], out, sound=False, max_height=54)
    with av.open(out) as container:
        assert [stream.type for stream in container.streams] == ["video"]
    assert pictures_in(out)[0].shape == (54, 96, 3)


def test_a_still_is_the_picture_at_its_time(tmp_path):
    write_jpeg(write_numbered(tmp_path / "in.mp4", 4), 3.0, tmp_path / "still")
    with Image.open(tmp_path / "still") as image:
        assert (image.format, number_in(np.asarray(image))) == ("JPEG", 75)
        assert image.getpixel((10, 10)) == pytest.approx((200, 30, 30), abs=12)


def test_a_concat_list_opens_no_other_file(tmp_path, out):
    write_numbered(tmp_path / "private.mp4", 1)
    (tmp_path / "list.mp4").write_text("ffconcat version 1.0\nfile private.mp4\n")
    with pytest.raises(BadInputError):
        write_mp4([Piece(tmp_path / "list.mp4", Span(0, 1))], out)


def test_every_awkward_container_gives_a_clip_and_a_still(corpus, tmp_path, out):
    paths = [path for path in (corpus / "containers").iterdir() if path.suffix != ".txt"]
    assert paths
    for path in paths:
        info = probe(path)
        span = Span(info.duration_s * 0.2, info.duration_s * 0.2 + 0.4)
        write_mp4([Piece(path, span)], out, max_height=180)
        write_jpeg(path, span.start_s, tmp_path / "still.jpg")
        assert probe(out).duration_s == pytest.approx(0.4, abs=0.05), path.name
        with Image.open(tmp_path / "still.jpg") as image:
            assert image.size == capped((info.width, info.height), STILL_HEIGHT), path.name
