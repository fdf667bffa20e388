"""The common counters, by the sound changes that they cause."""

from typing import Any

from yomiwake.readings.sounds import Counter
from yomiwake.readings.units import UNITS
from yomiwake.text.kana import to_hiragana


def _pairs(listing: str) -> dict[str, str]:
    return dict(item.split(":") for item in listing.split())


def _family(listing: str, **changes: Any) -> dict[str, Counter]:
    """Read ``spelling/spelling:reading`` items. A word in kana needs no reading."""
    items = (item.partition(":") for item in listing.split())
    return {
        spelling: Counter(reading or to_hiragana(spelling), **changes)
        for spellings, _, reading in items
        for spelling in spellings.split("/")
    }


def _native(listing: str, numbers: str = "一:ひと 二:ふた") -> dict[str, Counter]:
    """Counters of Japanese origin, which take the native names of the first few numbers."""
    return {
        spelling: counter._replace(
            clips="十" if counter.reading[0] in "かきくけこさしすせそたちつてと" else "",
            irregular={signs: f"{name}|{counter.reading}" for signs, name in _pairs(numbers).items()},
        )
        for spelling, counter in _family(listing).items()
    }


_ALL = "一六八十百"
_NASAL = "三千万何"

COUNTERS: dict[str, Counter] = {
    **UNITS,
    **_family(
        """枚:まい 台:だい 代:だい 名:めい 番:ばん 号:ごう 位:い 倍:ばい 秒:びょう 部:ぶ 割:わり 厘:りん 条:じょう
        乗:じょう 錠:じょう 段:だん 弾:だん 問:もん 面:めん 行:ぎょう 列:れつ 両:りょう 輪:りん 話:わ 合:ごう
        軍:ぐん 塁:るい 例:れい 類:るい 連:れん 重:じゅう 尾:び 膳:ぜん 文字:もじ 段階:だんかい 学期:がっき
        学年:がくねん 連勝:れんしょう 連敗:れんぱい 連覇:れんぱ 拍子:びょうし 平米:へいべい 元:げん
        人称:にんしょう 余:よ"""
    ),
    **_family(
        "年:ねん 年生:ねんせい 年度:ねんど 年代:ねんだい 年次:ねんじ 円:えん 次:じ 字:じ 次元:じげん 畳/帖:じょう",
        endings={"四": "よ"},
    ),
    **_family("度:ど", irregular={"〇": "れい|ど"}),
    **_family("時:じ", endings=_pairs("〇:れい 四:よ 七:しち 九:く")),
    **_family("時間:じかん 時限:じげん", endings=_pairs("四:よ 九:く")),
    **_family("月:がつ", endings=_pairs("四:し 七:しち 九:く")),
    **_family("里:り", endings=_pairs("四:よ 七:しち 九:く")),
    **_family("人:にん", endings={"四": "よ"}, irregular=_pairs("一:ひと|り 二:ふた|り")),
    **_family(
        "日:にち",
        endings=_pairs("四:よっ|か 七:しち 九:く"),
        irregular=_pairs(
            """二:ふつ|か 三:みっ|か 五:いつ|か 六:むい|か 七:なの|か 八:よう|か 九:ここの|か 十:とお|か
            二十:はつ|か 数:すう|じつ"""
        ),
    ),
    **_native("つ", "一:ひと 二:ふた 三:みっ 四:よっ 五:いつ 六:むっ 七:なな 八:やっ 九:ここの"),
    **_native("晩:ばん 切れ:きれ", "一:ひと 二:ふた 三:み"),
    **_native(
        """組:くみ 皿:さら 粒:つぶ 袋:ふくろ 部屋:へや 桁:けた 口:くち 通り:とおり 言:こと 株:かぶ 束:たば 坪:つぼ
        箱:はこ 房:ふさ 駅:えき 鉢:はち 回り:まわり 握り:にぎり つまみ さじ 匙:さじ 工夫:くふう 手間:てま"""
    ),
    **_family("歳/才:さい", clips="一八十", irregular={"二十": "はた|ち"}),
    **_family("点:てん", clips="一八十", irregular={"〇": "れい|てん"}),
    **_family(
        """冊:さつ 社:しゃ 者:しゃ 車:しゃ 種:しゅ 種類:しゅるい 種目:しゅもく 週:しゅう 周:しゅう 周年:しゅうねん
        州:しゅう 首:しゅ 勝:しょう 章:しょう 升:しょう 床:しょう 色:しょく 食:しょく 室:しつ 世:せい 世紀:せいき
        世代:せだい 世帯:せたい 席:せき 隻:せき 節:せつ 戦:せん 銭:せん 選:せん 層:そう 艘:そう 寸:すん 尺:しゃく
        審:しん 試合:しあい 作:さく 作品:さくひん 体:たい 着:ちゃく 丁:ちょう 通:つう 滴:てき 店:てん 店舗:てんぽ
        対:つい 頭:とう 等:とう 棟:とう 党:とう センチ センチメートル セント セット トン チーム""",
        clips="一八十",
    ),
    **_family("足:そく", clips="一八十", voiced=_NASAL),
    **_family("個/コ:こ", clips=_ALL),
    **_family("階/F:かい", clips=_ALL, voiced="三何"),
    **_family("軒:けん", clips=_ALL, voiced=_NASAL),
    **_family(
        """件:けん 巻:かん 缶:かん 貫:かん 冠:かん 期:き 機:き 基:き 級:きゅう 球:きゅう 曲:きょく 局:きょく 区:く
        句:く 戸:こ 校:こう 項:こう 課:か 国:こく 県:けん 斤:きん 科目:かもく
        回:かい 回生:かいせい 回戦:かいせん か/カ/ヶ/ケ/ヵ/箇:か""",
        clips="一六十百",
    ),
    **_family("本:ほん 匹:ひき 杯:はい 遍:へん 票:ひょう 俵:ひょう", clips=_ALL, voiced=_NASAL),
    **_family("分:ふん", clips=_ALL, plosive=f"四{_NASAL}", irregular={"〇": "れい|ふん"}),
    **_family("泊:はく 発:はつ 拍:はく", clips=_ALL, plosive=f"四{_NASAL}"),
    **_family(
        "歩:ほ 敗:はい 編/篇:へん 辺:へん 片:へん 品:ひん 品目:ひんもく 班:はん 版:はん 服:ふく 報:ほう",
        clips=_ALL,
        plosive=_NASAL,
    ),
    **_family("羽/把:わ", voiced="千万"),
    **_family("ページ 頁:ぺーじ パック", clips="一十"),
    **_family("ポイント ポンド ピース", clips="十"),
    **_family("%:ぱーせんと パーセント", clips="十", irregular={"一": "いっ|ぱーせんと"}),
    **_family("キロ キロメートル キログラム キロカロリー キロワット カロリー", clips="六十百"),
}

