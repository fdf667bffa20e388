"""Counts the words of the training data, so that each fold can be shown a lexicon that never saw it."""

from collections import Counter
from collections.abc import Sequence
from functools import cache
from itertools import islice

import numpy as np

from yomiwake.annotation import Sentence, Word
from yomiwake.engines.compact.entry_features import SENSE, SURFACE, WORD, describe_entries
from yomiwake.engines.compact.hashing import Hashes, hash_text
from yomiwake.engines.compact.open_words import inherit_sense, reread
from yomiwake.engines.compact.witnesses import sudachi_spellings
from yomiwake.lexicon.columns import to_columns
from yomiwake.lexicon.entry import Entry, Tags
from yomiwake.lexicon.table import jumandic_table
from yomiwake.text.kana import has_kanji, to_hiragana
from yomiwake.training.compact.marked import UNTAGGED

FOLDS = 24
_NOUN: Tags = ("名詞", "普通名詞", None, None)


def fold_of(sentence: Sentence) -> int:
    return hash_text(f"{sentence.corpus} {sentence.document}") % FOLDS


def tags_of(word: Word) -> Tags:
    return word.pos, word.subpos, word.conj_type, word.conj_form


def tidy(sentences: Sequence[Sentence]) -> list[Sentence]:
    """Put sentences in the models' spelling, and settle what their annotation leaves open.

    A reading with kanji was never corrected, and is dropped. Where a kana word has several canonical forms and
    Sudachi normalises it to one of them (なる to 成る, not 鳴る), that one is kept.
    """
    narrowed = [sentence.narrowed() for sentence in sentences]
    spellings = sudachi_spellings([sentence.text for sentence in narrowed]) if narrowed else {}
    tidied = []
    for index, sentence in enumerate(narrowed):
        words, start = [], 0
        for word in sentence.words:
            words.append(_tidy_word(word, spellings.get((index, start)) if len(word.canonicals) > 1 else None))
            start += len(word.surface)
        tidied.append(sentence._replace(words=tuple(words)))
    return tidied


@cache
def _tidy_word(word: Word, spelling: int | None) -> Word:
    readings = tuple(to_hiragana(reading) for reading in word.readings if not has_kanji(reading))
    agreed = tuple(form for form in word.canonicals if hash_text(form.partition("/")[0]) == spelling)
    return word._replace(readings=readings, canonicals=agreed if has_kanji("".join(agreed)) else word.canonicals)


class Census:
    def __init__(self, sentences: Sequence[Sentence]) -> None:
        sightings = Counter((word, fold_of(sentence)) for sentence in sentences for word in sentence.words)
        unlisted: dict[Entry, None] = {}
        self._folds: list[Counter[int]] = [Counter() for _ in range(FOLDS)]
        self._tags: Counter[Tags] = Counter()
        entries_of = {}
        for word in dict.fromkeys(word for word, _ in sightings):
            listed = [entry for entry in jumandic_table().lookup(word.surface) if fits(entry, word)]
            entries = listed or _new_entries(word)
            if not listed:
                unlisted.update(dict.fromkeys(entries))
            entries_of[word] = entries
            if word.pos != UNTAGGED and (not listed or word.pos in ("動詞", "形容詞")):
                self._tags[tags_of(word)] += 1
        every = [entry for entries in entries_of.values() for entry in entries]
        described = iter(describe_entries(to_columns(every), np.zeros(len(every))).tolist())
        hashes_of = {word: _hashes(word, list(islice(described, len(entries)))) for word, entries in entries_of.items()}
        for (word, fold), count in sightings.items():
            for key in hashes_of[word]:
                self._folds[fold][key] += count
        self.words = list(unlisted)
        """The entries that JumanDIC lacks."""
        self._total = sum(self._folds, Counter())

    @property
    def open_tags(self) -> list[Tags]:
        """The tags of unlisted words, and the conjugated forms, that more than one word had."""
        return list(dict.fromkeys([_NOUN, *(tags for tags, count in self._tags.most_common() if count > 1)]))

    def counts(self, *, without: int | None = None) -> tuple[Hashes, np.ndarray]:
        counts = self._total if without is None else self._total - self._folds[without]
        return np.array(list(counts), np.uint32), np.array(list(counts.values()), np.uint32)


def fits(entry: Entry, word: Word, *, any_reading: bool = False) -> bool:
    """Whether an entry of the word's surface agrees with all that is known of the word."""
    return (
        (any_reading or not word.readings or entry.reading in word.readings)
        and (not word.canonicals or entry.canonical in word.canonicals)
        and (word.pos == UNTAGGED or (entry.lemma == word.lemma and entry.tags == tags_of(word)))
    )


def _new_entries(word: Word) -> list[Entry]:
    relatives = jumandic_table().lookup(word.surface)
    if word.pos == UNTAGGED:
        models = sorted(relatives, key=lambda entry: entry.subpos in ("人名", "地名"))
        return [reread(entry, reading) for entry in models[:1] for reading in word.readings]
    if word.subpos == "数詞" and any(map(str.isdigit, word.surface)):
        return []
    entries = []
    for canonical in word.canonicals or (None,):
        semantics = next((other.semantics for other in relatives if canonical and other.canonical == canonical), "")
        for reading in word.readings[:1] or (word.surface,):
            entry = Entry(word.surface, reading, word.lemma, canonical, *tags_of(word), semantics)
            entries.append(inherit_sense(entry, relatives))
    return entries


def _hashes(word: Word, entries: list[list[int]]) -> set[int]:
    """What one sighting of the word counts towards. A sense counts only where the annotation decides it."""
    if word.respelled or (word.pos == UNTAGGED and not word.readings):
        return set()
    senses = {entry[SENSE] for entry in entries}
    decided = senses if len(senses) == 1 else set()
    return decided | {entry[column] for entry in entries for column in (WORD, SURFACE)}
