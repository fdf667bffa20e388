import pytest

from yomiwake.cli.lines import input_lines
from yomiwake.text.lines import MAX_CHARACTERS


def lines_of(*texts):
    return [line for lines in input_lines([text.encode() for text in texts], "in.txt", "utf-8") for line in lines]


@pytest.mark.parametrize(
    ("texts", "expected"),
    [
        (["雨\r", "\r風\r雪"], ["雨", "", "風", "雪"]),
        (["雨\r", "\n風\r", "\n"], ["雨", "風"]),
        (["雨\r風", "\n雪\r雲"], ["雨\r風", "雪\r雲"]),
    ],
)
def test_a_lone_cr_ends_a_line_only_where_there_is_no_lf(texts, expected):
    assert lines_of(*texts) == expected


def test_such_a_file_may_be_longer_than_a_line():
    line = "a" * (MAX_CHARACTERS // 2)
    assert lines_of(*[f"{line}\r"] * 4) == [line] * 4


def test_a_complete_line_does_not_wait_for_the_next_block():
    blocks = iter([b"a\n", b"b\n"])
    assert next(input_lines(blocks, "in.txt", "utf-8")) == ["a"]
    assert list(blocks) == [b"b\n"]
