"""The sizes of clips and stills, which can be known without making them."""

Size = tuple[int, int]
"""Width and height."""

CLIP_HEIGHT = 720
STILL_HEIGHT = 360


def fit(size: Size, within: Size) -> Size:
    """The largest size of the same shape that fits, in the even numbers that H.264 needs."""
    scale = min(within[0] / size[0], within[1] / size[1])
    return max(2, round(size[0] * scale / 2) * 2), max(2, round(size[1] * scale / 2) * 2)


def capped(size: Size, max_height: int) -> Size:
    """No larger than 16:9 of this height or, for an upright phone video, than that on its side."""
    width, height = size
    wide, tall = max_height * 16 // 9, max_height
    if height > width:
        wide, tall = tall, wide
    return fit(size, (min(wide, width) // 2 * 2, min(tall, height) // 2 * 2))
