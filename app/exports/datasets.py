"""A labelled action data set, laid out for Hugging Face's videofolder loader."""

import json
import re
import zipfile
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from sqlalchemy import select

from app.cricket.language.vocabulary import ROLES
from app.errors import BadInputError
from app.exports.cuts import cuts_of, files_of, plan_of
from app.exports.labels import KINDS, SHARES, Label, label_of, split_games
from app.exports.naming import file_stem
from app.exports.selection import Entry, Needs, Selection, entries_of
from app.library.database import Library
from app.library.playlists import Item
from app.library.tables import Delivery, Json, Match
from app.span import Span

NEEDS = Needs(max_hits=20_000)
MAX_HOURS = 30
HEIGHT = 360


def plan(
    library: Library, selection: Selection, kind: str | None, height: int | None = None
) -> Json:
    """With no `kind`, cricket is labelled by stroke and football by the kind of event."""
    football = {entry.hit.sport for entry in selection.entries} == {"football"}
    kind = kind or ("kind" if football else "stroke")
    if kind not in KINDS:
        raise BadInputError(f'"{kind}" is not one of these labels: {", ".join(KINDS)}.')
    distinct = {entry.hit.id: entry for entry in selection.entries}
    labels = {id_: label for id_, e in distinct.items() if (label := label_of(e.hit, kind))}
    if distinct and not labels:
        raise BadInputError(
            f'No hit with video has a "{kind}" label. The labels are {", ".join(KINDS)}.'
        )
    # Every clip shows the same part of its ball, whatever the search was after.
    items = [
        Item(record_id=id_, role=ROLES.get(kind), before_s=entry.before_s, after_s=entry.after_s)
        for id_, entry in distinct.items()
        if id_ in labels
    ]
    entries = [entry for entry in entries_of(library, items) if entry and entry.hit.video_id]
    splits = _splits(library, entries, labels)
    odds = _odds(library, entries, kind)
    return plan_of(selection, cuts_of(entries), MAX_HOURS) | {
        "kind": kind,
        "height": height or HEIGHT,
        "unlabelled": len(distinct) - len(labels),
        "splits": [splits[entry.hit.match_id] for entry in entries],
        "rows": [_row(e, labels[e.hit.id], odds.get(e.hit.id, {})) for e in entries],
    }


def write(library: Library, arguments: Json, folder: Path, report: Callable[[float], None]) -> None:
    """The clips have no sound: a commentator would give the label away."""
    from app.video.clips import Piece, write_mp4

    files = files_of(library, arguments)

    def cut(split: str, row: Json, stretch: tuple[str, float, float]) -> None:
        (name, path), out = files[stretch[0]], folder / split / row["file_name"]
        out.parent.mkdir(parents=True, exist_ok=True)
        piece = Piece(path, Span(*stretch[1:]))
        try:
            write_mp4([piece], out, max_height=arguments["height"], sound=False, quick=False)
        except BadInputError as error:
            raise BadInputError(f"{name}, at {piece.span.start_s:g} s: {error}") from None

    splits, rows = arguments["splits"], arguments["rows"]
    with ThreadPoolExecutor(library.settings.concurrency) as pool:
        for done, _ in enumerate(pool.map(cut, splits, rows, arguments["cuts"]), 1):
            report(done / len(rows))
    lines = defaultdict(list)
    for split, row in zip(splits, rows, strict=True):
        lines[split].append(json.dumps(row) + "\n")
    for split in lines:
        (folder / split / "metadata.jsonl").write_text("".join(lines[split]))
    (folder / "README.md").write_text(_card(arguments), encoding="utf-8")


def run(library: Library, arguments: Json, out: Path, report: Callable[[float], None]) -> None:
    """As a job: the folder, zipped. `out` is in a scratch folder that the job deletes."""
    folder = out.with_name("dataset")
    write(library, arguments, folder, report)
    with zipfile.ZipFile(out, "w") as zipped:
        for path in sorted(path for path in folder.rglob("*") if path.is_file()):
            zipped.write(path, path.relative_to(folder))
            path.unlink()


