"""Turns sentences into the columns of ``Examples``."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from itertools import accumulate, pairwise

import numpy as np

from yomiwake.annotation import Sentence
from yomiwake.corpus.texts import Pronounced
from yomiwake.engines.compact.batch import Batch
from yomiwake.engines.compact.candidates.lattice import Lattice
from yomiwake.engines.compact.candidates.lexicon import Lexicon
from yomiwake.engines.compact.decoding.open_words import OpenTags
from yomiwake.engines.compact.design import Design
from yomiwake.engines.compact.features.evidence import evidence_of_tags
from yomiwake.engines.compact.features.inputs import (
    Features,
    describe_entries,
    describe_lattice,
    describe_tags_and_no_word,
)
from yomiwake.engines.compact.hashing import Hashes, HashIndex
from yomiwake.lexicon.entry import Tags
from yomiwake.runtime.batching import batches
from yomiwake.support.arrays import Ints
from yomiwake.text.pieces import Piece
from yomiwake.training.compact.examples import Columns
from yomiwake.training.compact.oracle import Oracle
from yomiwake.training.compact.reading_paths import ReadingPaths
from yomiwake.training.compact.sentence_parts import Item
from yomiwake.training.compact.steps import Steps

_SENTENCES_AT_ONCE = 500


class SentenceEncoder:
    """Features stay hashes, in ``text_hashes``, until all sentences are seen and the vocabularies can be chosen."""

    def __init__(self, design: Design, lexicon: Lexicon, open_tags: list[Tags], spellings: Hashes) -> None:
        self._design, self._vector_rows = design, HashIndex(spellings)
        self._oracle = Oracle(lexicon, OpenTags(open_tags), evidence_of_tags(design.evidence))
        self._reading_paths = ReadingPaths(lexicon)
        self._tags_and_no_word = self._side_by_side(describe_tags_and_no_word(design, open_tags))
        self._entry_numbers: dict[bytes, int] = {}
        """Entries are numbered across all batches by their features, which differ from fold to fold."""

    def annotated(self, items: Sequence[Item], lexicon: Lexicon) -> Iterator[Columns]:
        for some in batches(items, len, _SENTENCES_AT_ONCE):
            sentences, pieces = zip(*(self._as_seen(sentence) for item in some for sentence in item), strict=True)
            columns = self._encode(pieces, lexicon, partial(self._oracle.steps, sentences))
            yield columns | {"versions": np.array([len(item) for item in some])}

    def pronounced(self, sentences: Sequence[Pronounced], lexicon: Lexicon) -> Iterator[Columns]:
        for some in batches(sentences, lambda _: 1, _SENTENCES_AT_ONCE):
            find_steps = partial(self._reading_paths.steps, [each.pronunciation for each in some])
            columns = self._encode([self._design.as_seen(Piece(each.text)) for each in some], lexicon, find_steps)
            yield columns | {"versions": np.ones(len(some), np.int64)}

    def entries(self) -> Columns:
        """``hashes`` and ``vectors`` for each entry that the slots of the columns so far refer to."""
        rows = np.frombuffer(b"".join(self._entry_numbers), np.uint32).reshape(len(self._entry_numbers), -1)
        hashes, vectors = np.split(rows, [len(self._design.entry_features)], axis=1)
        return {"hashes": hashes, "vectors": vectors}

    def _as_seen(self, sentence: Sentence) -> tuple[Sentence, Piece]:
        """The sentence without the spaces that the model is not given. A word with a space inside keeps it."""
        bounds = list(accumulate((len(word.surface) for word in sentence.words), initial=0))
        spaced = (span for word, span in zip(sentence.words, pairwise(bounds), strict=True) if " " in word.surface)
        joins = tuple(offset for start, end in spaced for offset in range(start + 1, end))
        piece = self._design.as_seen(Piece(sentence.text, joins=joins))
        dropped = {offset + before for before, offset in enumerate(piece.spaces)}
        words = tuple(word for word, start in zip(sentence.words, bounds, strict=False) if start not in dropped)
        return sentence._replace(words=words), piece

    def _encode(
        self, pieces: Sequence[Piece], lexicon: Lexicon, find_steps: Callable[[Lattice, Ints], Steps]
    ) -> Columns:
        lattice = Lattice(Batch(pieces), lexicon)
        text, evidence = describe_lattice(self._design, lattice)
        steps, offsets = find_steps(lattice, evidence), lattice.batch.offsets
        owners = lattice.batch.piece_at(steps.cursors)

        entries = self._side_by_side(describe_entries(self._design, lattice.profiles, lexicon.counts))
        entries = np.concatenate([entries, self._tags_and_no_word])
        used = np.unique(np.concatenate([steps.slots, steps.history.ravel()]))
        numbers, known = np.zeros(len(entries), np.int32), self._entry_numbers
        numbers[used] = [known.setdefault(row.tobytes(), len(known)) for row in entries[used]]
        return {
            "characters": np.diff(offsets),
            "text_hashes": text.hashes,
            "text_vectors": self._vector_rows(text.spellings),
            "steps": np.bincount(owners, minlength=len(pieces)),
            "cursors": steps.cursors - offsets[owners],
            "history": numbers[steps.history],
            "choices": steps.choices,
            "lengths": steps.lengths.astype(np.uint16),
            "slots": numbers[steps.slots],
            "evidence": steps.evidence.astype(np.uint16),
            "right": steps.right,
            "misread": steps.misread,
            "is_marked": steps.is_marked,
        }

    def _side_by_side(self, entries: Features) -> Hashes:
        return np.column_stack([entries.hashes, self._vector_rows(entries.spellings).astype(np.uint32)])


def joined(parts: list[Columns]) -> Columns:
    """The parts are emptied on the way, since together they can take gigabytes."""
    return {name: np.concatenate([part.pop(name) for part in parts]) for name in list(parts[0])}


def with_text_ids(columns: Columns, vocabulary: Hashes) -> Columns:
    others = {name: column for name, column in columns.items() if name != "text_hashes"}
    return others | {"text_ids": HashIndex(vocabulary)(columns["text_hashes"])}


def with_entry_ids(entries: Columns, vocabulary: Hashes) -> Columns:
    return {"ids": HashIndex(vocabulary)(entries["hashes"]), "vectors": entries["vectors"]}
