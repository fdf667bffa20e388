"""An analyser's words for a whole batch."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np

from yomiwake.support.arrays import Bools, Ints, from_code_points

_SURROGATES = range(0xD800, 0xE000)
_REPLACEMENT_CHARACTER = 0xFFFD


@dataclass
class Parse:
    bounds: Ints
    """Word ``i`` covers ``bounds[i]:bounds[i + 1]``, which is empty for the later words of a character such as ㍿."""

    @cached_property
    def word_at(self) -> Ints:
        """For each position, the word that covers it."""
        return np.arange(len(self.bounds) - 1).repeat(self.bounds[1:] - self.bounds[:-1])

    @cached_property
    def is_bound(self) -> Bools:
        """For each boundary, whether a word starts or ends there."""
        flags = np.zeros(self.bounds[-1] + 1, np.bool_)
        flags[self.bounds] = True
        return flags


@dataclass
class ReadParse(Parse):
    reading: str
    """The readings of all the words in a row, in katakana."""
    reading_bounds: Ints


def encodable(codes: Ints) -> Ints:
    """The analysers take UTF-8, which has no lone surrogates."""
    return np.where((codes >= _SURROGATES.start) & (codes < _SURROGATES.stop), _REPLACEMENT_CHARACTER, codes)


def texts_of(codes: Ints, offsets: Ints) -> list[str]:
    text = from_code_points(codes)
    return [text[start:end] for start, end in pairwise(offsets.tolist())]
