import pytest
from support.engines import word

from yomiwake.spellings.characters import with_usual_characters
from yomiwake.spellings.written_kana import as_written, with_written_kana


@pytest.mark.parametrize(
    ("reading", "usual", "written", "expected"),
    [
        ("おもう", "思う", "思ふ", "おもふ"),
        ("ながい", "長い", "長ーい", "ながーい"),
        ("たかい", "高い", "高え", "たけえ"),
        ("つよい", "強い", "強え", "つええ"),
        ("はこ", "はこ", "ばこ", "ばこ"),
        ("でしょう", "でしょう", "でせう", "でせう"),
        ("といあわせる", "問い合わせる", "問ひ合はせる", "とひあはせる"),
        ("いしゃ", "医者", "醫者", "いしゃ"),
        ("ひとつひとつ", "一つ一つ", "一つ〳〵", "ひとつひとつ"),
        ("おもい", "思う", "思ふ", "おもい"),
    ],
)
def test_a_reading_keeps_the_written_kana(reading, usual, written, expected):
    assert with_written_kana(reading, usual=usual, written=written) == expected


def test_only_a_name_keeps_its_old_kanji_in_its_lemma():
    found = [word("沢田 さわだ 沢田 名詞 人名", 0), word("医者 いしゃ 医者 名詞 普通名詞", 2)]
    assert [each[:3] for each in as_written(found, "澤田醫者")] == [
        ("澤田", "さわだ", "澤田"),
        ("醫者", "いしゃ", "医者"),
    ]


@pytest.mark.parametrize(
    "pair",
    [
        "醫者の聲 医者の声",
        "たゞ一度 ただ一度",
        "部分々々 部分部分",
        "しみ〴〵と しみじみと",
        "人々 人々",
        "かわる〴〵 かわる〴〵",
        "またねヾ(^^) またねヾ(^^)",
        "あ〳〵 あ〳〵",
    ],
)
def test_old_kanji_and_iteration_marks_have_a_usual_form(pair):
    written, usual = pair.split()
    assert with_usual_characters(written) == usual


def test_an_alternative_is_written_as_its_word_is():
    usual = word("はこ はこ はこ 名詞 普通名詞", 0)
    (found,) = as_written([word("ばこ ばこ ばこ 名詞 人名", 0)._replace(alternatives=(usual,))], "ばこ")
    assert found.alternatives[0][:3] == ("ばこ", "ばこ", "はこ")
