from hypothesis import given
from support.engines import toy_analyzer
from support.texts import awkward_texts

analyzer = toy_analyzer()


def words_by_parts(text, size):
    parts = list(analyzer.parts(text, size))
    assert [text[part.start : part.start + len(part.text)] for part in parts] == [part.text for part in parts]
    return [(word.surface, word.reading) for part in parts for word in analyzer.analyze(part.text)]


@given(awkward_texts)
def test_parts_give_the_words_of_the_whole_text(text):
    text = (text + "\n猫") * 8
    assert words_by_parts(text, 200) == [(word.surface, word.reading) for word in analyzer.analyze(text)]


def test_a_part_ends_with_a_sentence_and_not_within_quotes():
    parts = analyzer.parts("猫が来た。「来た。来た。」と猫。ﾊﾟﾝ。", 12)
    assert list(parts) == [("猫が来た。", 0, True), ("「来た。来た。」と猫。", 5, True), ("ﾊﾟﾝ。", 16, True)]


def test_a_long_sentence_is_cut_where_the_engine_would_cut_it_and_never_within_a_link():
    text = "東京と京都の猫" * 30 + "https://example.com/" + "a" * 900 + "と機械学習" * 30
    assert [part.starts_sentence for part in analyzer.parts(text, 100)][:3] == [True, False, False]
    assert words_by_parts(text, 100) == [(word.surface, word.reading) for word in analyzer.analyze(text)]
