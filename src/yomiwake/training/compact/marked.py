"""Marked lines as sentences to learn from, in which only the marked words are labelled."""

from itertools import pairwise

from yomiwake.annotation import Sentence, Word
from yomiwake.arrays import code_points, offsets_of
from yomiwake.engines.compact.analysers.mecab import ask_mecab
from yomiwake.errors import InputError
from yomiwake.formats.marked import Mark, MarkedLine
from yomiwake.lexicon.table import jumandic_table
from yomiwake.text.kana import has_kanji, to_narrow

UNTAGGED = ""
"""The part of speech of every word here. Words that are not marked have no reading either."""
MARKED = "marked"
"""Stands as the subdivision of a word that a mark labels."""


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
            word = word._replace(canonicals=_canonicals(word.surface, mark.spelling, line.place), respelled=True)
        labelled[start] = word
    words = tuple(labelled.get(start) or untagged(line.text[start:end]) for start, end in pairwise(sorted(bounds)))
    # Each sentence is a document of its own, and keeps its fold wherever its file is.
    return Sentence("marked", "train", line.text, line.place, words)


def _word_end(mark: Mark, line: MarkedLine, bounds: set[int]) -> int:
    """A mark on the kanji alone, as in {行|い}った, takes in the rest of MeCab's word if that makes a listed word."""
    end = min(bound for bound in bounds if bound >= mark.end)
    if has_kanji(line.text[mark.end - 1]) and not any(mark.end <= other.start < end for other in line.marks):
        reading = line.reading_between(mark.start, end)
        if any(entry.reading == reading for entry in jumandic_table().lookup(line.text[mark.start : end])):
            return end
    return mark.end


def _canonicals(surface: str, spelling: str, place: str) -> tuple[str, ...]:
    table = jumandic_table()
    meant = {entry.canonical for entry in table.lookup(spelling) + table.lookup(f"{spelling}だ")}
    if found := {entry.canonical for entry in table.lookup(surface) if entry.canonical and entry.canonical in meant}:
        spelled_so = {canonical for canonical in found if canonical.partition("/")[0] == spelling}
        return tuple(sorted(spelled_so or found))
    raise InputError(f"{place}: JumanDIC does not list {surface} as a spelling of {spelling}")
