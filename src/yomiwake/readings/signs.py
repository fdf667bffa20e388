"""What is written beside a number and read with it: a currency, a minus, or the day of the week."""

import re
from decimal import Decimal

from yomiwake.readings.numerals import say
from yomiwake.readings.sounds import join
from yomiwake.readings.units import CURRENCIES, UNITS
from yomiwake.readings.words import SILENT, Words, spread

_TRIANGLES = "▲△▼"
"""Accounts write them for a minus. Before a bare small number they are bullets, or the players of shogi."""
MINUS_SIGNS = f"-−‐–{_TRIANGLES}"
PREFIXES = MINUS_SIGNS + "".join(CURRENCIES)

_SIGNED_QUANTITY = re.compile(r"[0-9][0-9.,百千万億兆]*(?:[%℃°度円点]|ポイント|パーセント|ドル|[a-z]|dB)")
_LONG_NUMBER = re.compile("[0-9][0-9.,]+[0-9]")
_SCALED = re.compile(r"([0-9]{1,3}(?:\.[0-9]{1,3})?)([kKMB])(?![A-Za-z])")
_POWERS_OF_TEN = {"K": 3, "M": 6, "B": 9}
_NAME_END = re.compile(r"[^ぁ-ゖ 、。,:=(「『【\[~〜+×÷<>/→]")
_WEEKDAY = re.compile(r"\(([月火水木金土日])[)・]")
WEEKDAYS = {"月": "げつ", "火": "か", "水": "すい", "木": "もく", "金": "きん", "土": "ど", "日": "にち"}


def read_price(text: str, numeral: str, start: int) -> list[str]:
    """Read the numeral at ``start`` with the currency that is written before it, or nothing if there is none."""
    sign, end = text[max(start - 2, 0) : start].rstrip(MINUS_SIGNS)[-1:], start + len(numeral)
    if sign not in CURRENCIES or text.startswith(("円", "ドル", "ユーロ"), end):
        return []
    if scaled := _SCALED.match(text, start):
        value = Decimal(scaled[1]).scaleb(_POWERS_OF_TEN[scaled[2].upper()])
        amount, name = join(say(f"{value:f}"), UNITS[sign])
        return spread([(scaled[0], amount.reading + name)])
    amount, name = join(say(numeral, counted=True), UNITS[sign])
    return [*amount.pieces[:-1], amount.pieces[-1] + name]


def read_prefixes(words: Words, start: int) -> list[str]:
    """A piece for each sign just before the number at ``start``. A currency is silent here, and said after it."""
    if start > 1 and words.text[start - 2] in CURRENCIES and words.text[start - 1] in MINUS_SIGNS:
        return [SILENT, "まいなす"]
    pieces = [SILENT] if words.text[start - 1 : start] in CURRENCIES else []
    if _is_minus(words, start - len(pieces) - 1, start):
        pieces.insert(0, "まいなす")
    return pieces


def read_weekday(words: Words, end: int) -> None:
    """Read the 月 of 4/1(月), after a number that ends at ``end``."""
    if (match := _WEEKDAY.match(words.text, end)) and words.is_boundary(end + 1):
        words.rewrite(end + 1, [WEEKDAYS[match[1]]])


def _is_minus(words: Words, offset: int, number_start: int) -> bool:
    """A hyphen that follows a number or a name joins them, as in 5℃-10℃ and F-15, unless a quantity makes it a sign."""
    text = words.text
    if offset < 0 or text[offset] not in MINUS_SIGNS or not text[number_start].isascii():
        return False
    previous_end = offset - 1 if text[offset - 1 : offset] == " " else offset
    previous = text[previous_end - 1 : previous_end] if previous_end else ""
    joins = previous_end in words.phrases or (previous_end == offset and previous.isascii() and previous.isalnum())
    if joins and text[offset] not in _TRIANGLES:
        return False
    if text[number_start - 1] in CURRENCIES or _SIGNED_QUANTITY.match(text, number_start):
        return True
    if text[offset] in _TRIANGLES:
        return _LONG_NUMBER.match(text, number_start) is not None
    return previous_end < offset or not _NAME_END.match(previous)
