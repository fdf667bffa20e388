from pathlib import Path

import pytest
from support.analyses import misreading
from support.corpora import sentences

from yomiwake.corpus.settings import parse
from yomiwake.errors import InputError
from yomiwake.evaluation.scores import tally, tally_of
from yomiwake.runtime.bundle import Bundle
from yomiwake.training.release.gate import Gate, Trial, decide

DEV = sentences(100)
FLOOR = {"floors": {"a": {"reading": 95}}}
OWN = {"sets": {"mine": "mine.txt"}}


def corpus(misread, rival_misread=None, **facts):
    new, old = (None if n is None else tally(misreading(DEV, range(n))) for n in (misread, rival_misread))
    return Trial(frozenset(each.text for each in DEV), new, old, **facts)


def marked(size, wrong, rival_wrong, **facts):
    new, old = (tally_of("marks", [[index >= n] for index in range(size)]) for n in (wrong, rival_wrong))
    return Trial(frozenset(map(str, range(size))), new, old, **facts)


def objections(trials, check={"agreement": 1}, **settings):  # noqa: B006
    return decide(Gate(**settings), Bundle(Path(), "compact", {}, {"check": check}, {}), trials).objections


def test_a_sound_candidate_passes_even_if_a_little_worse():
    assert objections({"a": corpus(3)}, **FLOOR) == []
    assert objections({"a": corpus(4, 3), "mine": marked(20, 1, 0)}, **FLOOR, **OWN) == []
    assert objections({"mine": marked(20, 2, 10)}, gains={"mine": {"main": 40}}) == []


def test_a_loss_on_one_corpus_is_not_offset_by_a_gain_on_another():
    [objection] = objections({"a": corpus(3, 60), "b": corpus(15, 3)})
    assert objection.startswith("b reading:")
    assert "significant loss" in objection


@pytest.mark.parametrize(
    ("trials", "settings", "message"),
    [
        ({"a": corpus(60)}, FLOOR, "below the floor of 95.00"),
        ({"b": corpus(3)}, FLOOR, "a has a floor but no dev sentences"),
        ({"a": marked(50, 0, 0)}, FLOOR, "a has a floor in reading, but only marks"),
        ({"a": corpus(3, unrestored=1)}, {}, "1 of 100 sentences"),
        ({"a": corpus(3, 3, changed=6)}, {}, "6.00% of the words"),
        ({"a": corpus(3)}, {"check": {"agreement": 0.9}}, "on 90.00%, below 98.00%"),
        ({"a": corpus(3)}, {"check": {"agreement": float("nan")}}, "below 98.00%"),
        ({"a": corpus(3)}, {"check": {}}, "does not record"),
        ({}, {}, "too little evidence: 0"),
        ({"a": marked(5, 0, 5)}, {}, "too little evidence: 5"),
        ({"a": marked(10, 0, 5), "copy": marked(10, 0, 5)}, {}, "too little evidence: 10"),
        ({"a": marked(400, 0, 0, is_evidence=False)}, {}, "too little evidence: 0"),
        ({"a": corpus(3), "mine": marked(5, 0, 5)}, {"gains": {"mine": {"marks": 0}}}, "evidence of a gain: 5"),
        ({"mine": marked(30, 0, 2)}, {"gains": {"mine": {"marks": 0}}}, "no significant gain"),
        ({"mine": marked(100, 0, 9)}, {"gains": {"mine": {"marks": 10}}}, "9.00 points is less than 10"),
        ({"a": corpus(3)}, {"gains": {"a": {"main": 0}}}, "no other model"),
        ({"a": corpus(3)}, {"gains": {"mien": {"main": 0}}}, "mien has a gain to show but no dev sentences"),
        ({"mine": marked(20, 3, 0)}, OWN, "a loss of more than 5 points"),
    ],
)
def test_each_condition_refuses_alone(trials, settings, message):
    [objection] = objections(trials, **settings)
    assert message in objection


@pytest.mark.parametrize("change", [{"floors": {"a": {"readng": 9}}}, {"alpha": 1e-6}, {"floor": {}}, {"fields": []}])
def test_a_slip_in_the_settings_never_opens_the_gate(change):
    with pytest.raises(InputError, match=f"gate.{next(iter(change))}"):
        parse(Gate, change, "gate")