AFTER_KA = _pairs("月:げつ 所:しょ 国:こく 年:ねん 条:じょう")
"""What follows か, ヶ or 箇 in a counter such as ヶ月."""

TAILS = _pairs("間:かん 目:め 後:ご 前:まえ 半:はん 分:ぶん")
"""Endings that make a longer counter of a short one: 日間, 丁目, 時半."""

CHOICES: dict[str, list[str]] = {
    phrase: readings.split("/")
    for phrase, readings in _pairs(
        """一日:つい|たち 一月:ひと|つき 二月:ふた|つき 三月:み|つき 幾月:いく|つき 一時:ひと|とき/いっ|とき
        何時:なん|どき 一分:いち|ぶ 二分:に|ぶ/に|ぶん 三分:さん|ぶ 四分:し|ぶ 五分:ご|ぶ 六分:ろく|ぶ
        七分:しち|ぶ 八分:はち|ぶ 九分:く|ぶ 十分:じゅう|ぶん 幾分:いく|ぶん 一行:いっ|こう 一度:ひと|たび
        三度:み|たび 幾度:いく|たび 一品:ひと|しな 二品:ふた|しな 三品:さん|しな 四品:よん|しな 五品:ご|しな
        数品:すう|しな 一重:ひと|え 二重:ふた|え 八重:や|え 幾重:いく|え 一色:ひと|いろ 七色:なな|いろ
        何色:なに|いろ 何人:なに|じん 一国:いち|こく 三国:さん|ごく 三位:さん|み 四位:し|い 一足:ひと|あし
        一巻:ひと|まき 一棟:ひと|むね 二棟:ふた|むね 一片:ひと|かけ 一節:ひと|ふし 一文字:ひと|もじ/いち|もんじ
        二文字:ふた|もじ 十文字:じゅう|もんじ 一缶:ひと|かん 一組:いち|くみ 二組:に|くみ 一言:いち|ごん
        二言:に|ごん 二通り:に|とおり 一世:いち|せ 何県:なに|けん 何区:なに|く 何部:なに|ぶ 何党:なに|とう
        何類:なに|るい 何組:なに|ぐみ 何駅:なに|えき 何口:なに|ぐち 何等:なん|ら 何者:なに|もの 七人:しち|にん
        七回:しち|かい 七段:しち|だん 四面:し|めん 四重:し|じゅう 四等:し|とう 四国:し|こく 九条:く|じょう
        九段:く|だん 十色:と|いろ 五色:ご|しき 一期:いち|ご 二束:に|そく 万人:ばん|にん 千代:ち|よ 三つ:み|つ
        四つ:よ|つ 八つ:や|つ"""
    ).items()
}
"""Other readings of a number and its counter, which only the context tells apart. The model chooses."""

IDIOMS = _pairs("110番:ひゃくとお|ばん 四十九日:しじゅうく|にち 四六時:しろく|じ")
"""Spellings that always have a reading of their own."""
