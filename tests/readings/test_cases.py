import re
from itertools import pairwise

import pytest

from yomiwake.readings.cases import number_sentences
from yomiwake.readings.frames import FRAMES
from yomiwake.text.kana import to_narrow

NOUNS = ("行", "段", "列", "章", "作", "ページ")


@pytest.fixture(scope="module")
def sentences():
    return number_sentences(5 * len(FRAMES), seed=1)


def test_the_seed_decides(sentences):
    assert number_sentences(20, seed=1) == sentences[:20]
    assert [sentence.text for sentence in number_sentences(20, seed=2)] != [each.text for each in sentences[:20]]
    assert len({sentence.id for sentence in sentences}) == 5 * len(FRAMES)


def test_every_counter_of_every_frame_can_be_drawn():
    drawn = {word.surface for each in number_sentences(40 * len(FRAMES), seed=0) for word in each.words}
    named = {to_narrow(each) for slot in re.findall(r"\{(\S+)", "".join(FRAMES)) for each in slot.split("/")}
    assert named - drawn == {"日付"}


def test_a_day_of_the_month_needs_no_month():
    days = [each.words[2:4] for each in number_sentences(40 * len(FRAMES), seed=0) if "方針" in each.text]
    readings = {numeral.readings[0] + counter.readings[0] for numeral, counter in days}
    assert {"ついたち", "ふつか"} <= readings
    assert "いちにち" not in readings


def test_every_word_is_read_in_kana(sentences):
    assert all(re.fullmatch("[ぁ-ゖー]+|[、。]", word.readings[0]) for sentence in sentences for word in sentence.words)


def test_a_numeral_is_one_word_before_its_counter(sentences):
    for sentence in sentences:
        counters = [after for word, after in pairwise(sentence.words) if word.subpos == "数詞"]
        assert counters
        for counter in counters:
            assert counter.subpos == ("普通名詞" if counter.surface in NOUNS else "名詞性名詞助数辞")


def test_a_counter_keeps_its_canonical_form_through_sound_changes(sentences):
    labels = {(word.readings, word.canonicals) for each in sentences for word in each.words if word.surface == "本"}
    assert labels == {((reading,), ("本/ほん",)) for reading in ("ほん", "ぼん", "ぽん")}


def test_numbers_come_in_every_spelling(sentences):
    numerals = " ".join(word.surface for each in sentences for word in each.words if word.subpos == "数詞")
    assert all(re.search(spelling, numerals) for spelling in (r"\d,\d{3}", r"\d\.\d", r"\d万", "[二三四五]百", "何"))
