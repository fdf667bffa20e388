from itertools import pairwise

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from yomiwake.morpheme import Morpheme
from yomiwake.text.pieces import Piece
from yomiwake.text.spaces import with_spaces, without_spaces
from yomiwake.text.spelling import spell


def test_a_space_beside_hiragana_becomes_a_boundary():
    assert without_spaces(Piece(" かれは  New York に")) == Piece("かれはNew York に", (3,), (), (0, 3, 3))


@pytest.mark.parametrize("text", ["予算 不足", "2 人", "3 つ"])
def test_a_space_in_a_list_or_after_a_number_stays(text):
    assert without_spaces(Piece(text)) == Piece(text)


def test_a_space_within_a_word_stays():
    piece = Piece("もり たろう", joins=(1, 2, 3, 4, 5))
    assert without_spaces(piece) == piece


@settings(max_examples=200, derandomize=True)
@given(st.text("あ猫a  。", min_size=1, max_size=12))
def test_the_spaces_come_back_where_they_were(text):
    piece = without_spaces(Piece(text))
    spans = pairwise([0, *piece.cuts, len(piece.text)])
    words = [
        Morpheme(piece.text[start:end], "", "", None, "名詞", None, None, None, start, end) for start, end in spans
    ]
    restored = with_spaces(words, piece)
    assert "".join(word.surface for word in restored) == text
    assert all(text[word.start : word.end] == word.surface for word in restored)


@pytest.mark.parametrize(
    "pair",
    [
        *("ハ゜ンとふ゛た パンとぶた", "ｶ゛ス ガス", "あ゛あ あ゛あ", "八ヵ月 八ヵ月", "鳩ヵ谷 鳩ヶ谷"),
        *("いろ／＼ いろ〳〵", "しみ／″＼ しみ〴〵", "いろ〱 いろ〳〵", "あ／＼ あ/\\"),
    ],
)
def test_a_character_that_is_typed_for_another_is_normalised(pair):
    typed, meant = pair.split()
    assert spell(typed).text == meant
