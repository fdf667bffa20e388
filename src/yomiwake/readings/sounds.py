"""The sound changes where a number meets its counter."""

from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from yomiwake.readings.numerals import Number

_NONE: Mapping[str, str] = MappingProxyType({})
_VOICED = str.maketrans("かきくけこさしすせそはひふへほわ", "がぎぐげござじずぜぞばびぶべぼば")
_PLOSIVE = str.maketrans("はひふへほ", "ぱぴぷぺぽ")


class Counter(NamedTuple):
    """A counter and what it does to a number. Numbers are named by their last sign in kanji, or by all of them."""

    reading: str
    clips: str = ""
    """The last signs that lose their ending, which also turns h into p: ろっ|ぴき."""
    voiced: str = ""
    """The last signs after which the counter is voiced: さん|ぼん."""
    plosive: str = ""
    """The last signs after which h turns into p: さん|ぷん."""
    endings: Mapping[str, str] = _NONE
    """Last signs that have another name here: よ|ねん."""
    irregular: Mapping[str, str] = _NONE
    """Whole numbers that have a reading of their own, with a bar before the counter's: ふつ|か."""


def join(number: Number, counter: Counter, *, regular: bool = False) -> tuple[Number, str]:
    """Return the number and the counter as they are said together. ``regular`` passes over ひとり and its like."""
    if not regular and number.signs in counter.irregular:
        return apply(number, counter.irregular[number.signs])
    last, first, rest = number.signs[-1], counter.reading[:1], counter.reading[1:]
    if last in counter.endings:
        ending, bar, reading = counter.endings[last].partition("|")
        return number.ending_in(ending), reading if bar else counter.reading
    if last in counter.clips:
        return number.clipped(), first.translate(_PLOSIVE) + rest
    if last in counter.voiced:
        return number, first.translate(_VOICED) + rest
    if last in counter.plosive:
        return number, first.translate(_PLOSIVE) + rest
    return number, counter.reading


def apply(number: Number, irregular: str) -> tuple[Number, str]:
    """Give a number and its counter a reading such as ``つい|たち``."""
    own, _, counter = irregular.partition("|")
    return number.said_as(own), counter


def clipping_before(reading: str) -> str:
    """The last signs that may lose their ending before a word with this reading."""
    first = reading[:1] or " "
    if first in "かきくけこぱぴぷぺぽ":
        return "一六八十百"
    return "一八十" if first in "さしすせそたちつてと" else ""
