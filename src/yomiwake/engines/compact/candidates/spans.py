"""The open spans: those that may be words although no lexicon lists them."""

from collections.abc import Sequence

import numpy as np

from yomiwake.engines.compact.analysers.parse import Parse
from yomiwake.engines.compact.batch import Batch, next_flagged
from yomiwake.engines.compact.candidates.lexicon import Matches
from yomiwake.engines.compact.candidates.profiles import shape_of
from yomiwake.engines.compact.scripts import DIGIT, HIRAGANA, KATAKANA, LETTER, NUMERAL, SCRIPTS, of_scripts
from yomiwake.support.arrays import Ints, offsets_of

_LONGEST_IN_RUN = np.full(SCRIPTS, 4)
_LONGEST_IN_RUN[[HIRAGANA, KATAKANA, DIGIT, LETTER]] = 3, 12, 1, 1
_LENGTHS = np.arange(1, _LONGEST_IN_RUN.max() + 1)
_LONGEST_MIXED = 7
_MOST_WORDS = 3
_NUMERIC = of_scripts(DIGIT, NUMERAL)
_SEPARATORS = np.array([ord(character) for character in ",.・"])


def open_spans(batch: Batch, *, drawn_by: Sequence[Parse], words_of: Sequence[Parse]) -> Matches:
    """The entry of each span is its shape. They are of three sorts.

    - Short spans within a run of one script.
    - Short spans of a few words, between any boundaries that the parses ``drawn_by`` have.
    - Spans of any length up to the end of a word of ``words_of``, of a number or of a run. With them comes the span to
      the next permitted boundary, so that decoding can always go on.
    """
    here, scripts = batch.positions, batch.scripts
    starts_a_run = batch.is_edge | batch.is_spaced
    starts_a_run[1:-1] |= scripts[1:] != scripts[:-1]
    run_ends = next_flagged(starts_a_run)
    drawn = np.logical_or.reduce([batch.is_spaced, *(parse.is_bound for parse in drawn_by)])

    # Two tables of (position, length).
    ends = here[:, None] + _LENGTHS
    wanted = ends <= np.minimum(run_ends, here + _LONGEST_IN_RUN[scripts])[:, None]
    ends = np.minimum(ends, len(batch))
    short, words_before = ends[:, :_LONGEST_MIXED], offsets_of(drawn[:-1])
    few_words = words_before[short] - words_before[:-1, None] <= _MOST_WORDS
    wanted[:, :_LONGEST_MIXED] |= drawn[:-1, None] & drawn[short] & few_words

    long_ends = [
        next_flagged(batch.may_end),
        *(next_flagged(parse.is_bound) for parse in words_of),
        _number_ends(batch),
        np.where(drawn[:-1] | starts_a_run[:-1], run_ends, here + 1),
    ]
    every_end = np.column_stack([ends * wanted, *long_ends])  # 0 where no span is wanted.
    every_end.sort(axis=1)
    is_new = every_end > 0
    is_new[:, 1:] &= every_end[:, 1:] != every_end[:, :-1]
    starts, columns = (is_new & (every_end <= batch.limits[:, None])).nonzero()
    ends = every_end[starts, columns]
    return Matches(starts, ends, shape_of(scripts[starts], scripts[ends - 1], ends > run_ends[starts], ends - starts))


def _number_ends(batch: Batch) -> Ints:
    """Where a number such as 1,280 or 3.5万 ends, for each position in one. Elsewhere, the next boundary."""
    numeric, breaks = _NUMERIC[batch.scripts], batch.is_edge.copy()
    separator = (batch.codes[1:-1, None] == _SEPARATORS).any(axis=1)
    numeric[1:-1] |= separator & numeric[:-2] & numeric[2:] & ~breaks[1:-2] & ~breaks[2:-1]
    breaks[1:-1] |= ~(numeric[1:] & numeric[:-1])
    return next_flagged(breaks)
