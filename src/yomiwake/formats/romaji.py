"""Hepburn or Kunrei, with spaces between words as a reader would divide them."""

import re
from enum import Enum, auto
from typing import Any, NamedTuple, get_args

from yomiwake.analysis import Analysis
from yomiwake.errors import InputError
from yomiwake.morpheme import NAME_TAGS, Morpheme
from yomiwake.readings.words import SILENT
from yomiwake.speech.operators import PAUSE, say_between_numbers
from yomiwake.speech.parts import Kind
from yomiwake.speech.romanise import LongVowels, System, romanise
from yomiwake.speech.saying import say_word
from yomiwake.speech.spacing import divided, space_between
from yomiwake.speech.utterance import Utterance
from yomiwake.text.kana import is_kana, to_katakana

_PUNCTUATION = str.maketrans({
    "。": ".", "、": ",", "「": "“", "」": "”", "『": "‘", "』": "’", "【": "[", "】": "]", "〔": "[", "〕": "]",
    "〈": "‹", "〉": "›", "《": "«", "》": "»", "・": " ", "〜": "~", "ー": "-",
})  # fmt: skip
_OPENING = "“‘([{‹«#"
_CLOSING = ".,!?:;”’)]}›»…%"
_VOWELS = "アイウエオ"
_SENTENCE_ENDS = ("。", "!", "?", "\n")


class _Script(Enum):
    KANA = auto()
    WRITTEN = auto()
    """Latin words, links, signs and characters that have no reading, which stay as they are."""


class _Word(NamedTuple):
    script: _Script
    text: str
    capital: bool = False


def to_romaji(analysis: Analysis, *, system: System = "hepburn", long_vowels: LongVowels | None = None) -> str:
    """今日は東京へ行きます。 becomes Kyō wa Tōkyō e ikimasu. Long vowels are by default as the system has them."""
    long_vowels = long_vowels or ("circumflex" if system == "kunrei" else "macron")
    for name, value, choices in ("system", system, System), ("long_vowels", long_vowels, LongVowels):
        if value not in get_args(choices):
            raise InputError(f"unknown {name} {value!r}: choose from {', '.join(get_args(choices))}")
    pieces: list[str] = []
    previous, starts_sentence = None, True
    for word in _words(Utterance(analysis), _VOWELS if long_vowels == "kana" else "イ"):
        if word.script is _Script.KANA:
            text = "-".join(romanise(each, system, long_vowels) for each in word.text.split("-"))
            text = text.capitalize() if word.capital or starts_sentence else text
        else:
            text = word.text.translate(_PUNCTUATION)
        if not text:
            continue
        if previous and _needs_space(previous, pieces[-1][-1], word, text[0]):
            pieces.append(" ")
        pieces.append(text)
        previous = word
        starts_sentence = word.text in _SENTENCE_ENDS or (starts_sentence and not text[-1].isalnum())
    return re.sub(" +", " ", "".join(pieces)).strip(" ")


def render(analysis: Analysis, **options: Any) -> str:
    return to_romaji(analysis, **options) + "\n"


def _words(utterance: Utterance, as_spelled: str) -> list[_Word]:
    """Gather the parts into the words of romaji, still in katakana."""
    words: list[_Word] = []
    open_part = None  # The last part of a word that may still go on.
    for index, (kind, word) in enumerate(utterance.parts):
        said = say_between_numbers(utterance, index) if kind is Kind.SIGN else None
        if said is not None:
            if word.surface != ",":  # Any other silent sign still parts the words, as in 4/1.
                words.append(_Word(_Script.KANA, said.replace(PAUSE, "")))
                open_part = None
        elif open_part is not None and kind is Kind.SIGN and _lengthens(utterance, index):
            words.append(_extended(words.pop(), "ー"))
        elif _is_written(utterance, index):
            words.append(_Word(_Script.WRITTEN, word.surface))
            open_part = None
        elif word.reading != SILENT:
            joint = " " if open_part is None else _joint(utterance, open_part, index)
            first, *others = divided(word, _spelled_sound(word, as_spelled))
            fresh = _Word(_Script.KANA, first, word.subpos in NAME_TAGS)
            words.append(fresh if joint == " " else _extended(words.pop(), joint + first))
            words += [_Word(_Script.KANA, other) for other in others]
            open_part = index
    return words


def _extended(word: _Word, ending: str) -> _Word:
    return word._replace(text=word.text + ending)


def _joint(utterance: Utterance, previous_index: int, index: int) -> str:
    """A number is one word with its Japanese counter. Its signs and units stand alone, unless after っ."""
    previous, part = utterance.parts[previous_index], utterance.parts[index]
    if not utterance.in_one_number(previous_index, index):
        return space_between(previous.word, part.word)
    is_unit = Kind.NUMBER in (previous.kind, part.kind) and part.word.reading != "ど"
    is_loanword = re.fullmatch("[ァ-ヺー]{2,}", part.word.surface) is not None
    is_fraction = "の" in (previous.word.surface, part.word.surface)
    return " " if (is_unit or is_loanword or is_fraction) and not previous.word.reading.endswith("っ") else ""


def _lengthens(utterance: Utterance, index: int) -> bool:
    start = utterance.starts[index]
    return (
        utterance.text[start] in "ー〜"
        and re.match("[ぁ-ゖ]|[ァ-ヺ]ー", utterance.text[start - 1 : start + 1]) is not None
    )


def _is_written(utterance: Utterance, index: int) -> bool:
    """Whether a part stays as it is. Digits do where they belong to a Latin name, such as MP3 or Windows 11."""
    kind = utterance.kind(index)
    if kind is Kind.DIGITS:
        is_bare = utterance.starts[index + 1] in utterance.number_starts
        after_space = index > 0 and utterance.parts[index - 1].word.surface in (" ", ".", "-")
        return is_bare and Kind.LATIN in (utterance.kind(index - 1 - after_space), utterance.kind(index + 1))
    word = utterance.parts[index].word
    return kind in (Kind.LATIN, Kind.LINK, Kind.SIGN) or (kind is Kind.FIXED and word.surface.isascii())


def _spelled_sound(word: Morpheme, as_spelled: str) -> str:
    """Romaji writes some vowels as they are spelled, though speech changes them: the い of せんせい and いう."""
    sounds = say_word(word)
    if not is_kana(word.reading):
        return sounds
    pairs = zip(to_katakana(word.reading), sounds, strict=True)
    return "".join(kana if kana in as_spelled else sound for kana, sound in pairs)


def _needs_space(previous: _Word, last: str, word: _Word, first: str) -> bool:
    if last.isspace() or first.isspace() or last in _OPENING or first in _CLOSING:
        return False
    if _Script.KANA in (previous.script, word.script):
        return (last.isalnum() or last in _CLOSING + "+") and (first.isalnum() or first in _OPENING)
    return not previous.text.isascii() and last in _CLOSING
