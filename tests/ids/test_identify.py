import pytest
from support.engines import word

from yomiwake.ids.identify import word_id
from yomiwake.ids.index import index
from yomiwake.ids.variants import Form
from yomiwake.lexicon.table import jumandic_table
from yomiwake.text.fit import fits
from yomiwake.text.kana import has_kanji, to_hiragana


def noun_id(spelled, subpos="普通名詞"):
    surface, _, reading = spelled.partition(":")
    return word_id(word(f"{surface} {reading or to_hiragana(surface)} {surface} 名詞 {subpos}"))


@pytest.mark.parametrize(
    "spellings",
    [
        "申し込み:もうしこみ 申込み:もうしこみ 申込:もうしこみ",
        "引き落とし:ひきおとし 引落し:ひきおとし 引落:ひきおとし",
        "夜明け:よあけ 夜あけ:よあけ",
        "貸し出し:かしだし 貸出:かしだし",
        "暮らし:くらし 暮らし:ぐらし ぐらし",
        "バイオリン ヴァイオリン",
        "プリンター プリンタ",
        "サンドイッチ サンドウィッチ",
        "ハンバーガー ハンバーガ ハンバガー",
        "学校:がっこう 學校:がっこう",
    ],
)
def test_spellings_of_a_word_get_one_id(spellings):
    assert len(set(map(noun_id, spellings.split()))) == 1


@pytest.mark.parametrize(
    "words",
    ["ビル ビール", "カバ カバー", "バレー バレエ", "制作:せいさく 製作:せいさく", "人気:にんき 人気:ひとけ"],
)
def test_different_words_get_different_ids(words):
    assert len(set(map(noun_id, words.split()))) == 2


def test_a_name_loses_its_old_kanji_and_nothing_else():
    assert noun_id("渡邉:わたなべ", "人名") == "渡辺/わたなべ"
    assert noun_id("さくら", "人名") == "さくら/さくら"


def test_verbs_that_juman_tells_apart_stay_apart():
    forms = ["取る/とる", "採る/とる", "取れる/とれる"]
    assert [index().by_canonical.get(form) for form in forms] == forms


@pytest.mark.parametrize(
    ("line", "impossible", "expected"),
    [
        ("引っ越 ひっこし 引っ越す 動詞 * 子音動詞サ行 語幹", "引っ越す/ひっこしす", "引っ越す/ひっこす"),
        ("問合せ といあわせ 問合せす 動詞 * 子音動詞サ行 語幹", "問合せす/といあわせす", "問い合わせ/といあわせ"),
        ("空 そら 対 名詞 普通名詞", "対/つい", "空/そら"),
        ("門司 もじ 門司 名詞 地名", "門司/ゅうしもじ", "門司/もじ"),
    ],
)
def test_an_impossible_id_is_replaced(line, impossible, expected):
    assert word_id(word(line, canonical=impossible)) == expected


def test_every_id_of_jumandic_is_possible_and_final():
    by_canonical = index().by_canonical
    for each in set(map(by_canonical.get, filter(None, jumandic_table().columns().canonical.values))) - {None}:
        spelling, reading = each.rsplit("/", 1)
        assert by_canonical.get(each) in (each, None)
        assert has_kanji(reading) or fits(spelling, to_hiragana(reading)), Form.of(each)


def test_the_reading_tells_a_spelling_without_okurigana_from_a_listed_word():
    ids = [
        word_id(word(f"貸出 {each} 貸出 名詞 サ変名詞", canonical="貸出/たいしゅつ"))
        for each in ("かしだし", "たいしゅつ")
    ]
    assert ids == ["貸し出し/かしだし", "貸出/たいしゅつ"]
