"""Turns marks and annotations into entries of the lexicon, and makes the entries that it lacks."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from yomiwake.analysis import Analysis
from yomiwake.analyzer import Analyzer
from yomiwake.annotation import Sentence, Word
from yomiwake.engines.compact.candidates.lexicon import Lexicon
from yomiwake.engines.compact.candidates.profiles import WORD, profile_entries
from yomiwake.engines.compact.decoding.open_words import with_canonical
from yomiwake.engines.compact.hashing import Hashes
from yomiwake.evaluation.files import Material
from yomiwake.evaluation.marks import check
from yomiwake.formats.marked import MarkedLine
from yomiwake.lexicon.columns import to_columns
from yomiwake.lexicon.conjugation import inflect, lemma_of
from yomiwake.lexicon.entry import Entry, Tags
from yomiwake.morpheme import NAME_TAGS, Morpheme
from yomiwake.training.adapt.mark_bounds import fit_to_words, has_okurigana, words_under
from yomiwake.training.adapt.passages import Choice, Label, Passage, usual_sentences
from yomiwake.training.compact.marked import UNTAGGED, untagged
from yomiwake.training.compact.word_counts import agrees, tags_of

_NOUN: Tags = ("名詞", "普通名詞", None, None)
_AFFIXES = ("接頭辞", "接尾辞")


class Corrections(NamedTuple):
    passages: list[Passage]
    taught: list[Choice]
    """The corrected words. The other labels only confirm what the parent model does."""

    def of_the_field(self) -> list[Passage]:
        """The passages with a corrected word."""
        taught = set(self.taught)
        return [each for each in self.passages if any(label.choice in taught for label in each.labels)]

    def counter_examples(self) -> list[Passage]:
        """The other passages in which a corrected word's spelling is labelled, such as 世界の{平和|へいわ}."""
        surfaces, of_the_field = {choice[0].surface for choice in self.taught}, set(self.of_the_field())
        others = (each for each in self.passages if each not in of_the_field)
        return [each for each in others if any(label.choice[0].surface in surfaces for label in each.labels)]


class _Sighting(NamedTuple):
    """A labelled word in a sentence."""

    start: int
    word: Word
    is_missed: bool
    """Whether the parent model gets it wrong."""
    likely_tags: Tags


def read_corrections(files: Sequence[Material], parent: Analyzer, lexicon: Lexicon) -> list[Corrections]:
    """Those of each file. They are read together, so that a word has the same entries in all of them."""
    sighted = [list(_sightings(material, parent, lexicon)) for material in files]
    by_word = defaultdict(list)
    for sighting in (each for file in sighted for _, sentence in file for each in sentence):
        by_word[sighting.word].append(sighting)
    missed = {word for word, seen in by_word.items() if any(each.is_missed for each in seen)}
    missed_surfaces = {word.surface for word in missed}  # Another reading of one of these is a counter-example.
    choices, taught = {}, set()
    for word, seen in by_word.items():
        choices[word] = tuple(entry for entry in lexicon.lookup(word.surface) if agrees(entry, word))
        may_be_luck = len(seen) > 1 and word.surface not in missed_surfaces
        if word in missed or (may_be_luck and _is_unusual(word, choices[word], lexicon)):
            ((tags, _),) = Counter(each.likely_tags for each in seen).most_common(1)
            choices[word] = tuple(each for each in choices[word] if _suits(each, tags)) or (_new_entry(word, tags),)
            taught.add(choices[word])

    def labels(seen: list[_Sighting]) -> tuple[Label, ...]:
        return tuple(
            Label(start, start + len(word.surface), choices[word]) for start, word, *_ in seen if choices[word]
        )

    found = []
    for file in sighted:
        passages = [Passage(text, labels(seen)) for text, seen in file]
        labelled = dict.fromkeys(label.choice for passage in passages for label in passage.labels)
        found.append(Corrections(passages, [choice for choice in labelled if choice in taught]))
    return found


def all_forms(entry: Entry) -> list[Entry]:
    """An entry and its inflections."""
    lemma_reading = lemma_of(entry.reading, entry.conj_type, entry.conj_form)
    if not entry.conj_type or not lemma_reading:
        return [entry]
    surfaces, readings = inflect(entry.lemma, entry.conj_type), inflect(lemma_reading, entry.conj_type)
    forms = [form for form in surfaces if form in readings]
    return [entry, *(entry._replace(surface=surfaces[form], reading=readings[form], conj_form=form) for form in forms)]


