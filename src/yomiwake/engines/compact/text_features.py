"""What the encoder is told about each character."""

import numpy as np

from yomiwake.arrays import Ints, expand_ranges
from yomiwake.engines.compact import entry_features as columns
from yomiwake.engines.compact.evidence import FACTORS, SAME_ENTRY
from yomiwake.engines.compact.hashing import Hashes, hash_numbers
from yomiwake.engines.compact.lattice import Lattice
from yomiwake.engines.compact.lexicon import Lexicon

TEXT_FEATURES = 14
_LONGEST = 7
_FAMILIES = np.arange(30, 30 + TEXT_FEATURES)


def text_features(lattice: Lattice, lexicon: Lexicon) -> Hashes:
    """Shape (characters, TEXT_FEATURES)."""
    batch, witnesses = lattice.batch, lattice.witnesses
    edges = batch.marks(batch.offsets)
    following = np.append(batch.codes[1:], 0) * ~edges[1:]
    mecab_place, sudachi_place = (_places(batch.marks(path.bounds)) for path in (batch.mecab, batch.sudachi))

    picked = np.flatnonzero(lattice.evidence // np.prod(FACTORS[1:]) == SAME_ENTRY)
    semantics = np.zeros((len(batch.mecab.costs), 2), np.int64)
    words = witnesses.mecab_word[lattice.starts[picked]]
    semantics[words] = lattice.described[lattice.kinds[picked]][:, [columns.CATEGORY, columns.DOMAIN]]

    listed = lattice.entries >= columns.OPEN_SHAPES
    seen = listed & (lexicon.counts(lattice.described[:, columns.WORD]) > 0)
    listed_starts, listed_ends, listed_across = _coverage(lattice, listed)
    seen_starts, seen_ends, seen_across = _coverage(lattice, seen)
    features = [
        batch.codes,
        batch.codes << 21 | following,
        batch.sudachi.spellings[witnesses.sudachi_word],
        batch.scripts << 6 | _places(edges) << 4 | mecab_place << 2 | sudachi_place,
        batch.mecab.contexts[witnesses.mecab_word] << 2 | mecab_place,
        batch.sudachi.tags[witnesses.sudachi_word] << 2 | sudachi_place,
        batch.sudachi.compounds[witnesses.sudachi_word] << 2 | sudachi_place,
        *semantics[witnesses.mecab_word].T,
        listed_starts,
        listed_ends,
        seen_starts,
        seen_ends,
        listed_across << 3 | seen_across,
    ]
    return hash_numbers(np.stack(features, axis=1), _FAMILIES)


def _places(boundaries: np.ndarray) -> Ints:
    """Whether each character starts a stretch, and whether it ends one."""
    return boundaries[:-1] * 2 + boundaries[1:]


def _coverage(lattice: Lattice, chosen_kinds: np.ndarray) -> tuple[Ints, Ints, Ints]:
    """For each character: the lengths of the words that start there and end there, and the longest that runs in."""
    chosen = np.flatnonzero(chosen_kinds[lattice.kinds])
    starts, ends = lattice.starts[chosen], lattice.ends[chosen]
    fresh = np.ones(len(chosen), np.bool_)
    fresh[1:] = (starts[1:] != starts[:-1]) | (ends[1:] != ends[:-1])
    starts, ends = starts[fresh], ends[fresh]
    lengths = np.minimum(ends - starts, _LONGEST)
    table = np.zeros((2, len(lattice.batch), 8), np.bool_)
    table[0, starts, lengths] = table[1, ends - 1, lengths] = True
    starting, ending = np.packbits(table).reshape(2, -1).astype(np.int64)
    owners, inside = expand_ranges(starts + 1, ends)
    across = np.zeros(len(lattice.batch), np.int64)
    np.maximum.at(across, inside, lengths[owners])
    return starting, ending, across
