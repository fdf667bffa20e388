import numpy as np
import pytest

from yomiwake.engines.compact.features.vectors import to_bytes
from yomiwake.engines.compact.hashing import hash_texts
from yomiwake.training.adapt.field import ALL_FOLDS, NO_SCORES, Meanings, score_field


@pytest.fixture(scope="module")
def field():
    spellings = hash_texts(["麻雀", "囲碁", "学校"])
    meanings = Meanings(spellings, to_bytes(np.array([[0, 0], [40, 0], [38, 4], [0, 40]])))
    corrected, everyday = [["平和", "リーチ"], ["麻雀", "配牌", "学校"]], [["学校"]] * 1000
    return score_field(corrected, [["満貫"]], everyday, spellings=spellings, meanings=meanings, neutral={"平和"})


@pytest.mark.parametrize("word", ["リーチ", "満貫", "字牌", "囲碁"])
def test_a_word_scores_by_itself_by_its_kanji_or_by_its_meaning(field, word):
    assert field.strengths([word], [ALL_FOLDS])[0] > 0


def test_everyday_words_and_the_corrected_word_do_not_score(field):
    assert field.strengths(["学校", "平和", "リーチ"], [ALL_FOLDS, ALL_FOLDS, NO_SCORES]) == [0, 0, 0]


def test_a_fold_is_not_shown_the_scores_of_its_own_words(field):
    own, other = field.strengths(["リーチ", "リーチ"], [0, 1])
    assert own == 0 < other
