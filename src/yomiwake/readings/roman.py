"""Roman numerals, in their own characters or in Latin capitals."""

import re
import unicodedata

from yomiwake.readings.counters import COUNTERS
from yomiwake.readings.english import ENGLISH_NUMBERS
from yomiwake.readings.numerals import say
from yomiwake.readings.runs import counter_at
from yomiwake.readings.sounds import join
from yomiwake.readings.words import Words, spread

_GLYPHS = "ⅠⅡⅢⅣⅤⅥⅦⅧⅨⅩⅪⅫⅰⅱⅲⅳⅴⅵⅶⅷⅸⅹⅺⅻ"
ROMAN_SIGNS = f"IVX{_GLYPHS}"
_ONES = ("", "I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX")
_VALUES = {"X" * (value // 10) + _ONES[value % 10]: value for value in range(1, 40)}
_ROMAN = re.compile(f"[{_GLYPHS}]{{1,7}}|(?<![A-Za-z0-9])[IVX]{{1,7}}(?![A-Za-z0-9])")
_ALSO_LETTERS = frozenset(("I", "V", "X", "XX", "XXX"))
_NUMBER_BEFORE = re.compile("(第|数学|英語|物理|化学|生物)$")
_NUMBER_AFTER = re.compile("世(?![代界])|章|(?<=I)[型期部類種級度]")
_TITLE_BEFORE = re.compile("[A-Za-zァ-ヺー] ?$")


def read_roman(words: Words, start: int) -> list[str]:
    """A piece for each character of the numeral and its counter, or nothing if these are only letters."""
    text = words.text
    match = _ROMAN.match(text, start)
    value = _VALUES.get(unicodedata.normalize("NFKC", match[0]).upper()) if match else None
    if not match or not value:
        return []
    before = text[max(start - 2, 0) : start]
    if match[0] in _ALSO_LETTERS and not (_NUMBER_BEFORE.search(before) or _NUMBER_AFTER.match(text, match.end())):
        return []
    number = say(str(value))
    if counters := counter_at(words, match.end()):
        number, reading = join(number, COUNTERS[counters[0][0]], regular=True)
        return spread([(match[0], number.reading), (counters[0][0], reading), *counters[1:]])
    english = ENGLISH_NUMBERS.get(value) if _TITLE_BEFORE.search(before) else None
    return spread([(match[0], english or number.reading)])
