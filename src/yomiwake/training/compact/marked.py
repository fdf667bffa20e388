"""Marked lines as sentences to learn from, in which only the marked words are labelled."""

from itertools import pairwise

from yomiwake.annotation import Sentence, Word
from yomiwake.engines.compact.analysers.mecab import ask_mecab
from yomiwake.errors import InputError
from yomiwake.formats.marked import Mark, MarkedLine
from yomiwake.lexicon.conjugation import STEM, lemma_of
from yomiwake.lexicon.sudachi_words import sudachi_table
from yomiwake.lexicon.table import jumandic_table
from yomiwake.support.arrays import code_points, offsets_of
from yomiwake.text.kana import has_kanji, to_narrow

UNTAGGED = ""
"""The part of speech of a word of which only the reading is known or, if it is not marked, nothing."""
MARKED = "marked"
"""Stands as the subdivision of a word that a mark labels."""
BOUNDED = "bounded"
"""The same for a word in kana whose bounds all the analysers agree on."""


def untagged(surface: str, reading: str | None = None) -> Word:
    return Word(surface, (reading,) if reading else (), "", (), UNTAGGED, None, None, None)


def marked_sentence(line: MarkedLine) -> Sentence:
    """The marked words, with MeCab's words between them to give the decoder a history."""
    line = line._replace(text=to_narrow(line.text))
    bounds = set(ask_mecab(code_points(line.text), offsets_of([len(line.text)])).bounds.tolist())
    labelled = {}
    for mark in line.marks:
        start, end = mark.start, _word_end(mark, line, bounds)
        bounds = bounds - set(range(start, end)) | {start, end}
        word = untagged(line.text[start:end], line.reading_between(start, end))._replace(subpos=MARKED)
        if mark.spelling:
            word = _spelled_as(word, mark.spelling, line.place)
        labelled[start] = word
    words = tuple(labelled.get(start) or untagged(line.text[start:end]) for start, end in pairwise(sorted(bounds)))
    # Each sentence is a document of its own, and keeps its fold wherever its file is.
    return Sentence("marked", "train", line.text, line.place, words)


def _word_end(mark: Mark, line: MarkedLine, bounds: set[int]) -> int:
    """A mark on the kanji alone, as in {行|い}った, takes in the rest of MeCab's word if that makes a listed word."""
    end = min(bound for bound in bounds if bound >= mark.end)
    if has_kanji(line.text[mark.end - 1]) and not any(mark.end <= other.start < end for other in line.marks):
        reading = line.reading_between(mark.start, end)
        surface = line.text[mark.start : end]
        if any(
            entry.reading == reading for entry in jumandic_table().lookup(surface) + sudachi_table().lookup(surface)
        ):
            return end
    return mark.end


def _spelled_as(word: Word, spelling: str, place: str) -> Word:
    """The word that is usually spelled so. Kanji that JumanDIC never writes it in take its tags: {為た|した|する}."""
    if canonicals := _canonicals(word.surface, spelling):
        return word._replace(canonicals=canonicals, respelled=True)
    table = jumandic_table()
    commonest_first = sorted(table.rows(word.readings[0]), key=lambda row: table.costs[row])
    for entry in [table[row] for row in commonest_first if has_kanji(word.surface)]:
        is_meant = spelling in (entry.lemma, (entry.canonical or "").partition("/")[0])
        if is_meant and entry.conj_form != STEM and (entry.canonical or entry.pos != "動詞"):
            lemma = lemma_of(word.surface, entry.conj_type, entry.conj_form) or entry.lemma
            return Word(word.surface, word.readings, lemma, (entry.canonical,) if entry.canonical else (), *entry.tags)
    raise InputError(f"{place}: JumanDIC does not list {word.surface} as a spelling of {spelling}")


def _canonicals(surface: str, spelling: str) -> tuple[str, ...]:
    table = jumandic_table()
    meant = {entry.canonical for entry in table.lookup(spelling) + table.lookup(f"{spelling}だ")}
    found = {entry.canonical for entry in table.lookup(surface) if entry.canonical and entry.canonical in meant}
    spelled_so = {canonical for canonical in found if canonical.partition("/")[0] == spelling}
    return tuple(sorted(spelled_so or found))
