import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from support.speech import analysis, cases

from yomiwake import Analysis
from yomiwake.formats.romaji import to_romaji
from yomiwake.formats.speech import render, to_speech
from yomiwake.text.restore import USER_MARK

SPLITS = {
    "whole": lambda stretch: [(stretch, stretch)],
    "by character": lambda stretch: [(each, each) for each in stretch],
    "in twos": lambda stretch: [(each, each) for each in re.findall("..?", stretch, re.DOTALL)],
    "misread": lambda stretch: [(each, "ぬ") for each in re.findall("[0-9]+|[A-Za-z]+|.", stretch, re.DOTALL)],
}

NUMBERS = cases(r"""
    ¥1,980 > センキューヒャクハチジューエン
    ￥５００ > ゴヒャクエン
    \1,200 > センニヒャクエン
    ¥4 > ヨエン
    ¥500 円=えん > ゴヒャクエン
    $5.99 > ゴテンキューキュードル
    $1.5 万=まん > イッテンゴマンドル
    €50 と 100€ > ゴジューユーロトヒャクユーロ
    $2.5M > ニヒャクゴジューマンドル
    £30 > サンジュッポンド
    -$5 > マイナスゴドル
    気温=きおん は -5℃ > キオンワマイナスゴド
    −3.5°C > マイナスサンテンゴド
    前年比=ぜんねんひ -3% > ゼンネンヒマイナスサンパーセント
    ▲5 億=おく 円=えん > マイナスゴオクエン
    +2℃ > プラスニド
    ±0.5mm > プラスマイナスレーテンゴミリメートル
    2.4GHz > ニテンヨンギガヘルツ
    120km/h > ヒャクニジュッキロメートルマイジ
    15m/s > ジューゴメートルマイビョー
    100mg/dL > ヒャクミリグラムマイデシリットル
    1200W > センニヒャクワット
    5V2A > ゴボルトニアンペア
    5000mAh > ゴセンミリアンペアアワー
    3t > サントン
    1cm > イッセンチメートル
    6㎏ > ロッキログラム
    50㎡ と 3km² > ゴジューヘーホーメートルトサンヘーホーキロメートル
    3m20cm > サンメートルニジュッセンチメートル
    10min > ジュップン
    3F > サンガイ
    2L サイズ > ニエルサイズ
    3A の > サンエーノ
    3〜5 日=にち > ミッカカライツカ
    3〜5 個=こ > サンカラゴコ
    1〜2 人=にん > ヒトリカラフタリ
    1〜2 人=にん 前=まえ > イチカラニニンマエ
    2〜3 つ > フタツカラミッツ
    8 月=つき 1〜6 日=にち > ハチガツツイタチカラムイカ
    8 月=つき 2〜3 日=にち > ハチガツフツカカラミッカ
    △1,200 > マイナスセンニヒャク
    純益=じゅんえき ▼30 億=おく 円=えん > ジュンエキマイナスサンジューオクエン
    △3 四=よん > サンヨン
    $-8 > マイナスハチドル
    差額=さがく ␣-$8 > サガクマイナスハチドル
    差=さ ␣-8 > サマイナスハチ
    5,10,15 分=ふん > ゴ、ジュー、ジューゴフン
    1/3 に 帰る=かえる > イチガツミッカニカエル
    1/3 に 切る=きる > サンブンノイチニキル
    555-1234 へ > ゴゴゴ、イチニサンヨンエ
    1603-1868 > センロッピャクサンカラセンハッピャクロクジューハチ
    500-1000 > ゴヒャクカラセン
    暗証=あんしょう は 9021 > アンショーワキューゼロニイチ
    ID:␣7730 > アイディー、ナナナナサンゼロ
    QZ-10-20 > キューゼットジューノニジュー
    2～3 日=にち > ニサンニチ
    4~6 月=つき > シカラロクガツ
    100-200 円=えん > ヒャクカラニヒャクエン
    ¥1,000〜¥2,000 > センエンカラニセンエン
    -10℃〜-5℃ > マイナスジュードカラマイナスゴド
    5℃-10℃ > ゴドカラジュード
    9:00-17:00 > クジカラジューシチジ
    10 時=じ 〜 > ジュージカラ
    5-3 で 勝った=かった > ゴタイサンデカッタ
    0-3 で 敗れた=やぶれた > ゼロタイサンデヤブレタ
    1␣-␣1 の 引き分け=ひきわけ > イッタイイチノヒキワケ
    7―4 で > ナナタイヨンデ
    16:9 > ジューロクタイキュー
    1:2:3 > イチタイニタイサン
    1:25,000 > イチタイニマンゴセン
    比率=ひりつ は 16:10 > ヒリツワジューロクタイジュー
    16:10 に > ジューロクジジュップンニ
    タイム は 2:03:59 > タイムワニジカンサンプンゴジューキュービョー
    3.11.4 > サンテンジューイッテンヨン
    v2.0.1 > ブイニテンゼロテンイチ
    バージョン 2.10 > バージョンニテンジュー
    3.14 > サンテンイチヨン
    1/3 本=ほん > サンブンノイッポン
    1/2 個=こ > ニブンノイッコ
    1/2 人=にん > ニブンノイチニン
    大さじ=おおさじ 2/5 > オーサジゴブンノニ
    1␣1/2 カップ > イチトニブンノイチカップ
    1½ カップ > イチトニブンノイチカップ
    45/100 > ヒャクブンノヨンジューゴ
    2024/4/1 > ニセンニジューヨネンシガツツイタチ
    2024-04-01 > ニセンニジューヨネンシガツツイタチ
    2024/4 > ニセンニジューヨネンシガツ
    12/25 に > ジューニガツニジューゴニチニ
    12/31〜1/3 > ジューニガツサンジューイチニチカライチガツミッカ
    4/1( 月=つき )10:30 > シガツツイタチ、ゲツヨービ、ジュージサンジュップン
    03-1234-5678 > ゼロサン、イチニサンヨン、ゴロクナナハチ
    +81-3-1234-5678 > プラスハチイチ、サン、イチニサンヨン、ゴロクナナハチ
    〒150-8512 > ユービンバンゴーイチゴゼロ、ハチゴイチニ
    内線=ないせん 214 > ナイセンニイチヨン
    4-2-8 > ヨンノニノハチ
    図=ず 1-2 > ズイチノニ
    1,234,567 > ヒャクニジューサンマンヨンセンゴヒャクロクジューナナ
    数学=すうがく Ⅲ > スーガクサン
    第=だい I 章=しょう > ダイイッショー
    ルイ XIV 世=せい > ルイジューヨンセー
    ロッキー Ⅴ > ロッキーファイブ
    X 線=せん > エックスセン
    ① と ⑳ と ❸ > イチトニジュートサン
    ③〜⑤ > サンカラゴ
    ① 本=ほん > イチ、ホン
    1+1=2 > イチタスイチワニ
    5-3=2 > ゴヒクサンワニ
    10÷2 > ジューワルニ
    1920x1080 > センキューヒャクニジューカケルセンハチジュー
    2^10 と 10³ > ニノジュージョートジューノサンジョー
    a<b > エーショーナリビー
""")

