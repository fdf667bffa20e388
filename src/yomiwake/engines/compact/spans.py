"""The spans that may be words although no lexicon lists them."""

import numpy as np

from yomiwake.arrays import Ints, offsets_of
from yomiwake.engines.compact.batch import Batch
from yomiwake.engines.compact.entry_features import shape_of
from yomiwake.engines.compact.lexicon import Matches
from yomiwake.engines.compact.scripts import DIGIT, HIRAGANA, KATAKANA, LETTER, NUMERAL, SCRIPTS

_LENGTHS = np.arange(1, 13)
_LONGEST_IN_RUN = np.full(SCRIPTS, 4)
_LONGEST_IN_RUN[[HIRAGANA, KATAKANA, DIGIT, LETTER]] = 3, 12, 1, 1
_LONGEST_MIXED = 7
_MOST_WORDS = 3
_SEPARATORS = [ord(character) for character in ",.・"]


def open_spans(batch: Batch) -> Matches:
    """Spans within one script, and spans between boundaries that Sudachi or MeCab drew. Each entry is a shape.

    Every position gets the span up to the next permitted boundary, so that decoding can always go on.
    """
    here, scripts = batch.positions, batch.scripts
    changes = batch.marks(batch.offsets)
    changes[1:-1] |= scripts[1:] != scripts[:-1]
    run_ends = batch.next_mark(changes)
    drawn = batch.marks(batch.mecab.bounds) | batch.marks(batch.sudachi.bounds)
    words_before = offsets_of(drawn[:-1])

    reach = np.minimum(run_ends, here + _LONGEST_IN_RUN[scripts])
    ends = np.minimum(here[:, None] + _LENGTHS, len(batch))
    wanted = here[:, None] + _LENGTHS <= reach[:, None]
    short = ends[:, :_LONGEST_MIXED]
    wanted[:, :_LONGEST_MIXED] |= (
        drawn[:-1, None] & drawn[short] & (words_before[short] - words_before[:-1, None] <= _MOST_WORDS)
    )
    starts, columns = wanted.nonzero()

    wholes = [batch.next_mark(batch.may_end), batch.next_mark(batch.marks(batch.sudachi.bounds)), _number_ends(batch)]
    wholes.append(np.where(drawn[:-1] | changes[:-1], run_ends, here + 1))
    width = len(batch) + 1
    keys = np.concatenate([starts * width + ends[starts, columns], *(here * width + whole for whole in wholes)])
    keys.sort()
    starts, ends = np.divmod(keys[np.append(True, keys[1:] != keys[:-1])], width)
    fits = ends <= batch.limits[starts]
    starts, ends = starts[fits], ends[fits]
    return Matches(starts, ends, shape_of(scripts[starts], scripts[ends - 1], ends > run_ends[starts], ends - starts))


def _number_ends(batch: Batch) -> Ints:
    """Where a number such as 1,280 or 3.5万 ends, for each position in one. Elsewhere, the next boundary."""
    numeric = (batch.scripts == DIGIT) | (batch.scripts == NUMERAL)
    separator = (batch.codes[1:-1, None] == _SEPARATORS).any(axis=1)
    breaks = batch.marks(batch.offsets)
    numeric[1:-1] |= separator & numeric[:-2] & numeric[2:] & ~breaks[1:-2] & ~breaks[2:-1]
    breaks[1:-1] |= ~(numeric[1:] & numeric[:-1])
    return batch.next_mark(breaks)
