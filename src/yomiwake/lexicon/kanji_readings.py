"""How a kanji may be read within a compound.

The dictionaries list a kanji only where it is a word by itself, so neither has どう for 動. The compounds show it: once
移 is known to be い and 運 to be うん, 移動 and 運動 both leave どう.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np

from yomiwake.lexicon.table import jumandic_table
from yomiwake.morpheme import NAME_TAGS
from yomiwake.support.cache import Arrays, cached_arrays
from yomiwake.text.kana import KANJI, is_kana

_ONE_OR_TWO_KANJI = re.compile(f"[{KANJI}]{{1,2}}")
_SINO_JAPANESE = re.compile("[^ぁぃぅぇぉゃゅょっんー][ゃゅょ]?[いうきくちつっん]?")
"""The shape of every 音読み. It keeps out most of what words such as 大人 and 土産 would leave."""
_COMPOUNDS_NEEDED = 2
_ROUNDS = 3
_VOICED = dict(zip("かきくけこさしすせそたちつてとはひふへほ", "がぎぐげござじずぜぞだぢづでどばびぶべぼ", strict=True))
_OTHER_CHANGES = dict(zip("はひふへほちつ", "ぱぴぷぺぽじず", strict=True))
_CLIPPED_ENDINGS = tuple("きくちつ")


def with_sound_changes(readings: Iterable[str], *, first: bool, last: bool) -> set[str]:
    """The readings, and what neighbours may make of them: 手紙 voices かみ, and 学校 clips がく."""
    sounds = set(readings)
    if not first:
        sounds |= {
            changes[said[0]] + said[1:]
            for changes in (_VOICED, _OTHER_CHANGES)
            for said in sounds
            if said[0] in changes
        }
    if not last:
        sounds |= {said[:-1] + "っ" for said in sounds if said[1:].endswith(_CLIPPED_ENDINGS)}
    return sounds


def readings_in_compounds(kanji: str) -> list[str]:
    return _learned().get(kanji, [])


@cache
def _learned() -> dict[str, list[str]]:
    lines = cached_arrays("kanji-readings", _build)["lines"].tobytes().decode().splitlines()
    return {kanji: readings for kanji, *readings in map(str.split, lines)}


def _build() -> Arrays:
    table = jumandic_table()
    surfaces = table.columns().surface.values
    entries = (entry for surface in filter(_ONE_OR_TWO_KANJI.fullmatch, surfaces) for entry in table.lookup(surface))
    words = {
        (entry.surface, entry.reading) for entry in entries if entry.subpos not in NAME_TAGS and is_kana(entry.reading)
    }
    lines = "\n".join(" ".join([kanji, *sorted(readings)]) for kanji, readings in sorted(learn(words).items()))
    return {"lines": np.frombuffer(lines.encode(), np.uint8)}


def learn(words: set[tuple[str, str]]) -> dict[str, set[str]]:
    """From words of one and two kanji, each with a reading. A rare kanji is believed on its only compound."""
    known = defaultdict[str, set[str]](set)
    for surface, reading in words:
        if len(surface) == 1:
            known[surface].add(reading)
    compounds = [word for word in words if len(word[0]) == 2]
    occurrences = Counter(kanji for surface, _ in compounds for kanji in surface)
    for _ in range(_ROUNDS):
        partners = defaultdict[tuple[str, str], set[str]](set)
        for surface, reading in compounds:
            for kanji, rest, partner in _remainders(surface, reading, known):
                if _SINO_JAPANESE.fullmatch(rest):
                    partners[kanji, rest].add(partner)
        for (kanji, rest), witnesses in partners.items():
            if len(witnesses) >= min(_COMPOUNDS_NEEDED, occurrences[kanji]):
                known[kanji].add(rest)
    return known


def _remainders(surface: str, reading: str, known: dict[str, set[str]]) -> Iterator[tuple[str, str, str]]:
    """A kanji, what is left for it, and its partner, unless the known readings already explain the whole word."""
    first, second = surface[0], surface[1]
    heads = [said for said in with_sound_changes(known[first], first=True, last=False) if reading.startswith(said)]
    tails = [said for said in with_sound_changes(known[second], first=False, last=True) if reading.endswith(said)]
    if not any(head + tail == reading for head in heads for tail in tails):
        yield from ((second, reading.removeprefix(head), first) for head in heads)
        yield from ((first, reading.removesuffix(tail), second) for tail in tails)
