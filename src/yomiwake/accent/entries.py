"""The words of haqumei's dictionary, with their listed accents, and what OpenJTalk's rules make of them."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

from yomiwake.lexicon.haqumei import HAQUMEI_READER
from yomiwake.speech.morae import LONG, split_morae

_CHAINED = 1
_ROW_LENGTH = 12
_LONGEST_WORD = 32
_ACCENT = re.compile("([0-9]+)/[0-9]+")
_OTHER_READINGS: dict[str, Any] = {"max_delta": 10_000, "max_alternatives_per_branch": 8, "max_candidates": 8}


class Entry(NamedTuple):
    """The tags are IPADIC's, with ``*`` where one does not apply."""

    morae: tuple[str, ...]
    accent: int | None
    """The mora after which the pitch falls, 0 for none, or ``None`` if the dictionary does not say."""
    lemma: str
    tags: tuple[str, ...] = ("名詞", "一般", "*", "*")
    conj_type: str = "*"
    conj_form: str = "*"
    chain_rule: str = "*"
    """How it changes the accent of a phrase that it joins."""


class Ruled(NamedTuple):
    """An entry in a text, within the accent phrase that the rules give it."""

    entry: Entry
    start: int
    end: int
    phrase: int
    """The phrases of a text are numbered."""
    morae_before: int
    """In its phrase."""
    phrase_accent: int


def parse(text: str) -> list[Ruled]:
    """The words that are said, as haqumei reads them."""
    with HAQUMEI_READER as reader:
        return _ruled(reader.g2p_mapping_detailed(text))


@lru_cache(maxsize=4096)
def look_up(spelling: str, kana: str, morae: tuple[str, ...]) -> list[Ruled]:
    """The entries for a word that haqumei read otherwise in its sentence: 辛い, からい. They have these morae."""
    for words in _ways_to_read(spelling, kana):
        if sound_alike(_morae_of(words), morae):
            return words
    return [Ruled(Entry(morae, None, spelling), 0, len(spelling), 0, 0, 0)]


@lru_cache(maxsize=4096)
def is_read_so(spelling: str, morae: tuple[str, ...]) -> bool:
    return len(spelling) <= _LONGEST_WORD and sound_alike(_morae_of(parse(spelling)), morae)


def sound_alike(first: Sequence[str], second: Sequence[str]) -> bool:
    """Whether two readings differ only in ways that leave the accent alone: ホン and ボン, or セイ and セー."""
    return first == second or (len(first) == len(second) and all(map(_morae_alike, first, second)))


def _morae_of(words: list[Ruled]) -> tuple[str, ...]:
    return tuple(mora for word in words for mora in word.entry.morae)


def _morae_alike(first: str, second: str) -> bool:
    if LONG in (first, second):
        return {first, second} <= {*"アイウエオ", LONG}
    return _unvoiced(first) == _unvoiced(second) or {first, second} in ({"イ", "ユ"}, {"ウ", "オ"})  # 言う, 大きい


def _unvoiced(mora: str) -> str:
    return unicodedata.normalize("NFD", mora)[0] + mora[1:]


def _ways_to_read(spelling: str, kana: str) -> Iterator[list[Ruled]]:
    from haqumei import CandidateOptions

    yield (likeliest := parse(spelling))
    with HAQUMEI_READER as reader:
        found = reader.g2p_candidates_detailed(spelling, CandidateOptions(**_OTHER_READINGS))
    others = sorted((_ruled(candidate.words) for candidate in found.candidates), key=len)
    yield from (words for words in others if len(words) <= len(likeliest))
    # A word that sounds the same is the best guess at the accent. A row of words that happen to fit is not.
    words = parse(kana)
    if len(words) == 1 or (words and words[0].entry.conj_form != "*"):
        yield [word._replace(start=0, end=0) for word in words]
    yield from others


def _ruled(words: Sequence[Any]) -> list[Ruled]:
    ruled: list[Ruled] = []
    phrase = morae_before = phrase_accent = 0
    for word in words:
        entry = _entry(word.pron, *(row if len(row := word.features) == _ROW_LENGTH else _row_of(word)))
        if word.chain_flag != _CHAINED or not ruled:
            phrase, morae_before, phrase_accent = phrase + 1, 0, word.accent_nucleus
        if entry.morae:
            start, end = word.char_span
            ruled.append(Ruled(entry, start, end, phrase, morae_before, phrase_accent))
            morae_before += len(entry.morae)
    return ruled


def _row_of(word: Any) -> list[str]:
    """In place of the dictionary's row, for an unknown word or one that haqumei's rules made."""
    tags = [word.pos, word.pos_group1, word.pos_group2, word.pos_group3]
    return [word.word, *tags, word.ctype, word.cform, word.orig, word.read, word.pron, "*", word.chain_rule]


@lru_cache(maxsize=32768)
def _entry(sounds: str, *row: str) -> Entry:
    _, *tags, conj_type, conj_form, lemma, _, _, accent_and_length, chain_rule = row
    listed = _ACCENT.fullmatch(accent_and_length)
    accent = int(listed[1]) if listed else None
    return Entry(split_morae(sounds), accent, lemma, tuple(tags), conj_type, conj_form, chain_rule)
