"""Divide whatever is not Japanese in one way, however the model split and read it."""

import re
import unicodedata
from collections.abc import Iterable, Iterator
from enum import Enum, auto
from itertools import groupby
from typing import NamedTuple

from yomiwake.ids.modern_reading import modern_reading
from yomiwake.morpheme import Morpheme
from yomiwake.readings.counters import COUNTERS
from yomiwake.readings.numerals import say
from yomiwake.readings.words import NUMERAL_TAG, SILENT
from yomiwake.speech.guess import unguessed
from yomiwake.speech.latin import is_listed_term
from yomiwake.text.kana import KANJI, has_kanji, is_kana, to_hiragana
from yomiwake.text.links import find_links
from yomiwake.text.restore import USER_MARK


class Kind(Enum):
    JAPANESE = auto()
    FIXED = auto()
    """A word whose reading no rule may change: the user's own, or one of mixed scripts such as Tシャツ."""
    DIGITS = auto()
    LATIN = auto()
    LINK = auto()
    SIGN = auto()
    """Any other character, also a kanji that nothing can read."""
    NUMBER = auto()
    """Letters or a sign that were read as part of a number: the km of 5km."""
    ENCLOSED = auto()
    """A number in a circle or in brackets of its own: ①, ⑴."""


class Part(NamedTuple):
    kind: Kind
    word: Morpheme
    """Its surface is in the usual spelling. What has not been read yet has its surface as its reading."""


LETTERS = "A-Za-zÀ-ÖØ-öø-ɏ"
_JAPANESE = re.compile(f"[{KANJI}ぁ-ゖァ-ヺ]")
_AFTER_NUMERAL = re.compile(f"(?<=[0-9IVXⅠ-ⅻ])[{KANJI}ぁ-ゖ]+$")
_REPEAT_MARK = re.compile("[〳〴]〵|[〱〲]|／″?＼")
"""It repeats a few characters in vertical writing. As a word of its own, it would be taken for a sign."""
_LETTER = re.compile(f"[{LETTERS}]")
_TERM = re.compile(f"[{LETTERS}0-9]+(?:[-'&.][{LETTERS}0-9]+)*[+#]*")
_PIECE = re.compile(
    f"(?P<LATIN>[{LETTERS}]+(?:'[a-z]+)?)|(?P<DIGITS>[0-9]+(?:\\.[0-9]+|,[0-9]{{3}}(?![0-9]))*)"
    f"|(?P<JAPANESE>[{KANJI}ぁ-ゖァ-ヺ][{KANJI}ぁ-ゖゝゞァ-ヺーヽヾ]*)|(?P<SIGN>.)",
    re.DOTALL,
)
_TAGS = {Kind.DIGITS: ("名詞", NUMERAL_TAG), Kind.SIGN: ("特殊", "記号")}
_NOUN = ("名詞", "普通名詞")

_MEANINGFUL = "…‥№™㈱㈲″²³¹⁰⁴-⁹Ⅰ-ⅻ①-⒛⓪-⓿❶-➓㉑-㉟㊱-㊿´゛゜￣"
"""Characters that NFKC would turn into others which are said differently."""
_TO_NORMALISE = re.compile(f"[^{_MEANINGFUL}]+")
_VULGAR_FRACTION = re.compile("(?=[¼-¾⅐-⅞])")
_UNSEEN = re.compile("[\u00ad\u200b\u200e\u200f\u2060\ufe00-\ufe0f\ufeff\U000e0100-\U000e01ef]")
_TWINS = str.maketrans("~〰‐‑–−’", "〜〜----'")


def divide(words: Iterable[Morpheme]) -> list[Part]:
    parts: list[Part] = []
    for loose, group in groupby(map(_as_part, words), key=lambda part: part.kind is Kind.SIGN):
        row = list(group)
        parts += _redivide([part.word for part in row]) if loose else row
    return parts


