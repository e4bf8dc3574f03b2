import numpy as np
import pytest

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
