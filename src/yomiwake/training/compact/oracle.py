"""Finds an annotated sentence's path through a lattice, and which candidates along it are right."""

from collections.abc import Sequence
from enum import IntEnum, auto
from functools import cache

import numpy as np

from yomiwake.annotation import Sentence, Word
from yomiwake.engines.compact.analysers.aligned_reading import DISAGREEING, AlignedReading
from yomiwake.engines.compact.analysers.parse import ReadParse
from yomiwake.engines.compact.candidates.lattice import NO_LENDER, Lattice
from yomiwake.engines.compact.candidates.lexicon import Lexicon
from yomiwake.engines.compact.candidates.profiles import OPEN_SHAPES
from yomiwake.engines.compact.decoding.decoder import NO_WORD
from yomiwake.engines.compact.decoding.open_words import OpenTags
from yomiwake.spellings.swaps import Style
from yomiwake.support.arrays import Bools, Ints, expand_ranges, offsets_of
from yomiwake.text.kana import has_kanji
from yomiwake.training.compact.marked import BOUNDED, MARKED, UNTAGGED
from yomiwake.training.compact.steps import Path, Steps
from yomiwake.training.compact.word_counts import agrees, tags_of


class Nearness(IntEnum):
    """How near a candidate with the word's span comes to its labels. The nearest are right, unless they are wrong."""

    WRONG = auto()
    OTHER_ENTRY = auto()
    OPEN_BUT_MISREAD = auto()
    OPEN_AND_SPELLED = auto()
    """Its reading would be left to the speller."""
    OPEN_AND_READ = auto()
    ENTRY_BUT_MISREAD = auto()
    EXACT = auto()


