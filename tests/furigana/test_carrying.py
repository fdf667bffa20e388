import pytest
from support.furigana import furigana, packed

from yomiwake.documents import read_document
from yomiwake.furigana import analyses_of
from yomiwake.lexicon.word_readings import in_modern_kana


def second_line(first, second):
    return furigana().add(f"{first}\n{second}", kind="aozora").splitlines()[1]


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("清《きよ》が来た", "清は", "清《きよ》は"),
        ("光《ひかる》が来た", "光は", "光《ひかる》は"),
        ("宇宙《そら》さん", "宇宙は", "宇宙《そら》は"),
        ("嘉《か》助《すけ》が来た", "嘉助は", "嘉助《かすけ》は"),
        ("彁《ぬえ》が来た", "彁は", "彁《ぬえ》は"),
        ("苹果《りんご》", "苹果は", "苹果《りんご》は"),
        ("蝶《てふ》", "蝶は", "蝶《てふ》は"),
        ("一《はじめ》さん", "一は", "一《はじめ》は"),
    ],
    ids=["name", "only a name", "honorific", "split name", "unknown", "rare", "old kana", "numeral"],
)
def test_a_name_or_a_guess_takes_the_authors_reading(first, second, expected):
    assert second_line(first, second) == expected


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("本気《まじ》", "本気は"),
        ("宇宙《そら》", "宇宙は"),
        ("東京《ここ》", "東京は"),
        ("家《うち》", "家は"),
        ("行《い》った", "行った"),
        ("清《きよ》と清《せい》", "清は"),
        ("一《はじめ》さん", "一本"),
    ],
    ids=["play", "play that is a name too", "play on a name", "exception", "verb", "two readings", "quantity"],
)
def test_any_other_reading_stays_where_it_is(first, second):
    assert second_line(first, second) == second_line("", second)


def test_a_name_is_carried_to_earlier_and_later_chapters():
    items = "".join(f'<item href="{name}" media-type="text/html"/>' for name in "abc")
    files = {
        "META-INF/container.xml": '<container><rootfile full-path="book.opf"/></container>',
        "book.opf": f"<package>{items}</package>",
        "a": "清",
        "b": "<ruby>清<rt>キヨ</rt></ruby>",
        "c": "清",
    }
    book = read_document(packed(files))
    assert [analysis.reading for analysis in analyses_of(furigana().analyzer, book)] == ["きよ"] * 3


@pytest.mark.parametrize(
    ("old", "modern"), [("てふ", "ちょう"), ("ぐわいたう", "がいとう"), ("きうひ", "きゅうひ"), ("にほひ", "におい")]
)
def test_old_and_modern_kana_compare_equal(old, modern):
    assert in_modern_kana(old) == in_modern_kana(modern) != in_modern_kana(modern + "ん")


def test_a_base_of_any_length_is_read():
    text = "｜" + "a" * 50_000 + "《えい》"
    assert furigana().add(text) == text
