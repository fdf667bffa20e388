import pytest
from support.analyses import misreading
from support.corpora import sentence, sentences

from yomiwake.evaluation.bootstrap import compare, intervals

DEV = sentences(200)


def test_the_interval_of_a_share_is_the_binomial_one():
    low, high = intervals(misreading([sentence("本")] * 400, range(200)))["reading"]
    assert (low, high) == pytest.approx((45.1, 54.9), abs=0.5)


def test_pairing_shows_a_small_steady_loss_that_the_intervals_hide():
    new, old = misreading(DEV, range(108)), misreading(DEV, range(100))
    assert intervals(new)["reading"][1] > intervals(old)["reading"][0]
    difference = compare(new, old)["reading"]
    assert difference.high < 0
    assert difference.p_loss < 0.01
    assert compare(old, new)["reading"].p_loss == 1
    assert compare(old, new)["reading"].p_gain == difference.p_loss


def test_equal_models_and_noise_are_no_loss():
    old = misreading(DEV, range(30))
    assert compare(old, old)["reading"][2:] == (0, 0, 1, 1)
    assert compare(misreading(DEV, range(100, 132)), old)["reading"].p_loss > 0.2


def test_other_sentences_cannot_be_paired():
    with pytest.raises(ValueError, match="same sentences"):
        compare(misreading(DEV[:5], ()), misreading(DEV[5:10], ()))
