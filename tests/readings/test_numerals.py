import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from yomiwake.readings.numerals import NUMERAL, say

READINGS = """
0 ぜろ  7 なな  10 じゅう  11 じゅういち  100 ひゃく  101 ひゃくいち  300 さんびゃく  600 ろっぴゃく  800 はっぴゃく
1000 せん  3000 さんぜん  8000 はっせん  3100 さんぜんひゃく  1,280 せんにひゃくはちじゅう  10000 いちまん
10,001 いちまんいち  10000000 いっせんまん  100000001 いちおくいち  1000000000000 いっちょう
10000000000000 じゅっちょう
三百 さんびゃく  一千万 いっせんまん  千二百八十 せんにひゃくはちじゅう  壱萬弐千 いちまんにせん  八兆 はっちょう
1000万 いっせんまん  32万5千 さんじゅうにまんごせん  1億4,500万 いちおくよんせんごひゃくまん  1万0500 いちまんごひゃく
二〇二四 にせんにじゅうよん  一万二三〇〇 いちまんにせんさんびゃく  二三百 にさんびゃく  十二三 じゅうにさん
3.14 さんてんいちよん  0.05 れいてんぜろご  1.5 いってんご  20.8 にじゅってんはち  2.5万 にてんごまん  三・五 さんてんご
数百 すうひゃく  何百 なんびゃく  何千万 なんぜんまん  幾千 いくせん  十数 じゅうすう  3分の1 さんぶんのいち
007 ぜろぜろなな  一九八四 いちきゅうはちよん
""".split()  # noqa: SIM905

DIGITS = {"いち": 1, "いっ": 1, "に": 2, "さん": 3, "よん": 4, "ご": 5, "ろく": 6, "ろっ": 6, "なな": 7}
DIGITS |= {"はち": 8, "はっ": 8, "きゅう": 9}
PLACES = {"じゅう": 10, "じゅっ": 10, "ひゃく": 100, "びゃく": 100, "ぴゃく": 100, "せん": 1000, "ぜん": 1000}
MYRIADS = {"まん": 10**4, "おく": 10**8, "ちょう": 10**12, "けい": 10**16}


def value_of(reading):
    """Hear a number: the inverse of ``say``, written apart from it."""
    sounds = re.findall("|".join([*DIGITS, *PLACES, *MYRIADS]), reading)
    assert "".join(sounds) == reading
    total = group = digit = 0
    for sound in sounds:
        if sound in DIGITS:
            digit = DIGITS[sound]
        elif sound in PLACES:
            group, digit = group + (digit or 1) * PLACES[sound], 0
        else:
            total, group, digit = total + (group + digit) * MYRIADS[sound], 0, 0
    return total + group + digit


@pytest.mark.parametrize(("numeral", "reading"), list(zip(READINGS[::2], READINGS[1::2], strict=True)))
def test_numeral(numeral, reading):
    assert NUMERAL.fullmatch(numeral)
    assert say(numeral).reading == reading


@settings(derandomize=True, deadline=None, max_examples=200)
@given(st.from_regex(r"[1-9][00001-9]{0,19}", fullmatch=True))
def test_every_spelling_of_a_number_is_heard_as_that_number(digits):
    number = say(digits)
    assert value_of(number.reading) == int(digits)
    assert say(f"{int(digits):,}").reading == number.reading
    assert say(number.signs).reading == number.reading
    assert len(number.pieces) == len(digits)


def test_digits_beyond_the_largest_unit_are_read_one_by_one():
    assert say("12" * 3000).reading == "いちに" * 3000
