import pytest
from support.engines import word

from yomiwake.analysis import Analysis
from yomiwake.formats.alignment import align
from yomiwake.formats.romaji import to_romaji
from yomiwake.formats.speech import to_speech


@pytest.mark.parametrize(
    ("surface", "reading", "expected"),
    [
        ("代る／″＼", "かわるがわる", [("代", "かわ"), ("る", None), ("／″＼", None)]),
        ("思ひ〳〵", "おもひおもい", [("思", "おも"), ("ひ", None), ("〳〵", None)]),
    ],
)
def test_the_mark_gets_no_ruby(surface, reading, expected):
    assert align(surface, reading) == expected


def test_a_mark_that_is_a_word_of_its_own_is_said():
    words = word("まて まて まつ 動詞 * 子音動詞タ行 命令形"), word("／＼ まて まつ 動詞 * 子音動詞タ行 命令形", 2)
    analysis = Analysis("まて／＼", words)
    assert (to_speech(analysis), to_romaji(analysis)) == ("マテマテ", "Mate mate")
