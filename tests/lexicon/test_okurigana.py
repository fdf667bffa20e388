import pytest

from yomiwake.lexicon.okurigana import LONGER, SHORTER, okurigana_table, other_spellings


@pytest.mark.parametrize(
    ("surface", "reading", "expected"),
    [
        ("届いた", "とどいた", {"届た": SHORTER, "届どいた": LONGER}),
        ("見る", "みる", {}),
        ("学んで", "まなんで", {"学なんで": LONGER}),
        ("申し込む", "もうしこむ", {}),
    ],
)
def test_a_spelling_keeps_a_kana_that_is_no_copula(surface, reading, expected):
    assert other_spellings(surface, reading) == expected


def test_an_entry_keeps_the_labels_of_the_usual_spelling():
    assert [entry[1:4] for entry in okurigana_table().lookup("騒だら")] == [("さわいだら", "騒ぐ", "騒ぐ/さわぐ")]


@pytest.mark.parametrize("surface", ["書る", "楽った", "申けた"])
def test_a_potential_a_copula_and_a_second_verb_lose_no_kana(surface):
    assert okurigana_table().lookup(surface) == []
