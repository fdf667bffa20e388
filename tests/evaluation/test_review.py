"""The stand-in model is sure of its lexicon, and reads any other kanji as なぞ."""

from support.engines import toy_analyzer

from yomiwake.evaluation.review import pick
from yomiwake.formats.marked import format_line


def picked(lines, count, **options):
    return [line.text for line in pick(toy_analyzer(), lines, count, **options)]


def test_each_word_with_kanji_carries_the_models_guess():
    lines = pick(toy_analyzer(), ["パンがない。 猫が牌を|走り去る"], 5)
    assert list(map(format_line, lines)) == [r"{猫|ねこ}が{牌|なぞ}を\|{走り去る|はしりさる}"]


def test_an_unsure_word_comes_before_a_sure_one():
    assert picked(["猫が見える", "牌が見える"], 1) == ["牌が見える"]


def test_a_frequent_word_comes_first_but_does_not_fill_the_list():
    lines = ["槓がない", "聴をたくさん", "聴とパン", "牌にゆめ", "牌はない", "牌のこうえん"]
    assert [text[0] for text in picked(lines, 4)] == ["牌", "聴", "牌", "槓"]


def test_a_sentence_like_one_picked_or_seen_is_passed_over():
    lines = [f"牌がたくさんこうえんにない{end}" for end in ("", "", "の", "と")] + ["猫がない"]
    assert picked(lines, 5) == [lines[0], "猫がない"]
    assert picked(lines, 5, seen=lines[-2:-1]) == ["猫がない"]
