"""Where an entry suits its context. The model's words are given, so that the rules are tested and not the model."""

import pytest
from support.engines import word

from yomiwake import Analyzer, UserDictionary
from yomiwake.lexicon.user.choice import choose
from yomiwake.text.pieces import Piece

TAGS = {
    "n": "名詞 普通名詞",
    "verbal": "名詞 サ変名詞",
    "person": "名詞 人名",
    "place": "名詞 地名",
    "adverbial": "名詞 副詞的名詞",
    "num": "名詞 数詞",
    "counter": "接尾辞 名詞性名詞助数辞",
    "suffix": "接尾辞 名詞性名詞接尾辞",
    "prefix": "接頭辞 名詞接頭辞",
    "v": "動詞 * 母音動詞 基本形",
    "continuative": "動詞 * 子音動詞サ行 基本連用形",
    "aux": "接尾辞 動詞性接尾辞 動詞性接尾辞ます型 基本形",
    "adj": "形容詞 * イ形容詞アウオ段 基本形",
    "": "助詞 格助詞",
}
NOTES = {"駅": "地名末尾", "弟": "カテゴリ:人", "人": "漢字読み:音"}
NOTES |= {"鏡": "カテゴリ:人工物-その他", "顔": "カテゴリ:動物-部位"}


def dictionary(*rows):
    return UserDictionary.from_rows(
        dict(zip(("surface", "reading", "pos"), row.split(","), strict=False)) for row in rows
    )


def wins(row, analysis):
    words, start = [], 0
    for surface, _, tag in (each.partition("/") for each in analysis.split()):
        words.append(word(f"{surface} なぞ {surface} {TAGS[tag]}", start, semantics=NOTES.get(surface, "")))
        start += len(surface)
    return bool(choose(dictionary(row), Piece("".join(each.surface for each in words)), words))


@pytest.mark.parametrize(
    ("row", "losing", "winning"),
    [
        ("一,はじめ,人名", "一/num 人/counter で", "一/num さん/suffix"),
        ("一,はじめ,人名", "一/num と 二/num", "一/num が 来る/v"),
        ("一,はじめ", "世界/n 一/num の 山/n", "一/num は 学生/n"),
        ("一,はじめ,人名", "第/prefix 一/num", "田中/person 一/num"),
        ("109,まるきゅう", "1,109/num", "109/num で"),
        ("109,まるきゅう", "109/num 円/counter", "渋谷/place 109/num"),
        ("十三,じゅうそう,地名", "二十三/num に", "十三/num 駅/counter"),
        ("五月,さつき,人名", "五/num 月/counter に", "五/num 月/counter が"),
        ("かな,かな,人名", "行く/v か な", "今日/n は か な と 遊ぶ/v"),
        ("かな,かな,人名", "いい/adj の か な と 思う/v", "会える/v か な が 好きだ/adj"),
        ("都,みやこ", "東京/place 都/suffix に", "花/n の 都/n"),
        ("都,みやこ,接尾辞", "花/n の 都/n", "東京/place 都/suffix"),
        ("人,ひと", "日本/place 人/n", "人/n が"),
        ("大,まさる,人名", "大/prefix 問題/n", "大/prefix が"),
        ("放出,はなてん,地名", "水/n を 放出/verbal する/v", "放出/verbal に 住む/v"),
        ("放出,はなてん,地名", "放出/verbal 量/n", "放出/verbal 駅/n"),
        ("光,ひかる,人名", "太陽/n の 光/n", "弟/n の 光/n"),
        ("鏡,あきら,人名", "鏡/n が 曇る/v", "鏡/n が 笑う/v"),
        ("鏡,あきら,人名", "鏡/n を 磨く/v", "鏡/n は 窓/n を 磨く/v"),
        ("鏡,あきら,人名", "鏡/n の 枠/n", "鏡/n の 顔/n"),
        ("鏡,あきら,人名", "鏡/n に 映る/v", "鏡/n と 弟/n"),
        ("鏡,かがみの,地名", "弟/n の 鏡/n を 磨く/v", "鏡/n に 住む/v"),
        ("中,あたる,人名", "降る/v 中/adverbial を", "中/adverbial が 来る/v"),
        ("引っ越し,ひっこし,名詞", "引っ越し/continuative ます/aux", "引っ越し/continuative 業者/n"),
        ("あおい,あおい,人名", "あおい/adj 空/n", "あおい/adj が 来る/v"),
        ("まもる,まもる,人名", "約束/n を まもる/v", "まもる/v の 本/n"),
    ],
)
def test_an_entry_wins_only_where_its_part_of_speech_fits(row, losing, winning):
    assert (wins(row, losing), wins(row, winning)) == (False, True)


@pytest.mark.parametrize(
    ("row", "analysis"),
    [
        ("町,ちょう", "山田/place 町/suffix"),
        ("行った,おこなった", "会議/n を 行った/v"),
        ("kg,きろぐらむ", "5/num kg/counter"),
        ("一日,ついたち", "四/num 月/counter 一/num 日/counter に"),
        ("施行,せこう,名詞", "施行/verbal する/v"),
    ],
)
def test_an_entry_may_just_respell_the_models_word(row, analysis):
    assert wins(row, analysis)


def test_short_entries_leave_ordinary_text_alone_with_the_shipped_model():
    plain = Analyzer()
    rows = "一,はじめ,人名", "100,ひゃく", "かな,かな,人名", "都,みやこ", "放出,はなてん,地名"
    analyzer = plain.with_user_dictionary(dictionary(*rows))
    ordinary = ["一人で一月一日に", "1,100円", "帰ろうかな", "東京都", "熱を放出した"]
    assert list(analyzer.analyze_many(ordinary)) == list(plain.analyze_many(ordinary))
    for analysis in analyzer.analyze_many(["一さん", "かなちゃん", "放出駅"]):
        assert analysis[0].semantics.startswith("ユーザ辞書")


def test_a_name_leaves_a_real_word_with_an_honorific_alone():
    analyzer = Analyzer(user_dictionary=dictionary("赤,せき,人名", "奥,おき,人名"))
    assert analyzer.analyze("奥さんが赤ちゃんを連れてきた。").reading == "おくさんがあかちゃんをつれてきた。"


def test_spaces_do_not_change_whether_a_name_is_meant():
    analyzer = Analyzer(user_dictionary=dictionary("光,ひかる,人名"))
    for text, reading in [
        ("一筋の 光", "ひかり"),
        ("光の 声", "ひかる"),
        ("光が 笑った。", "ひかる"),
        ("光が 差す。", "ひかり"),
    ]:
        assert reading in analyzer.analyze(text).reading
