"""What a page shows, and which moment of the demo match that is."""

import base64

import av
import cv2
import numpy as np

from tests.servers import PATIENCE_S, until

PATIENCE_MS = PATIENCE_S * 200
SIZE_PX = (96, 54)
GRAB = """video => {
    if (!video.paused || video.seeking || video.readyState < 2) return null;
    const canvas = Object.assign(document.createElement("canvas"), {width: 384, height: 216});
    canvas.getContext("2d").drawImage(video, 0, 0, 384, 216);
    return canvas.toDataURL().split(",")[1];
}"""


def button(scope, name):
    return scope.get_by_role("button", name=name, exact=True)


def video_has(page, condition):
    """Waits for something like "video.ended" to hold."""
    video = page.locator("video")
    until(lambda: video.evaluate(f"video => {condition}"), condition, PATIENCE_MS / 1000)


def clock_s(page):
    minutes, seconds = page.locator(".clock").inner_text().split(":")
    return 60 * int(minutes) + float(seconds)


def _signature(grey):
    small = cv2.resize(grey, SIZE_PX, interpolation=cv2.INTER_AREA).astype(np.float32).ravel()
    return (small - small.mean()) / small.std()


class Screen:
    """Tells the time by the pixels, so that a clock that lies does not pass."""

    def __init__(self, video):
        with av.open(video) as file:
            frames = [
                (f.time, _signature(f.to_ndarray()[: f.height])) for f in file.decode(video=0)
            ]
        self.times_s, self.signatures = map(np.array, zip(*frames, strict=True))

    def time_of(self, grey):
        return self.times_s[np.argmax(self.signatures @ _signature(grey))]

    def shown_s(self, page):
        """The time of the frame on which the page's video has stopped."""
        video = page.locator("video")
        png = until(lambda: video.evaluate(GRAB), "a still picture", PATIENCE_MS / 1000)
        pixels = np.frombuffer(base64.b64decode(png), np.uint8)
        return self.time_of(cv2.imdecode(pixels, cv2.IMREAD_GRAYSCALE))

    def times_in(self, video):
        """The time of each frame of a file that was cut from the match."""
        with av.open(video) as file:
            return [self.time_of(f.to_ndarray()[: f.height]) for f in file.decode(video=0)]
