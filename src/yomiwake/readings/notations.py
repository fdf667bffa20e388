"""Digits in a notation that words do not spell out: 2024/4/1, 9:30, 03-1234-5678, 1/3."""

import re

from yomiwake.readings.counters import COUNTERS
from yomiwake.readings.numerals import say, say_digits
from yomiwake.readings.sounds import apply, join

_MONTH = "(1[0-2]|0?[1-9])"
_DAY = "(3[01]|[12][0-9]|0?[1-9])"
_HYPHEN = "[-−‐‑–ー]"
_END = "(?![0-9]|[.,/:][0-9])"
_DATE = re.compile(rf"([12][0-9]{{3}})[-/.]{_MONTH}[-/.]{_DAY}{_END}")
_TIME = re.compile(rf"([0-2]?[0-9]):([0-5][0-9])(?::([0-5][0-9]))?{_END}")
_DAY_OF_MONTH = re.compile(rf"{_MONTH}/{_DAY}{_END}")
_DATE_AFTER = re.compile(r"まで|から|より|[~〜]|\([月火水木金土日]")
_FRACTION = re.compile(rf"([1-9][0-9]{{0,5}})/([1-9][0-9]{{0,7}}){_END}")
_MEASURE_AFTER = re.compile("[個本枚杯倍量]|程度|ほど|以上|以下|カップ|メートル|インチ|サイズ|スケール")
_TELEPHONE = re.compile(rf"0[0-9]{{1,4}}(?:{_HYPHEN}|\()[0-9]{{1,4}}(?:{_HYPHEN}|\))[0-9]{{3,4}}{_END}")
_POSTCODE = re.compile(rf"[0-9]{{3}}{_HYPHEN}[0-9]{{4}}{_END}")
_SEPARATED = re.compile(r"[0-9]{1,6}[-−‐‑–ー/.:(]")


def read_notation(text: str, start: int, word_end: int) -> list[str] | None:
    """Read the notation at ``start``, a piece for each character, or return ``None`` if there is none.

    The word that begins there ends at ``word_end``. The corpora keep a fraction in one word and split a date.
    """
    if not _SEPARATED.match(text, start) or (start > 1 and text[start - 1] in "/:" and text[start - 2].isdigit()):
        return None
    if match := _DATE.match(text, start):
        return _fields(match, "年月日")
    if match := _TIME.match(text, start):
        return _fields(match, "時分秒")
    if match := _TELEPHONE.match(text, start) or _postcode(text, start):
        return [say_digits(sign).reading if sign.isdigit() else "" for sign in match[0]]
    day, fraction = _DAY_OF_MONTH.match(text, start), _FRACTION.match(text, start)
    if day and _DATE_AFTER.match(text, day.end()):
        return _fields(day, "月日")
    if fraction and (word_end >= fraction.end() or _is_fraction(fraction)):
        over, under = fraction.groups()
        first, last = [""] * (len(over) - 1), [""] * (len(under) - 1)
        return [say(under).reading, *first, "ぶんの", say(over).reading, *last]
    return _fields(day, "月日") if day else None


def _postcode(text: str, start: int) -> re.Match[str] | None:
    """Match 100-0005, but not the range 500-1000円."""
    match = _POSTCODE.match(text, start)
    marked = re.search("〒|番号", text[max(start - 4, 0) : start])
    return match if match and (marked or "0" in (match[0][0], match[0][4])) else None


def _is_fraction(match: re.Match[str]) -> bool:
    over, under = int(match[1]), int(match[2])
    measured = _MEASURE_AFTER.match(match.string, match.end()) is not None
    return measured or over < under <= 4 or (over == 1 and not 8 < under <= 31)


def _fields(match: re.Match[str], counters: str) -> list[str]:
    """Say each group of the match with its unwritten counter."""
    pieces = [""] * len(match[0])
    for group, (digits, spelling) in enumerate(zip(match.groups(), counters, strict=True), 1):
        if digits is None or (digits == "00" and spelling != "時"):
            continue
        number = say(digits, exact=True)
        first_day = spelling == "日" and number.signs == "一"
        number, counter = apply(number, "つい|たち") if first_day else join(number, COUNTERS[spelling])
        pieces[match.start(group) - match.start()] = number.reading + counter
    return pieces
