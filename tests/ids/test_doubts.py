import pytest
from support.engines import word

from yomiwake.ids.doubts import resolve_doubts
from yomiwake.ids.settle import settle

INQUIRE = "問合せ といあわせ 問合せる 動詞 * 母音動詞 基本連用形"


@pytest.mark.parametrize(
    ("confidence", "particle", "expected"), [(0.4, "が", "名詞"), (0.9, "が", "動詞"), (0.4, "に", "動詞")]
)
def test_a_doubtful_verb_that_is_a_subject_is_the_noun(confidence, particle, expected):
    words = [word(INQUIRE, confidence=confidence), word(f"{particle} {particle} {particle} 助詞 格助詞", 3)]
    first, _ = settle(resolve_doubts(words))
    assert first.pos == expected
    assert (first.canonical == "問い合わせ/といあわせ") == (expected == "名詞")


@pytest.mark.parametrize(("confidence", "expected"), [(0.2, "今日/きょう"), (0.9, "経/きょう")])
def test_doubtful_kana_are_a_whole_word_before_a_single_kanji(confidence, expected):
    sutra = word("きょう きょう きょう 名詞 普通名詞", canonical="経/きょう", semantics="漢字読み:音")
    assert resolve_doubts([sutra._replace(confidence=confidence)])[0].canonical == expected


@pytest.mark.parametrize(("particle", "expected"), [("は", "名詞"), ("と", "動詞")])
def test_an_order_is_no_topic(particle, expected):
    order = word("待ち合わせ まちあわせ 待ち合わす 動詞 * 子音動詞サ行 命令形")
    assert resolve_doubts([order, word(f"{particle} {particle} {particle} 助詞 格助詞", 5)])[0].pos == expected
