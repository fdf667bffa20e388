import pytest

from yomiwake.lexicon.kanji_readings import learn
from yomiwake.lexicon.word_readings import divide, length_read


@pytest.mark.parametrize(
    "pieces",
    [
        "学:がっ 校:こう",
        "手:て 紙:がみ",
        "出:しゅっ 発:ぱつ",
        "受:うけ 付:つけ",
        "移:い 動:どう",
        "人:ひと 々:びと",
        "葛\U000e0100:くず 湯:ゆ",
        "青:あお 海苔:のり",
        "大人:おとな",
        "今日:きょう",
        "明日:あす",
        "風邪:かぜ",
        "本気:まじ",
    ],
)
def test_a_reading_divides_where_its_pieces_are_read_so(pieces):
    expected = tuple(tuple(piece.split(":")) for piece in pieces.split())
    assert divide(*map("".join, zip(*expected, strict=True))) == expected


def test_a_reading_is_learned_from_two_compounds_or_from_a_rare_kanjis_only_one():
    words = "移:い 運:うん 対:たい 風:か 移動:いどう 運動:うんどう 対峙:たいじ 風邪:かぜ 邪魔:じゃま"
    known = learn({tuple(word.split(":")) for word in words.split()})
    assert (known["動"], known["峙"], known["邪"]) == ({"どう"}, {"じ"}, set())


@pytest.mark.parametrize(
    ("text", "kana", "length"),
    [
        ("赤い薔薇", "バラ", 2),
        ("国立図書館", "としよかん", 3),
        ("その飼い犬", "かいいぬ", 3),
        ("彼は走る", "はしる", 2),
        ("小説", "こころ", 0),
        ("猫", "たぶん", 0),
        ("それはねこ", "ねこ", 0),
    ],
)
def test_kana_read_the_end_of_a_text_only_if_the_dictionaries_agree(text, kana, length):
    assert length_read(text, kana) == length