LATIN = cases("""
    coffee > コーヒー
    ｃｏｆｆｅｅ > コーヒー
    café > カフェ
    Microsoft > マイクロソフト
    Wi-Fi > ワイファイ
    Q&A > キューアンドエー
    ビタミン C > ビタミンシー
    NASA と USB > ナサトユーエスビー
    IT と it > アイティートイット
    XQZT > エックスキューゼットティー
    LLMs > エルエルエムズ
    getUserName > ゲットユーザーネーム
    Tokyo > トーキョー
    Tom > トム
    This␣is␣a␣pen. > ディスイズアペン。
    Mr.␣Smith > ミスタースミス
    U.S.A. > ユーエスエー
    MP3 と 3D と A4 > エムピースリートスリーディートエーヨン
    Windows␣11 > ウィンドウズイレブン
    CD3 枚=まい > シーディーサンマイ
    GPT-4 > ジーピーティーフォー
    9:00am > クジエーエム
    M7.3 の 地震=じしん > マグニチュードナナテンサンノジシン
    No.1 > ナンバーワン
    C++ と C# > シープラスプラストシーシャープ
    index.html > インデックスドットエイチティーエムエル
    α と β と Ω > アルファトベータトオメガ
""")


@pytest.mark.parametrize(("notation", "expected"), NUMBERS + LATIN)
def test_what_is_not_japanese_is_said_however_a_model_splits_it(notation, expected):
    said = {name: to_speech(analysis(notation, split)) for name, split in SPLITS.items()}
    assert said == dict.fromkeys(SPLITS, expected)


