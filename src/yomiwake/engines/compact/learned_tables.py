"""The parts of a compact model other than its network, and their files."""

import gzip
import zipfile
from dataclasses import dataclass, field
from pathlib import Path
from typing import Self

import numpy as np
import orjson

from yomiwake.engines.compact.candidates.lexicon import Counts, Lexicon
from yomiwake.engines.compact.candidates.sources import corpus_source
from yomiwake.engines.compact.decoding.network import Rows
from yomiwake.engines.compact.design import Design
from yomiwake.engines.compact.features.inputs import Features
from yomiwake.engines.compact.features.vectors import Vectors, entry_vectors, text_vectors
from yomiwake.engines.compact.hashing import Hashes, HashIndex, HashSet
from yomiwake.engines.compact.phrasebook.table import Phrasebook
from yomiwake.lexicon.entry import Tags
from yomiwake.support.arrays import Ints

WORDS, LABELS, HASHES = FILES = "words.json.gz", "labels.json.gz", "hashes.npz"
_ARRAYS = (
    *("counted", "counts", "collocations", "text_vocabulary", "entry_vocabulary", "spellings", "vectors"),
    "phrasebook",
)


@dataclass(frozen=True, kw_only=True)
class LearnedTables:
    packed_words: bytes
    """The corpus words that the dictionaries lack. They are unpacked only to fill the cache."""
    open_tags: list[Tags]
    """The tags that an open span can get."""
    kanji_readings: dict[str, str]
    """The speller's table."""
    counted: Hashes
    counts: np.ndarray
    """How often training saw each of the words, senses and surfaces in ``counted``."""
    collocations: Hashes = field(default_factory=lambda: np.zeros(0, np.uint32))
    """In ascending order."""
    text_vocabulary: Hashes
    entry_vocabulary: Hashes
    """The features that have embeddings, in the order of their rows from 1."""
    spellings: Hashes = field(default_factory=lambda: np.zeros(0, np.uint32))
    vectors: Vectors = field(default_factory=lambda: np.zeros((1, 0), np.uint8))
    """A pretrained vector for each of ``spellings``, from row 1. Row 0 is for any other word."""
    phrasebook: np.ndarray = field(default_factory=lambda: np.zeros(0, np.uint8))
    """The bytes of its packed listings."""

    def lexicon(self, design: Design) -> Lexicon:
        words = corpus_source(self.packed_words, cached=True)
        counts, phrasebook = Counts(self.counted, self.counts), Phrasebook(self.phrasebook.tobytes())
        return Lexicon(design.candidates, words, counts, HashSet(self.collocations), phrasebook)

    def save(self, folder: Path) -> None:
        """The same tables always give the same bytes."""
        (folder / WORDS).write_bytes(self.packed_words)
        labels = orjson.dumps({"open_tags": self.open_tags, "spelling": self.kanji_readings})
        (folder / LABELS).write_bytes(gzip.compress(labels, mtime=0))
        with zipfile.ZipFile(folder / HASHES, "w") as archive:
            for name in _ARRAYS:
                with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w") as file:
                    np.save(file, getattr(self, name))

    @classmethod
    def load(cls, words: Path, labels: Path, hashes: Path) -> Self:
        fields = orjson.loads(gzip.decompress(labels.read_bytes()))
        with np.load(hashes) as arrays:
            return cls(
                packed_words=words.read_bytes(),
                open_tags=[tuple(each) for each in fields["open_tags"]],
                kanji_readings=fields["spelling"],
                **arrays,
            )


class Lookup:
    """Turns the hashes of features into what the network takes."""

    def __init__(self, design: Design, tables: LearnedTables) -> None:
        self._text_ids, self._entry_ids = HashIndex(tables.text_vocabulary), HashIndex(tables.entry_vocabulary)
        self._vector_rows, self._vectors, self._names = HashIndex(tables.spellings), tables.vectors, design.text_vectors

    def text(self, features: Features, offsets: Ints) -> Rows:
        vectors = text_vectors(self._vectors, self._vector_rows(features.spellings), self._names, offsets)
        return Rows(self._text_ids(features.hashes), vectors)

    def entries(self, features: Features) -> Rows:
        return Rows(
            self._entry_ids(features.hashes), entry_vectors(self._vectors, self._vector_rows(features.spellings))
        )
