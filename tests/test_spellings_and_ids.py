"""The shipped model, on spellings that people use."""

import re
from functools import cache
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.texts import assert_sound

from yomiwake import Analyzer
from yomiwake.engines.load import load_engine
from yomiwake.formats.speech import to_speech
from yomiwake.runtime.bundle import open_bundle
from yomiwake.text.fit import fits
from yomiwake.text.kana import has_kanji, to_hiragana
from yomiwake.text.pieces import Piece

analyzer = cache(lambda: Analyzer(threads=1))


def ids(text):
    return [word.canonical for word in analyzer().analyze(text)]


def missed(marked, reason):
    """A pair that the rules of 0.2.0 joined, and the shipped model does not."""
    return pytest.param(marked, marks=pytest.mark.xfail(reason=reason, strict=True))


@pytest.mark.parametrize(
    "marked",
    [
        "あの映画、{おもしれえ|面白い}な。",
        "この靴、{たけえ|高い}よ。",
        "頭が{いてえ|痛い}んだよ。",
        missed("あの犬、{でけえ|でかい}な。", "JumanDIC has a scrap でけえだ, which the model prefers"),
        "早く帰り{てー|たい}。",
        "僕も{さう思ふ|そう思う}。",
        "彼は何も{言はなかつた|言わなかった}。",
        "畑に苗を{植ゑる|植える}。",
        "犬が庭に{ゐる|いる}。",
        "妹は{學校|学校}で{經濟|経済}を学ぶ。",
        "{櫻|桜}の下で父の{聲|声}がした。",
        missed("兄は辛い物{ぎらい|嫌い}だ。", "the model splits ぎらい|だ, but not 嫌いだ"),
        "古い道具{ばこ|箱}を捨てた。",
        "{申込|申し込み}が必要です。",
        "{問合せ|問い合わせ}が減った。",
        "{見積|見積もり}を出した。",
        "{打合せ|打ち合わせ}は五時からだ。",
        "{締切|締め切り}が遠い。",
        "式の{日どり|日取り}が決まった。",
        "{テレフォン|テレホン}の番号だ。",
        "いつも{ありがと|ありがとう}。",
        "先生、{こんばんわ|こんばんは}。",
        "合格{おめでと|おめでとう}。",
        "弟に野菜を食べ{さす|させる}。",
        "{一歩々々|一歩一歩}進む。",
        "会は3{～|〜}5日で終わる。",
        "{髙橋|高橋}さんは米を5{㎏|kg}買った。",
        "数学{Ⅲ|III}は3{～|〜}5日で終わる。",
    ],
)
def test_spellings_share_their_ids(marked):
    written, usual = (re.sub(r"\{(.*?)\|(.*?)\}", group, marked) for group in (r"\1", r"\2"))
    assert ids(written) == ids(usual)
    assert_sound(analyzer().analyze(written, alternatives=2), written)


@pytest.mark.parametrize(
    ("text", "reading"),
    [
        ("嬉しーーー！", "うれしーーー"),
        ("高っ！", "たかっ"),
        ("長ーい橋を渡る。", "ながーい"),
        ("熱ぅい。", "あつぅい"),
        ("寂しーな。", "しーな"),
        ("楽しー！", "たのしー"),
        ("夜はケバブを食べた。", "けばぶ"),
        ("ビリジアンを塗る。", "びりじあん"),
        ("侃々諤々の会議だ。", "かんかんがくがく"),
        ("みすゞの詩を読む。", "みすずの"),
        ("あゝ、朝だ。", "ああ"),
        ("バナヽを買った。", "ばななを"),
        ("佐伯さんが来た。", "さえきさん"),
        ("佐伯健太が来た。", "さえきけんた"),
        ("髙橋さんが来た。", "たかはしさん"),
        ("舊字體の圖書館だ。", "じたいのとしょかん"),
        ("戀に破れた。", "こいに"),
        ("學問のすゝめを読む。", "のすすめ"),
        ("體が重い。", "からだが"),
        ("母は笑つてゐた。", "わらつてゐた"),
        ("醫者を呼ぶ。", "いしゃを"),
        ("友に會ひたい。", "あひたい"),
    ],
)
def test_readings(text, reading):
    assert reading in analyzer().analyze(text).reading


