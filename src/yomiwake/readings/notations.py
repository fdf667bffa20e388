"""Digits in a notation that words do not spell out: 2024/4/1, 9:30, 03-1234-5678, 3.11.4."""

import re
from collections.abc import Sequence

from yomiwake.readings.counters import COUNTERS
from yomiwake.readings.numerals import say, say_digits
from yomiwake.readings.pairs import END, HYPHEN, read_fraction, read_power, read_ratio, read_score
from yomiwake.readings.runs import counter_at
from yomiwake.readings.sounds import apply, join
from yomiwake.readings.words import Words

_YEAR = "([12][0-9]{3})"
_MONTH = "(1[0-2]|0?[1-9])"
_DAY = "(3[01]|[12][0-9]|0?[1-9])"
_DATE = re.compile(rf"{_YEAR}[-/.]{_MONTH}[-/.]{_DAY}{END}")
_MONTH_OF_YEAR = re.compile(rf"{_YEAR}/{_MONTH}{END}")
_DAY_OF_MONTH = re.compile(rf"{_MONTH}/{_DAY}{END}")
_DATE_AFTER = re.compile(r"まで|から|より|[~〜](?![0-9]+/[0-9]+[個本枚杯])|\([月火水木金土日]| ?[0-9]+[:時]")
_TIME = re.compile(rf"([0-2]?[0-9]):([0-5][0-9])(?::([0-5][0-9]))?{END}")
_ELAPSED_BEFORE = re.compile("(タイム|記録|再生時間|残り)[はがを: ]?$")
_GROUP = rf"(?:{HYPHEN}|[()])[0-9]{{1,4}}"
_TELEPHONE = re.compile(rf"(?:0[0-9]{{1,4}}|(?<=\+)[0-9]{{1,3}}{_GROUP}){_GROUP}(?:{HYPHEN}|\))[0-9]{{3,4}}{END}")
_GROUPED_DIGITS = re.compile(rf"([0-9]{{3,4}}){HYPHEN}([0-9]{{3,4}}{HYPHEN})?([0-9]{{4}}){END}")
_YEARS = range(500, 2101)
_CODE = re.compile(rf"[0-9]{{3,20}}(?:{HYPHEN}[0-9]{{1,8}}){{0,4}}{END}")
_CODE_BEFORE = re.compile(
    "(〒|内線|(?<![背子])番号|[型品]番|電話|携帯|連絡先|口座|コード|パスワード|暗証|(?<![A-Za-z])(?i:tel|fax|pin|id))"
    r"[.)」]?[はがを]?[、:]? ?[「(]?$"
)
_VERSION = re.compile(rf"[0-9]{{1,5}}(?:\.[0-9]{{1,5}}){{2,3}}{END}")
_SHORT_VERSION = re.compile(rf"[0-9]{{1,2}}\.[1-9][0-9]{END}")
_VERSION_BEFORE = re.compile(r"(?i:バージョン|(?<![a-z])(v|ver\.?|version|python|ruby|node|go|[a-z]*os))は? ?$")
_SEPARATED = re.compile(rf"[0-9]{{1,6}}(?:{HYPHEN}|[/⁄.:(^]| [-:])")
_CONTEXT = 10


def read_notation(words: Words, start: int) -> list[str] | None:
    """Read the notation at ``start``, a piece for each character, or return ``None`` if there is none."""
    text = words.text
    if not "0" <= text[start] <= "9":
        return None
    before = text[max(start - _CONTEXT, 0) : start]
    if (code := _CODE.match(text, start)) and _CODE_BEFORE.search(before) and not counter_at(words, code.end()):
        return _digits(code)
    if not _SEPARATED.match(text, start) or (before[-2:-1].isdigit() and before[-1] in "/:"):
        return None
    if match := _DATE.match(text, start):
        return _fields(match, "年月日")
    if match := _MONTH_OF_YEAR.match(text, start):
        return _fields(match, "年月")
    if match := _VERSION.match(text, start) or (_VERSION_BEFORE.search(before) and _SHORT_VERSION.match(text, start)):
        return _version(match[0])
    if match := _TELEPHONE.match(text, start) or _grouped_digits(words, start):
        return _digits(match)
    time, day = _TIME.match(text, start), _DAY_OF_MONTH.match(text, start)
    if day and (_DATE_AFTER.match(text, day.end()) or _ends_dates(words, start)):
        return _fields(day, "月日")
    if pieces := (
        read_ratio(text, start, may_be_time=time is not None)
        or read_score(words, start)
        or read_fraction(words, start, may_be_date=day is not None)
        or read_power(text, start)
    ):
        return pieces
    if time and _ELAPSED_BEFORE.search(before):
        return _fields(time, ("時間", "分", "秒") if time[3] else ("分", "秒", ""))
    if time:
        return _fields(time, "時分秒")
    return _fields(day, "月日") if day else None


def _ends_dates(words: Words, start: int) -> bool:
    """Whether a date and a dash come before: 12/31〜1/3."""
    first = words.phrases.get(start - 1) if words.text[start - 1] in "~〜-" else None
    return first is not None and "がつ" in words.reading(first, start - 1)


def _grouped_digits(words: Words, start: int) -> re.Match[str] | None:
    """Match a postcode or a local telephone number. A range rises, and is counted, round or of years: 1603-1868."""
    match = _GROUPED_DIGITS.match(words.text, start)
    if not match or match[2] or "0" in (match[1][0], match[3][0]):
        return match
    low, high = int(match[1]), int(match[3])
    is_round, are_years = low % 10 == high % 10 == 0, low in _YEARS and high in _YEARS and high - low < 500
    return None if counter_at(words, match.end()) or (low < high and (is_round or are_years)) else match


def _digits(match: re.Match[str]) -> list[str]:
    return [say_digits(sign).reading if sign.isdigit() else "" for sign in match[0]]


def _version(version: str) -> list[str]:
    """Each field is a whole number: 3.11.4 has an eleven in it, where the decimal 3.11 has two ones."""
    pieces: list[str] = []
    *fields, last = version.split(".")
    for field in fields:
        number = say(field)
        pieces += [*(number.clipped() if number.signs[-1] in "一八十" else number).pieces, "てん"]
    return [*pieces, *say(last).pieces]


def _fields(match: re.Match[str], counters: Sequence[str]) -> list[str]:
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
