"""The analyser's promises, with real engines in place of the stand-in."""

import multiprocessing
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from support.engines import surfaces
from support.texts import assert_sound, awkward_texts

from yomiwake import Analyzer, UserDictionary

WORDS = UserDictionary.from_rows(
    [
        {"surface": "ゆめか", "reading": "ゆめか", "pos": "人名"},
        {"surface": "京都", "reading": "みやこ"},
        {"surface": "バズる", "reading": "ばずる"},
    ]
)
TEXTS = ["猫が寝た。", "ﾊﾟﾝを３個買った", "", "ゆめかが https://example.com をバズった👍", "雨が降る。風も強い。"]


@pytest.fixture(scope="module", params=["shipped", "paper"])
def analyzer(request, tmp_path_factory):
    if request.param == "shipped":
        return Analyzer(user_dictionary=WORDS)
    from support.paper import random_bundle

    return Analyzer(random_bundle(tmp_path_factory.mktemp("paper")), user_dictionary=WORDS, beam=1)


def labels(analysis):
    return [word[:10] for word in analysis]


@settings(max_examples=40)
@given(text=awkward_texts)
def test_any_text_is_rebuilt_without_cutting_a_cluster(analyzer, text):
    assert_sound(analyzer.analyze(text, alternatives=2), text)


def test_a_result_depends_on_neither_its_batch_nor_other_threads(analyzer):
    alone = [labels(analyzer.analyze(text)) for text in TEXTS]
    assert [labels(analysis) for analysis in analyzer.analyze_many(TEXTS * 3)] == alone * 3
    with ThreadPoolExecutor(4) as pool:
        assert [labels(analysis) for analysis in pool.map(analyzer.analyze, TEXTS * 3)] == alone * 3


def test_a_long_text_without_punctuation_is_analysed(analyzer):
    text = "川を渡って山に登って" * 110
    assert_sound(analyzer.analyze(text), text)


def test_the_users_words_win_only_as_whole_words():
    analysis = Analyzer(user_dictionary=WORDS).analyze("ゆめかが東京都と京都でバズらない")
    assert surfaces(analysis) == "ゆめか|が|東京|都|と|京都|で|バズら|ない"
    assert analysis.reading == "ゆめかがとうきょうととみやこでばずらない"
    assert analysis[-1].pos == "接尾辞"


def test_an_analyser_travels_to_a_worker_without_its_model():
    analyzer = Analyzer(user_dictionary=WORDS)
    expected = [labels(analyzer.analyze(text)) for text in TEXTS]
    assert len(pickle.dumps(analyzer)) < 100_000
    with multiprocessing.get_context("spawn").Pool(1) as pool:
        assert [labels(analysis) for analysis in pool.map(analyzer.analyze, TEXTS)] == expected
