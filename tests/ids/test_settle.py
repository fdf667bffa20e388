import pytest
from support.engines import word

from yomiwake.ids.settle import UNREAD_CONFIDENCE, settle
from yomiwake.ids.whole_words import join_split_nouns


def sentence(*lines, **fields):
    words = []
    for line in lines:
        words.append(word(line, words[-1].end if words else 0, **fields))
    return words


@pytest.mark.parametrize(
    ("surface", "given", "expected"),
    [
        ("フィットネス", "ふぉっとねす", "ふぃっとねす"),
        ("医者", "〓しゃ", "いしゃ"),
        ("山々", "やまきごう", "やまやま"),
        ("浮々", "うききごう", "うきうき"),
        ("引っ越し", "ひこし", "ひっこし"),
        ("ヶ", "ゖ", "か"),
        ("記号", "きごう", "きごう"),
    ],
)
def test_a_reading_that_cannot_be_is_replaced(surface, given, expected):
    (settled,) = settle(sentence(f"{surface} {given} {surface} 名詞 普通名詞"))
    assert settled.reading == expected


def test_an_unreadable_kanji_stays_as_written_with_a_low_confidence():
    (settled,) = settle(sentence("彁学 〓がく 彁学 名詞 普通名詞"))
    assert (settled.reading, settled.canonical, settled.confidence) == ("彁がく", "彁学/彁がく", UNREAD_CONFIDENCE)


def test_a_linking_no_is_said_only_before_a_title_and_is_in_no_id():
    name = "信濃 しなのの 信濃 名詞 地名"
    linked, _ = settle(sentence(name, "国 くに 国 名詞 普通名詞"))
    plain, _ = settle(sentence(name, "へ へ へ 助詞 格助詞"))
    assert (linked.reading, plain.reading) == ("しなのの", "しなの")
    assert linked.canonical == plain.canonical == "信濃/しなの"


def test_an_alternative_that_comes_to_the_same_id_is_dropped():
    first = word("申込み もうしこみ 申込み 名詞 普通名詞")
    others = (first._replace(canonical="申込/もうしこみ"), first._replace(subpos="サ変名詞"))
    (settled,) = settle([first._replace(alternatives=others)])
    assert [(other.subpos, other.canonical) for other in settled.alternatives] == [("サ変名詞", settled.canonical)]


def test_a_doubtful_split_of_a_listed_noun_is_undone():
    halves = "普段 ふだん 普段 名詞 普通名詞", "着 ちゃく 着 名詞 普通名詞"
    mixed = "ふだん ふだん ふだん 名詞 普通名詞", halves[1]
    (joined,) = join_split_nouns(sentence(*mixed, confidence=0.5), ())
    assert (joined.surface, joined.reading, joined.start, joined.end) == ("ふだん着", "ふだんぎ", 0, 4)
    assert len(join_split_nouns(sentence(*mixed, confidence=0.99), ())) == 2
    assert len(join_split_nouns(sentence(*mixed, confidence=0.5), (3,))) == 2
    assert len(join_split_nouns(sentence(*halves, confidence=0.5), ())) == 2


def test_a_placeholder_leaves_the_id_too():
    (marks,) = sentence("々々 きごうきごう 々々 名詞 数詞")
    (settled,) = settle([marks._replace(canonical="々々/きごうきごう")])
    assert (settled.reading, settled.canonical) == ("々々", "々々/々々")


def test_a_noun_from_a_compound_verb_is_never_split():
    halves = "書き かき 書き 名詞 普通名詞", "込み こみ 込み 名詞 普通名詞"
    (joined,) = settle(join_split_nouns(sentence(*halves), ()))
    assert joined.canonical == "書き込み/かきこみ"


def test_a_word_does_not_keep_the_id_of_another_reading():
    (skilled,) = sentence("上手 じょうず 上手だ 形容詞 * ナノ形容詞 語幹")
    skilled = skilled._replace(canonical="上手だ/うわてだ")
    assert settle([skilled])[0].canonical == "上手だ/じょうずだ"
