from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.numbers import read, words

from yomiwake.readings.numbers import read_numbers


def cases(listing):
    rows = [line.strip().split(" > ") for line in listing.strip().splitlines()]
    return pytest.mark.parametrize(("notation", "expected"), rows)


@cases("""
    4 月 1 日 > し|がつ|つい|たち
    来月=らいげつ の 一 日 > らいげつ|の|つい|たち
    1=つい 日=たち 3 回 > いち|にち|さん|かい
    第=だい 2 日 > だい|に|にち
    二 、 三 日 > に|、|さん|にち
    4 、 5 人 > し|、|ご|にん
    4 〜 6 月 > し|〜|ろく|がつ
    20 歳 未満=みまん > にじゅっ|さい|みまん
    二 人 前 > に|にん|まえ
    3 年 2 組 > さん|ねん|に|くみ
    1=ひと 月=つき > いち|がつ
    四=よ つ の > よっ|つ|の
    3 割 1 分 > さん|わり|いち|ぶ
    2 時 十=じゅう 分=ぶん > に|じ|じゅっ|ぷん
    10 セット > じゅっ|せっと
    40 盗塁=とうるい > よんじゅっ|とうるい
    10=じゅっ から@格助詞 > じゅう|から
    1 か@接続助詞 2 > いち|か|に
    3 選手=せんしゅ > さん|せんしゅ
    一=いち 人間=にんげん > いち|にんげん
""")
def test_neighbours_decide(notation, expected):
    assert read(notation) == expected


@pytest.mark.parametrize(
    "notation",
    [
        "一=つい 日=たち",
        "一=いち 日=にち",
        "十=じゅう 分=ぶん",
        "十分=じゅうぶん",
        "一=ひと 時=とき",
        "一時=ひととき",
        "一人前=いちにんまえ",
        "一=いっ 行=こう",
        "一=ひと 月=つき",
        "何=なに 色=いろ",
        "十=じゅう 人=にん 十=と 色=いろ",
        "四=よ つ 角=かど",
        "何=なに が@格助詞",
        "二十四=にじゅうし 節気=せっき",
        "八百万=やおよろず の@接続助詞",
        "三田=みた@地名",
        "十三=じゅうそう@地名 駅=えき",
        "山本=やまもと@人名 五十六=いそろく@人名?",
        "三本=みもと@人名? さん",
        "十分=じゅうぶん@副詞 間に合う=まにあう",
        "〇〇=まるまる 円=えん",
        "3D=すりーでぃー",
    ],
)
def test_real_choices_stay_with_the_model(notation):
    assert read_numbers(words(notation)) == words(notation)


@cases("""
    1 , 280 円 > せん|,|にひゃくはちじゅう|えん
    三 百 本 > さん|びゃっ|ぽん
    二 十 日 > は|つ|か
    3 日 間=あいだ > みっ|か|かん
    3日間@? > みっかかん
    二十日=にじゅうにち@? > はつか
    三 十分=じゅうぶん@副詞 > さん|じゅっぷん
    6 ヶ 月=つき > ろっ|か|げつ
    7 時 間 > なな|じ|かん
    3 分 の 1 > さん|ぶん|の|いち
    2 . 5 倍 > に|てん|ご|ばい
    あと 十分=じゅうぶん@副詞 > あと|じゅっぷん
    五月=さつき に > ごがつ|に
    三軒=みのき@人名? 先=さき > さんげん|さき
    四=し ・@記号 一 % > よん|てん|いち|ぱーせんと
    250ミリ@数詞 > にひゃくごじゅうみり
    2進法=2しんほう > にしんほう
    1,2,3@数詞 > いち,に,さん
    第=だい 4 四 半期=はんき > だい|よん|し|はんき
""")
def test_any_segmentation(notation, expected):
    assert read(notation) == expected


@cases("""
    2024/4/1 > にせんにじゅうよねんしがつついたち
    2010 . 11 . 24 > にせんじゅうねん|.|じゅういちがつ|.|にじゅうよっか
    12 / 20 > じゅうにがつ|/|はつか
    1 / 2 まで > いちがつ|/|ふつか|まで
    1/3 > さんぶんのいち
    1 / 2 カップ=かっぷ > に|ぶんの|いち|かっぷ
    9 : 30 > くじ|:|さんじゅっぷん
    21 : 00 から > にじゅういちじ|:| |から
    03 - 1234 - 5678 > ぜろさん|-|いちにさんよん|-|ごろくななはち
    〒 150 -=の 8512 > 〒|いちごぜろ|の|はちごいちに
    500 - 1000 円 > ごひゃく|-|せん|えん
""")
def test_notations(notation, expected):
    assert read(notation) == expected


