"""Entries packed into arrays, to be memory-mapped and matched against whole batches of text."""

from array import array
from collections.abc import Iterable, Iterator
from functools import cache, lru_cache
from itertools import groupby

import numpy as np

from yomiwake.arrays import Ints, expand_ranges, offsets_of
from yomiwake.lexicon import jumandic
from yomiwake.lexicon.cache import Arrays, cached_arrays
from yomiwake.lexicon.entry import Entry, Tags
from yomiwake.lexicon.trie import build_trie, find_node, find_prefixes
from yomiwake.text.kana import to_hiragana, to_narrow

JUMANDIC_CACHE = "jumandic-7.0-table-1"


class Table:
    """Entries in the models' spelling, with readings in hiragana. Those of one surface are numbered in a row."""

    def __init__(self, arrays: Arrays) -> None:
        self.contexts, self.costs = arrays["contexts"], arrays["costs"]
        """MeCab's context id and cost for each entry."""
        self._edges, self._first, self._fields = arrays["edges"], arrays["first"], arrays["fields"]
        self._strings, self._offsets = arrays["strings"].data, arrays["offsets"].data

    def __len__(self) -> int:
        return len(self._fields)

    def __getitem__(self, index: int) -> Entry:
        strings, offsets = self._strings, self._offsets
        surface, reading, lemma, sense, tags = (
            str(strings[offsets[field] : offsets[field + 1]], "utf-8") for field in self._fields[index].tolist()
        )
        canonical, _, semantics = sense.partition("\t")
        return Entry(surface, reading, lemma, canonical or None, *_split_tags(tags), semantics)

    def __iter__(self) -> Iterator[Entry]:
        return map(self.__getitem__, range(len(self)))

    def lookup(self, surface: str) -> list[Entry]:
        node = find_node(self._edges, surface)
        return [] if node is None else [self[index] for index in range(self._first[node], self._first[node + 1])]

    def match(self, codes: Ints, limits: Ints) -> tuple[Ints, Ints, Ints]:
        """The start, end and index of every entry that occurs in ``codes`` and ends by ``limits[start]``."""
        starts, ends, nodes = find_prefixes(self._edges, codes, limits)
        spans, indices = expand_ranges(self._first[nodes], self._first[nodes + 1])
        return starts[spans], ends[spans], indices


def pack(rows: Iterable[tuple[Entry, int, int]]) -> Arrays:
    """The arrays of a ``Table``, from entries with their context ids and costs."""
    ids: dict[str, int] = {}
    surfaces, fields, numbers = [], array("i"), array("h")
    for entry, context, cost in rows:
        surfaces.append(entry.surface)
        sense = f"{entry.canonical or ''}\t{entry.semantics}"
        strings = (entry.surface, entry.reading, entry.lemma, sense, _join_tags(entry.tags))
        fields.extend([ids.setdefault(string, len(ids)) for string in strings])
        numbers.extend((context, cost))
    edges, nodes = build_trie(surfaces)
    order = nodes.argsort(kind="stable")
    contexts, costs = np.array(numbers).reshape(-1, 2)[order].T.copy()
    return {
        "edges": edges,
        "first": offsets_of(np.bincount(nodes, minlength=len(edges))).astype(np.int32),
        "fields": np.array(fields).reshape(-1, 5)[order],
        "strings": np.frombuffer("".join(ids).encode(), np.uint8),
        "offsets": offsets_of([len(string.encode()) for string in ids]).astype(np.int32),
        "contexts": contexts,
        "costs": costs,
    }


@cache
def jumandic_table() -> Table:
    """JumanDIC. The first call on a machine compiles it into the cache, which takes some seconds."""
    return Table(cached_arrays(JUMANDIC_CACHE, lambda: pack(_respelled_jumandic())))


def _respelled_jumandic() -> Iterator[tuple[Entry, int, int]]:
    for _, rows in groupby(jumandic.scan(), key=lambda row: row[0].surface):
        distinct: dict[tuple[str | None, ...], tuple[Entry, int, int]] = {}
        # A word that is also part of a set phrase is listed twice. Keep the plain entry.
        for entry, context, cost in sorted(rows, key=lambda row: "連語" in row[0].semantics):
            surface, reading, lemma = to_narrow("\t".join(entry[:3])).split("\t")
            respelled = Entry(surface, to_hiragana(reading), lemma, *entry[3:])
            distinct.setdefault(respelled[:-1], (respelled, context, cost))
        yield from distinct.values()


@lru_cache(maxsize=4096)
def _join_tags(tags: Tags) -> str:
    return "\t".join(tag or "" for tag in tags)


@lru_cache(maxsize=4096)
def _split_tags(text: str) -> Tags:
    pos, subpos, conj_type, conj_form = text.split("\t")
    return pos, subpos or None, conj_type or None, conj_form or None
