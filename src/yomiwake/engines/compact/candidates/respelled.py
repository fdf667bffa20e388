"""The entries that a text spells in an old or casual way: 思う in 思ふ, and 長い in 長ーい."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from yomiwake.engines.compact.batch import Batch
from yomiwake.engines.compact.candidates.profiles import FORM, form_hashes
from yomiwake.engines.compact.candidates.sources import Source
from yomiwake.lexicon.conjugation import PLAIN, STEM
from yomiwake.lexicon.trie import ROOT
from yomiwake.spellings.swaps import Style, Swap, find_swaps
from yomiwake.support.arrays import Ints, expand_ranges, offsets_of
from yomiwake.text.kana import has_kanji

_LONGEST_LEAD = 8
"""How many characters of a word may come before its first swap."""
_LONGEST_OKURIGANA = 2
_FORMS = {
    Style.CASUAL_ENDING: form_hashes(PLAIN),
    Style.VOICED: form_hashes("名詞", "基本連用形", STEM),
}
"""The only forms that are written in these styles. あっ is no clipped 愛."""


class Respelled(NamedTuple):
    starts: Ints
    ends: Ints
    entries: Ints
    styles: Ints


class _Arcs(NamedTuple):
    """The ways through a text, a character at a time, ordered by their sources.

    The vertices are the text's boundaries, and after them those inside the swaps that give several characters.
    """

    sources: Ints
    targets: Ints
    codes: Ints
    styles: Ints
    may_start: Ints
    may_end: Ints


def respelled_entries(batch: Batch, dictionaries: Sequence[tuple[Source, int]]) -> list[Respelled]:
    """Every entry that can be spelled along the text with at least one swap.

    Each dictionary comes with the number of its first entry, and JumanDIC is the first. The others have too many rare
    words to try every style, and are searched only for old kana after a kanji: 向ふ, 失なつた.
    """
    piece_starts = batch.offsets[:-1].tolist()
    swaps = sorted({swap for text in {batch.text, batch.written} for swap in find_swaps(text, piece_starts)})
    after_kanji = [
        swap
        for swap in swaps
        if swap.style == Style.OLD and has_kanji(batch.text[max(swap.start - _LONGEST_OKURIGANA, 0) : swap.start])
    ]
    jumandic, *others = dictionaries
    found = [_walk(batch, _arcs(batch, swaps), _word_starts(swaps), *jumandic)] if swaps else []
    if after_kanji:
        arcs, starts = _arcs(batch, after_kanji), _word_starts(after_kanji)
        found += [_walk(batch, arcs, starts[batch.kanji.flags[starts]], *other) for other in others]
    return found


def _word_starts(swaps: list[Swap]) -> Ints:
    """Where a word that holds one of the swaps may start."""
    leads = np.array([swap.start for swap in swaps])[:, None] - np.arange(_LONGEST_LEAD + 1)
    return np.unique(leads[leads >= 0])


def _walk(batch: Batch, arcs: _Arcs, starts: Ints, source: Source, first_entry: int) -> Respelled:
    first_arc = offsets_of(np.bincount(arcs.sources, minlength=arcs.targets.max() + 1))

    # All the walks go down the dictionary's trie together, one character in each round.
    found: list[tuple[Ints, Ints, Ints, Ints]] = []
    vertices, nodes, styles = starts, np.full(len(starts), ROOT), np.zeros(len(starts), np.int64)
    while len(starts):
        walks, taken = expand_ranges(first_arc[vertices], first_arc[vertices + 1])
        nodes, goes_on = source.table.step(nodes[walks], arcs.codes[taken])
        if not found:
            goes_on &= arcs.may_start[taken] > 0
        walks, taken, nodes = walks[goes_on], taken[goes_on], nodes[goes_on]
        starts, vertices, styles = starts[walks], arcs.targets[taken], np.maximum(styles[walks], arcs.styles[taken])
        found.append((starts, vertices, nodes, styles * arcs.may_end[taken]))

    starts, ends, nodes, styles = map(np.concatenate, zip(*found, strict=True))
    whole = ((styles != Style.USUAL) & (ends <= batch.limits[starts])).nonzero()[0]
    spans, rows = source.table.rows_of(nodes[whole])
    starts, ends, styles = (column[whole[spans]] for column in (starts, ends, styles))
    allowed = batch.may_end[starts] & batch.may_end[ends]
    for style, forms in _FORMS.items():
        allowed &= (styles != style) | (source.profiles[rows, FORM][:, None] == forms).any(axis=1)
    return Respelled(starts[allowed], ends[allowed], rows[allowed] + first_entry, styles[allowed])


def _arcs(batch: Batch, swaps: list[Swap]) -> _Arcs:
    swapped, unused = [], len(batch) + 1
    for swap in swaps:
        inner = range(unused, unused + len(swap.usual) - 1)
        unused = inner.stop
        for source, target, character in zip((swap.start, *inner), (*inner, swap.end), swap.usual, strict=True):
            swapped.append((source, target, ord(character), swap.style, swap.may_start, swap.may_end))
    written = np.ones((len(_Arcs._fields), len(batch)), np.int64)
    written[:4] = batch.positions, batch.positions + 1, batch.codes, np.zeros_like(batch.codes)
    table = np.concatenate([written, np.array(swapped).T], axis=1)
    return _Arcs(*table[:, table[0].argsort(kind="stable")])
