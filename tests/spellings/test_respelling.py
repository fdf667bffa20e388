import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.engines import toy_analyzer, word
from support.texts import assert_sound

from yomiwake import Analyzer, UserDictionary
from yomiwake.spellings.respelling import Respelling
from yomiwake.spellings.written_kana import as_written
from yomiwake.text.pieces import Piece


@pytest.mark.parametrize(
    "pair",
    [
        "醫者の聲 医者の声",
        "辨當を食ふ 弁当を食う",
        "たゞ一度だけ ただ一度だけ",
        "部分々々を見る 部分部分を見る",
        "民主々義 民主主義",
        "しみ〴〵と思う しみじみと思う",
        "さうでせう。 そうでしょう。",
        "ちよつと待つて。 ちょっと待って。",
        "何も買はなかつた。 何も買わなかった。",
        "先生はかう答へた。 先生はこう答えた。",
        "水を飲まう。 水を飲もう。",
        "歌を歌はう。 歌を歌おう。",
        "けふは晴れだ。 きょうは晴れだ。",
        "きのふの事だ。 きのうの事だ。",
        "たゝかふ たたかう",
        "門で待つてゐた。 門で待っていた。",
        "手に持つた。 手に持った。",
        "しづかな夜だ。 しずかな夜だ。",
        "みづを飲む。 みずを飲む。",
        "さう〳〵 そうそう",
        "一人々々に聞く 一人一人に聞く",
        "ずりいぞ。 ずるいぞ。",
        "うるせえな。 うるさいな。",
        "やべー、遅れた。 やばい、遅れた。",
        "こいつ、つえーな。 こいつ、つよいな。",
        "今日はさみいな。 今日はさむいな。",
        "そんなの知らねえよ。 そんなの知らないよ。",
        "スゲー! すごい!",
        "明日行きまーす。 明日行きます。",
        "暑〜い夏だ。 暑い夏だ。",
        "かわいいいい! かわいい!",
        "小さっ! 小さい!",
        "痛ーっ! 痛い!",
        "ごめーん、遅れた。 ごめん、遅れた。",
        "本を読ました。 本を読ませた。",
        "弟に調べさす。 弟に調べさせる。",
    ],
)
def test_the_engine_sees_the_usual_spelling(pair):
    written, usual = pair.split()
    assert Respelling(Piece(written)).piece.text == usual


@pytest.mark.parametrize(
    "text",
    [
        "発言はなかった。",
        "その場合はない。",
        "力を持つためだ。",
        "勝つたびに強くなる。",
        "あきのふうけいを描く。",
        "おこづかいをもらう。",
        "ここはかつては海だった。",
        "駅へ行って、家へ帰る。",
        "歌がうまい人もいる。",
        "それは困るねえ。",
        "ねえ、見てー。",
        "親への甘えだ。",
        "月〜金は東京〜大阪を走る。",
        "らーめんとバレーが好きだ。",
        "あっ、よっ。",
        "机を動かして、子を寝かす。",
        "目薬をさす。",
        "人々はいすゞの車に乗る。",
    ],
)
def test_ordinary_text_is_left_alone(text):
    assert Respelling(Piece(text)).piece.text == text


def test_rendaku_is_respelled_only_where_a_first_analysis_seems_wrong():
    def revised(*lines, confidence=1.0):
        words, start = [], 0
        for line in lines:
            words.append(word(line, start, confidence=confidence))
            start = words[-1].end
        respelling = Respelling(Piece("".join(each.surface for each in words)))
        respelling.revise(words)
        return respelling.piece.text

    dishes, copula = "食器 しょっき 食器 名詞 普通名詞", "だ だ だ 判定詞 *"
    assert revised(dishes, copula, "な な な 名詞 普通名詞", "を を を 助詞 格助詞") == "食器棚を"
    assert revised(dishes, copula, "な な な 助詞 終助詞") == "食器だな"

    rest = "が が が 助詞 格助詞", "ばん ばん ばん 名詞 普通名詞", "を を を 助詞 格助詞"
    travel, father = "旅行 りょこう 旅行 名詞 サ変名詞", "父 ちち 父 名詞 普通名詞"
    assert revised(travel, *rest, confidence=0.4) == "旅行鞄を"
    assert revised(travel, *rest) == "旅行がばんを"
    assert revised(father, *rest, confidence=0.4) == "父がばんを"


@pytest.mark.parametrize(
    ("reading", "cells", "written", "expected"),
    [
        ("おもう", "思|う", "思ふ", "おもふ"),
        ("ながい", "長||い", "長ーい", "ながーい"),
        ("たかい", "高|い", "高え", "たけえ"),
        ("どうぐはこ", "道|具|箱|", "道具ばこ", "どうぐばこ"),
        ("でしょう", "で|しょ|う", "でせう", "でせう"),
        ("ひとつひとつ", "一|つ|一つ|", "一つ〳〵", "ひとつひとつ"),
        ("おもい", "思|う", "思ふ", None),
    ],
)
def test_a_reading_keeps_the_written_kana(reading, cells, written, expected):
    assert as_written(reading, cells.split("|"), written) == expected


@pytest.mark.parametrize(
    ("text", "reading"), [("いろ／＼", "いろいろ"), ("しみ／″＼", "しみじみ"), ("あ／＼", "あ／＼")]
)
def test_the_long_mark_is_read_as_aozora_bunko_types_it(text, reading):
    analysis = Analyzer().analyze(text)
    assert_sound(analysis, text)
    assert analysis.reading == reading


def test_a_user_dictionary_matches_the_written_spelling():
    words = UserDictionary.from_rows(
        [{"surface": "學ゑもん", "reading": "がくえもん", "canonical": "學ゑもん/がくえもん"}]
    )
    first, *_ = toy_analyzer(user_dictionary=words).analyze("學ゑもんが来た")
    assert first[:4] == ("學ゑもん", "がくえもん", "學ゑもん", "學ゑもん/がくえもん")


@settings(max_examples=300, deadline=None, derandomize=True)
@given(st.text("思長高學々ゝゞーぇえっつたふいゐさすてばこスゲ〜〳〵／″＼㎏ \u3099\u20e3{", max_size=12))
def test_any_respelled_text_is_rebuilt(text):
    assert_sound(toy_analyzer().analyze(text, alternatives=1), text)
