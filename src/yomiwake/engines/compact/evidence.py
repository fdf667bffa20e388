"""How each candidate word stands against what Sudachi and MeCab said."""

import numpy as np

from yomiwake.arrays import Bools, Ints, code_points, offsets_of
from yomiwake.engines.compact import entry_features as columns
from yomiwake.engines.compact.batch import Batch
from yomiwake.engines.compact.hashing import Hashes, sound_sums
from yomiwake.engines.compact.scripts import DIGIT, HIRAGANA, KANJI, LETTER, NUMERAL, SPACE, SYMBOL, scripts_of
from yomiwake.text.kana import to_hiragana

# How a candidate's reading stands against Sudachi's.
UNTOLD, AGREES, DIFFERS, PART_AGREES, PART_DIFFERS, BORROWED = range(6)
READINGS = 6
# How it stands against a path: starts at a boundary, ends at one, holds one. For MeCab, also: same tags, same entry.
SUDACHI_FITS, MECAB_FITS = 8, 10
SAME_ENTRY = 9
FACTORS = (MECAB_FITS, SUDACHI_FITS, 2, READINGS)
"""Evidence is one number with these digits. The third says whether the canonical spelling is Sudachi's."""
TAG_CHOICE = MECAB_FITS * SUDACHI_FITS * 2 * READINGS
"""Stands in for evidence when the candidates are tags."""
_NEVER_FIRST = code_points("っゃゅょんー")