def profiles_of(entries: Sequence[Entry]) -> Hashes:
    return profile_entries(to_columns(list(entries)), np.zeros(len(entries)))


def _sightings(material: Material, parent: Analyzer, lexicon: Lexicon) -> Iterator[tuple[str, list[_Sighting]]]:
    """Each labelled sentence's text and words."""
    lines = [sentence for line in material.marked for sentence in usual_sentences(line) if sentence.marks]
    for line, analysis in zip(lines, parent.analyze_many([each.text for each in lines]), strict=True):
        yield line.text, list(_of_marks(line, analysis, lexicon))
    annotated = [sentence.narrowed() for sentence in material.annotated]
    for sentence, analysis in zip(annotated, parent.analyze_many([each.text for each in annotated]), strict=True):
        yield sentence.text, list(_of_annotation(sentence, analysis))


def _of_marks(line: MarkedLine, analysis: Analysis, lexicon: Lexicon) -> Iterator[_Sighting]:
    missed = [mark for mark, mistake in zip(line.marks, check(line, analysis).outcomes, strict=True) if mistake]
    done = 0
    for written in line.marks:
        mark = fit_to_words(written, line, analysis.morphemes, lexicon)
        if mark.start < done:  # Another mark on the same word.
            continue
        done = mark.end
        word = untagged(line.text[mark.start : mark.end], mark.reading)
        if mark.spelling:
            word = word._replace(canonicals=_canonicals(word, mark.spelling, lexicon))
        is_missed = any(each.start < mark.end and mark.start < each.end for each in missed)
        yield _Sighting(mark.start, word, is_missed, _likely_tags(word, words_under(mark, analysis.morphemes)))


def _of_annotation(sentence: Sentence, analysis: Analysis) -> Iterator[_Sighting]:
    found = {(each.start, each.surface): each for each in analysis.morphemes}
    starts = accumulate((len(word.surface) for word in sentence.words), initial=0)
    for start, word in zip(starts, sentence.words, strict=False):
        morpheme = found.get((start, word.surface))
        is_right = morpheme is not None and agrees(Entry(*morpheme[:8]), word)
        yield _Sighting(start, word, not is_right, tags_of(word))


def _canonicals(word: Word, spelling: str, lexicon: Lexicon) -> tuple[str, ...]:
    listed = {entry.canonical for entry in lexicon.lookup(word.surface) if entry.canonical}
    spelled_so = {canonical for canonical in listed if canonical.partition("/")[0] in (spelling, f"{spelling}だ")}
    meant = listed.intersection(entry.canonical for entry in lexicon.lookup(spelling))
    return tuple(sorted(spelled_so or meant or {f"{spelling}/{word.readings[0]}"}))


def _likely_tags(word: Word, under: list[Morpheme]) -> Tags:
    """A mark gives no tags, so they come from the words that the parent model saw there."""
    last = under[-1]
    tags: Tags = last.pos, last.subpos, last.conj_type, last.conj_form
    if has_okurigana(last):
        has_ending = last.conj_form != "語幹" and all(
            lemma_of(each, *tags[2:]) for each in (word.surface, *word.readings)
        )
        return tags if has_ending and word.surface[-1] == word.readings[0][-1] else _NOUN
    if last.subpos in (*NAME_TAGS, "サ変名詞") or (last.surface == word.surface and last.pos in (*_AFFIXES, "副詞")):
        return tags
    return _NOUN


def _is_unusual(word: Word, choice: Choice, lexicon: Lexicon) -> bool:
    """Whether the surface is more often read otherwise, so that the parent may have been right by luck."""
    if not choice or word.pos != UNTAGGED:
        return False
    listed = lexicon.lookup(word.surface)
    counts = lexicon.counts(profiles_of(listed)[:, WORD])
    return bool(counts.any()) and listed[counts.argmax()].reading not in word.readings


def _suits(entry: Entry, tags: Tags) -> bool:
    """The dictionaries list many a rare reading only as a name or an affix."""
    is_special = entry.subpos in NAME_TAGS or entry.pos in _AFFIXES
    return not is_special or entry.pos == tags[0] != "名詞" or (entry.subpos in NAME_TAGS and tags[1] in NAME_TAGS)


def _new_entry(word: Word, tags: Tags) -> Entry:
    lemma = word.lemma or lemma_of(word.surface, *tags[2:]) or word.surface
    reading = word.readings[0] if word.readings else word.surface
    return with_canonical(Entry(word.surface, reading, lemma, next(iter(word.canonicals), None), *tags))
