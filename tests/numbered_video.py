"""Video whose every frame shows its own number, and whose sound beeps on every second."""

from fractions import Fraction

import av
import numpy as np

BITS = 12
BEEP_S = 0.1


def write_numbered(
    path, seconds, *, rate=25, size=(192, 108), codec="libx264", pixels="yuv420p", sound=True,
    start_s=0, frames=None, rotation=0, pixel_aspect=1, options=None,
):  # fmt: skip
    """`frames` are the numbers to keep, for a variable rate. The top left corner is red."""
    rate = Fraction(rate)
    with av.open(path, "w") as file:
        video = file.add_stream(codec, rate, {"g": "50"} | (options or {}))
        codec = video.codec_context
        (codec.width, codec.height), codec.pix_fmt, codec.thread_count = size, pixels, 1
        codec.sample_aspect_ratio = Fraction(pixel_aspect)
        if rotation:
            video.set_display_rotation(rotation)
        audio = file.add_stream("aac", 44_100, {"aac_coder": "fast"}) if sound else None
        second = np.arange(44_100, dtype=np.float32) / 44_100
        beep = np.sin(second * 2 * np.pi * 1000) * (second < BEEP_S) / 2
        seconds_heard = 0
        for number in frames or range(round(seconds * rate)):
            frame = av.VideoFrame.from_ndarray(
                np.rot90(_picture(number, size, rotation), -rotation // 90).copy()
            )
            frame.pts, frame.time_base = number + round(start_s * rate), 1 / rate
            file.mux(video.encode(frame))
            if audio and number / rate >= seconds_heard:
                block = av.AudioFrame.from_ndarray(np.stack([beep, beep]), "fltp", "stereo")
                block.rate, block.time_base = 44_100, Fraction(1, 44_100)
                block.pts = (start_s + seconds_heard) * 44_100
                file.mux(audio.encode(block))
                seconds_heard += 1
        for stream in filter(None, (video, audio)):
            file.mux(stream.encode())
    return path


def _picture(number, size, rotation):
    width, height = size[::-1] if rotation % 180 else size
    bits = number >> (np.arange(width) * BITS // width) & 1
    picture = np.zeros((height, width, 3), np.uint8) + (255 * bits).astype(np.uint8)[:, None]
    picture[: height // 4, : width // 4] = 200, 30, 30
    return picture


def number_in(picture):
    """Of an RGB array, less any bars at its sides."""
    height, width, _ = picture.shape
    row = picture[height // 2, ((np.arange(BITS) + 0.5) * width / BITS).astype(int), 1]
    return int((row > 128) @ (1 << np.arange(BITS)))


def pictures_in(file):
    with av.open(file) as container:
        return [frame.to_ndarray(format="rgb24") for frame in container.decode(video=0)]


def numbers_in(file):
    return [number_in(picture) for picture in pictures_in(file)]


def beeps_in(file):
    """When each begins, in seconds."""
    with av.open(file) as container:
        frames = list(container.decode(audio=0))
    loud = np.flatnonzero(np.abs(np.concatenate([f.to_ndarray()[0] for f in frames])) > 0.2)
    starts = loud[np.diff(loud, prepend=-np.inf) > 1000]
    return list(frames[0].time + starts / frames[0].rate)
