"""Derives from JumanDIC the canonical forms that the corpora leave out."""

from collections.abc import Callable
from functools import cache

from yomiwake.annotation import Sentence, Word
from yomiwake.lexicon.entry import Entry
from yomiwake.lexicon.table import jumandic_table
from yomiwake.text.kana import to_narrow, to_wide


class Dictionary:
    """Answers questions about annotated words from a lexicon: JumanDIC, unless another ``lookup`` is given."""

    def __init__(self, lookup: Callable[[str], list[Entry]] | None = None) -> None:
        self.lookup = cache(lookup or jumandic_table().lookup)
        self.labelled = cache(self._labelled)

    def with_canonicals(self, sentence: Sentence) -> Sentence:
        return sentence._replace(words=tuple(map(self.labelled, sentence.words)))

    def _labelled(self, word: Word) -> Word:
        """The word with the canonical forms of all entries with its lemma and tags, unless it has its own.

        Entries that also have its reading rule out the rest. Spelling counts: JumanDIC lists ｋｍ, and not km.
        """
        if word.canonicals or word.lemma != to_wide(word.lemma):
            return word
        read_alike = [entry for entry in self._entries(word.surface, word) if entry.reading in word.readings]
        entries = read_alike or self._entries(word.lemma, word)
        return word._replace(canonicals=tuple(sorted({entry.canonical for entry in entries if entry.canonical})))

    def _entries(self, surface: str, word: Word) -> list[Entry]:
        wanted = (to_narrow(word.lemma), word.pos, word.subpos, word.conj_type)
        found = [entry for entry in self.lookup(to_narrow(surface)) if entry.canonical]
        return [entry for entry in found if (entry.lemma, entry.pos, entry.subpos, entry.conj_type) == wanted]
