"""Finds, in a lattice, the choices that the decoder faces along the annotated path, and which are right."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from yomiwake.annotation import Sentence, Word
from yomiwake.arrays import Ints, expand_ranges, offsets_of
from yomiwake.engines.compact.decoder import NO_WORD
from yomiwake.engines.compact.entry_features import OPEN_SHAPES, WORD
from yomiwake.engines.compact.evidence import BORROWED, READINGS, TAG_CHOICE
from yomiwake.engines.compact.lattice import Lattice
from yomiwake.engines.compact.lexicon import Lexicon
from yomiwake.engines.compact.open_words import OpenTags
from yomiwake.training.compact.census import fits, tags_of
from yomiwake.training.compact.marked import UNTAGGED


class Oracle:
    def __init__(self, lexicon: Lexicon, open_tags: OpenTags) -> None:
        self._lexicon, self._open_tags = lexicon, open_tags
        self._tag_numbers = {tags: number for number, tags in enumerate(open_tags.tags)}
        self._rightest = lru_cache(maxsize=None)(self._judge)

    def choices(self, sentences: Sequence[Sentence], lattice: Lattice, lexicon: Lexicon) -> dict[str, np.ndarray]:
        """Columns as ``Examples`` has them, with kinds numbered as the engine numbers them for this lattice."""
        words = [word for sentence in sentences for word in sentence.words]
        bounds = offsets_of([len(word.surface) for word in words])
        owners = np.arange(len(sentences)).repeat([len(sentence.words) for sentence in sentences])
        rows, tokens = expand_ranges(lattice.first[bounds[:-1]], lattice.first[bounds[:-1] + 1])
        right = self._right(words, bounds, lattice, rows, tokens)

        # The decoder's history follows the right candidate that MeCab and Sudachi like best.
        followed = np.full(len(words), NO_WORD)
        liked = np.flatnonzero(right)[lattice.evidence[tokens[right]].argsort(kind="stable")]
        followed[rows[liked]] = lattice.kinds[tokens[liked]]
        history = np.full((len(words), 2), NO_WORD)
        for back in (1, 2):
            history[back:, back - 1] = np.where(owners[back:] == owners[:-back], followed[:-back], NO_WORD)

        labelled = np.array([word.pos != UNTAGGED or bool(word.readings) for word in words])
        kept = (labelled & (followed != NO_WORD))[rows]
        rows, tokens, right = rows[kept], tokens[kept], right[kept]
        word_choices = rows * 2, lattice.ends[tokens] - bounds[rows], lattice.kinds[tokens], lattice.evidence[tokens]

        unseen = (followed != NO_WORD) & (lexicon.counts(lattice.described[followed, WORD]) == 0)
        tag_rows, tags, tag_right = self._tag_choices(words, np.flatnonzero(unseen), lattice.entries[followed])
        lengths = np.diff(bounds)[tag_rows]
        tag_choices = tag_rows * 2 + 1, lengths, len(lattice.entries) + tags, np.full(len(tags), TAG_CHOICE)

        merged = [np.concatenate(pair) for pair in zip((*word_choices, right), (*tag_choices, tag_right), strict=True)]
        keys, lengths, kinds, evidence, right = (column[merged[0].argsort(kind="stable")] for column in merged)
        keys, sizes = np.unique(keys, return_counts=True)
        at = keys // 2
        return {
            "characters": np.diff(lattice.batch.offsets),
            "steps": np.bincount(owners[at], minlength=len(sentences)),
            "cursors": bounds[at] - lattice.batch.offsets[owners[at]],
            "history": history[at],
            "candidates": sizes,
            "lengths": lengths,
            "kinds": kinds,
            "evidence": evidence,
            "right": right,
        }

    def _right(self, words: list[Word], bounds: Ints, lattice: Lattice, rows: Ints, tokens: Ints) -> np.ndarray:
        spanning = np.flatnonzero(lattice.ends[tokens] == bounds[rows + 1])
        entries = lattice.entries[lattice.kinds[tokens[spanning]]].tolist()
        borrows = (lattice.evidence[tokens[spanning]] % READINGS == BORROWED).tolist()
        first = rows[spanning].searchsorted(np.arange(len(words) + 1)).tolist()
        verdicts: list[bool] = []
        for word, start, end, a, b in zip(words, bounds.tolist(), bounds[1:].tolist(), first, first[1:], strict=False):
            lent = lattice.witnesses.lend(start, end) if True in borrows[a:b] else ""
            verdicts += self._rightest(word, tuple(entries[a:b]), tuple(borrows[a:b]), lent)
        right = np.zeros(len(tokens), np.bool_)
        right[spanning] = verdicts
        return right

    def _judge(self, word: Word, numbers: tuple[int, ...], borrows: tuple[bool, ...], lent: str) -> list[bool]:
        """Of the candidates with the word's span, those that come nearest to its labels."""
        ranks = []
        for number, borrow in zip(numbers, borrows, strict=True):
            if number < OPEN_SHAPES:
                ranks.append(0 if word.pos == UNTAGGED else 2 + (borrow == (lent in word.readings)))
                continue
            entry = self._lexicon[number]
            if fits(entry._replace(reading=lent) if borrow else entry, word):
                ranks.append(5)
            elif word.pos == UNTAGGED:
                ranks.append(0)
            else:
                ranks.append(4 if fits(entry, word, any_reading=True) else 1)
        return [0 < rank == max(ranks) for rank in ranks]

    def _tag_choices(self, words: list[Word], unseen: Ints, entries: Ints) -> tuple[Ints, Ints, np.ndarray]:
        """Open words choose their tags. So do rare conjugated ones, as open verbs are too few to learn from."""
        rows, tags, right = [], [], []
        for row in unseen.tolist():
            word = words[row]
            if entries[row] < OPEN_SHAPES or (word.conj_type and not word.respelled):
                allowed, gold = self._open_tags.allowed(word.surface), self._tag_numbers.get(tags_of(word))
                if gold in allowed:
                    rows += [row] * len(allowed)
                    tags += allowed
                    right += [tag == gold for tag in allowed]
        return np.array(rows, np.int64), np.array(tags, np.int64), np.array(right, np.bool_)
