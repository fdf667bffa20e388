import dataclasses
import pickle
from itertools import count, islice

import pytest
from hypothesis import example, given, settings
from support.engines import LongestMatchEngine, surfaces, toy_analyzer
from support.texts import assert_sound, awkward_texts

from yomiwake import Analyzer, BundleError, DeviceError, InputError, UserDictionary
from yomiwake.runtime.long_sentences import BATCH_CHARACTERS
from yomiwake.text.lines import MAX_CHARACTERS

WORDS = UserDictionary.from_rows(
    {"surface": surface, "reading": "てすと" + ending, "conj_type": conj_type}
    for surface, ending, conj_type in [
        ("ググる", "る", "子音動詞ラ行"),
        *((surface, "", None) for surface in ("ゆめか", "京都", "。猫", "👍", "7", "が 猫", "@", "https://exam")),
    ]
)


def labels(analysis):
    return [word[1:8] for word in analysis]


@settings(max_examples=400)
@given(awkward_texts)
@example("a\ud800\u0301\udfff")
def test_any_text_is_rebuilt_without_cutting_a_cluster(text):
    assert_sound(toy_analyzer().analyze(text, alternatives=1), text)
    assert_sound(toy_analyzer(user_dictionary=WORDS).analyze(text), text)


@pytest.mark.parametrize(
    ("written", "usual"),
    [
        ("ﾊﾟﾝが来た｡", "パンが来た。"),
        ("ハ\u309aンか\u3099来た", "パンが来た"),
        ("葛\U000e0100の猫", "葛の猫"),
        ("ＵＳＢ３２が来た", "USB32が来た"),
        ("⼈気", "人気"),
    ],
)
def test_other_spellings_get_the_usual_analysis(written, usual):
    analyzer = toy_analyzer()
    assert labels(analyzer.analyze(written)) == labels(analyzer.analyze(usual))
    assert_sound(analyzer.analyze(written), written)


@pytest.mark.parametrize(
    "whole", ["👩\u200d🔬", "🇯🇵", "1\ufe0f\u20e3", "https://example.com/" + "a/" * 99, "a.b@example.jp"]
)
def test_links_and_emoji_are_words_that_read_as_written(whole):
    _, word, _ = toy_analyzer().analyze(f"猫{whole}を")
    assert word.surface == word.reading == word.lemma == whole


def test_symbols_and_spaces_keep_their_own_spelling():
    analysis = toy_analyzer().analyze('（　\t""☃Привет％')
    assert [(word.reading, word.subpos) for word in analysis] == [
        *[("（", "括弧始"), ("　", "空白"), ("\t", "空白"), ('"', "記号"), ('"', "記号"), ("☃", "記号")],
        *[("Привет", "普通名詞"), ("ぱーせんと", "名詞性名詞助数辞")],
    ]


def test_numbers_are_read_by_rule():
    assert toy_analyzer().analyze("３００").reading == "さんびゃく"


def test_sentences_keep_the_offsets_of_the_whole_text():
    first, second = toy_analyzer().analyze("ﾊﾟﾝが来た。猫が来た。").sentences
    assert (first.text, second.text, second.start, second.morphemes[0].start) == ("ﾊﾟﾝが来た。", "猫が来た。", 7, 7)


def test_a_long_sentence_is_cut_between_words_and_fed_in_bounded_batches():
    engine = LongestMatchEngine()
    text = "東京の猫を機械が走り去る" * 6000
    analysis = Analyzer.from_engine(engine).analyze(text)
    assert surfaces(analysis) == "|".join(["東京|の|猫|を|機械|が|走り去る"] * 6000)
    assert analysis[-1].end == len(text)
    assert max(sum(len(piece.text) for piece in batch) for batch in engine.batches) < BATCH_CHARACTERS + 40


def test_a_text_past_the_limit_is_refused_after_those_before_it():
    results = toy_analyzer().analyze_many(["猫", "あ" * (MAX_CHARACTERS + 1)])
    assert next(results).text == "猫"
    with pytest.raises(InputError, match="limit of 2,000,000"):
        next(results)


def test_a_stream_is_read_lazily():
    numbers = count()
    results = toy_analyzer().analyze_many(f"猫{number}" for number in numbers)
    assert next(numbers) == 0
    assert [analysis.text for analysis in islice(results, 2)] == ["猫1", "猫2"]
    assert next(numbers) < 100


def test_a_list_is_decoded_in_one_batch_and_empty_texts_need_no_engine():
    engine = LongestMatchEngine()
    analyzer = Analyzer.from_engine(engine)
    assert analyzer.analyze("").morphemes == ()
    assert engine.batches == []
    assert [len(analysis) for analysis in analyzer.analyze_many(["猫が", "", "猫"] * 200)] == [2, 0, 1] * 200
    assert len(engine.batches) == 1


def test_results_are_immutable_and_everything_pickles():
    analyzer = toy_analyzer(user_dictionary=WORDS)
    analysis = analyzer.analyze("ゆめかが来た")
    assert (
        pickle.loads(pickle.dumps(analysis)) == analysis == pickle.loads(pickle.dumps(analyzer)).analyze(analysis.text)
    )
    with pytest.raises(dataclasses.FrozenInstanceError):
        analysis.text = ""


def test_mistakes_are_named(tmp_path):
    with pytest.raises(BundleError, match="no model bundle"):
        Analyzer(tmp_path)
    with pytest.raises(DeviceError, match="unknown device"):
        Analyzer(device="gpu")
    with pytest.raises(InputError, match="beam must be"):
        toy_analyzer(beam=0)
    with pytest.raises(TypeError, match="not bytes"):
        toy_analyzer().analyze(b"cat")
    with pytest.raises(TypeError, match="use analyze for one text"):
        toy_analyzer().analyze_many("猫")
