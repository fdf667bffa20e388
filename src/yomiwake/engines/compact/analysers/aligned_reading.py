"""An analyser's reading of a batch, lined up with the text so that it can speak for spans that are not its words."""

from enum import IntEnum
from typing import NamedTuple

import numpy as np

from yomiwake.engines.compact.analysers.parse import ReadParse
from yomiwake.engines.compact.batch import Batch
from yomiwake.engines.compact.hashing import Hashes, sound_sums
from yomiwake.engines.compact.scripts import HIRAGANA, scripts_of
from yomiwake.support.arrays import Bools, Ints, Tally, code_points
from yomiwake.text.kana import to_hiragana

_UNKNOWN = -1
_NEVER_FIRST = code_points("っゃゅょんー")


class Verdict(IntEnum):
    """How a candidate's reading stands against an analyser's."""

    UNTOLD = 0
    """The candidate needs no reading or has none, or the analyser's cannot be divided at either of its ends."""
    AGREES = 1
    DIFFERS = 2
    PART_AGREES = 3
    """The analyser's reading can be divided at only one of the candidate's ends, and matches from there."""
    PART_DIFFERS = 4
    BORROWED = 5
    """The candidate exists only to offer the analyser's reading."""


DISAGREEING = (Verdict.DIFFERS, Verdict.PART_DIFFERS)


class Readings(NamedTuple):
    """A reading for each of some spans."""

    starts: Ints
    ends: Ints
    sounds: Hashes
    """What ``sound_sums`` makes of each reading."""
    lengths: Ints


class AlignedReading:
    def __init__(self, batch: Batch, parse: ReadParse) -> None:
        self._batch, self._parse = batch, parse
        self._kana = to_hiragana(parse.reading)
        codes = code_points(self._kana)
        self._sound_sums = sound_sums(codes)
        self._not_kana = Tally((scripts_of(codes) != HIRAGANA) & (codes != ord("ー")))
        self._may_start_a_word = np.append((codes[:, None] != _NEVER_FIRST).all(axis=1), False)
        self._offsets = np.full(len(batch) + 1, _UNKNOWN)
        """For each boundary of the text, the offset in the reading that it falls at."""
        self._offsets[parse.bounds[::-1]] = parse.reading_bounds[::-1]  # Of equal bounds, the first is written last.
        self._divide_at_kana()

    def divide_by(self, listed: Readings) -> None:
        """Where a listed reading accounts for one end of an analyser's word, the rest has the rest of its reading.

        So 雪 in 雪景色 leaves げしき for 景色. The longest reading that fits decides.
        """
        verdicts, first, last = self._compare(listed)
        fitting = (verdicts == Verdict.PART_AGREES).nonzero()[0]
        fitting = fitting[np.lexsort((first[fitting], listed.lengths[fitting]))]
        starts, ends = listed.starts[fitting], listed.ends[fitting]
        start_is_known = self._offsets[starts] != _UNKNOWN
        boundaries = np.where(start_is_known, ends, starts)
        offsets = np.where(start_is_known, last[fitting], first[fitting])
        words, bounds = self._parse.word_at[boundaries], self._parse.reading_bounds
        inside = (bounds[words] < offsets) & (offsets < bounds[words + 1])
        self._offsets[boundaries[inside]] = offsets[inside]

    def verdicts(self, readings: Readings) -> Ints:
        return self._compare(readings)[0]

    def can_lend(self, starts: Ints, ends: Ints) -> Bools:
        """Whether each span needs a reading, and the analyser has one in kana for exactly that span."""
        first, last = self._offsets[starts], self._offsets[ends]
        in_kana = (first != _UNKNOWN) & (last > first) & ~self._not_kana.any(first, last)
        # The analysers read a sign as キゴウ, or digit by digit.
        wanted = self._batch.read_otherwise.any(starts, ends) & ~self._batch.signs.any(starts, ends)
        return in_kana & self._may_start_a_word[first] & wanted

    def lend(self, start: int, end: int) -> str:
        return self._kana[self._offsets[start] : self._offsets[end]]

    def lend_all(self, starts: Ints, ends: Ints) -> Readings:
        first, last = self._offsets[starts], self._offsets[ends]
        return Readings(starts, ends, self._sound_sums[last] - self._sound_sums[first], last - first)

    def _divide_at_kana(self) -> None:
        """The kana that end an analyser's word end its reading too, so a span may stop among them."""
        batch, parse = self._batch, self._parse
        word_ends, reading_ends = parse.bounds[1:][parse.word_at], parse.reading_bounds[1:][parse.word_at]
        offsets = reading_ends - (word_ends - batch.positions)
        only_kana_follow = ~Tally(batch.scripts != HIRAGANA).any(batch.positions, word_ends)
        found = (self._offsets[:-1] == _UNKNOWN) & only_kana_follow & (offsets > parse.reading_bounds[parse.word_at])
        self._offsets[:-1][found] = offsets[found]

    def _compare(self, readings: Readings) -> tuple[Ints, Ints, Ints]:
        """The verdict on each reading, and where in the analyser's it would start and end."""
        first, last = self._offsets[readings.starts], self._offsets[readings.ends]
        no_first, no_last = first == _UNKNOWN, last == _UNKNOWN
        first, last = (
            np.where(no_first, last - readings.lengths, first),
            np.where(no_last, first + readings.lengths, last),
        )
        differs = (
            self._sound_sums.take(last, mode="clip") - self._sound_sums.take(first, mode="clip") != readings.sounds
        )
        return _VERDICTS[np.add(no_first, no_last, dtype=np.int64), differs.astype(np.int64)], first, last


_VERDICTS = np.array(
    [[Verdict.AGREES, Verdict.DIFFERS], [Verdict.PART_AGREES, Verdict.PART_DIFFERS], [Verdict.UNTOLD, Verdict.UNTOLD]]
)
"""By the number of ends at which the analyser's reading cannot be divided, and by whether the sounds differ."""
