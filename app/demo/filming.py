"""Films the sample match, and writes down the truth about it as a case folder."""

import csv
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import av
import cv2
import numpy as np
from numpy.typing import NDArray

from app.demo import graphics, play, script, shots
from app.demo.camera import Image
from app.demo.sound import SAMPLE_RATE_HZ, sound_track

VIDEO = "match.mp4"
FPS = 25
TICK_AFTER_S = 2.0


@dataclass(frozen=True)
class Take:
    """A shot in its place in the broadcast."""

    shot: shots.Shot
    start_s: float
    state: script.State
    ball: script.Ball
    contact_s: float

    @property
    def end_s(self) -> float:
        return round(self.start_s + self.shot.length_s, 2)

    def view(self, time_s: float) -> str:
        released = self.shot is shots.DELIVERY and time_s >= self.contact_s + play.RELEASE_S
        return "stroke" if released else self.shot.view

    def picture(self, time_s: float) -> Image:
        picture = self.shot.draw(self.ball, time_s - self.start_s)
        if not self.shot.replay and self.shot is not shots.TITLE:
            ticked = time_s >= self.contact_s + TICK_AFTER_S
            graphics.score_bug(self.state.after(self.ball) if ticked else self.state)(picture)
        return picture


def running_order() -> list[Take]:
    innings = script.innings()
    takes = [Take(shots.TITLE, 0, *innings[0], contact_s=0)]
    for state, ball in innings:
        contact_s = round(takes[-1].end_s + shots.RUN_UP_S, 2)
        for shot in (shots.DELIVERY, *(shots.FOLLOWING[name] for name in ball.then)):
            takes.append(Take(shot, takes[-1].end_s, state, ball, contact_s))
    return takes


def _moments(takes: Sequence[Take], per_s: int) -> Iterator[tuple[Take, float]]:
    for take in takes:
        first, last = (int(np.ceil(round(s * per_s, 6))) for s in (take.start_s, take.end_s))
        yield from ((take, count / per_s) for count in range(first, last))


def write_video(
    path: Path,
    pictures: Iterable[Image],
    size_px: tuple[int, int],
    fps: int,
    sound: NDArray[np.float32],
) -> None:
    with av.open(path, "w", options={"movflags": "faststart"}) as file:
        # One thread makes the same file on any number of cores.
        options = {"preset": "ultrafast", "crf": "26", "g": str(fps), "threads": "1"}
        video = file.add_stream("libx264", fps, options)
        video.codec_context.width, video.codec_context.height = size_px
        audio = file.add_stream("aac", SAMPLE_RATE_HZ, {"aac_coder": "fast"}, layout="mono")
        samples = av.AudioFrame.from_ndarray(sound[None], "fltp", "mono")
        samples.sample_rate, samples.pts = SAMPLE_RATE_HZ, 0
        file.mux([*audio.encode(samples), *audio.encode()])
        for picture in pictures:
            planes = np.asarray(cv2.cvtColor(picture, cv2.COLOR_RGB2YUV_I420), np.uint8)
            file.mux(video.encode(av.VideoFrame.from_numpy_buffer(planes, "yuv420p")))
        file.mux(video.encode())


def write_table(path: Path, header: str, rows: Iterable[Iterable[object]]) -> None:
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file, delimiter="\t", lineterminator="\n").writerows([header.split(), *rows])


def write_truth(folder: Path, live: Iterable[Take]) -> None:
    """The commentary, and when each of its balls is on screen."""
    (folder / "commentary.txt").write_text(script.commentary(), encoding="utf-8")
    write_table(
        folder / "truth.tsv",
        "video innings ball bowler batter outcome start_s end_s contact_s",
        (
            (VIDEO, 1, t.state.next_ball, t.state.bowler, t.state.striker, t.ball.outcome,
             t.start_s, t.end_s, t.contact_s)
            for t in live
        ),
    )  # fmt: skip


def draw_match(folder: Path) -> None:
    """Writes match.mp4, commentary.txt, truth.tsv, cuts.tsv and views.tsv into `folder`."""
    folder.mkdir(parents=True, exist_ok=True)
    takes = running_order()
    live = [take for take in takes if take.shot is shots.DELIVERY]
    sound = sound_track(takes[-1].end_s, ((take.contact_s, take.ball) for take in live))
    pictures = (take.picture(time_s) for take, time_s in _moments(takes, FPS))
    write_video(folder / VIDEO, pictures, shots.SIZE_PX, FPS, sound)
    write_truth(folder, live)
    cuts = ((VIDEO, take.start_s, "cut") for take in takes[1:])
    write_table(folder / "cuts.tsv", "video time_s kind", cuts)
    views = ((s, take.view(s), int(take.shot.replay)) for take, s in _moments(takes, 2))
    write_table(folder / "views.tsv", "time_s view replay", views)
