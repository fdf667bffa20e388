"""Tables of entries with their profiles, compiled once and kept in the cache."""

import gzip
from collections.abc import Callable
from functools import cache, partial
from typing import NamedTuple

import numpy as np
import orjson

from yomiwake.engines.compact.candidates.profiles import profile_entries
from yomiwake.engines.compact.hashing import Hashes
from yomiwake.lexicon.columns import to_columns
from yomiwake.lexicon.entry import Entry
from yomiwake.lexicon.okurigana import okurigana_table
from yomiwake.lexicon.sudachi_words import sudachi_table
from yomiwake.lexicon.table import Table, jumandic_table, pack, published_jumandic_table
from yomiwake.support.cache import Arrays, cached_arrays

_CORPUS_WORD_COST = -30_000
"""Unlike any of MeCab's, so that the model can tell these words."""


class Source(NamedTuple):
    table: Table
    profiles: Hashes


@cache
def jumandic_source(*, as_published: bool) -> Source:
    """The entries are always the audited ones. ``as_published`` is for a model that learned the other readings."""
    name, profiled = ("published-jumandic", published_jumandic_table) if as_published else ("jumandic", jumandic_table)
    return Source(jumandic_table(), _cached_profiles(name, profiled))


@cache
def sudachi_source() -> Source:
    return Source(sudachi_table(), _cached_profiles("sudachi", sudachi_table))


@cache
def okurigana_source() -> Source:
    return Source(okurigana_table(), _cached_profiles("okurigana", okurigana_table))


def corpus_source(packed_words: bytes, *, cached: bool) -> Source:
    build = partial(_compile_words, packed_words)
    arrays = cached_arrays("corpus-words", build, packed_words) if cached else build()
    return Source(Table(arrays), arrays["profiles"])


def pack_words(words: list[Entry]) -> bytes:
    """The same words always give the same bytes."""
    return gzip.compress(orjson.dumps([tuple(word) for word in words]), mtime=0)


def unpack_words(packed: bytes) -> list[Entry]:
    return [Entry(*fields) for fields in orjson.loads(gzip.decompress(packed))]


def _compile_words(packed: bytes) -> Arrays:
    words = unpack_words(packed)
    arrays = pack(to_columns(words), np.zeros(len(words), np.uint16), np.full(len(words), _CORPUS_WORD_COST, np.int16))
    return {**arrays, **_profile(Table(arrays))}


def _cached_profiles(name: str, table: Callable[[], Table]) -> Hashes:
    return cached_arrays(f"{name}-profiles", lambda: _profile(table()))["profiles"]


def _profile(table: Table) -> Arrays:
    return {"profiles": profile_entries(table.columns(), table.costs)}
