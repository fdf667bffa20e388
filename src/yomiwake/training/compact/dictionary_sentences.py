"""Rare words from the dictionaries, set in real sentences: the corpora have too few to teach when to trust one."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import islice
from random import Random

from yomiwake.annotation import Sentence
from yomiwake.engines.compact.candidates.lexicon import Lexicon
from yomiwake.lexicon.entry import Entry
from yomiwake.lexicon.haqumei import HAQUMEI_READER
from yomiwake.lexicon.sudachi_words import sudachi_table
from yomiwake.lexicon.table import Table, jumandic_table
from yomiwake.text.kana import has_kanji, is_kana, to_hiragana
from yomiwake.training.compact.marked import untagged

Slot = tuple[str, str | None, str | None]
"""A part of speech, its subdivision and a conjugation form: one word can stand in for another that shares them."""

_SHARES: dict[Slot, float] = {
    ("名詞", "普通名詞", None): 0.5,
    ("名詞", "サ変名詞", None): 0.06,
    ("名詞", "人名", None): 0.16,
    ("名詞", "地名", None): 0.16,
    ("動詞", None, "基本形"): 0.04,
    ("動詞", None, "タ形"): 0.04,
    ("動詞", None, "タ系連用テ形"): 0.04,
}
_SHARE_OF_JUMANDIC = 0.25
_WORDS_EACH_SIDE = 4
_NUMERAL = re.compile("[〇一二三四五六七八九十百千万億]{2}|[0-9]")
_MOST_DRAWS = 400
"""For each word that is wanted."""


def dictionary_sentences(sentences: Sequence[Sentence], lexicon: Lexicon, count: int) -> list[Sentence]:
    """Parts of ``sentences``, each with one word replaced by a listed one. Only that word is labelled."""
    random = Random(0)
    places = defaultdict(list)
    for sentence in sentences:
        for index, word in enumerate(sentence.words):
            slot = word.pos, word.subpos, word.conj_form
            if slot in _SHARES and (word.subpos in ("人名", "地名") or _stands_alone(sentence, index)):
                places[slot].append((sentence, index))
    made = []
    for slot in places:
        for table, share in ((jumandic_table(), _SHARE_OF_JUMANDIC), (sudachi_table(), 1 - _SHARE_OF_JUMANDIC)):
            wanted = round(count * _SHARES[slot] * share)
            for entry in islice(_draw(table, slot, lexicon, random, wanted * _MOST_DRAWS), wanted):
                made.append(_replaced(*random.choice(places[slot]), entry))
    return made


def _stands_alone(sentence: Sentence, index: int) -> bool:
    """In a compound, the new word might make another word with its neighbour, or be voiced."""
    neighbours = sentence.words[max(index - 1, 0) : index] + sentence.words[index + 1 : index + 2]
    return not any(has_kanji(word.surface) and word.pos != "動詞" for word in neighbours)


def _draw(table: Table, slot: Slot, lexicon: Lexicon, random: Random, draws: int) -> Iterator[Entry]:
    for row in random.sample(range(len(table)), min(draws, len(table))):
        entry = table[row]
        if (entry.pos, entry.subpos, entry.conj_form) == slot and _has_one_reading(entry, lexicon):
            yield entry


def _has_one_reading(entry: Entry, lexicon: Lexicon) -> bool:
    """Whether no dictionary gives the surface another. haqumei has a say only if it takes the surface for one word."""
    surface = entry.surface
    if len(surface) < 2 or not has_kanji(surface) or not is_kana(entry.reading) or _NUMERAL.search(surface):
        return False
    if any(other.reading != entry.reading for other in lexicon.lookup(surface)):
        return False
    with HAQUMEI_READER as reader:
        words = reader.g2p_mapping_detailed(surface)
    return len(words) > 1 or words[0].is_unknown or to_hiragana(words[0].read) == entry.reading


def _replaced(sentence: Sentence, index: int, entry: Entry) -> Sentence:
    before = sentence.words[max(index - _WORDS_EACH_SIDE, 0) : index]
    after = sentence.words[index + 1 : index + 1 + _WORDS_EACH_SIDE]
    words = [untagged(word.surface) for word in (*before, *after)]
    words.insert(len(before), untagged(entry.surface, entry.reading))
    return sentence._replace(words=tuple(words))
