from pathlib import Path

import pytest

from yomiwake.errors import InputError
from yomiwake.formats.marked import parse_line, read_lines
from yomiwake.training.compact.marked import marked_sentence


def labelled(line):
    return [word[:4] for word in marked_sentence(parse_line(line, "mine.txt:2")).words if word.readings]


def test_only_marked_words_are_labelled():
    expected = [("辛い", ("からい",), "", ()), ("はし", ("はし",), "", ("箸/はし",))]
    assert labelled("{辛い|カライ}{はし|はし|箸}だ。") == expected


def test_a_mark_on_the_kanji_alone_takes_in_its_okurigana():
    assert labelled("会議を{行|おこな}った。") == [("行った", ("おこなった",), "", ())]


def test_a_lemma_that_jumandic_never_spells_so_is_refused_by_its_line():
    with pytest.raises(InputError, match=r"mine\.txt:2: .*はし.*犬"):
        labelled("{はし|はし|犬}だ。")


def test_kanji_that_jumandic_lacks_take_the_tags_of_the_word_that_is_named():
    (word,) = marked_sentence(parse_line("{披げた|ひろげた|広げる}", "mine.txt:2")).words
    assert word[:8] == ("披げた", ("ひろげた",), "披げる", ("広げる/ひろげる",), "動詞", None, "母音動詞", "タ形")


def test_the_projects_own_sentences_are_well_formed():
    sentences = list(map(marked_sentence, read_lines(Path(__file__).parents[3] / "data/readings/train")))
    assert sum(any(word.readings for word in sentence.words) for sentence in sentences) > 0.99 * len(sentences) > 0
