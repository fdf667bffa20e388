import re

import pytest

from yomiwake.readings.cases import number_sentences
from yomiwake.readings.frames import FRAMES


@pytest.fixture(scope="module")
def sentences():
    return number_sentences(5 * len(FRAMES), seed=1)


def test_the_seed_decides(sentences):
    assert number_sentences(20, seed=1) == sentences[:20]
    assert [sentence.text for sentence in number_sentences(20, seed=2)] != [each.text for each in sentences[:20]]
    assert len({sentence.id for sentence in sentences}) == 5 * len(FRAMES)


def test_every_word_is_read_in_kana(sentences):
    assert all(re.fullmatch("[ぁ-ゖー]+|。", word.readings[0]) for sentence in sentences for word in sentence.words)


def test_a_numeral_is_one_word_before_its_counter(sentences):
    for sentence in sentences:
        tags = [word.subpos for word in sentence.words]
        assert {tags[index + 1] for index, tag in enumerate(tags) if tag == "数詞"} == {"名詞性名詞助数辞"}


def test_a_counter_keeps_its_canonical_form_through_sound_changes(sentences):
    labels = {(word.readings, word.canonicals) for each in sentences for word in each.words if word.surface == "本"}
    assert labels == {((reading,), ("本/ほん",)) for reading in ("ほん", "ぼん", "ぽん")}


def test_numbers_come_in_every_spelling(sentences):
    numerals = " ".join(word.surface for each in sentences for word in each.words if word.subpos == "数詞")
    assert all(re.search(spelling, numerals) for spelling in (r"\d,\d{3}", r"\d\.\d", r"\d万", "[二三四五]百", "何"))
