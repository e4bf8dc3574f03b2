import numpy as np
import pytest

from app.errors import BadInputError
from app.span import Span
from app.video.decode import pictures, samples
from app.video.probe import probe
from tests.numbered_video import BITS, write_numbered


def number_in(picture):
    return int((picture.grey((BITS, 4))[-1] > 127) @ (1 << np.arange(BITS)))


@pytest.mark.parametrize(("name", "start_s"), [("a.mp4", 0), ("a.mkv", 0), ("a.ts", 7)])
@pytest.mark.parametrize("span", [Span(0.49, 0.7), Span(3.99, 4.3)])
def test_pictures_come_at_the_players_times(tmp_path, name, start_s, span):
    video = write_numbered(tmp_path / name, 6, start_s=start_s, sound=False)
    assert probe(video).duration_s == pytest.approx(6)
    numbers = [n for n in range(150) if span.start_s <= n / 25 < span.end_s]
    seen = [(number_in(picture), picture.time_s) for picture in pictures(video, span)]
    assert seen == [(n, pytest.approx(n / 25)) for n in numbers]


@pytest.mark.parametrize("keyframes_apart", [10, 50, 125, 250])
def test_samples_cover_every_chunk_however_far_apart_the_keyframes(tmp_path, keyframes_apart):
    options = {"g": str(keyframes_apart), "sc_threshold": "0", "preset": "superfast"}
    video = write_numbered(tmp_path / "a.mp4", 30, sound=False, options=options)
    seen = [p for span in (Span(0, 13.3), Span(13.3, 30)) for p in samples(video, span, 2.5)]
    gaps_s = np.diff([picture.time_s for picture in seen], prepend=-0.1, append=30)
    assert gaps_s.min() > 0 and gaps_s.max() < 3
    assert len(seen) < 20
    assert [number_in(picture) for picture in seen] == [round(p.time_s * 25) for p in seen]


def test_av1_gives_every_picture_and_samples_between_keyframes(tmp_path):
    options = {"preset": "12", "g": "125"}
    video = write_numbered(tmp_path / "a.mp4", 6, codec="libsvtav1", sound=False, options=options)
    assert [number_in(picture) for picture in pictures(video, Span(1.59, 2))] == [*range(40, 50)]
    times_s = [picture.time_s for picture in samples(video, Span(0, 6), 2.5)]
    assert np.diff(times_s, append=6).max() < 3


def test_reordered_pictures_in_an_avi_come_in_order_of_time(tmp_path):
    options = {"x264-params": "bframes=3:b-adapt=0:scenecut=0"}
    video = write_numbered(tmp_path / "a.avi", 4, sound=False, options=options)
    seen = list(pictures(video, Span(1, 3)))
    assert np.diff([picture.time_s for picture in seen]) == pytest.approx(0.04)
    assert set(np.diff([number_in(picture) for picture in seen])) == {1}


def test_an_avi_with_reordered_pictures_is_sampled_throughout(tmp_path):
    options = {"x264-params": "bframes=3:b-adapt=0:scenecut=0:keyint=50"}
    video = write_numbered(tmp_path / "a.avi", 12, sound=False, options=options)
    seen = list(samples(video, Span(0, 12), 2.5))
    assert np.diff([picture.time_s for picture in seen], prepend=0, append=12).max() < 3
    assert [p.time_s for p in seen] == pytest.approx([number_in(p) / 25 for p in seen], abs=0.1)


@pytest.mark.parametrize(("matrix", "cause"), [("YCgCo", "YCgCo"), ("bt2020c", "constant lumin")])
def test_colours_that_cannot_be_converted_are_refused_by_name(tmp_path, matrix, cause):
    tags = {"x264-params": f"colormatrix={matrix}"}
    video = write_numbered(tmp_path / "a.mp4", 0.2, sound=False, options=tags)
    with pytest.raises(BadInputError, match=rf"a\.mp4 .*{cause}.*BT\.709"):
        probe(video)
