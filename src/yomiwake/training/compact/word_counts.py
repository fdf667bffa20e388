"""Counts the words of the training data, so that each fold can be shown a lexicon that never saw it."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from itertools import islice

import numpy as np

from yomiwake.annotation import Sentence, Word
from yomiwake.engines.compact.candidates.profiles import SENSE, SURFACE, WORD, profile_entries
from yomiwake.engines.compact.decoding.open_words import inherit_sense, reread
from yomiwake.engines.compact.features.entries import as_split
from yomiwake.engines.compact.hashing import Hashes, hash_text, hash_texts
from yomiwake.lexicon.columns import to_columns
from yomiwake.lexicon.conjugation import STEM, lemma_of
from yomiwake.lexicon.entry import Entry, Tags
from yomiwake.text.kana import has_kanji
from yomiwake.training.compact.marked import UNTAGGED

FOLDS = 24
_MOST_PARTS = 3
_NOUN: Tags = ("名詞", "普通名詞", None, None)


def fold_of(sentence: Sentence) -> int:
    return hash_text(f"{sentence.corpus} {sentence.document}") % FOLDS


def tags_of(word: Word) -> Tags:
    return word.pos, word.subpos, word.conj_type, word.conj_form


class WordCounts:
    def __init__(self, sentences: Sequence[Sentence], lookup: Callable[[str], list[Entry]]) -> None:
        """``lookup`` gives the dictionaries' entries for a surface."""
        sightings = Counter((word, fold_of(sentence)) for sentence in sentences for word in sentence.words)
        unlisted: dict[Entry, None] = {}
        self._tags: Counter[Tags] = Counter()
        entries_of = {}
        for word in dict.fromkeys(word for word, _ in sightings):
            relatives = lookup(word.surface)
            listed = [entry for entry in relatives if agrees(entry, word)]
            entries_of[word] = listed or _new_entries(word, relatives)
            if not listed:
                unlisted.update(dict.fromkeys(entries_of[word]))
            if word.pos != UNTAGGED and (not listed or word.pos in ("動詞", "形容詞")):
                self._tags[tags_of(word)] += 1
        self.corpus_words = list(unlisted)
        """The entries that the dictionaries lack."""

        every = [entry for entries in entries_of.values() for entry in entries]
        profiles = iter(profile_entries(to_columns(every), np.zeros(len(every))).tolist())
        hashes_of = {word: _hashes(word, list(islice(profiles, len(entries)))) for word, entries in entries_of.items()}
        self._folds: list[Counter[int]] = [Counter() for _ in range(FOLDS)]
        for (word, fold), count in sightings.items():
            for key in hashes_of[word]:
                self._folds[fold][key] += count
        unlisted_surfaces = {entry.surface for entry in unlisted}
        is_an_entry = cache(lambda surface: surface in unlisted_surfaces or bool(lookup(surface)))
        for sentence in sentences:
            split = list(filter(is_an_entry, _runs_of_words(sentence)))
            self._folds[fold_of(sentence)].update(as_split(hash_texts(split)).tolist())
        self._total = sum(self._folds, Counter())

    @property
    def open_tags(self) -> list[Tags]:
        """The tags of unlisted words, and the conjugated forms, that more than one word had."""
        return list(dict.fromkeys([_NOUN, *(tags for tags, count in self._tags.most_common() if count > 1)]))

    def counts(self, *, without: int | None = None) -> tuple[Hashes, np.ndarray]:
        """The hashes of words, senses, surfaces and splits, and how often each was seen outside a fold."""
        counts = self._total if without is None else self._total - self._folds[without]
        return np.array(list(counts), np.uint32), np.array(list(counts.values()), np.uint32)


def agrees(entry: Entry, word: Word, *, any_reading: bool = False) -> bool:
    """Whether an entry of the word's surface agrees with all that is known of the word."""
    return (
        (any_reading or not word.readings or entry.reading in word.readings)
        and (not word.canonicals or entry.canonical in word.canonicals)
        and (
            not is_bare_stem(entry)
            if word.pos == UNTAGGED
            else (entry.lemma, entry.tags) == (word.lemma, tags_of(word))
        )
    )


def is_bare_stem(entry: Entry) -> bool:
    """Such as the 命 of 命ずる. It is read as the noun めい is, so a mere reading must not teach it."""
    return entry.conj_form == STEM and entry.conj_type in ("サ変動詞", "ザ変動詞")


def _runs_of_words(sentence: Sentence) -> Iterator[str]:
    """The text of every few words in a row, if somebody chose their bounds."""
    if all(word.pos != UNTAGGED for word in sentence.words):
        surfaces = [word.surface for word in sentence.words]
        for count in range(2, _MOST_PARTS + 1):
            yield from ("".join(surfaces[first : first + count]) for first in range(len(surfaces) - count + 1))


def _new_entries(word: Word, relatives: list[Entry]) -> list[Entry]:
    if word.pos == UNTAGGED:
        names_last = sorted(relatives, key=lambda entry: entry.subpos in ("人名", "地名"))
        model = names_last[0] if relatives else Entry(word.surface, "", word.surface, None, *_NOUN)
        return [reread(model, reading) for reading in word.readings]
    if word.subpos == "数詞" and any(map(str.isdigit, word.surface)):
        return []
    if _has_a_stray_lemma(word):
        return []
    entries = []
    for canonical in word.canonicals or (None,):
        semantics = next((other.semantics for other in relatives if canonical and other.canonical == canonical), "")
        for reading in word.readings[:1] or (word.surface,):
            entry = Entry(word.surface, reading, word.lemma, canonical, *tags_of(word), semantics)
            entries.append(inherit_sense(entry, relatives))
    return entries


def _has_a_stray_lemma(word: Word) -> bool:
    """A slip of the annotation, such as the lemma 対 on 空, must not become a word of the lexicon."""
    return has_kanji(word.surface) and lemma_of(word.surface, word.conj_type, word.conj_form) not in (word.lemma, None)


def _hashes(word: Word, profiles: list[list[int]]) -> set[int]:
    """What one sighting of the word counts towards. A sense counts only where the annotation decides it."""
    if word.respelled or (word.pos == UNTAGGED and not word.readings):
        return set()
    senses = {profile[SENSE] for profile in profiles}
    decided = senses if len(senses) == 1 else set()
    return decided | {profile[column] for profile in profiles for column in (WORD, SURFACE)}
