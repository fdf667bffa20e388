"""Two numbers with a sign between them that is said: the score 5-3, the ratio 16:9, the fraction 1/3, the power 2^8.

Each function gives a piece of reading for each character, or nothing if the text at ``start`` is not of its kind.
"""

import re

from yomiwake.readings.counters import COUNTERS
from yomiwake.readings.numerals import say
from yomiwake.readings.runs import counter_at
from yomiwake.readings.sounds import join
from yomiwake.readings.words import Words, spread

HYPHEN = "[-−‐‑–—―ー]"
END = "(?![0-9]|[.,/:][0-9])"
"""A notation is not followed by more of a number."""

_TERM = r"(?:0|[1-9][0-9]{0,2}(?:,[0-9]{3})+|[1-9][0-9]{0,7})(?:\.[0-9]+)?"
_RATIO = re.compile(rf"{_TERM}(?: ?: ?{_TERM}){{1,5}}{END}")
_CITATION = re.compile("[0-9]{3,}:[12][0-9]{3}")  # ISO 9001:2015
_RATIO_BEFORE = re.compile("(比率?|割合|縮尺|倍率|スコア)[はがをのも]?[約 ]?$")
_RATIO_AFTER = re.compile(
    "の?(比(?![較べ])|割合|縮尺|倍率|スケール|画面|液晶|ワイド)|[でに](混ぜ|薄め|割[るりっ]|希釈|配合|分け)"
)

_SCORE = re.compile(rf"(0|[1-9][0-9]{{0,2}}) ?{HYPHEN} ?(0|[1-9][0-9]{{0,2}})(?!{HYPHEN}[0-9]| ?[=+×÷]){END}")
_NO_SCORE_BEFORE = re.compile(rf"(?:[A-Za-z図表第問例式町+×÷=]|丁目|[0-9]{HYPHEN})$")
_CONTEST = re.compile(
    "[勝敗負]|下[しす]|破[っりるれ]|制[しす]|退け|リード|スコア|"
    "引き?分|ドロー|同点|逆転|試合|戦|前半|後半|延長|セット|得点|完封"
)
_CONTEST_CONTEXT = 20

_FRACTION = re.compile(rf"([1-9][0-9]{{0,5}})([/⁄])([1-9][0-9]{{0,7}}){END}")
_FRACTION_BEFORE = re.compile("(約|さじ|匙|カップ|確率は?|縮尺は?|[全体数口量積]の|[0-9][と ]|[+×÷=] ?)$")
_MEASURE_AFTER = re.compile(
    "[倍量]|程度|ほど|以[上下]|未満|ずつ|カップ|メートル|インチ|サイズ|スケール|"
    "の(確率|大きさ|量)|に(減|縮)|を占|しか| ?[+×÷=]"
)
_TIME_AFTER = re.compile(
    "に(?![なしす減縮切割分折下落薄抑絞満達過]|相当|低下|短縮|圧縮|軽減|削減|カット|とど|[、。]|$)"
)
"""A verb of change makes a fraction of 1/2に切る. Before any other word, に more likely marks a date."""
_NOT_AFTER_FRACTION = frozenset(("号", "分", "期", "版", "時", "発", "着", "日"))
"""Counters that follow a date more often: 4/1号, 4/1発."""

_POWER = re.compile(rf"([0-9]{{1,6}})\^(-?)([0-9]{{1,4}}){END}")
_CONTEXT = 8


def read_ratio(text: str, start: int, *, may_be_time: bool) -> list[str]:
    match = _RATIO.match(text, start)
    if not match or _CITATION.match(text, start):
        return []
    named = _RATIO_BEFORE.search(text[max(start - _CONTEXT, 0) : start]) or _RATIO_AFTER.match(text, match.end())
    return _opposed(match[0]) if named or not may_be_time else []


def read_score(words: Words, start: int) -> list[str]:
    """A score has no counter, and either stands among words of a contest or cannot be a range: 5-3で."""
    text = words.text
    match = _SCORE.match(text, start)
    if not match or counter_at(words, match.end()) or _NO_SCORE_BEFORE.search(text[max(start - 2, 0) : start]):
        return []
    no_range = int(match[1]) >= int(match[2]) or match[1] == "0"
    contest = _CONTEST.search(text, max(start - _CONTEST_CONTEXT, 0), match.end() + _CONTEST_CONTEXT)
    return _opposed(match[0]) if contest or (no_range and text.startswith(("で", "と"), match.end())) else []


def read_fraction(words: Words, start: int, *, may_be_date: bool) -> list[str]:
    """The denominator is said first, so it is the numerator that meets the counter: さんぶんのいっぽん."""
    match = _FRACTION.match(words.text, start)
    if not match:
        return []
    counters = counter_at(words, match.end())
    over, _, under = match.groups()
    if counters and (int(over) >= int(under) > 4 or (may_be_date and counters[0][0] in _NOT_AFTER_FRACTION)):
        counters = []
    if not counters and not _is_fraction(words, match, may_be_date):
        return []
    numerator = say(over)
    if counters:
        numerator, reading = join(numerator, COUNTERS[counters[0][0]], regular=True)
        counters[0] = counters[0][0], reading
    return spread([(over, say(under).reading), ("/", "ぶんの"), (under, numerator.reading), *counters])


def read_power(text: str, start: int) -> list[str]:
    match = _POWER.match(text, start)
    if not match:
        return []
    base, minus, exponent = match.groups()
    sign = ["まいなす"] if minus else []
    return [*say(base).pieces, "の", *sign, *spread([(exponent, say(exponent).reading + "じょう")])]


def _is_fraction(words: Words, match: re.Match[str], may_be_date: bool) -> bool:
    text, start = words.text, match.start()
    over, under = int(match[1]), int(match[3])
    if match[2] == "⁄" or _MEASURE_AFTER.match(text, match.end()):
        return True
    if over >= under:
        return not may_be_date and under <= 4
    if under <= 10 and text.startswith(("が", "を"), match.end()):
        return True
    if not may_be_date:
        return under != over + 1 or under < 1000  # 2023/2024 is a season.
    if _FRACTION_BEFORE.search(text[max(start - _CONTEXT, 0) : start]):
        return True
    if _TIME_AFTER.match(text, match.end()):
        return False
    if under <= 4 or (over == 1 and under <= 8):
        return True
    in_one_word = words.end_of_word(start) >= match.end()  # The corpora keep a fraction whole and split a date.
    return in_one_word and (under <= 10 or over == 1)


def _opposed(terms: str) -> list[str]:
    """Say たい for each sign between the terms."""
    parts = re.findall("[0-9.,]+|.", terms)
    even = re.fullmatch("1[^0-9.,]+1", terms) is not None  # いったいいち, but いちたいに.
    pieces: list[str] = []
    for index, part in enumerate(parts):
        if not part[0].isdigit():
            pieces.append("" if part == " " else "たい")
            continue
        number = say(part)
        clipped = index < len(parts) - 1 and (even or number.signs[-1] == "十")
        pieces += (number.clipped() if clipped else number).pieces
    return pieces
