"""What is learned from the dictionaries, from pronunciations and from a pretrained encoder."""

import numpy as np
import pytest
from support import corpora
from support.lattices import CURRENT, lattice_of

from yomiwake.annotation import Word
from yomiwake.engines.compact.features.inputs import describe_lattice
from yomiwake.engines.compact.features.vectors import ZERO_LEVEL
from yomiwake.engines.compact.hashing import HashIndex, hash_texts
from yomiwake.evaluation.pronunciation import sounds_like
from yomiwake.formats.marked import parse_line
from yomiwake.training.compact.agreed_readings import agreed_readings, analysers_readings, with_agreed_readings
from yomiwake.training.compact.dictionary_sentences import word_sentences
from yomiwake.training.compact.marked import BOUNDED, marked_sentence
from yomiwake.training.compact.reading_paths import ReadingPaths
from yomiwake.training.compact.tidying import without_unchecked


def right_readings(text, pronunciation):
    """For each step, the surfaces and readings of the candidates that are right."""
    lattice = lattice_of(CURRENT, [text])
    steps = ReadingPaths(lattice.lexicon).steps([pronunciation], lattice, describe_lattice(CURRENT, lattice)[1])
    found = []
    for cursor, right in zip(steps.cursors, np.split(steps.right, steps.choices.cumsum()[:-1]), strict=False):
        tokens = lattice.first[cursor] + right.nonzero()[0]
        entries = lattice.entries[lattice.candidates.slots[tokens]]
        readings = (lattice.lent_reading(t) or lattice.lexicon[e].reading for t, e in zip(tokens, entries, strict=True))
        found.append({(text[cursor:end], r) for end, r in zip(lattice.candidates.ends[tokens], readings, strict=True)})
    return found


def test_any_split_that_gives_the_pronunciation_is_right():
    company, going = right_readings("御社へ行こう", "おんしゃえいこー")
    assert {("御社", "おんしゃ"), ("御", "おん")} <= company
    assert ("行こう", "いこう") in going
    assert not {reading for _, reading in company | going} & {"お", "ご", "ゆこう", "おこな"}


def test_a_pronunciation_that_no_path_gives_teaches_nothing():
    assert right_readings("御社へ行こう", "ねこえいこー") == []


def test_only_clauses_that_both_analysers_read_alike_are_labelled():
    found = agreed_readings(["大きな犬が走り、3匹の猫が寝た。私は歩いた。"])  # Sudachi reads 私 as わたくし.
    assert [(each.text, each.pronunciation) for each in found] == [("大きな犬が走り、", "オオキナイヌガハシリ")]


def test_a_listed_word_stands_in_for_a_word_of_a_sentence():
    sentences = corpora.sentences(20)
    made = word_sentences(sentences, 30)
    assert len(made) > 10
    assert not {each.text for each in made} & {sentence.text for sentence in sentences}
    for each in made:
        assert any(sounds_like(opinion, each.pronunciation) for opinion in analysers_readings(each.text))


def test_an_unmarked_word_is_labelled_where_both_analysers_read_it_alike():
    (sentence,) = with_agreed_readings([marked_sentence(parse_line("私は{辛い|からい}料理が好きだ。"))])
    labels = {word.surface: word.readings for word in sentence.words}
    assert (labels["私"], labels["辛い"], labels["料理"]) == ((), ("からい",), ("りょうり",))


def test_an_unmarked_word_in_kana_is_taught_the_bounds_that_all_the_analysers_give_it():
    (sentence,) = with_agreed_readings([marked_sentence(parse_line("この{辛い|からい}料理を食べました。"))])
    bounded = [word.surface for word in sentence.words if word.subpos == BOUNDED]
    assert bounded == ["この"]  # Sudachi and haqumei split ました, and JUMAN does not.


def test_an_unchecked_reading_is_unlabelled_and_another_of_the_same_word_stays():
    gold = Word("金", ("きん",), "金", ("金/きん",), "名詞", "普通名詞", None, None)
    money = gold._replace(readings=("かね",), canonicals=("金/かね",))
    (sentence,) = without_unchecked([corpora.sentence("")._replace(words=(gold, money))], {"金/きん"})
    assert sentence.words == (gold._replace(readings=(), canonicals=()), money)


def test_word_vectors_are_the_encoders(tmp_path, monkeypatch):
    from transformers import BertConfig, BertModel, BertTokenizer, set_seed

    from yomiwake.errors import InputError
    from yomiwake.training.compact import word_vectors as module

    set_seed(0)
    vocabulary = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", "犬", "猫", "山"]
    BertTokenizer({token: index for index, token in enumerate(vocabulary)}).save_pretrained(tmp_path)
    sizes = {"hidden_size": 8, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 8}
    BertModel(BertConfig(vocab_size=len(vocabulary), **sizes)).save_pretrained(tmp_path)
    monkeypatch.setattr(module, "_vocabulary", list)

    words = ["犬", "猫", "山", "川", "海"]  # The encoder cannot tell the last two apart.
    spellings, vectors = module.word_vectors(words, {"encoder": str(tmp_path), "dimensions": 3})
    dog, cat, _, river, sea, other = vectors[HashIndex(spellings)(hash_texts([*words, "空"]))].tolist()
    assert river == sea != dog != cat
    assert other == [ZERO_LEVEL] * 3
    with pytest.raises(InputError, match=r"data\.word_vectors"):
        module.word_vectors(words, {"encoder": str(tmp_path / "absent"), "dimensions": 3})
