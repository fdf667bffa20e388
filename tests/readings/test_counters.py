import pytest
from support.numbers import read

from yomiwake.readings.counters import CHOICES, COUNTERS
from yomiwake.readings.numerals import NUMERAL
from yomiwake.text.kana import is_kana

ONE_TO_TEN = {
    "本": "いっぽん にほん さんぼん よんほん ごほん ろっぽん ななほん はっぽん きゅうほん じゅっぽん",
    "匹": "いっぴき にひき さんびき よんひき ごひき ろっぴき ななひき はっぴき きゅうひき じゅっぴき",
    "分": "いっぷん にふん さんぷん よんぷん ごふん ろっぷん ななふん はっぷん きゅうふん じゅっぷん",
    "階": "いっかい にかい さんがい よんかい ごかい ろっかい ななかい はっかい きゅうかい じゅっかい",
    "冊": "いっさつ にさつ さんさつ よんさつ ごさつ ろくさつ ななさつ はっさつ きゅうさつ じゅっさつ",
    "人": "ひとり ふたり さんにん よにん ごにん ろくにん ななにん はちにん きゅうにん じゅうにん",
    "日": "いちにち ふつか みっか よっか いつか むいか なのか ようか ここのか とおか",
    "月": "いちがつ にがつ さんがつ しがつ ごがつ ろくがつ しちがつ はちがつ くがつ じゅうがつ",
    "時": "いちじ にじ さんじ よじ ごじ ろくじ しちじ はちじ くじ じゅうじ",
    "円": "いちえん にえん さんえん よえん ごえん ろくえん ななえん はちえん きゅうえん じゅうえん",
    "枚": "いちまい にまい さんまい よんまい ごまい ろくまい ななまい はちまい きゅうまい じゅうまい",
    "ヶ月": "いっかげつ にかげつ さんかげつ よんかげつ ごかげつ ろっかげつ ななかげつ はちかげつ きゅうかげつ",
    "皿": "ひとさら ふたさら さんさら よんさら ごさら ろくさら ななさら はちさら きゅうさら じゅっさら",
    "つ": "ひとつ ふたつ みっつ よっつ いつつ むっつ ななつ やっつ ここのつ",
}


@pytest.mark.parametrize("counter", ONE_TO_TEN)
def test_one_to_ten_in_digits_and_kanji(counter):
    for value, (kanji, expected) in enumerate(
        zip("一二三四五六七八九十", ONE_TO_TEN[counter].split(), strict=False), 1
    ):
        assert read(f"{value} {counter}").replace("|", "") == expected
        assert read(f"{kanji} {counter}").replace("|", "") == expected


@pytest.mark.parametrize(
    ("notation", "expected"),
    [
        ("二十 日", "はつ|か"),
        ("14 日", "じゅうよっ|か"),
        ("19 日", "じゅうく|にち"),
        ("3 日間", "みっ|かかん"),
        ("数 日", "すう|じつ"),
        ("11 人", "じゅういち|にん"),
        ("2 人目", "ふた|りめ"),
        ("20 歳", "はた|ち"),
        ("120 歳", "ひゃくにじゅっ|さい"),
        ("100 本", "ひゃっ|ぽん"),
        ("300 回", "さんびゃっ|かい"),
        ("1000 本", "せん|ぼん"),
        ("1万 匹", "いちまん|びき"),
        ("1億 本", "いちおく|ほん"),
        ("何=なに 本=もと", "なん|ぼん"),
        ("何十 回", "なんじゅっ|かい"),
        ("10 パーセント", "じゅっ|ぱーせんと"),
        ("100 %", "ひゃく|ぱーせんと"),
        ("24 時間", "にじゅうよ|じかん"),
        ("0 時", "れい|じ"),
        ("04 月", "し|がつ"),
        ("一九八四 年", "せんきゅうひゃくはちじゅうよ|ねん"),
        ("四五 日", "しご|にち"),
        ("110 番", "ひゃくとお|ばん"),
    ],
)
def test_larger_and_irregular_numbers(notation, expected):
    assert read(notation) == expected


def test_tables_are_well_formed():
    assert all(is_kana(counter.reading) for counter in COUNTERS.values())
    assert [phrase for phrase in CHOICES if phrase[NUMERAL.match(phrase).end() :] not in COUNTERS] == []
