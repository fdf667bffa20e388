"""Latin words in katakana: from a dictionary, else letter by letter, else as haqumei guesses."""

import re
import unicodedata
from functools import lru_cache

from yomiwake.lexicon.sudachi import is_placeholder, listed_words
from yomiwake.speech.guess import guess
from yomiwake.speech.terms import EXACT_TERMS, LETTER_NAMES, TERMS
from yomiwake.speech.vowels import lengthen

_LONGEST_WORD = 30
"""Longer rows of letters are no words, and are spelled out."""
_HUMP = re.compile("[A-Z]{2,}s(?![a-z])|[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_ONSET = "(?:[^aeiou]|[bcfgp][lr]|[dt]r|[cpstw]h|s[cklmnptw]|s[cpt]r|thr)?"
_CODA = "(?:[^aeiouq]|[lnr][^aeiouq]|ck|[cps]t|[cst]h|ff|ss|mp|ght|[nrt]ch)?s?"
_PRONOUNCEABLE = re.compile(
    f"(?:{_ONSET}[aeiouy]{{1,2}}){{1,8}}{_CODA}|{_ONSET}[aeiouy]{{1,2}}{_CODA}(?:{_ONSET}[aeiouy]{{1,2}}{_CODA}){{1,2}}"
)
_SHORTEST_ACRONYM_WORD = 4
"""Unlisted capitals are spelled out if they are fewer than this, or cannot be pronounced."""
_ROMAJI = re.compile("(?:(?:[kgnhbpmr]y|[sc]h|ts|[kgsztdnhbpmrfjwy])?[aiueo]|n)+")
_LIGATURES = str.maketrans({"ß": "ss", "æ": "ae", "Æ": "Ae", "œ": "oe", "ø": "o", "Ø": "O", "ł": "l", "Ł": "L"})
_POSSESSIVE_ENDINGS = {"ト": "ツ", "ド": "ズ", "ク": "クス", "プ": "プス", "フ": "フス"}


def is_listed_term(term: str) -> bool:
    """Whether letters joined with digits or signs have a reading as a whole: Wi-Fi, 3D, C++."""
    if term.isalpha() or len(term) > _LONGEST_WORD:
        return False
    return _own_reading(term) is not None or (not any(map(str.isdigit, term)) and _listed_reading(term) is not None)


@lru_cache(maxsize=4096)
def say_latin(word: str) -> str:
    """Say a row of Latin letters, or a term for which ``is_listed_term`` holds."""
    word = unicodedata.normalize("NFKD", word.translate(_LIGATURES)).encode("ascii", "ignore").decode()
    if not 1 < len(word) <= _LONGEST_WORD:
        return _spelled(word)
    if reading := _own_reading(word) or _listed_reading(word):
        return reading
    if word.endswith("'s") or (word[:-1].isupper() and word[-1] == "s" and len(word) > 2):
        stem = say_latin(word[:-1].removesuffix("'"))
        return stem[:-1] + _POSSESSIVE_ENDINGS.get(stem[-1:], stem[-1:] + "ズ")
    word = word.replace("'", "")
    if len(humps := _HUMP.findall(word)) > 1:
        return "".join(map(say_latin, humps))
    lower = word.lower()
    is_acronym = word.isupper() and (len(word) < _SHORTEST_ACRONYM_WORD or not _PRONOUNCEABLE.fullmatch(lower))
    if is_acronym or not re.search("[aeiouy]", lower):
        return _spelled(word)
    return guess(lower) or _spelled(word)


def _own_reading(term: str) -> str | None:
    return EXACT_TERMS.get(term) or (None if term.isupper() and term.isalpha() else TERMS.get(term.lower()))


def _listed_reading(term: str) -> str | None:
    """SudachiDict ignores case, so it offers both アイティー and イット for IT and for it."""
    readings = [word.reading_form() for word in listed_words(term) if not is_placeholder(word)]
    as_words = [reading for reading in readings if reading.replace("ジェイ", "ジェー") != _spelled(term)]
    is_name = term.istitle() and _PRONOUNCEABLE.fullmatch(term.lower())  # Tom is not TOM.
    reading = next(iter(readings if term.isupper() else as_words if is_name else as_words or readings), None)
    is_japanese = reading is not None and _ROMAJI.fullmatch(term.lower()) and not re.search("[ァィゥェォー]", reading)
    return lengthen(reading) if reading and is_japanese and term[-1] in "aiueo" else reading  # Tokyo is トウキョウ.


def _spelled(word: str) -> str:
    return "".join(LETTER_NAMES.get(letter, "") for letter in word.lower())
