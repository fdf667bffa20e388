from yomiwake.engines.compact.decoding.open_words import OpenTags, generate_entry, reread
from yomiwake.engines.compact.decoding.speller import Speller
from yomiwake.lexicon.table import jumandic_table

NOUN, PAST = ("名詞", "普通名詞", None, None), ("動詞", None, "子音動詞ラ行", "タ形")


def test_a_conjugated_form_needs_its_ending_and_a_stem():
    tags = OpenTags([NOUN, PAST])
    assert [sorted(tags.allowed(word)) for word in ("モフった", "モフる", "った")] == [[0, 1], [0], [0]]


def test_the_lemma_and_canonical_form_follow_from_the_tags():
    assert generate_entry("モフった", "もふった", PAST, [])[2:4] == ("モフる", "モフる/もふる")


def test_voicing_keeps_a_word_and_another_reading_makes_a_new_one():
    (company,), (fame, *_) = jumandic_table().lookup("会社"), jumandic_table().lookup("人気")
    assert reread(company, "がいしゃ") == company._replace(reading="がいしゃ")
    assert reread(fame, "ひとけ").canonical == "人気/ひとけ"


def test_an_inflected_word_is_read_by_its_listed_stem_before_kanji_by_kanji():
    speller = Speller({"爽": "そう", "醇": "あつし"})
    assert [speller.read(word) for word in ("爽やかだった", "芳醇でしょう")] == ["さわやかだった", "ほうじゅんでしょう"]
