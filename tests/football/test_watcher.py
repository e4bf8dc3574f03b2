from types import SimpleNamespace

import cv2
import numpy as np
import pytest

from app.football.scorebug import read_clock, read_score
from app.football.watcher import BugWatcher
from app.video.sound import loudness_db
from tests.football.broadcast import Broadcast, drawn_camera

LAYOUTS = {
    "one line": [("KES {home}-{away} MAR  {clock}", 30, 30)],
    "at the bottom": [("{clock}   Kestrel Bay {home} - {away} Marlow", 150, 340)],
    "clock beneath": [("KES  {home}  {away}  MAR", 30, 26), ("{clock}", 70, 50)],
    "far apart": [("KES {home}:{away} MAR", 30, 30), ("{clock}", 560, 30)],
    "a row each": [("KES  {home}", 30, 26), ("MAR  {away}", 30, 50), ("{clock}", 30, 74)],
}


@pytest.mark.parametrize("layout", LAYOUTS)
def test_the_bug_is_found_and_followed(layout):
    watcher, scene = BugWatcher(patience_s=10), Broadcast().play(9).scenes[0]
    for time_s, (clock_s, home, away) in enumerate([(598, 0, 0), (599, 1, 0), (600, 1, 1)]):
        image = drawn_camera(scene, time_s, (640, 360))
        for pattern, x, y in LAYOUTS[layout]:
            text = pattern.format(
                clock="{:02}:{:02}".format(*divmod(clock_s, 60)), home=home, away=away
            )
            (width, _), _ = cv2.getTextSize(text, 2, 0.5, 1)
            cv2.rectangle(image, (x - 6, y - 18), (x + width + 6, y + 6), (240, 240, 240), -1)
            cv2.putText(image, text, (x, y), 2, 0.5, (10, 10, 60), 1, cv2.LINE_AA)
        clock, score = watcher.read(SimpleNamespace(time_s=time_s, rgb=image.copy))
        assert read_clock(clock.text).seconds == clock_s
        assert read_score(score.text).score == (home, away)


@pytest.mark.parametrize("suffix", [".mkv", ".ts"])
def test_loudness_rises_when_the_crowd_does(tmp_path, suffix):
    match = Broadcast().add("play", 6).add("play", 4, roar=True)
    path = match.film(tmp_path / f"crowd{suffix}", height=36, bug=False)
    quiet, _, loud, after_the_end = loudness_db(path, np.array([4, 5.7, 6.3, 10.5, 12]))
    assert loud == pytest.approx(20 * np.log10(6000 / 32768), abs=2)
    assert loud - quiet > 12 and np.isnan(after_the_end)
