"""Collects the collocations of the training data and of SudachiDict's compounds, so that a fold can be shown those
of all the others."""

from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import pairwise

import numpy as np

from yomiwake.annotation import Sentence, Word
from yomiwake.engines.compact.analysers.parses import Parses
from yomiwake.engines.compact.batch import Batch
from yomiwake.engines.compact.candidates.profiles import senses_of
from yomiwake.engines.compact.features.collocations import NO_PARTNER, partners
from yomiwake.engines.compact.hashing import Hashes, hash_pairs, hash_texts
from yomiwake.lexicon.sudachi import sudachi_dictionary
from yomiwake.lexicon.table import jumandic_table
from yomiwake.support.arrays import offsets_of
from yomiwake.text.fit import unvoiced
from yomiwake.text.kana import has_kanji, to_hiragana
from yomiwake.text.pieces import Piece
from yomiwake.training.compact.marked import UNTAGGED
from yomiwake.training.compact.sentence_parts import Item

_NAMES = ("人名", "地名")


class Collocations:
    def __init__(self, folds: Iterable[Sequence[Item]], *, from_dictionary: bool) -> None:
        self._folds = [_in_sentences([sentence for item in items for sentence in item]) for items in folds]
        self._listed = _in_compounds() if from_dictionary else np.zeros(0, np.uint32)

    def hashes(self, *, without: int | None = None) -> Hashes:
        """In ascending order."""
        others = (hashes for fold, hashes in enumerate(self._folds) if fold != without)
        return np.unique(np.concatenate([self._listed, *others]))


def _in_sentences(sentences: Sequence[Sentence]) -> Hashes:
    words = [word for sentence in sentences for word in sentence.words]
    meant = [(place, canonical) for place, word in enumerate(words) for canonical in _canonicals(word)]
    if not meant:
        return np.zeros(0, np.uint32)
    batch, bounds = Batch([Piece(each.text) for each in sentences]), offsets_of([len(word.surface) for word in words])
    places, senses = np.array([place for place, _ in meant]), senses_of([canonical for _, canonical in meant])
    sides = partners(batch, Parses(batch).sudachi, bounds[places], bounds[places + 1])
    return np.concatenate([hash_pairs(senses, side.spellings)[side.spellings != NO_PARTNER] for side in sides])


def _canonicals(word: Word) -> Sequence[str]:
    """Only what the labels decide: a word in kana may have several canonical forms, of which one is meant."""
    if word.pos == UNTAGGED and word.readings and not word.canonicals:
        return _read_so(word.surface, word.readings[0])
    return word.canonicals if len(word.canonicals) == 1 else ()


def _in_compounds() -> Hashes:
    pairs = sorted(set(_neighbouring_parts()))
    return hash_pairs(senses_of([canonical for canonical, _ in pairs]), hash_texts([spelling for _, spelling in pairs]))


def _neighbouring_parts() -> Iterator[tuple[str, str]]:
    """A canonical form and its partner's spelling, from each compound that is no address or full name."""
    for word in sudachi_dictionary().entries():
        if word.part_of_speech()[2] not in _NAMES:
            for pair in pairwise(word.split("A", add_single=False)):
                for part, partner in (pair, pair[::-1]):
                    for canonical in _read_so(part.surface(), to_hiragana(part.reading_form())):
                        yield canonical, partner.normalized_form()


@cache
def _read_so(surface: str, reading: str) -> list[str]:
    """The canonical forms that JumanDIC has for a word in kanji with this reading, other than names."""
    entries = jumandic_table().lookup(surface) if has_kanji(surface) else []
    alike = (entry for entry in entries if unvoiced(entry.reading) == unvoiced(reading) and entry.subpos not in _NAMES)
    return sorted({entry.canonical for entry in alike if entry.canonical})