@cases("""
    気温=きおん は -=から 5 ℃ > きおん|は|まいなす|ご|ど
    -5 度 > まいなすご|ど
    F -=の 15 > F|の|じゅうご
    価格=かかく $=どる 5 です > かかく| |ごどる|です
    ¥1,980 > せんきゅうひゃくはちじゅうえん
    2.4 GHz > にてんよん|ぎがへるつ
    120 km / h > ひゃくにじゅっ|きろめーとる|まい|じ
    5 -=から 3 で > ご|たい|さん|で
    16 : 9 > じゅうろく|たい|きゅう
    3.11.4 > さんてんじゅういってんよん
    1/3 本 > さんぶんのいっ|ぽん
    1 / 2 個 > に|ぶんの|いっ|こ
    ルイ=るい XIV 世 > るい|じゅうよん|せい
    数学=すうがく III=あいあいあい > すうがく|さん
    X=えっくす 線=せん > えっくす|せん
    4 / 1 ( 月=つき ) > しがつ|/|ついたち|(|げつ|)
    内線=ないせん 214 > ないせん|にいちよん
    背番号=せばんごう 100 > せばんごう|ひゃく
    何時=いつ@副詞 から > なんじ|から
    第=だい 二=ふた 棟=むね > だい|に|とう
    一 対 の > いっ|つい|の
    3 対=たい 2 > さん|たい|に
    一=いち 計=けい を > いっ|けい|を
""")
def test_signs_units_and_codes(notation, expected):
    assert read(notation) == expected


@pytest.mark.parametrize(
    ("notation", "index", "before", "after"),
    [
        ("3 本=ほん", 1, "本/ほん", "本/ほん"),
        ("3 本=もと", 1, "本/もと", "本/ほん"),
        ("6 ヶ月=かげつ", 1, "か月/かげつ", "か月/かげつ"),
        ("30=さんぜろ 本", 0, "30/さんぜろ", "30/さんじゅう"),
        ("30=さんじゅう 本", 0, "30/さんじゅう", "30/さんじゅう"),
        ("一=いっ 本", 0, "一/いっ", "一/いち"),
        ("3 日間=にちかん", 1, "日間/にちかん", "日間/にちかん"),
        ("壱=いち 本", 0, "一/いち", "一/いち"),
        ("6匹=ろくひき@?", 0, "6匹/ろくひき", "6匹/ろっぴき"),
        ("30 本", 0, None, None),
    ],
)
def test_canonical_forms_are_free_of_sound_changes(notation, index, before, after):
    morphemes = words(notation)
    morphemes[index] = morphemes[index]._replace(canonical=before)
    assert read_numbers(morphemes)[index].canonical == after


def test_a_sentence_without_a_numeral_is_returned_untouched():
    morphemes = words("一般=いっぱん の 何か=なにか - 三角=さんかく")
    assert read_numbers(morphemes) is morphemes


def cut(text, cuts):
    places = sorted({0, len(text), *(place for place in cuts if place < len(text))})
    return " ".join(f"{text[start:end]}@数詞" for start, end in pairwise(places))


CUTS = st.sets(st.integers(1, 15))


@settings(derandomize=True, deadline=None)
@given(st.integers(0, 10**9), st.sampled_from(["", ","]), st.sampled_from("本匹分人日円歳回"), CUTS)
def test_the_reading_does_not_depend_on_the_segmentation(value, commas, counter, cuts):
    numeral = format(value, commas)
    heard = read(cut(numeral + counter, cuts)).translate(str.maketrans("", "", "|, "))
    assert heard == read(f"{numeral} {counter}").replace("|", "")


@settings(derandomize=True, deadline=None, max_examples=400)
@given(st.text("0012345一二三四〇十百千万数何,、.・:/-分の日月間人ヶ本つアkmV¥^(", max_size=16), CUTS)
def test_only_readings_change_and_none_is_empty(text, cuts):
    morphemes = words(cut(text, cuts))
    result = read_numbers(morphemes)
    assert morphemes == words(cut(text, cuts))
    assert [word._replace(reading="") for word in result] == [word._replace(reading="") for word in morphemes]
    assert all(word.reading and not word.reading.isdigit() for word in result)
