from itertools import repeat

import pytest
from hypothesis import given
from hypothesis import strategies as st

from yomiwake import InputError
from yomiwake.text.lines import decode_blocks, split_lines


def read(blocks, encoding="utf-8"):
    return (line for lines in split_lines(decode_blocks(blocks, "a.txt", encoding), "a.txt") for line in lines)


@given(
    lines=st.lists(st.text("猫𩸽a \r\v\x85\u2028").map(lambda line: line.rstrip("\r")), min_size=1),
    ending=st.sampled_from(["\n", "\r\n"]),
    encoding=st.sampled_from([("utf-8", "utf-8"), ("utf-8-sig", "utf-8"), ("utf-16", "utf-16")]),
    size=st.integers(1, 9),
)
def test_lines_do_not_depend_on_how_the_bytes_arrive(lines, ending, encoding, size):
    data = "".join(line + ending for line in lines).encode(encoding[0])
    assert list(read((data[at : at + size] for at in range(0, len(data), size)), encoding[1])) == lines


@pytest.mark.parametrize("tail", ["犬\n".encode("cp932"), "犬".encode()[:2]])
def test_bad_bytes_are_placed_after_the_good_lines_are_given(tail):
    lines = read(["猫\n鳥\n".encode() + tail])
    assert [next(lines), next(lines)] == ["猫", "鳥"]
    with pytest.raises(InputError, match=r"a\.txt, line 3: .* utf-8.*--encoding"):
        next(lines)


def test_an_endless_line_is_refused():
    with pytest.raises(InputError, match="line 1: longer than the limit"):
        list(read(repeat(b"a" * 100_000)))


@pytest.mark.parametrize("encoding", ["klingon", "zlib"])
def test_an_unknown_encoding_is_named(encoding):
    with pytest.raises(InputError, match=f"unknown encoding '{encoding}'"):
        list(read([b""], encoding))
