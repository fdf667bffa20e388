import pytest

from yomiwake.text.fit import fits, write_out


@pytest.mark.parametrize(
    ("surface", "reading", "expected"),
    [
        ("取り引き", "とりひき", True),
        ("引っ越す", "ひっこし", False),
        ("ケーキ屋", "けーきや", True),
        ("バケツ一杯", "ばつついっぱい", False),
        ("三ヶ月", "さんかげつ", True),
        ("四ッ谷", "よつや", True),
        ("みすゞ", "みすず", True),
        ("バッグ", "ばっく", False),
        ("山", " ", False),
    ],
)
def test_a_reading_fits_if_it_keeps_the_kana_in_order(surface, reading, expected):
    assert fits(surface, reading) is expected


def test_iteration_marks_repeat_the_kana_before_them():
    assert write_out("こゝろ たゞ バナヽ ぶゝ漬け あゝゝ ゝ 山ゝ") == "こころ ただ バナナ ぶぶ漬け あああ ゝ 山ゝ"
