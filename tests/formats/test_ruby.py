import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.engines import toy_analyzer, word
from support.texts import awkward_texts

from yomiwake.formats import ruby
from yomiwake.formats.alignment import align
from yomiwake.readings.words import SILENT

analyze = toy_analyzer().analyze


def bare(marked):
    return re.sub(r"\[.*?\]", "", marked)


def written(parts):
    return "".join(f"{base}[{said}]" if said else base for base, said in parts)


@pytest.mark.parametrize(
    ("reading", "marked"),
    [
        ("はしりさる", "走[はし]り去[さ]る"),
        ("おちゃ", "お茶[ちゃ]"),
        ("いいわけ", "言[い]い訳[わけ]"),
        ("いつつ", "五[いつ]つ"),
        ("けしごむ", "消[け]しｺﾞﾑ"),
        ("およぐ", "泳[およ]く\u3099"),
        ("かげつ", "ヶ月[かげつ]"),
        ("かすみがせき", "霞ケ関[かすみがせき]"),
        ("もののけ", "物[もの]の怪[け]"),
        ("かいいぬ", "飼[か]い犬[いぬ]"),
        ("ぬののぺ", "彁の彁[ぬののぺ]"),
        ("くず", "葛\U000e0100[くず]"),
        ("ぱん", "パン"),
        ("さん", "3"),
        ("彁", "彁"),
        ("〓る", "彁る"),
        ("わらい", "（笑[わらい]）"),
        ("(かぶ)やまだ", "(株[かぶ])山田[やまだ]"),
        ("かぶやまだ", "(株)山田"),
        ("もーにんぐむすめ", "モーニング娘[むすめ]。"),
        ("おもふ", "思[おも]ふ"),
        ("おもう", "思[おも]ふ"),
        ("いった", "行[い]つた"),
        ("いいあう", "言[い]ひ合[あ]ふ"),
        ("すごい", "凄[すご]ーい"),
        ("まじ", "本気で[まじ]"),
    ],
)
def test_ruby_stands_on_the_kanji_alone(reading, marked):
    assert written(align(bare(marked), reading)) == marked


@pytest.mark.parametrize(
    ("reading", "canonical", "marked"),
    [
        ("いこう", "行く/いく", "行[い]かう"),
        ("さむい", "寒い/さむい", "寒[さむ]っ"),
        ("たかい", "高い/たかい", "高[たか]ー"),
        ("うつくしゅう", "美しい/うつくしい", "美[うつく]しう"),
        ("おこなおう", "行く/いく", "行かう[おこなおう]"),
    ],
)
def test_the_canonical_form_shows_the_stem_of_a_word_spelled_otherwise(reading, canonical, marked):
    assert written(align(bare(marked), reading, canonical)) == marked


@given(st.text("行見ヶうふーっ（）ｺﾞ1", min_size=1, max_size=6), st.text("いうふーっ（", min_size=1, max_size=6))
def test_the_parts_rebuild_any_word_and_no_ruby_covers_a_bracket(surface, reading):
    parts = align(surface, reading, "行う/いう")
    assert "".join(base for base, _ in parts) == surface
    assert not any(set(base) & set("（）") for base, said in parts if said)


@pytest.mark.parametrize(
    ("words", "marked"),
    [
        ("4:し 月:がつ 1:つい 日:たち", "4月[しがつ]1日[ついたち]"),
        ("２０:はた 歳:ち", "２０歳[はたち]"),
        ("二:ふた 人:り", "二人[ふたり]"),
        ("1:せん ,:, 980:きゅうひゃくはちじゅう 円:えん", "1,980円[せんきゅうひゃくはちじゅうえん]"),
        ("1:いち ,:, 2:に 月:がつ", "1,2月[にがつ]"),
        ("1:さん /:ぶんの 3:いっ 本:ぽん", "1/3本[さんぶんのいっぽん]"),
        ("3:さん か:か 月:げつ", "3か月[さんかげつ]"),
        ("3か月:さんかげつ", "3か月[さんかげつ]"),
        ("Ⅰ:いっ 章:しょう", "Ⅰ章[いっしょう]"),
        ("¥:_ 3万:さんまんえん と:と", "¥3万[さんまんえん]と"),
        ("1万:いちまん m:へいほうめーとる ²:_ で:で", "1万m²[いちまんへいほうめーとる]で"),
        ("一:ひと つ:つ", "一[ひと]つ"),
        ("3:みっ つ:つ", "3つ"),
        ("5:ご 大陸:たいりく", "5大陸[たいりく]"),
    ],
)
def test_a_number_and_its_counter_carry_one_ruby(words, marked):
    made = [word(f"{each.replace(':', ' ')} x 名詞 普通名詞") for each in words.split()]
    made = [each._replace(reading=each.reading.replace("_", SILENT)) for each in made]
    found = list(ruby.units(made))
    assert written(part for unit in found for part in unit.parts) == marked
    assert [each for unit in found for each in unit.words] == made


def test_the_format_sets_that_ruby_over_the_digits_too():
    assert ruby.render(analyze("2人")) == "<ruby>2人<rt>ふたり</rt></ruby>\n"


@given(awkward_texts)
def test_ruby_escapes_the_text_and_loses_none(text):
    plain = re.sub("<ruby>|<rt>[^<]*</rt></ruby>", "", ruby.render(analyze(text)))
    assert "<" not in plain
    assert plain == html.escape(text) + "\n"
