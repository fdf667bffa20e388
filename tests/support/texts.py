"""Awkward text for property tests, and what must hold for the analysis of any text."""

from itertools import accumulate

import regex
from hypothesis import strategies as st

_FRAGMENTS = [
    *'猫が来た。！？、「」（）"\\@#*+_|=<&; \t\r\n　\0\x1b\x85\u2028\u200b\u200d\ufe0f\u3099\u0301\u0600ﾞﾊｰＡ１＠7',
    *["東京都", "ググった", "ゆめか", "EOS", "\r\n", "葛\U000e0100", "👩\u200d🔬", "🇯🇵", "🇯", "1\ufe0f\u20e3", "👍🏽"],
    *["https://example.com/a?b=c", "taro@example.jp", "www.", "नमस्ते", "\u1100\u1161", "e" + "\u0301" * 30],
]
awkward_texts = st.lists(st.sampled_from(_FRAGMENTS) | st.characters(codec="utf-8"), max_size=30).map("".join)


def assert_sound(analysis, text):
    assert analysis.text == "".join(word.surface for word in analysis) == text
    boundaries = {0, *accumulate(map(len, regex.findall(r"\X", text)))}
    for word in analysis:
        for each in (word, *word.alternatives):
            assert text[each.start : each.end] == each.surface == word.surface != ""
            assert each.reading and each.lemma and each.pos
        assert word.start in boundaries
        assert 0 <= word.confidence <= 1
    assert [word.start for word in analysis] == [0, *(word.end for word in analysis)][:-1]
    assert [word for sentence in analysis.sentences for word in sentence.morphemes] == list(analysis)
    for sentence in analysis.sentences:
        assert "".join(word.surface for word in sentence.morphemes) == sentence.text != ""