def table(arguments: Json) -> list[str]:
    """How many clips each label has in each split, and how many matches, as Markdown."""
    pairs = list(zip(arguments["splits"], arguments["rows"], strict=True))
    clips = Counter((split, row["label"]) for split, row in pairs)
    matches = Counter(split for split, _ in {(split, row["match_id"]) for split, row in pairs})
    labels = [label for label, _ in Counter(row["label"] for _, row in pairs).most_common()]
    width = max(map(len, [*labels, "(matches)"]))

    def line(first: str, cells: Iterable[object]) -> str:
        return f"| {first:{width}} | {' | '.join(f'{cell!s:>10}' for cell in cells)} |"

    return [
        line(arguments["kind"], SHARES),
        line("-" * width, ["-" * 9 + ":"] * len(SHARES)),
        *(line(label, (clips[split, label] for split in SHARES)) for label in labels),
        line("(matches)", (matches[split] for split in SHARES)),
    ]


def _splits(library: Library, entries: Sequence[Entry], labels: dict[str, Label]) -> dict[str, str]:
    """By match. A game that was added twice, say whole and as highlights, stays in one split."""
    ids = {entry.hit.match_id for entry in entries}
    openings: dict[str, str] = defaultdict(str)
    balls = select(Delivery.match_id, Delivery.ball, Delivery.batter, Delivery.runs)
    balls = balls.where(Delivery.match_id.in_(ids), Delivery.position < 12)
    with library.reading() as session:
        for ball in session.execute(balls.order_by(Delivery.position)):
            openings[ball.match_id] += str(ball[1:])
        games = {
            match.id: f"{match.date} {sorted(match.teams)}"
            if match.date and match.teams
            else openings[match.id] or match.fingerprint
            for match in session.scalars(select(Match).where(Match.id.in_(ids)))
        }
    clips: dict[str, Counter[str]] = defaultdict(Counter)
    for entry in entries:
        clips[games[entry.hit.match_id]][labels[entry.hit.id].wide] += 1
    splits = split_games(clips)
    return {match_id: splits[game] for match_id, game in games.items()}


def _odds(library: Library, entries: Sequence[Entry], kind: str) -> dict[str, dict[str, float]]:
    """By delivery, the probability of each value that was read from its words."""
    ids = [entry.hit.id for entry in entries]
    with library.reading() as session:
        rows = session.execute(select(Delivery.id, Delivery.odds).where(Delivery.id.in_(ids)))
        return {row.id: row.odds.get(kind, {}) for row in rows}


def _row(entry: Entry, label: Label, odds: dict[str, float]) -> Json:
    """The loader infers types from each split alone, so no value is null or could be a date."""
    hit, whole = entry.hit, entry.hit.clip
    assert whole
    folder = file_stem(re.sub(r"\W+", "_", label.wide))
    moment_s = whole.stroke_s or whole.moment_s or whole.start_s
    return {
        "file_name": f"{folder}/{hit.id}.mp4",
        "label": label.wide,
        "fine_label": label.fine,
        "label_probability": float(odds.get(label.wide, 1)),
        "id": hit.id,
        "match_id": hit.match_id,
        "source": f"{hit.match_title} / {hit.video}",
        "innings": hit.innings or 0,
        "ball": hit.ball or "",
        "bowler": hit.bowler or "",
        "batter": hit.batter or "",
        "player": hit.player or "",
        "text": hit.text,
        "start_s": entry.span.start_s,
        "end_s": entry.span.end_s,
        "moment_s": round(moment_s - entry.span.start_s, 3),
        "confidence": hit.confidence or 0.0,
    }


def _card(arguments: Json) -> str:
    lines = [
        f"# Clips labelled by {arguments['kind']}",
        "Made by Sightscreen. The labels come from the commentary and the times from its alignment "
        "with the video, so either can be wrong. No match is in two splits. The footage and the "
        "commentary belong to their owners.",
        '    datasets.load_dataset("videofolder", data_dir=THIS_FOLDER)',
        "\n".join(table(arguments)),
    ]
    return "\n\n".join(lines) + "\n"
