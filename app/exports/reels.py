"""A reel: the hits joined into one MP4."""

from collections.abc import Callable
from pathlib import Path

from app.errors import BadInputError
from app.exports.cuts import Cut, cuts_of, files_of, plan_of
from app.exports.selection import Needs, Selection
from app.library.database import Library
from app.library.tables import Json
from app.span import Span
from app.video.sizes import CLIP_HEIGHT

NEEDS = Needs(max_hits=2000)
MAX_HOURS = 3


def plan(selection: Selection, height: int | None = None) -> Json:
    cuts = cuts_of(selection.entries)
    if selection.whole_match:
        cuts = _without_repeats(cuts)
    return plan_of(selection, cuts, MAX_HOURS) | {"height": height or CLIP_HEIGHT}


def run(library: Library, arguments: Json, out: Path, report: Callable[[float], None]) -> None:
    from app.video.clips import Piece, write_mp4
    from app.video.probe import probe

    files, cuts = files_of(library, arguments), arguments["cuts"]
    for name, path in files.values():
        probe(path, name)  # Its error names the file.
    pieces = [Piece(files[video_id][1], Span(*span)) for video_id, *span in cuts]
    joined = 0

    def progress(done: int) -> None:
        nonlocal joined
        joined = done
        report(done / len(pieces))

    try:
        write_mp4(pieces, out, max_height=arguments["height"], quick=False, progress=progress)
    except BadInputError as error:
        if not 0 < joined < len(cuts):  # Any of the files may be at fault.
            raise
        video_id, start_s, _ = cuts[joined]
        raise BadInputError(f"{files[video_id][0]}, at {start_s:g} s: {error}") from None


def _without_repeats(cuts: list[Cut]) -> list[Cut]:
    """A corner, its shot and the save share their seconds, which should play once."""
    joined: list[Cut] = []
    for video_id, start_s, end_s in cuts:
        while joined and (last := joined[-1]).video_id == video_id:
            if start_s >= last.end_s or end_s <= last.start_s:
                break
            start_s, end_s = min(start_s, last.start_s), max(end_s, joined.pop().end_s)
        joined.append(Cut(video_id, start_s, end_s))
    return joined
