import random

import pytest

from app.cricket.language import phrases_of, tagging_of, training
from app.cricket.language.phrase_training import train_phrases
from app.cricket.language.phrases import phrase_classifier
from app.cricket.language.tagger import tagger
from app.errors import BadInputError
from tests.language.conftest import ball


def matches(count):
    """In this club's slang a bowler "wangs" it, a "yump" is a pull and a "plink" a drive."""
    choose = random.Random(0).choice
    strokes = [("yumps", "Pull"), ("plinks", "Drive")]
    asides = ["the crowd cheers", "the umpire smiles"]
    return {
        str(match): [
            ball(
                f"Velloway wangs it, a yorker, Arden {word} it, {choose(asides)}",
                ball=f"{over}.1",
                codes={"stroke": code},
            )
            for over, (word, code) in enumerate(choose(strokes) for _ in range(120))
        ]
        for match in range(count)
    }


@pytest.fixture
def unloaded():
    """A process loads its weights once."""
    loaders = (tagger, phrase_classifier)
    for loader in loaders:
        loader.cache_clear()
    yield
    for loader in loaders:
        loader.cache_clear()


def test_a_clubs_own_labels_teach_its_slang(tmp_path, monkeypatch, unloaded):
    monkeypatch.setattr(training, "STEPS", 200)
    own = matches(4)
    assert [str(tag) for tag in training.train_tags(own, tmp_path)] == [
        "stroke:drive",
        "stroke:pull",
    ]
    assert train_phrases(own, tmp_path)["accuracy"] == 1

    monkeypatch.setenv("SIGHTSCREEN_WEIGHTS", str(tmp_path))
    balls = [ball("Arden yumps it"), ball("Arden plinks it"), ball("wangs one, and it is a sweep")]
    strokes = [tagging.tags.get("stroke", []) for tagging in tagging_of(balls)]
    assert (strokes[0], strokes[1], "sweep" in strokes[2]) == (["pull"], ["drive"], True)
    assert phrases_of([ball("wangs a yorker")])[0][0].role == "bowler"


@pytest.mark.parametrize("train", [training.train_tags, train_phrases])
def test_too_few_labels_are_refused(tmp_path, train):
    with pytest.raises(BadInputError, match=r"Only 120 deliveries|too little"):
        train(matches(1), tmp_path)
    assert not list(tmp_path.iterdir())