class Oracle:
    def __init__(self, lexicon: Lexicon, open_tags: OpenTags, evidence_of_tags: Ints) -> None:
        """The lexicon must number its entries as those of the lattices do."""
        self._lexicon, self._open_tags, self._evidence_of_tags = lexicon, open_tags, evidence_of_tags
        self._tag_numbers = {tags: number for number, tags in enumerate(open_tags.tags)}
        self._nearest = cache(self._find_nearest)

    def steps(self, sentences: Sequence[Sentence], lattice: Lattice, evidence: Ints) -> Steps:
        """The choice of each labelled word, and then of its tags if it needs them."""
        words = [word for sentence in sentences for word in sentence.words]
        bounds = offsets_of([len(word.surface) for word in words])
        cursors = bounds[:-1]
        rows, tokens = expand_ranges(lattice.first[cursors], lattice.first[cursors + 1])
        right = self._right(words, bounds, lattice, rows, tokens)

        # Of several right candidates, the history takes the one with the most evidence. The last to be written stays.
        slots = np.full(len(words), NO_WORD)
        weakest_first = right.nonzero()[0][evidence[tokens[right], 0].argsort(kind="stable")]
        slots[rows[weakest_first]] = lattice.candidates.slots[tokens[weakest_first]]

        has_bounds = np.array([word.pos != UNTAGGED or word.subpos in (MARKED, BOUNDED) for word in words])
        is_marked = np.array([word.subpos == MARKED for word in words])
        has_reading = np.array([bool(word.readings) for word in words])
        is_respelled = lattice.candidates.styles[tokens] != Style.USUAL  # To take 向かう for 向こう is to misread it.
        misread = (_misread(words, bounds, lattice, rows, tokens) | is_respelled) & ~right
        right = np.where(has_bounds[rows], right, ~misread)  # Of any other word, only the reading counts.
        path = Path(cursors, slots, rows, tokens, right, misread)
        # A word without a label still teaches that today's text is not in an old or casual spelling.
        may_seem_respelled = np.bincount(rows[is_respelled], minlength=len(words)) > 0
        is_taught = (has_bounds | has_reading | may_seem_respelled) & (slots != NO_WORD)
        word_steps = path.steps(lattice, evidence, is_taught, is_marked)
        return word_steps.merged_with(self._tag_steps(words, path, lattice))

    def _right(self, words: list[Word], bounds: Ints, lattice: Lattice, rows: Ints, tokens: Ints) -> Bools:
        candidates = lattice.candidates
        same_span = (candidates.ends[tokens] == bounds[rows + 1]).nonzero()[0]
        entries = lattice.entries[candidates.slots[tokens[same_span]]].tolist()
        lent: list[str | None] = [None] * len(same_span)
        for index in (candidates.lenders[tokens[same_span]] != NO_LENDER).nonzero()[0].tolist():
            lent[index] = lattice.lent_reading(tokens[same_span[index]])
        firsts = rows[same_span].searchsorted(np.arange(len(words) + 1)).tolist()
        verdicts: list[bool] = []
        for word, first, last in zip(words, firsts, firsts[1:], strict=False):
            verdicts += self._nearest(word, tuple(entries[first:last]), tuple(lent[first:last]))
        right = np.zeros(len(tokens), np.bool_)
        right[same_span] = verdicts
        return right

    def _find_nearest(self, word: Word, entries: tuple[int, ...], lent: tuple[str | None, ...]) -> list[bool]:
        nearness = [self._nearness(word, *candidate) for candidate in zip(entries, lent, strict=True)]
        return [Nearness.WRONG < each == max(nearness) for each in nearness]

    def _nearness(self, word: Word, number: int, lent: str | None) -> Nearness:
        if number < OPEN_SHAPES:
            if lent in word.readings and not (word.pos == UNTAGGED and word.canonicals):
                return Nearness.OPEN_AND_READ
            if word.pos == UNTAGGED:
                return Nearness.WRONG
            return Nearness.OPEN_BUT_MISREAD if lent else Nearness.OPEN_AND_SPELLED
        entry = self._lexicon[number]
        if agrees(entry._replace(reading=lent) if lent else entry, word):
            return Nearness.EXACT
        if word.pos == UNTAGGED:
            return Nearness.WRONG
        return Nearness.ENTRY_BUT_MISREAD if agrees(entry, word, any_reading=True) else Nearness.OTHER_ENTRY

    def _tag_steps(self, words: list[Word], path: Path, lattice: Lattice) -> Steps:
        """Open spans choose their tags. So do rare conjugated words, as open verbs are too few to learn from."""
        unseen = (path.slots != NO_WORD) & (lattice.times_seen[path.slots] == 0)
        rows, choices, lengths, tags, right = [], [], [], [], []
        for row in unseen.nonzero()[0].tolist():
            word = words[row]
            if lattice.is_open[path.slots[row]] or (word.conj_type and not word.respelled):
                allowed, gold = self._open_tags.allowed(word.surface), self._tag_numbers.get(tags_of(word))
                if gold in allowed:
                    rows.append(row)
                    choices.append(len(allowed))
                    lengths += [len(word.surface)] * len(allowed)
                    tags += allowed
                    right += [tag == gold for tag in allowed]
        return Steps(
            cursors=path.cursors[rows],
            history=path.history(lattice)[rows],
            choices=np.array(choices, np.int64),
            is_marked=np.zeros(len(rows), np.bool_),
            lengths=np.array(lengths, np.int64),
            slots=len(lattice.entries) + np.array(tags, np.int64),
            evidence=np.tile(self._evidence_of_tags, (len(tags), 1)),
            right=np.array(right, np.bool_),
            misread=np.zeros(len(right), np.bool_),
        )


def _misread(words: list[Word], bounds: Ints, lattice: Lattice, rows: Ints, tokens: Ints) -> Bools:
    """The annotation is lined up with the text as an analyser's reading is, and so judges other spans too."""
    readings = [word.readings[0] if word.readings else "" for word in words]
    annotation = AlignedReading(
        lattice.batch, ReadParse(bounds, "".join(readings), offsets_of(list(map(len, readings))))
    )
    candidates = lattice.candidates.select(tokens)
    compared = lattice.comparable(candidates)
    misread = np.zeros(len(tokens), np.bool_)
    misread[compared] = np.isin(annotation.verdicts(candidates.readings(compared)), DISAGREEING)
    return misread & np.array([len(word.readings) == 1 and has_kanji(word.surface) for word in words])[rows]
