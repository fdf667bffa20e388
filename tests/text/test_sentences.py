import pytest

from yomiwake.text.sentences import find_breaks


@pytest.mark.parametrize(
    "marked",
    [
        "雨だ。|傘を持つ。",
        "本当!?|嘘でしょ…。|まあいい",
        "彼は「行く。待て。」と言った。|私は待った。",
        "「誰だ?」|返事はなかった。",
        "「誰だ?」|ところが返事はない。",
        "雨だ。|(後述する。)|次に述べる。",
        "「誰だ?」と聞いた。",
        "「誰だ?」とたずねた。",
        "「待て!」などと叫ぶ。",
        "「はい。」が答えだ。",
        "「え?」「何?」と騒いだ。",
        "映画「君の名は。」公開中",
        "彼(後述する。)自身が来た。",
        "「行くよ。」|「待って。」",
        "港(今は無い。跡が残る。)へ行く。|海が見える。",
        "『外「内。」外。』だ。|次。",
        '看板に"休み。また明日。"とある。|残念。',
        "「閉じない括弧だ。|次の文。",
        "1) 洗う。|2) 切る。",
        "本当?と聞いた。|ところで雨だ。",
        "Yahoo!ニュースとモーニング娘。の曲",
        "値は3.5である.|次に進む.",
        "やった!🎉 |帰ろう。",
        "見出し\n|本文だ。\n\n|「引用\n|続き」",
    ],
)
def test_breaks(marked):
    sentences = marked.split("|")
    text = "".join(sentences)
    breaks = find_breaks(text)
    assert [text[start:end] for start, end in zip([0, *breaks], [*breaks, len(text)], strict=True)] == sentences
