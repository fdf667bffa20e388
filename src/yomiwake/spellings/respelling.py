"""A sentence in its usual spelling, and the way back for the words that an engine finds in it."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import accumulate

from yomiwake.ids.index import index
from yomiwake.ids.reading import sound_reading
from yomiwake.ids.variants import NAME_TAGS
from yomiwake.lexicon.table import jumandic_table
from yomiwake.morpheme import Morpheme
from yomiwake.spellings import casual, causatives, characters, old_kana, rendaku
from yomiwake.spellings.draft import Draft
from yomiwake.spellings.written_kana import as_written
from yomiwake.text.fit import write_out
from yomiwake.text.pieces import Piece
from yomiwake.text.restore import moved

_RULES = (
    characters.respell_old_kanji,
    characters.respell_kana_marks,  # These two keep one character for one, and the others search their result.
    characters.respell_kanji_marks,
    old_kana.respell_old_kana,
    characters.respell_long_marks,  # It repeats the usual spelling: さう〳〵 is そうそう.
    casual.respell_fused,
    casual.respell_fused_katakana,
    casual.respell_clipped,
    casual.respell_drawn_out,
    casual.respell_greetings,
    causatives.respell_causatives,
)


class Respelling:
    """``piece`` is for the engine. ``restore`` gives its words the surfaces and offsets of the written sentence."""

    def __init__(self, written: Piece) -> None:
        self.piece, self._draft = written, Draft(written)
        self._offsets: Sequence[int] = range(len(written.text) + 1)
        """The usual offset of each written one."""
        for rule in _RULES:
            rule(self._draft)
        self._update()

    def revise(self, words: list[Morpheme]) -> bool:
        """Apply the rule that needs a first analysis. If it changes ``piece``, that must be analysed again."""
        if not (places := rendaku.suspect_places(words)):
            return False
        before = self.piece.text
        for start, likely_word in places:
            rendaku.respell_rendaku(self._draft, self._written_offset(start), likely_word)
        self._update()
        return self.piece.text != before

    def restore(self, words: list[Morpheme]) -> list[Morpheme]:
        written = self._draft.piece.text
        if self.piece.text == written:
            return words
        said = write_out(written).replace("〜", "ー")
        return [self._restored(word, said) for word in words]

    def _update(self) -> None:
        draft = self._draft
        if not draft.is_touched:
            return
        self._offsets = offsets = [0, *accumulate(map(len, draft.cells))]
        joins = {offsets[offset] for offset in (*draft.piece.joins, *draft.joins) if draft.cells[offset]}
        for start, cell in zip(offsets, draft.cells, strict=False):
            joins.update(range(start + 1, start + len(cell)))
        self.piece = Piece("".join(draft.cells), tuple(offsets[cut] for cut in draft.piece.cuts), tuple(sorted(joins)))

    def _written_offset(self, offset: int) -> int:
        """Characters that were dropped belong to the word before them."""
        return bisect_right(self._offsets, offset) - 1

    def _restored(self, word: Morpheme, said: str) -> Morpheme:
        start, end = self._written_offset(word.start), self._written_offset(word.end)
        surface = self._draft.piece.text[start:end]
        if surface == word.surface:
            return moved(word, surface, start, end)
        reading = as_written(word.reading, self._draft.cells[start:end], said[start:end])
        others = tuple(self._restored(other, said) for other in word.alternatives)
        word = word._replace(surface=surface, start=start, end=end, alternatives=others)
        return _with_own_lemma(word._replace(reading=reading or sound_reading(surface, word.reading)))


def _with_own_lemma(word: Morpheme) -> Morpheme:
    """A lemma keeps the written spelling if that is a name's, or one that JumanDIC lists for this word."""
    for entry in jumandic_table().lookup(word.surface):
        same_id = entry.canonical is not None and index().by_canonical.get(entry.canonical) == word.canonical
        if same_id and entry.pos == word.pos and entry.reading == word.reading and entry.conj_form == word.conj_form:
            return word._replace(lemma=entry.lemma, conj_type=entry.conj_type)
    return word._replace(lemma=word.surface) if word.subpos in NAME_TAGS else word
