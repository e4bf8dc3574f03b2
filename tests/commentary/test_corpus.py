"""Real files, against what the corpus expects of them."""

import csv
import tarfile
from itertools import groupby, islice

import pytest

from app.cricket.commentary import read_commentary
from app.cricket.commentary.details import name_words
from app.errors import BadInputError


def rows(path):
    with path.open(encoding="utf-8") as file:
        return list(csv.DictReader(file, delimiter="\t"))


def read(*paths):
    return read_commentary([(path.name, path.read_bytes()) for path in paths])


def innings_of(commentary):
    return [list(balls) for _, balls in groupby(commentary.deliveries, lambda d: d.innings)]


def test_every_format(corpus):
    folder = corpus / "commentary" / "formats"
    figures = ("innings", "deliveries", "runs", "wickets", "first_ball", "last_ball")
    for name, group in groupby(rows(folder / "expected.tsv"), lambda row: row["file"]):
        expected = list(group)
        if refusal := {"many": "matches", "refuse": "no deliveries"}.get(expected[0]["expect"]):
            with pytest.raises(BadInputError, match=refusal):
                read(folder / name)
            continue
        for balls, row in zip(innings_of(read(folder / name)), expected, strict=True):
            sums = sum(d.runs for d in balls), sum(d.wicket for d in balls)
            found = (balls[0].innings, len(balls), *sums, balls[0].ball, balls[-1].ball)
            assert list(map(str, found)) == [row[figure] for figure in figures], name
            assert any(d.text for d in balls) == (row["has_text"] == "1"), name


def test_every_case_has_the_balls_that_its_videos_show(corpus):
    def agree(ours, theirs):
        return not ours or name_words(ours) & name_words(theirs)

    for case in (corpus / "cricket" / "cases").iterdir():
        balls = read(*sorted(case.glob("commentary*"))).deliveries
        assert not any(character.isdigit() for d in balls for character in d.bowler + d.batter)
        for row in rows(case / "truth.tsv"):
            assert any(
                (str(d.innings), d.ball) == (row["innings"], row["ball"])
                and agree(d.bowler, row["bowler"])
                and agree(d.batter, row["batter"])
                and d.wicket == ("OUT" in row["outcome"])
                for d in balls
            ), (case.name, row["ball"])


def test_three_sources_agree_on_the_score_before_every_ball(corpus):
    case = corpus / "cricket" / "cases" / "india_pakistan_2023_highlights"
    paths = [case / "commentary.json", *sorted((case / "other_sources").iterdir())]
    merged = read(*paths)
    assert all(d.text and d.bowled_at for d in merged.deliveries)
    for path in paths:
        assert [(d.ball, d.before) for d in read(path).deliveries] == [
            (d.ball, d.before) for d in merged.deliveries
        ]


def test_a_sample_of_whole_matches(corpus):
    """The benchmark reads them all."""
    with tarfile.open(corpus / "commentary" / "bulk.tar.xz", "r|xz") as archive:
        for member in islice(filter(tarfile.TarInfo.isfile, archive), 0, None, 25):
            match = read_commentary([(member.name, archive.extractfile(member).read())])
            assert len(match.teams) == 2, member.name
            assert all(d.bowler and d.batter and d.score_exact for d in match.deliveries)
