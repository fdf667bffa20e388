from pathlib import Path

import pytest
from support.analyses import altered, misreading
from support.corpora import sentences

from yomiwake.corpus.settings import parse
from yomiwake.errors import InputError
from yomiwake.evaluation.judge import judge
from yomiwake.runtime.bundle import Bundle
from yomiwake.training.release.gate import Gate, decide

DEV = sentences(100)
SETTINGS = {"min_agreement": 0.99, "floors": {"a": {"reading": 95}}, "fields": ["reading"], "alpha": 0.01}
GOOD = misreading(DEV, range(3))


def objections(candidate, champion=None, check={"agreement": 1}):  # noqa: B006
    return decide(Gate(**SETTINGS), Bundle(Path(), "compact", {}, {"check": check}, {}), candidate, champion).objections


def test_a_sound_candidate_passes_even_if_a_little_worse():
    assert objections({"a": GOOD}) == []
    assert objections({"a": misreading(DEV, range(4))}, {"a": GOOD}) == []


def test_a_loss_on_one_corpus_is_not_offset_by_a_gain_on_another():
    worse = misreading(DEV, range(15))
    [objection] = objections({"a": GOOD, "b": worse}, {"a": misreading(DEV, range(60)), "b": GOOD})
    assert objection.startswith("b reading:")
    assert "significant loss" in objection


@pytest.mark.parametrize(
    ("candidate", "check", "message"),
    [
        ({"a": misreading(DEV, range(60))}, {"agreement": 1}, "below the floor of 95.00"),
        ({"b": GOOD}, {"agreement": 1}, "a has a floor but no dev sentences"),
        ({"a": GOOD + judge(DEV[:1], [altered(DEV[0], -1, surface=".")])}, {"agreement": 1}, "1 of 101 sentences"),
        ({"a": GOOD}, {"agreement": 0.9}, "on 90.00%, below 99.00%"),
        ({"a": GOOD}, {"agreement": float("nan")}, "below 99.00%"),
        ({"a": GOOD}, {}, "does not record"),
    ],
)
def test_each_condition_refuses_alone(candidate, check, message):
    [objection] = objections(candidate, check=check)
    assert message in objection


@pytest.mark.parametrize("change", [{"floors": {"a": {"readng": 9}}}, {"alpha": 1e-6}, {"floor": {}}, {"fields": []}])
def test_a_slip_in_the_settings_never_opens_the_gate(change):
    with pytest.raises(InputError, match=f"gate.{next(iter(change))}"):
        parse(Gate, SETTINGS | change, "gate")
