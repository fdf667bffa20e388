import pytest
from support.engines import toy_analyzer

from yomiwake.evaluation.marks import check
from yomiwake.formats.marked import parse_line


@pytest.mark.parametrize(
    ("marked", "right"),
    [
        ("{人気|にんき}がない", [True]),
        ("{人気|ひとけ}がない", [False]),
        ("{人気|にん}がない", [False]),
        ("猫が{辛|から}かった", [True]),
        ("猫が{辛|つら}かった", [False]),
        ("猫が{辛|か}かった", [False]),
        ("{走|はし}り{去|さ}る", [True, True]),
        ("{走|はし}り{去|い}る", [True, False]),
        ("{機械学習|きかいがくしゅう}の", [True]),
        ("{機械。猫|きかいねこ}", [True]),
        ("機{械学|かいがく}習", [True]),
        ("機{械学|かいまな}習", [False]),
        ("{ゆめ|ゆめ|ゆめ}と{こうえん|こうえん|公園}", [True, False]),
    ],
)
def test_a_mark_is_judged_wherever_the_words_end(marked, right):
    line = parse_line(marked)
    assert [mistake is None for mistake in check(line, toy_analyzer().analyze(line.text)).outcomes] == right
