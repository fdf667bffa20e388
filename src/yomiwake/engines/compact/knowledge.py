"""The parts of a compact model that are counted rather than trained, and their files."""

import gzip
import zipfile
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import orjson

from yomiwake.cache import cached_arrays
from yomiwake.engines.compact.hashing import Hashes
from yomiwake.engines.compact.lexicon import Counts, Lexicon, compile_words
from yomiwake.lexicon.entry import Entry, Tags

WORDS, LABELS, HASHES = FILES = "words.json.gz", "labels.json.gz", "hashes.npz"
_ARRAYS = ("counted", "counts", "text_vocabulary", "entry_vocabulary")


@dataclass(frozen=True)
class Knowledge:
    packed_words: bytes
    """The corpus words that JumanDIC lacks. They are unpacked only to fill the cache."""
    open_tags: list[Tags]
    spelling: dict[str, str]
    """The speller's table."""
    counted: Hashes
    counts: np.ndarray
    text_vocabulary: Hashes
    entry_vocabulary: Hashes
    """The features that have embeddings, in the order of their rows from 1."""

    @cached_property
    def lexicon(self) -> Lexicon:
        words = cached_arrays("words", lambda: compile_words(_unpack_words(self.packed_words)), self.packed_words)
        return Lexicon(words, Counts(self.counted, self.counts))

    def save(self, folder: Path) -> None:
        """The same knowledge always gives the same bytes."""
        (folder / WORDS).write_bytes(self.packed_words)
        labels = orjson.dumps({"open_tags": self.open_tags, "spelling": self.spelling})
        (folder / LABELS).write_bytes(gzip.compress(labels, mtime=0))
        with zipfile.ZipFile(folder / HASHES, "w") as archive:
            for name in _ARRAYS:
                with archive.open(zipfile.ZipInfo(f"{name}.npy"), "w") as file:
                    np.save(file, getattr(self, name))

    @classmethod
    def load(cls, words: Path, labels: Path, hashes: Path) -> Self:
        fields = orjson.loads(gzip.decompress(labels.read_bytes()))
        with np.load(hashes) as arrays:
            tags = [tuple(each) for each in fields["open_tags"]]
            return cls(words.read_bytes(), tags, fields["spelling"], *(arrays[name] for name in _ARRAYS))


def pack_words(words: list[Entry]) -> bytes:
    return gzip.compress(orjson.dumps([tuple(word) for word in words]), mtime=0)


def _unpack_words(packed: bytes) -> list[Entry]:
    return [Entry(*fields) for fields in orjson.loads(gzip.decompress(packed))]