def _as_part(word: Morpheme) -> Part:
    """Anything that is still to be divided is a sign here, with the text to divide as its surface."""
    if (said := modern_reading(word)) != word.reading:
        word = word._replace(reading=said)
    is_repeat = _REPEAT_MARK.fullmatch(word.surface) and is_kana(word.reading)
    surface = word.reading if is_repeat else _usual(word.surface)
    read = word.reading == SILENT or is_kana(word.reading)
    if surface != word.surface:
        word = word._replace(surface=surface)
    if not surface:
        return Part(Kind.SIGN, word)
    if read and word.semantics.startswith(USER_MARK):
        return Part(Kind.FIXED, word)
    if len(surface) > 4 and (0, len(surface)) in find_links(surface, surface):
        return Part(Kind.LINK, word)
    if _JAPANESE.search(surface):
        if read:
            return Part(Kind.FIXED if _LETTER.search(surface) and not surface[0].isdigit() else Kind.JAPANESE, word)
        return Part(Kind.SIGN, word._replace(surface=_half_read(word)))
    if "/" in surface[1:-1] and "ぶんの" in word.reading:
        return Part(Kind.DIGITS, word)
    return Part(Kind.SIGN, word)


def _half_read(word: Morpheme) -> str:
    """The text of a word such as A型 or youと, with its kanji replaced by their reading where there is one."""
    reading = _usual(word.reading)
    if not _JAPANESE.search(reading):
        return word.surface
    counter = _AFTER_NUMERAL.search(word.surface)
    if (
        counter and counter[0] in COUNTERS and _AFTER_NUMERAL.search(reading)
    ):  # The number rules must see the 世 of Ⅷ世.
        return _AFTER_NUMERAL.sub(counter[0], reading)
    return reading


def _usual(text: str) -> str:
    if not text.isascii() and not unicodedata.is_normalized("NFKC", text):
        text = _VULGAR_FRACTION.sub(" ", _UNSEEN.sub("", text))  # 1½ must not become 11⁄2.
        text = _TO_NORMALISE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    return _UNSEEN.sub("", text).translate(_TWINS)


def _redivide(words: list[Morpheme]) -> Iterator[Part]:
    as_read = {word.surface: word.reading for word in words if is_kana(word.reading)}
    # Where each character is in the original text, in which ㌔ was one character and not two.
    offsets = [min(word.start + index, word.end) for word in words for index in range(len(word.surface))]
    offsets.append(words[-1].end)
    done = 0
    for kind, text in _pieces("".join(word.surface for word in words)):
        reading, span = text, (offsets[done], offsets[done + len(text)])
        done += len(text)
        if kind is Kind.DIGITS:
            reading = as_read.get(text, text)  # The model tells ついたち from いちにち.
        elif kind is Kind.JAPANESE:
            reading = to_hiragana(text)
        elif kind is Kind.SIGN and (value := _enclosed_number(text)) is not None:
            kind, reading = Kind.ENCLOSED, say(str(value)).reading
        yield Part(kind, Morpheme(text, reading, text, None, *_TAGS.get(kind, _NOUN), None, None, *span))


def _pieces(text: str) -> Iterator[tuple[Kind, str]]:
    done = 0
    for term in _TERM.finditer(text):
        if is_listed_term(term[0]):
            yield from _by_script(text[done : term.start()])
            yield Kind.LATIN, term[0]
            done = term.end()
    yield from _by_script(text[done:])


def _by_script(text: str) -> Iterator[tuple[Kind, str]]:
    for match in _PIECE.finditer(text):
        kind = Kind[str(match.lastgroup)]
        unreadable = set(filter(has_kanji, unguessed(match[0]))) if has_kanji(match[0]) else set()
        for is_sign, group in groupby(match[0], key=unreadable.__contains__):
            row = "".join(group)
            yield from [(Kind.SIGN, each) for each in row] if is_sign else [(kind, row)]


def _enclosed_number(sign: str) -> int | None:
    enclosed = any(shape in unicodedata.name(sign, "") for shape in ("CIRCLED", "PARENTHESIZED", "FULL STOP"))
    value = unicodedata.numeric(sign, None) if enclosed else None
    return None if value is None else int(value)
