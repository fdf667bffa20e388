"""The characters beside a word. How often training had a label beside them is evidence for it, and for its confidence.

に after 静か is nearly always なり, whatever the rest of the sentence holds.
"""

from collections.abc import Iterable, Sequence

import numpy as np

from yomiwake.engines.compact.hashing import Hashes, hash_numbers, hash_pairs, hash_texts
from yomiwake.support.arrays import Ints, code_points, joint

CONTEXTS = 4
"""One character before the word, two before it, one after it, and two after it."""
_MARGIN = "\0\0"
_CODE_POINTS = 1 << 21


def word_hashes(words: Iterable[tuple[str, str]]) -> Hashes:
    """Each word is a form and a label."""
    return hash_texts([f"{form} {label}" for form, label in words])


def context_hashes(texts: Sequence[str], starts: Ints, ends: Ints, words: Hashes) -> Hashes:
    """Shape (words, CONTEXTS). The offsets count through all the texts, and no context reaches into another text."""
    codes = code_points(_MARGIN + _MARGIN.join(texts) + _MARGIN)
    margins_before = np.cumsum(list(map(len, texts))).searchsorted(starts, side="right") + 1
    starts, ends = starts + len(_MARGIN) * margins_before, ends + len(_MARGIN) * margins_before
    before, after = codes[starts - 1], codes[ends]
    pair_before, pair_after = (
        joint(near, (far, _CODE_POINTS)) for near, far in ((before, codes[starts - 2]), (after, codes[ends + 1]))
    )
    contexts = hash_numbers(np.column_stack([before, pair_before, after, pair_after]), np.arange(CONTEXTS))
    return hash_pairs(words[:, None], contexts)