class Evidence:
    def __init__(self, batch: Batch) -> None:
        self._batch, sudachi = batch, batch.sudachi
        self.mecab_word, self.sudachi_word = batch.word_at(batch.mecab.bounds), batch.word_at(sudachi.bounds)
        self._reading = to_hiragana(sudachi.reading)
        codes = code_points(self._reading)
        self._sounds = sound_sums(codes)
        self._not_kana = offsets_of((scripts_of(codes) != HIRAGANA) & (codes != ord("ー")))
        self._may_open = np.append((codes[:, None] != _NEVER_FIRST).all(axis=1), False)
        self._reading_at = np.full(len(batch) + 1, -1)
        self._reading_at[sudachi.bounds[::-1]] = sudachi.reading_bounds[::-1]
        self._divide_at_kana()
        scripts = batch.scripts
        self._kanji = offsets_of((scripts == KANJI) | (scripts == NUMERAL))
        self._unspoken = self._kanji + offsets_of(scripts == LETTER)
        # Sudachi reads these as キゴウ, or digit by digit.
        self._silent = offsets_of((scripts == SYMBOL) | (scripts == SPACE) | (scripts == DIGIT))

    def weigh(self, starts: Ints, ends: Ints, kinds: Ints, described: Hashes, keys: tuple[Ints, Ints]) -> Ints:
        """The evidence for each candidate. ``kinds`` indexes ``described`` and MeCab's ``keys``."""
        mecab, sudachi = self._batch.mecab, self._batch.sudachi
        mecab_fit = self._fit(mecab.bounds, self.mecab_word, starts, ends)
        same = np.flatnonzero(mecab_fit == 0b110)
        same = same[keys[0][kinds[same]] == mecab.contexts[self.mecab_word[starts[same]]]]
        mecab_fit[same] = SAME_ENTRY - (keys[1][kinds[same]] != mecab.costs[self.mecab_word[starts[same]]])
        sudachi_fit = self._fit(sudachi.bounds, self.sudachi_word, starts, ends)
        spelled = described[:, columns.SPELLING][kinds] == sudachi.spellings[self.sudachi_word][starts]

        reading = np.full(len(starts), UNTOLD)
        told = np.flatnonzero(self._needs_reading(starts, ends))
        sounds, lengths = described[:, [columns.READING, columns.READING_LENGTH]][kinds[told]].T
        listed = lengths > 0
        told, sounds, lengths = told[listed], sounds[listed], lengths[listed]
        self._divide_readings(starts[told], ends[told], sounds, lengths)
        reading[told] = self._compare(starts[told], ends[told], sounds, lengths)[0]
        return ((mecab_fit * SUDACHI_FITS + sudachi_fit) * 2 + spelled) * READINGS + reading

    def _divide_at_kana(self) -> None:
        """The kana that end a word of Sudachi's end its reading too, so a span may stop among them."""
        batch, sudachi = self._batch, self._batch.sudachi
        words = self.sudachi_word
        ends, others = sudachi.bounds[words + 1], offsets_of(batch.scripts != HIRAGANA)
        at = sudachi.reading_bounds[words + 1] - (ends - batch.positions)
        known = (self._reading_at[:-1] < 0) & (others[:-1] == others[ends]) & (at > sudachi.reading_bounds[words])
        self._reading_at[:-1][known] = at[known]

    def _compare(self, starts: Ints, ends: Ints, sounds: Hashes, lengths: Hashes) -> tuple[Ints, Ints, Ints]:
        """How each reading stands against Sudachi's, and where in Sudachi's it would start and end."""
        first, last = self._reading_at[starts], self._reading_at[ends]
        untold, part = (first < 0) & (last < 0), (first < 0) | (last < 0)
        first, last = np.where(first < 0, last - lengths, first), np.where(last < 0, first + lengths, last)
        differs = self._sounds.take(last, mode="clip") - self._sounds.take(first, mode="clip") != sounds
        return np.where(untold, UNTOLD, AGREES + differs + 2 * part), first, last

    def _divide_readings(self, starts: Ints, ends: Ints, sounds: Hashes, lengths: Hashes) -> None:
        """Where an entry accounts for one end of a word of Sudachi's, the rest has the rest of its reading.

        So 雪 in 雪景色 leaves げしき for 景色. The longest reading that fits decides.
        """
        verdicts, first, last = self._compare(starts, ends, sounds, lengths)
        fitting = np.flatnonzero(verdicts == PART_AGREES)
        fitting = fitting[np.lexsort((first[fitting], lengths[fitting]))]
        opens = self._reading_at[starts[fitting]] >= 0
        inner, at = np.where(opens, ends[fitting], starts[fitting]), np.where(opens, last[fitting], first[fitting])
        words, bounds = self.sudachi_word[inner], self._batch.sudachi.reading_bounds
        inside = (bounds[words] < at) & (at < bounds[words + 1])
        self._reading_at[inner[inside]] = at[inside]

    def can_lend(self, starts: Ints, ends: Ints) -> Bools:
        """Whether Sudachi has a reading in kana for exactly each span."""
        first, last = self._reading_at[starts], self._reading_at[ends]
        in_kana = (first >= 0) & (last > first) & (self._not_kana[first] == self._not_kana[last])
        in_kana &= self._may_open[first]
        return in_kana & self._needs_reading(starts, ends) & (self._silent[starts] == self._silent[ends])

    def acronyms(self, starts: Ints, ends: Ints) -> Ints:
        """The spans of several capitals that Sudachi can read, in pieces that have some Japanese.

        The corpora read such a word or leave it as written, at random, so the model cannot learn to read it.
        """
        batch = self._batch
        capitals = offsets_of((batch.codes >= ord("A")) & (batch.codes <= ord("Z")))
        spans = np.flatnonzero((capitals[ends] - capitals[starts] == ends - starts) & (ends - starts > 1))
        if not len(spans):
            return spans
        japanese = np.diff(offsets_of((batch.scripts >= HIRAGANA) & (batch.scripts <= NUMERAL))[batch.offsets]) > 0
        pieces = batch.offsets.searchsorted(starts[spans], side="right") - 1
        return spans[japanese[pieces] & self.can_lend(starts[spans], ends[spans])]

    def has_kanji(self, starts: Ints, ends: Ints) -> Bools:
        return self._kanji[starts] != self._kanji[ends]

    def lend(self, start: int, end: int) -> str:
        return self._reading[self._reading_at[start] : self._reading_at[end]]

    def _needs_reading(self, starts: Ints, ends: Ints) -> Bools:
        return self._unspoken[starts] != self._unspoken[ends]

    def _fit(self, bounds: Ints, word_at: Ints, starts: Ints, ends: Ints) -> Ints:
        marks = self._batch.marks(bounds)
        return (marks * 4)[starts] + (marks * 2)[ends] + (ends > bounds[word_at + 1][starts])
