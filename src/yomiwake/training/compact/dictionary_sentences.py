"""Rare words from the dictionaries, set in real sentences: the corpora have too few to teach when to trust one.

Only the pronunciation is given. Whether JUMAN would split the word is for the corpora to teach.
"""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from random import Random
from typing import NamedTuple

from yomiwake.annotation import Sentence, Word
from yomiwake.corpus.texts import Pronounced
from yomiwake.evaluation.pronunciation import sounds_like
from yomiwake.lexicon.sudachi import listed_readings, sudachi_dictionary
from yomiwake.lexicon.sudachi_words import sudachi_table
from yomiwake.lexicon.table import Table, jumandic_table
from yomiwake.text.kana import KANJI, has_kanji, is_kana
from yomiwake.training.compact.agreed_readings import analysers_readings

Role = tuple[str, str | None, str | None]
"""A part of speech, its subdivision and a conjugation form: one word can stand in for another that shares them."""

NOUN: Role = ("名詞", "普通名詞", None)
PERSON: Role = ("名詞", "人名", None)
_SHARES: dict[Role, float] = {
    NOUN: 0.52,
    ("名詞", "サ変名詞", None): 0.06,
    PERSON: 0.15,
    ("名詞", "地名", None): 0.15,
    ("動詞", None, "基本形"): 0.04,
    ("動詞", None, "タ形"): 0.04,
    ("動詞", None, "タ系連用テ形"): 0.04,
}
_SHARE_OF_JUMANDIC = 0.3
_SHARE_OF_NAMED_COMPOUNDS = 0.03
"""Addresses would otherwise outnumber all other compounds."""
_WORDS_EACH_SIDE = 3
_WORD = re.compile(f"(?=.*[{KANJI}])[{KANJI}ぁ-ゖァ-ヺー]{{2,7}}")
READ_BY_RULE = re.compile("[〇一二三四五六七八九十百千万億]{2}|[0-9A-Za-z%&]")
_DRAWS_FOR_EACH = 400


class Gap(NamedTuple):
    """The words around one that was taken out of a sentence."""

    before: Sequence[Word]
    after: Sequence[Word]

    def filled(self, surface: str, reading: str) -> Pronounced:
        text = "".join([*(word.surface for word in self.before), surface, *(word.surface for word in self.after)])
        before, after = ("".join(word.readings[0] for word in side) for side in self)
        return Pronounced(text, text, before + reading + after)


def word_sentences(sentences: Sequence[Sentence], count: int) -> list[Pronounced]:
    """Parts of ``sentences``, each with one word replaced by an entry of JumanDIC or of SudachiDict."""
    random = Random(0)
    made: list[Pronounced] = []
    for role, gaps in gaps_in(sentences).items():
        for table, share in ((jumandic_table(), _SHARE_OF_JUMANDIC), (sudachi_table(), 1 - _SHARE_OF_JUMANDIC)):
            wanted = round(count * _SHARES[role] * share)
            made += islice(_fill(gaps, _draw(table, role, random, wanted * _DRAWS_FOR_EACH), random), wanted)
    return made


def compound_sentences(sentences: Sequence[Sentence], count: int) -> list[Pronounced]:
    """The same for SudachiDict's compounds, such as 秋葉原駅."""
    random, surfaces = Random(0), []
    for word in sudachi_dictionary().entries():
        pos, subpos, *_ = word.part_of_speech()
        is_wanted = pos == "名詞" and (subpos == "普通名詞" or random.random() < _SHARE_OF_NAMED_COMPOUNDS)
        if is_wanted and _WORD.fullmatch(word.surface()) and len(word.split("A", add_single=False)) > 1:
            surfaces.append(word.surface())
    random.shuffle(surfaces)
    gaps = gaps_in(sentences).get(NOUN)
    return list(islice(_fill(gaps, surfaces, random), count)) if gaps else []


def gaps_in(sentences: Sequence[Sentence]) -> dict[Role, list[Gap]]:
    gaps = defaultdict(list)
    for words in (sentence.words for sentence in sentences):
        for at, word in enumerate(words):
            if (role := (word.pos, word.subpos, word.conj_form)) in _SHARES:
                gap = Gap(words[max(at - _WORDS_EACH_SIDE, 0) : at], words[at + 1 : at + 1 + _WORDS_EACH_SIDE])
                # In a compound, a new noun might make another word with its neighbour, or be voiced.
                in_compound = any(
                    has_kanji(each.surface) and each.pos != "動詞" for each in (*gap.before[-1:], *gap.after[:1])
                )
                if all(each.readings for each in (*gap.before, *gap.after)) and (
                    word.subpos in ("人名", "地名") or not in_compound
                ):
                    gaps[role].append(gap)
    return gaps


def _draw(table: Table, role: Role, random: Random, draws: int) -> Iterator[str]:
    for row in random.sample(range(len(table)), min(draws, len(table))):
        entry = table[row]
        if (entry.pos, entry.subpos, entry.conj_form) == role and _WORD.fullmatch(entry.surface):
            yield entry.surface


def _fill(gaps: Sequence[Gap], surfaces: Iterable[str], random: Random) -> Iterator[Pronounced]:
    """A word's only listed reading needs one analyser to give it in the sentence, and one of several needs both.

    Without that check, the model would learn to prefer any rare entry to what both analysers say.
    """
    for surface in surfaces:
        gap = random.choice(gaps)
        if READ_BY_RULE.search(text := gap.filled(surface, "").text):
            continue
        readings, opinions = _listed_readings(surface), analysers_readings(text)
        is_confirmed = any if len(readings) == 1 else all
        for sentence in (gap.filled(surface, reading) for reading in readings):
            if is_confirmed(sounds_like(opinion, sentence.pronunciation) for opinion in opinions):
                yield sentence
                break


def _listed_readings(surface: str) -> list[str]:
    entries = jumandic_table().lookup(surface) + sudachi_table().lookup(surface)
    return sorted({*listed_readings(surface), *(entry.reading for entry in entries if is_kana(entry.reading))})