@pytest.mark.parametrize("word", ["問い合わせ", "引っ越し", "申し込み", "動き"])
def test_a_noun_alone_has_its_id_in_a_sentence(word):
    assert ids(word) == ids(f"{word}が多い。")[:1] == ids(f"{word}　方法")[:1]


@pytest.mark.parametrize(
    ("word", "expected"), [("走った", "走る/はしる"), ("行く", "行く/いく"), ("高い", "高い/たかい")]
)
def test_a_predicate_alone_stays_one(word, expected):
    assert ids(word) == [expected]


def test_old_kana_are_said_as_today():
    old, new = (analyzer().analyze(text) for text in ("さう思つて笑ふでせう。", "そう思って笑うでしょう。"))
    assert to_speech(old) == to_speech(new)


SUBJECTS = ["", "私は", "妹が", "明日は", "みんなで", "ねえ、", "そうだ、", "きょうは", "先生も"]
PREDICATES = [
    *("港へ向かう", "皿をあらう", "犬をかう", "敵とたたかう", "店でお金をはらう", "母からもらう", "大声でわらう"),
    *("家へ帰る", "ふとんを干す", "話はしない", "力を持つためだ", "勝つたびに喜ぶ", "おこづかいをもらう", "歌をうたう"),
    *("月〜金に働く", "らーめんを食べる", "目薬をさす", "本をひらく", "これをとる", "かつて海で泳いだ", "はつ雪を待つ"),
]
ENDINGS = ["", "。", "よ。", "ねえ。", "らしい。", "そうだ。", "と思う。"]


def test_modern_text_is_never_taken_for_an_old_or_casual_spelling():
    """Each predicate holds kana that a swap would change. The engine gives a respelled word its usual surface."""
    random = Random(0)
    texts = ["".join(map(random.choice, (SUBJECTS, PREDICATES, ENDINGS))) for _ in range(600)]
    decoded = load_engine(open_bundle()).decode(list(map(Piece, texts)))
    assert ["".join(word.surface for word in words) for words in decoded] == texts


@pytest.mark.parametrize(
    ("text", "speech"),
    [
        ("ぼくは いぬが すきです。", "ボクワ"),
        ("学校へ 行って きます。", "イッテ"),
        ("あしたは あめが ふる。", "アシタワ"),
    ],
)
def test_spaces_do_not_cut_the_context(text, speech):
    assert speech in to_speech(analyzer().analyze(text))
    assert [each for each in ids(text) if each] == [each for each in ids(text.replace(" ", "")) if each]


def test_different_words_stay_apart():
    assert len({ids(f"その{word}を見た。")[1] for word in ("ビル", "ビール", "橋", "箸", "ビラ", "ヴィラ")}) == 6


PIECES = [
    *"思言長安笑學醫彁𩸽々ゝゞヽーぁぃぇっつふはひゐゑヶケ〜㎏Ⅲ。 ",
    "さす",
    "てえ",
    "ぎらい",
    "ケバブ",
    "〳〵",
    "三",
    "さう",
]


@settings(max_examples=15, deadline=None, derandomize=True)
@given(st.lists(st.lists(st.sampled_from(PIECES), min_size=1, max_size=8).map("".join), min_size=20, max_size=20))
def test_no_text_gets_a_reading_that_cannot_be(texts):
    for text, analysis in zip(texts, analyzer().analyze_many(texts), strict=True):
        assert_sound(analysis, text)
        assert "〓" not in analysis.reading and "きごう" not in analysis.reading
        for word in analysis:
            if not re.search("[ゝゞヽ〳〵〜]", word.surface):
                assert fits(word.surface, to_hiragana(word.reading)), word
            assert word.confidence <= 0.1 or not has_kanji(word.reading), word
