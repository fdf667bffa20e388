"""The place of a match among the model's words, and what its neighbours say about it."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from yomiwake.lexicon.entry import Entry
from yomiwake.lexicon.user.word import UserWord, listed_entries
from yomiwake.morpheme import Morpheme

PERSON, PLACE, NUMERAL, COUNTER = "人名", "地名", "数詞", "名詞性名詞助数辞"
NAMES = (PERSON, PLACE, "組織名", "固有名詞")
ADVERBIAL_NOUNS = ("時相名詞", "副詞的名詞", "形式名詞")
SHORT = 3
"""Up to so many characters, a word may be spelled by accident."""

_QUOTING = "[思考言感]|おも|い[ういかきえっわ]"
CASE_PARTICLE = re.compile(f"が(?![、,])|[をにへ]|の(?![ぁ-ゖ])|(?:[はも]|と[はも]?+)(?![、,。]|{_QUOTING})")
"""What follows a noun, and seldom an adjective, an adverb or a quotation."""
COPULA = re.compile("です|でした|だ(?![ぁ-ゖ])|だ[よねっ]|と申|といいます|と言います")
_PERSON_NOTES = re.compile(r"人名|カテゴリ:\S*(?:人(?!工)|動物|組織)")
_PLACE_NOTES = re.compile(r"地名|住所|カテゴリ:\S*場所")
_AFTER_A_PERSON = ("たち", "達", "ら", "宅", "邸", "家", "宛", "作", "著")
_AFTER_A_PLACE = ("行", "行き", "発", "着", "前", "産", "出身", "在住", "経由", "周辺", "付近")


class Place(NamedTuple):
    """A match among the words that the model found without the dictionary."""

    entry: UserWord
    text: str
    start: int
    end: int
    word_at: Sequence[Morpheme]

    @property
    def surface(self) -> str:
        return self.text[self.start : self.end]

    @property
    def first(self) -> Morpheme:
        return self.word_at[self.start]

    @property
    def last(self) -> Morpheme:
        return self.word_at[self.end - 1]

    @property
    def before(self) -> Morpheme | None:
        return self.word_at[self.start - 1] if self.start else None

    @property
    def after(self) -> Morpheme | None:
        return self.word_at[self.end] if self.end < len(self.text) else None

    def is_followed_by(self, pattern: re.Pattern[str]) -> bool:
        return pattern.match(self.text, self.end) is not None


def opens_phrase(before: Morpheme | None) -> bool:
    return before is None or before.pos == "助詞" or before.subpos in ("句点", "読点", "括弧始")


def is_compound_part(word: Morpheme) -> bool:
    return word.pos in ("名詞", "接頭辞", "接尾辞") and word.subpos not in ADVERBIAL_NOUNS


def ends_name(entry: UserWord, word: Morpheme) -> bool:
    """Whether JumanDIC notes that the word comes after names, as 駅 and 選手 do."""
    return entry.subpos in NAMES and "名末尾" in word.semantics


def goes_with(name: UserWord, neighbour: Morpheme) -> bool:
    return goes_with_person(neighbour) or (name.subpos != PERSON and goes_with_place(neighbour))


def goes_with_person(word: Morpheme) -> bool:
    is_near_person = word.subpos in (PERSON, "組織名") or _PERSON_NOTES.search(word.semantics) is not None
    return is_near_person or word.surface in _AFTER_A_PERSON


def goes_with_place(word: Morpheme) -> bool:
    return word.subpos == PLACE or _PLACE_NOTES.search(word.semantics) is not None or word.surface in _AFTER_A_PLACE


@lru_cache(maxsize=4096)
def listed_as(entry: UserWord) -> tuple[Entry, ...]:
    """JumanDIC's words with the entry's spelling and reading."""
    return tuple(each for each in listed_entries(entry.surface) if each.reading == entry.reading)
