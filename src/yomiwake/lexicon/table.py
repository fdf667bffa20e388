"""Entries packed into arrays, to be memory-mapped and matched against whole batches of text."""

from collections.abc import Iterator
from functools import cache, partial
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from yomiwake.lexicon.audit import audit
from yomiwake.lexicon.columns import Column, Columns, split_tags
from yomiwake.lexicon.entry import Entry
from yomiwake.lexicon.jumandic import read_jumandic
from yomiwake.lexicon.trie import build_trie, find_node, find_prefixes, step
from yomiwake.support.arrays import Bools, Ints, code_points, expand_ranges, from_code_points, offsets_of
from yomiwake.support.cache import Arrays, cached_arrays
from yomiwake.text.kana import to_hiragana, to_narrow


class Table:
    """Entries in the models' spelling, with readings in hiragana. Those of one surface are numbered in a row."""

    def __init__(self, arrays: Arrays) -> None:
        self.contexts, self.costs = arrays["contexts"], arrays["costs"]
        """MeCab's context id and cost for each entry."""
        self._edges, self._first, self._fields = arrays["edges"], arrays["first"], arrays["fields"]
        self._strings, self._offsets, self._bounds = arrays["strings"].data, arrays["offsets"].data, arrays["bounds"]

    def __len__(self) -> int:
        return len(self._fields)

    def __getitem__(self, index: int) -> Entry:
        strings, offsets = self._strings, self._offsets
        text = b"".join([strings[offsets[field] : offsets[field + 1]] for field in self._fields[index].tolist()])
        surface, reading, lemma, canonical, tags, semantics, _ = text.decode().split("\n")
        return Entry(surface, reading, lemma, canonical or None, *split_tags(tags), semantics)

    def __iter__(self) -> Iterator[Entry]:
        return map(self.__getitem__, range(len(self)))

    def columns(self) -> Columns:
        bounds, offsets = self._bounds.tolist(), self._offsets
        texts = (str(self._strings[offsets[a] : offsets[b]], "utf-8") for a, b in pairwise(bounds))
        parts = zip(texts, self._fields.T, bounds, strict=False)
        return Columns(*(Column(text.split("\n")[:-1], ids - first) for text, ids, first in parts))

    def lookup(self, surface: str) -> list[Entry]:
        return [self[row] for row in self.rows(surface)]

    def rows(self, surface: str) -> range:
        node = find_node(self._edges, surface)
        return range(0) if node is None else range(self._first[node], self._first[node + 1])

    def match(self, codes: Ints, limits: Ints) -> tuple[Ints, Ints, Ints]:
        """The start, end and index of every entry that occurs in ``codes`` and ends by ``limits[start]``."""
        starts, ends, nodes = find_prefixes(self._edges, codes, limits)
        spans, indices = self.rows_of(nodes)
        return starts[spans], ends[spans], indices

    def step(self, nodes: Ints, codes: Ints) -> tuple[Ints, Bools]:
        """One step down the trie of surfaces: see ``trie.step``."""
        return step(self._edges, nodes, codes)

    def rows_of(self, nodes: Ints) -> tuple[Ints, Ints]:
        """The entries at some nodes of the trie, as the pair (place among ``nodes``, index of the entry)."""
        return expand_ranges(self._first[nodes], self._first[nodes + 1])


def pack(columns: Columns, contexts: NDArray[np.integer], costs: NDArray[np.integer]) -> Arrays:
    """The arrays of a ``Table``."""
    edges, nodes = build_trie(columns.surface.values)
    nodes = nodes[columns.surface.ids]
    order = nodes.argsort(kind="stable")
    bounds = offsets_of([len(column.values) for column in columns])
    strings = np.frombuffer(b"".join("\n".join([*column.values, ""]).encode() for column in columns), np.uint8)
    return {
        "edges": edges,
        "first": offsets_of(np.bincount(nodes, minlength=len(edges))).astype(np.int32),
        "fields": np.stack([column.ids[order] for column in columns], axis=1) + bounds[:-1].astype(np.int32),
        "strings": strings,
        "offsets": np.append(0, np.flatnonzero(strings == ord("\n")) + 1).astype(np.int32),
        "bounds": bounds,
        "contexts": contexts[order],
        "costs": costs[order],
    }


@cache
def jumandic_table() -> Table:
    """JumanDIC with audited readings. The first call on a machine compiles it into the cache, in a few seconds."""
    return Table(cached_arrays("jumandic", partial(_compile_jumandic, audited=True)))


@cache
def published_jumandic_table() -> Table:
    """JumanDIC as published, which bundles of format 1 learned from. Its rows are those of ``jumandic_table``."""
    return Table(cached_arrays("jumandic-published", partial(_compile_jumandic, audited=False)))


def _compile_jumandic(*, audited: bool) -> Arrays:
    columns, contexts, costs = read_jumandic()
    # A word that is also part of a set phrase is listed twice. Keep the plain entry.
    in_phrase = columns.semantics.map(lambda text: "連語" in text, bool)
    keys = np.stack([column.ids for column in columns[:-1]])
    order = np.lexsort((in_phrase, *keys[::-1]))
    kept = np.sort(order[np.append(True, np.diff(keys[:, order]).any(axis=0))])
    respelled = columns._replace(
        surface=columns.surface.respell(_respell),
        lemma=columns.lemma.respell(_respell),
        reading=columns.reading.respell(lambda text: _respell(text, hiragana=True)),
    ).select(kept)
    return pack(audit(respelled) if audited else respelled, contexts[kept], costs[kept])


def _respell(text: str, *, hiragana: bool = False) -> str:
    """Convert millions of characters through a table, which is far quicker than ``str.translate``."""
    codes = code_points(text)
    alphabet = to_narrow(from_code_points(np.arange(codes.max() + 1)))
    return from_code_points(code_points(to_hiragana(alphabet) if hiragana else alphabet)[codes])
