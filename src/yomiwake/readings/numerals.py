"""How a numeral is read, whether it is written in digits, in kanji or in both."""

import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

KANJI_DIGITS = "〇○零一二三四五六七八九壱弐参"
UNITS = "十百千万億兆京拾萬"
VAGUE = "数何幾"
SIGNS = f"0123456789{KANJI_DIGITS}{UNITS}{VAGUE}"
"""The characters that numerals are made of, separators aside."""

_WHOLE = rf"(?:[1-9][0-9]{{0,2}}(?:,[0-9]{{3}}|、0[0-9]{{2}})+(?![0-9])|[0-9]+|[{KANJI_DIGITS}]+)"
_DECIMALS = rf"[.・](?:[0-9]+|[{KANJI_DIGITS}]+)"
_DIGITS = rf"{_WHOLE}(?:{_DECIMALS})*"
_AMOUNT = rf"(?=[{SIGNS}])(?:{_DIGITS})?(?:[{UNITS}{VAGUE}](?:{_DIGITS})?)*"
NUMERAL = re.compile(rf"{_AMOUNT}(?:分の{_AMOUNT})?")
_PART = re.compile(rf"{_WHOLE}|{_DECIMALS}|.")

_TO_SIGN = str.maketrans("0123456789○零壱弐参拾萬.・", "〇一二三四五六七八九〇〇一二三十万点点")
_NAMES = {
    "〇": "ぜろ", "一": "いち", "二": "に", "三": "さん", "四": "よん", "五": "ご", "六": "ろく", "七": "なな",
    "八": "はち", "九": "きゅう", "十": "じゅう", "百": "ひゃく", "千": "せん", "万": "まん", "億": "おく",
    "兆": "ちょう", "京": "けい", "数": "すう", "何": "なん", "幾": "いく", "点": "てん", "分": "ぶん", "の": "の",
}  # fmt: skip
_BEFORE = {
    "一百": "いっ", "六百": "ろっ", "八百": "はっ", "一千": "いっ", "八千": "はっ", "十千": "じゅっ",
    "一兆": "いっ", "八兆": "はっ", "十兆": "じゅっ", "一京": "いっ", "六京": "ろっ", "八京": "はっ", "十京": "じゅっ",
    "〇点": "れい", "一点": "いっ", "八点": "はっ", "十点": "じゅっ",
}  # fmt: skip
_AFTER = {
    "一百": "ぴゃく", "三百": "びゃく", "六百": "ぴゃく", "八百": "ぴゃく", "何百": "びゃく",
    "三千": "ぜん", "何千": "ぜん",
}  # fmt: skip
_PLACES = ("", "十", "百", "千")
_MYRIADS = ("", "万", "億", "兆", "京")
_ROUGH_PAIRS = ("二三", "三四", "四五", "五六", "六七", "七八", "八九")


class Number(NamedTuple):
    """A numeral as it is said."""

    signs: str
    """What is said, in kanji: 千二百八十 for 1,280."""
    pieces: tuple[str, ...]
    """The reading of each written character. Those of commas and of most zeros are empty."""

    @property
    def reading(self) -> str:
        return "".join(self.pieces)

    def ending_in(self, sound: str) -> "Number":
        """The number with its last sign said as ``sound``."""
        return self._recut(len(_NAMES[self.signs[-1]]), sound)

    def clipped(self) -> "Number":
        """The number before a doubled consonant: いっ, ろっ, じゅっ."""
        return self._recut(1, "っ")

    def said_as(self, reading: str) -> "Number":
        """The number with an irregular reading, of which each character takes a share."""
        last = len(self.pieces) - 1
        return self._replace(pieces=(*(reading[index : index + 1] for index in range(last)), reading[last:]))

    def _recut(self, length: int, sound: str) -> "Number":
        last = max(index for index, piece in enumerate(self.pieces) if piece)
        return self._replace(
            pieces=(*self.pieces[:last], self.pieces[last][:-length] + sound, *self.pieces[last + 1 :])
        )


@lru_cache(maxsize=1024)
def say(numeral: str, *, counted: bool = False, exact: bool = False) -> Number:
    """Read a match of ``NUMERAL``.

    A row of kanji digits has place value if it is ``counted`` (一九八四年, against 五七五). Where the number must be
    ``exact``, as in a date, leading zeros are silent and 二三 is 23 rather than "two or three".
    """
    signs: list[tuple[int, str]] = []
    for part in _PART.finditer(numeral):
        text = part[0].translate(_TO_SIGN)
        beside_myriad = any(sign in "万億兆" for sign in numeral[max(part.start() - 1, 0) : part.end() + 1])
        in_decimal = numeral[part.end() : part.end() + 1] in (".", "・")
        if _has_place_value(part[0], counted or beside_myriad or in_decimal, exact, beside_myriad):
            said = list(_by_place(text, before_myriad=numeral[part.end() : part.end() + 1] in _MYRIADS[1:]))
        else:
            said = [(index, sign) for index, sign in enumerate(text) if sign in _NAMES]
        signs += [(part.start() + index, sign) for index, sign in said]
    return _voice(signs, len(numeral))


def say_digits(digits: str) -> Number:
    """Read one digit after another, as in a telephone number."""
    return _voice(list(enumerate(digits.translate(_TO_SIGN))), len(digits))


def _has_place_value(part: str, counted: bool, exact: bool, beside_myriad: bool) -> bool:
    digits = part.translate(_TO_SIGN).replace(",", "").replace("、", "")
    if not 1 < len(digits) <= len(_PLACES) * len(_MYRIADS) or digits[0] == "点":
        return False
    if digits[0] == "〇":
        return exact or beside_myriad
    if part[0].isascii() or "〇" in digits:
        return True
    return counted and (exact or digits not in _ROUGH_PAIRS)


def _by_place(text: str, *, before_myriad: bool) -> Iterator[tuple[int, str]]:
    """Give each digit's signs with its index: 1280 is 千 at 0, 二百 at 1 and 八十 at 2."""
    digits = [(index, digit) for index, digit in enumerate(text) if digit in _NAMES]
    if all(digit == "〇" for _, digit in digits):
        yield 0, "〇"
    for position, (index, digit) in enumerate(digits):
        if digit == "〇":
            continue
        myriad, place = divmod(len(digits) - position - 1, len(_PLACES))
        closes = all(later == "〇" for _, later in digits[position + 1 : position + 1 + place])
        round_thousand = place == 3 and closes and (myriad > 0 or before_myriad)  # 1000万 is いっせんまん
        if digit != "一" or place == 0 or round_thousand:
            yield index, digit
        for sign in _PLACES[place] + (_MYRIADS[myriad] if closes else ""):
            yield index, sign


def _voice(signs: list[tuple[int, str]], length: int) -> Number:
    spelled = "".join(sign for _, sign in signs)
    pieces = [""] * length
    for position, (index, sign) in enumerate(signs):
        changed = _BEFORE.get(spelled[position : position + 2]) or _AFTER.get(spelled[position - 1 : position + 1])
        pieces[index] += changed or _NAMES[sign]
    return Number(spelled, tuple(pieces))
