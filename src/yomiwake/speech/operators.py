"""How a sign between numbers is said: in a range, a sum, a power or an address."""

import re

from yomiwake.readings.numerals import SIGNS, say
from yomiwake.speech.utterance import Utterance
from yomiwake.text.kana import to_katakana

PAUSE = "、"

_OPERATORS = {"+": "タス", "-": "ヒク", "×": "カケル", "*": "カケル", "÷": "ワル", "/": "ワル", "=": "ワ"}
_DASHES = "-ー—―"
_SUPERSCRIPTS = "⁰¹²³⁴⁵⁶⁷⁸⁹"
OPERAND = "[A-Za-zα-ω0-9²³()]"
NUMBER_AFTER = re.compile(f" ?[-+¥$€£\\\\]?[{SIGNS}①-⑳Ⅰ-Ⅻ]")
_REST_OF_SUM = re.compile(r"[-+×*÷/0-9.,() ]*=")
_START_OF_SUM = re.compile(r"[0-9] ?[-+×*÷/] ?[0-9][0-9.,) ]*$")
_LABEL_BEFORE = re.compile(
    "([図表第問例式町地]|丁目|[市区村][^ぁ-ゖ0-9]{1,6}|[0-9A-Za-z]-|(番号?|コード)[はが: ]?[A-Z]+) ?[0-9]+$"
)
_ROUGH_DAYS = re.compile("(?<![0-9月])[2二]〜[3三]日")
_CONTEXT = 24


def say_between_numbers(utterance: Utterance, index: int) -> str | None:
    """Say the sign of a range, a sum or an address. ``None`` stands for any other sign."""
    text, offset = utterance.text, utterance.starts[index]
    sign = text[offset]
    before, after = text[max(offset - _CONTEXT, 0) : offset], text[offset + 1 : offset + _CONTEXT]
    if index in utterance.unsaid:
        parts_digit_groups = sign in f"{_DASHES}()" and re.match("[0-9]{3}|[0-9]{1,2}-[0-9]{3}", after)
        return PAUSE if parts_digit_groups else ""
    if sign in _SUPERSCRIPTS:
        return _say_power(before, sign + after)
    follows_number = offset - before.endswith(" ") in utterance.number_starts
    between_numbers = follows_number and NUMBER_AFTER.match(after) is not None
    if sign == "〜" and follows_number:
        return "" if offset and _ROUGH_DAYS.match(text, offset - 1) else "カラ"
    if not between_numbers:
        return None
    if sign == " " and re.match("[0-9]+[/⁄][0-9]", after) and "ぶんの" in _reading_after(utterance, index):
        return "ト" if before[-1].isdigit() else ""
    if sign in _OPERATORS and (_REST_OF_SUM.match(after) or sign in "×*÷" or _is_result(sign, before)):
        return _OPERATORS[sign]
    return _say_hyphen(before, after) if sign in _DASHES else None


def _reading_after(utterance: Utterance, index: int) -> str:
    return "".join(part.word.reading for part in utterance.parts[index + 1 : index + 3])


def _is_result(sign: str, before: str) -> bool:
    return sign == "=" and _START_OF_SUM.search(before) is not None


def _say_power(before: str, text: str) -> str:
    if not before or before[-1] in _SUPERSCRIPTS or not re.match(OPERAND, before[-1]):
        return ""  # The rest of an exponent, or the mark of a footnote.
    digits = text[: len(text) - len(text.lstrip(_SUPERSCRIPTS))].translate(str.maketrans(_SUPERSCRIPTS, "0123456789"))
    return f"ノ{to_katakana(say(digits).reading).replace('ュウ', 'ュー')}ジョー"


def _say_hyphen(before: str, after: str) -> str:
    """A range rises and has two ends. Addresses and the numbers of figures are said with の."""
    low = re.search(r"[0-9][0-9.,]*(?= ?$)", before)
    high = re.match(r" ?([0-9][0-9.,]*)(-[0-9])?", after)
    if not low or not high or before[: low.start()].endswith((":", "/")):
        return "カラ"
    rises = _value(low[0]) < _value(high[1]) or (len(low[0]), len(high[1])) == (4, 2)
    return "カラ" if rises and not high[2] and not _LABEL_BEFORE.search(before) else "ノ"


def _value(digits: str) -> tuple[int, str]:
    """A key that sorts numbers by size."""
    digits = digits.replace(",", "")
    return len(digits.partition(".")[0]), digits