@pytest.mark.parametrize(
    ("notation", "expected"),
    cases("""
        今日=きょう は 学校=がっこう へ 行こう=いこう@let's > キョーワガッコーエイコー
        母=はは は 本=ほん を > ハハワホンオ
        こんにちは@cry 、 実は=じつは@adverb 、 あはは@cry > コンニチワ、ジツワ、アハハ
        思う=おもう@u-verb > オモウ
        おもう@u-verb > オモウ
        思おう=おもおう@let's > オモオー
        覆う=おおう@u-verb > オーウ
        言う=いう@u-verb > ユウ
        招いて=まねいて@te > マネイテ
        悲しい=かなしい@adjective > カナシイ
        里親=さとおや > サトオヤ
        手入れ=ていれ と 場合=ばあい と 井上=いのうえ > テイレトバアイトイノウエ
        女王=じょおう と 共有=きょうゆう と 集中=しゅうちゅう > ジョオートキョーユートシューチュー
        先生=せんせい と 有難う=ありがとう@cry > センセートアリガトー
        そのうち@adverb > ソノウチ
        子=こ 牛=うし > コウシ
        ソウル と スペイン語=すぺいんご > ソウルトスペインゴ
        5 億=おく と 十=とお 日=か > ゴオクトトーカ
        鼻血=はなぢ が 続く=つづく > ハナジガツズク
        いすゞ > イスズ
        「 えっ !? 」 …… 。 > エッ？
        ( 注=ちゅう ) 猫=ねこ 、 、 犬=いぬ ♪😀 > チュー、ネコ、イヌ
        ジョン ・ スミス と 東=ひがし ・ 西=にし > ジョンスミストヒガシ、ニシ
        いぬ ・ ねこ と コーヒー ・ カップ > イヌ、ネコトコーヒーカップ
        バス ・ タクシー ・ フェリー > バス、タクシー、フェリー
        ペルー@place ・ チリ@place > ペルー、チリ
        ジョン@name ・ ポール@name ・ ジョーンズ@name > ジョンポールジョーンズ
        「 は ? 」 と ねこ は ? > ハ？トネコワ？
        「 ねこ 」 は ? > ネコワ？
        ねこ v(^_^)v いぬ T_T > ネコ、イヌ、
        f(x) と (a*b) > エフ、エックスト、エービー、
        5/2( 金=かね ) まで@particle > ゴガツフツカ、キンヨービマデ
        やった 〜 ! > ヤッター！
        東京=とうきょう 〜 大阪=おおさか > トーキョーカラオーサカ
        月=つき 〜 金=かね > ゲツヨービカラキンヨービ
        ねこ ( ・ ω ・ ) 。 いぬ www > ネコ。イヌ
        ねこ ␤ いぬ > ネコ。イヌ
        Tシャツ=てぃーしゃつ と youとC > ティーシャツトユートシー
        http://a.jp/7 > エイチティーティーピーコロンスラッシュスラッシュエードットジェーピースラッシュナナ
    """),
)
def test_japanese_is_said_as_it_sounds(notation, expected):
    assert to_speech(analysis(notation)) == expected


@pytest.mark.parametrize(
    ("notation", "expected"),
    cases("""
        赤い=あかい 葡萄=ぶどう ( ぶどう ) を > アカイブドーオ
        市場=しじょう [ いちば ] へ > イチバエ
        山田=やまだ 花子=はなこ ( やまだ ␣ はなこ ) が > ヤマダハナコガ
        強敵=きょうてき 《 とも 》 よ > トモヨ
        ｜ 一=いち 番=ばん 星=ほし 《 ビーナス 》 > ビーナス
        { 行=ぎょう | おこな } った > オコナッタ
        AI=えーあい ( えーあい ) は > エーアイワ
        果物=くだもの ( りんご ) を > クダモノ、リンゴオ
        映画=えいが 《 ラピュタ 》 > エーガラピュタ
    """),
)
def test_an_authors_reading_is_said_once_and_an_aside_stays(notation, expected):
    assert to_speech(analysis(notation)) == expected


def test_what_cannot_be_said_is_reported(caplog):
    analysed = analysis("说 と мир と a∈B 😀 ( ´ Д ` )")
    reported = []
    assert to_speech(analysed, report=reported.append) == "トトエービー、"
    assert reported == ["说мир∈"]
    assert not caplog.text
    to_speech(analysed)
    assert "说мир∈" in caplog.text


def test_a_link_may_be_shortened():
    analysed = analysis("https://example.com/a?b=1 へ")
    assert to_speech(analysed, short_links=True) == "ユーアールエルエ"


@pytest.mark.parametrize("notation", ["zorbling", "勃"])
def test_a_word_that_no_dictionary_reads_is_guessed(notation):
    said = to_speech(analysis(notation))
    assert re.fullmatch("[ァ-ヴー]{2,7}", said)


@pytest.mark.parametrize("surface", ["coffee", "5V", "1-2", "一"])
def test_a_users_reading_wins(surface):
    word = analysis(surface)[0]._replace(reading="はじめ", semantics=USER_MARK)
    assert to_speech(Analysis(surface, (word,))) == "ハジメ"


def test_an_empty_text_is_an_empty_line():
    assert render(Analysis("", ())) == "\n"


def test_threads_may_guess_at_once():
    words = [f"zorb{vowel}ling" for vowel in "aeiou"]
    with ThreadPoolExecutor(len(words)) as pool:
        assert all(pool.map(lambda word: to_speech(analysis(word)), words))


@settings(max_examples=300)
@given(
    st.text("0159,.:/-〜+=×^²½¥$%°()␣kmhAVIXⅢ①αéー・'&#一分の日本あっヶゝ々😀", min_size=1, max_size=12),
    st.sampled_from(sorted(SPLITS)),
)
def test_any_text_gives_only_katakana_and_marks(text, split):
    for notation in (text, " ".join(text)):
        analysed = analysis(notation, SPLITS[split])
        said = to_speech(analysed)
        assert re.fullmatch("(?:[ァ-ヴ][ァ-ヴー]*[、。？！]?)*", said)
        assert said or not re.search("[0-9]", text)
        assert not re.search("[ぁ-ゖァ-ヺ]", to_romaji(analysed))
