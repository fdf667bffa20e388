"""Say each part of an utterance, by its kind."""

import re

from yomiwake.morpheme import Morpheme
from yomiwake.readings.numerals import say_digits
from yomiwake.readings.signs import WEEKDAYS
from yomiwake.readings.words import SILENT
from yomiwake.speech.guess import guess
from yomiwake.speech.latin import say_latin
from yomiwake.speech.parts import LETTERS, Kind
from yomiwake.speech.symbols import say_sign
from yomiwake.speech.terms import ABBREVIATIONS, NUMBER_NAMES
from yomiwake.speech.utterance import Utterance
from yomiwake.speech.vowels import pronounce
from yomiwake.text.kana import KANJI, is_kana, to_katakana

_LINK_SIGNS = {
    ":": "コロン", "/": "スラッシュ", ".": "ドット", "@": "アットマーク", "-": "ハイフン", "_": "アンダーバー",
    "?": "クエスチョン", "=": "イコール", "&": "アンド", "#": "シャープ", "%": "パーセント", "〜": "チルダ",
    "+": "プラス",
}  # fmt: skip
_LINK_PIECE = re.compile(rf"(?P<latin>[{LETTERS}]+)|(?P<digits>[0-9]+)|(?P<japanese>[^\W\x00-\x7f]+)|.")
_JAPANESE_NUMBER_AFTER = re.compile("(?:(?<![A-Za-z])(?:[ABRHS]|pp?\\.|[xX])|ビタミンB|pH|[AP]M) ?$")
"""Paper sizes, years of an era, pages and measures take Japanese numbers: A4, R6, p.5, pH7."""
_ENGLISH_ALL_THE_SAME = re.compile("ビタミンB[12](?![0-9])|H2[A-Z]")
_NAME_BEFORE = re.compile(rf"[{LETTERS}](?:[-. ]|\. )?$")
_WEEKDAY_RANGE = re.compile(f"(?<![0-9{KANJI}])[月火水木金土日]〜[月火水木金土日](?!曜)")
_CONTEXT = 6


def say_part(utterance: Utterance, index: int, *, short_links: bool) -> str:
    """Katakana or, for a sign, perhaps a pause or nothing."""
    kind, word = utterance.parts[index]
    match kind:
        case Kind.SIGN:
            return say_sign(utterance, index)
        case Kind.LATIN:
            return _say_latin(utterance, index)
        case Kind.LINK if short_links:
            return "ユーアールエル" if "/" in word.surface or "@" not in word.surface else "メールアドレス"
        case Kind.LINK:
            return "".join(map(_say_in_link, _LINK_PIECE.finditer(word.surface)))
        case Kind.DIGITS if _is_in_name(utterance, index):
            return NUMBER_NAMES[word.surface]
        case Kind.JAPANESE if word.surface in WEEKDAYS and _is_weekday(utterance, index):
            return to_katakana(WEEKDAYS[word.surface]) + "ヨービ"
    return say_word(word)


def say_word(word: Morpheme) -> str:
    """Say a word by its reading. haqumei has a try at kanji that the model could not read."""
    if word.reading == SILENT:
        return ""
    if is_kana(word.reading):
        return pronounce(word)
    if word.surface[0].isdigit():
        return pronounce(word._replace(reading=re.sub("[^ぁ-ゖー]", "", word.reading) or _each_digit(word.surface)))
    return guess(word.surface)


def _say_latin(utterance: Utterance, index: int) -> str:
    word = utterance.parts[index].word.surface
    start, end = utterance.starts[index : index + 2]
    before, after = utterance.text[max(start - 2, 0) : start], utterance.text[end : end + 3]
    numbered = re.match(r"\. ?[0-9]", after) is not None
    if word in ABBREVIATIONS and (numbered or (after.startswith(".") and word.lower() not in ("no", "p", "pp"))):
        return ABBREVIATIONS[word]
    if word in "xX" and re.search("[0-9m] ?$", before) and re.match(" ?[0-9]", after):
        return "カケル"
    if not word.strip("w") and re.search("[ぁ-ゖ)!?]$", before) and not re.match(r"[\w.]", after):
        return ""  # Laughter.
    if word in ("am", "pm") and re.search("[0-9] ?$", before):
        return say_latin(word.upper())
    if word == "M" and re.match(r"[0-9]\.[0-9]", after) and "震" in utterance.text[max(start - 20, 0) : end + 20]:
        return "マグニチュード"
    if word in ("a", "A") and re.match(" [a-z]{2}", after):
        return "ア"
    return say_latin(word)


def _is_weekday(utterance: Utterance, index: int) -> bool:
    """Whether this is the 月 of 4/1(月) or of 月〜金."""
    text, start = utterance.text, utterance.starts[index]
    after_date = (
        start - 1 in utterance.number_starts and text[start - 1] == "(" and text[start + 1 : start + 2] in ")・"
    )
    days = _WEEKDAY_RANGE.search(text, max(start - 2, 0), start + 4)
    return after_date or (days is not None and start in range(*days.span()))


def _is_in_name(utterance: Utterance, index: int) -> bool:
    """Whether these digits are a small number without a counter after a Latin word, as in MP3 and Windows 11."""
    text, (start, end) = utterance.text, utterance.starts[index : index + 2]
    if text[start:end] not in NUMBER_NAMES or utterance.number_starts.get(end) != start:
        return False
    if re.match("-[0-9]", text[end : end + 2]):  # A code, such as QZ-10-20.
        return False
    before = text[max(start - _CONTEXT, 0) : start]
    name = _NAME_BEFORE.search(before)
    if not name or start - len(name[0]) + 1 in utterance.number_starts:  # The letter ends a unit: 1m5.
        return False
    exception = _ENGLISH_ALL_THE_SAME.search(before + text[start : end + 1])
    return exception is not None or not _JAPANESE_NUMBER_AFTER.search(before)


def _say_in_link(piece: re.Match[str]) -> str:
    match piece.lastgroup:
        case "latin":
            return say_latin(piece[0])
        case "digits":
            return to_katakana(_each_digit(piece[0])).replace("ュウ", "ュー")
        case "japanese":
            return guess(piece[0])
    return _LINK_SIGNS.get(piece[0], "")


def _each_digit(text: str) -> str:
    return say_digits(re.sub("[^0-9]", "", text)).reading
