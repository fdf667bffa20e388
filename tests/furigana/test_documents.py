import html
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from support.furigana import furigana, with_ruby
from support.texts import awkward_texts

from yomiwake import InputError
from yomiwake.furigana import render

STYLES = ("html", "anki", "aozora", "brackets")
TEXT = "猫が走った。 学校に2人\r\n東京学校"
IN_STYLE = {
    "html": with_ruby("{猫|ねこ}が{走|はし}った。 {学校|がっこう}に{2人|ふたり}\r\n{東京|とうきょう}{学校|がっこう}"),
    "anki": "猫[ねこ]が 走[はし]った。  学校[がっこう]に 2人[ふたり]\r\n東京[とうきょう]学校[がっこう]",
    "aozora": "猫《ねこ》が走《はし》った。 学校《がっこう》に｜2人《ふたり》\r\n東京《とうきょう》学校《がっこう》",
    "brackets": "猫(ねこ)が走(はし)った。 学校(がっこう)に2人(ふたり)\r\n東京(とうきょう)学校(がっこう)",
}
AOZORA = """猫の学校
名無し

-------------------------------------------------------
【テキスト中に現れる記号について】

《》：ルビ
（例）猫《ねこ》
-------------------------------------------------------

{}

底本：「猫の本」
入力：名無し
"""


@pytest.mark.parametrize("style", STYLES)
def test_each_style_from_a_text_and_from_an_analysis(style):
    adder = furigana(style=style)
    assert adder.add(TEXT) == render(adder.analyzer.analyze(TEXT), style) == IN_STYLE[style]


@pytest.mark.parametrize("own", ["anki", "aozora"])
@pytest.mark.parametrize("style", STYLES)
def test_the_authors_readings_are_written_in_the_style_asked_for(own, style):
    text, expected = (IN_STYLE[each].replace("ねこ", "ニャン") for each in (own, style))
    assert furigana(style=style).add(text) == expected


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("猫が行《い》った", "猫《ねこ》が行《い》った"),
        ("｜本気《まじ》の猫", "｜本気《まじ》の猫《ねこ》"),
        ("学《がっ》校", "学《がっ》校《こう》"),
        ("学｜校《コー》", "学《がっ》｜校《コー》"),
        ("大｜人《ひと》", "大《だい》｜人《ひと》"),
        ("走《はし》り去る", "走《はし》り去《さ》る"),
        ("2人《ふたり》", "2人《ふたり》"),
        ("猫[ねこ]が走った[sound:猫.mp3]", "猫[ねこ]が 走[はし]った[sound:猫.mp3]"),
        ("猫[ねこ][sound:a.mp3]学校", "猫[ねこ][sound:a.mp3] 学校[がっこう]"),
        ("学校[ア]", with_ruby("{学校|がっこう}[ア]")),
        ("学校《こころ》と猫（たぶん）", with_ruby("{学校|がっこう}《こころ》と{猫|ねこ}（たぶん）")),
        ("東京（とうきょう）の猫", with_ruby("東京（とうきょう）の{猫|ねこ}")),
        ("猫（ペット）と《学校》", with_ruby("{猫|ねこ}（ペット）と《{学校|がっこう}》")),
    ],
)
def test_the_authors_reading_wins_and_the_style_is_the_texts_own(text, expected):
    assert furigana().add(text) == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("走［＃「走」に傍点］った", "走《はし》［＃「走」に傍点］った"),
        ("20［＃「20」は縦中横］歳", "｜20［＃「20」は縦中横］歳《はたち》"),
        ("※［＃「糸＋撃」、第3水準1-94-94］がる", "｜※［＃「糸＋撃」、第3水準1-94-94］《つな》がる"),
        ("※［＃「糸＋撃」、U+7E6B、12-3］がる", "｜※［＃「糸＋撃」、U+7E6B、12-3］《つな》がる"),
        ("※［＃「猫＋犬」、12-3］猫", "※［＃「猫＋犬」、12-3］｜猫《ねこ》"),
        ("猫［＃「※［＃「猫＋犬」］」に傍点］", "猫《ねこ》［＃「※［＃「猫＋犬」］」に傍点］"),
        ("猫《化け猫》", "猫《化け猫》"),
    ],
)
def test_aozora_keeps_its_notes_title_legend_and_colophon(body, expected):
    assert furigana().add(AOZORA.format(body)) == AOZORA.format(expected)


def test_a_work_after_another_works_colophon_is_read():
    assert furigana().add(AOZORA.format("猫") + "\n学校\n").endswith("名無し\n\n学校《がっこう》\n")


@pytest.mark.parametrize("style", STYLES)
def test_a_second_run_over_an_aozora_text_changes_nothing(style):
    adder = furigana(style=style)
    once = adder.add(AOZORA.format("大人《オトナ》が走［＃「走」に傍点］った<猫>"))
    assert "おとな" not in once
    assert "はし" in once
    assert adder.add(once) == once


def test_words_whose_kanji_are_all_taught_stay_bare():
    text = "学校の人々が走り去る東京に2人の猫"
    by_grade = {grade: furigana(style="aozora", above_grade=grade).add(text) for grade in (1, 2, 6, 9)}
    assert re.findall("《(.*?)》", by_grade[1]) == ["はし", "さ", "とうきょう", "ねこ"]
    assert re.findall("《(.*?)》", by_grade[2]) == ["はし", "さ", "ねこ"]
    assert re.findall("《(.*?)》", by_grade[6]) == ["ねこ"]
    assert by_grade[9] == text


def test_per_kanji_divides_only_what_divides():
    expected = "学[がっ]校[こう]の 大人[おとな]と 三本[さんぼん]"
    assert furigana(style="anki", per_kanji=True).add("学校の大人と三本") == expected


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: furigana(style="latex"), "unknown style 'latex'"),
        (lambda: furigana(above_grade=7), "1 to 6, or 9"),
        (lambda: furigana().add("猫", kind="pdf"), "unknown kind of document 'pdf'"),
        (lambda: furigana().add("猫", kind="epub"), "use add_to_file"),
    ],
)
def test_a_wrong_setting_is_named(attempt, message):
    with pytest.raises(InputError, match=message):
        attempt()


@given(awkward_texts)
def test_plain_text_stays_text_in_html(text):
    result = furigana().add("猫 " + text, kind="text")
    plain = re.sub("<ruby>|<rt>[^<]*</rt></ruby>", "", result)
    assert "<" not in plain
    assert html.unescape(plain) == "猫 " + text


@given(
    st.lists(st.sampled_from(["猫", "学校", "大人", "走った", "2人", "が", "パン", " ", "\n", "<", "&", "(", "。"])),
    st.sampled_from(STYLES),
    st.sampled_from([None, 1]),
    st.booleans(),
)
def test_a_second_run_changes_nothing(words, style, above_grade, per_kanji):
    adder = furigana(style=style, above_grade=above_grade, per_kanji=per_kanji)
    once = adder.add("".join(words))
    assert adder.add(once) == once


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("学校[ア]と猫《トトロ》", "{学校|がっこう}[ア]と{猫|ねこ}《トトロ》"),
        ("東京[とうきょう]の 学校[ア]", "{東京|とうきょう}の {学校|がっこう}[ア]"),
        ("東京[とうきょう]の 大人[おとな]と 猫[タマ]", "{東京|とうきょう}の{大人|おとな}と{猫|タマ}"),
    ],
)
def test_brackets_hold_a_strange_reading_only_where_most_hold_readings(text, expected):
    assert furigana(style="html").add(text) == with_ruby(expected)
