"""What the encoder is told about each character."""

from collections.abc import Callable, Sequence
from functools import cached_property, partial
from typing import NamedTuple

import numpy as np

from yomiwake.engines.compact.analysers.aligned_reading import Verdict
from yomiwake.engines.compact.analysers.parse import Parse
from yomiwake.engines.compact.candidates.lattice import HAQUMEI, SUDACHI, Lattice
from yomiwake.engines.compact.candidates.profiles import CATEGORY, DOMAIN, TAGS
from yomiwake.engines.compact.features.evidence import MECAB_ENTRY, Evidence
from yomiwake.engines.compact.features.vectors import TOPIC
from yomiwake.engines.compact.hashing import Hashes, hash_numbers
from yomiwake.spellings.swaps import Style
from yomiwake.support.arrays import Bools, Ints, expand_ranges, joint, offsets_of

SCRIPT_AND_SPACES = "script_and_spaces"
"""A model with this feature is given its text without spaces, and is told where they were."""

_CODE_POINTS = 1 << 21
_PLACES = 4
"""A character's place in a stretch: whether it is the first, and whether it is the last."""
_LENGTHS = 8
"""Longer words count as the longest below this."""


class Coverage(NamedTuple):
    """For each character, from some of the candidates."""

    starting: Ints
    """The lengths of those that start with it, one bit for each."""
    ending: Ints
    across: Ints
    """The length of the longest that holds it and starts earlier."""


class Characters:
    """The characters of a lattice, with what several features need."""

    def __init__(self, lattice: Lattice, evidence: Evidence) -> None:
        self.lattice, self._evidence = lattice, evidence
        self.batch, self.parses = lattice.batch, lattice.parses

    @cached_property
    def mecab_place(self) -> tuple[Ints, int]:
        return _place(self.parses.mecab.is_bound)

    @cached_property
    def sudachi_place(self) -> tuple[Ints, int]:
        return _place(self.parses.sudachi.is_bound)

    @cached_property
    def mecab_profiles(self) -> Hashes:
        """The profile of MeCab's word, or zeros where that is no entry."""
        lattice, mecab = self.lattice, self.parses.mecab
        picked = (self._evidence["mecab_fit"] == MECAB_ENTRY).nonzero()[0]
        profiles = np.zeros((len(mecab.costs), lattice.profiles.shape[1]), np.uint32)
        profiles[mecab.word_at[lattice.candidates.starts[picked]]] = lattice.profiles[lattice.candidates.slots[picked]]
        return profiles[mecab.word_at]

    @cached_property
    def guessed(self) -> Parse:
        return Parse(np.append(self.lattice.guess.cursors, len(self.batch)))

    @cached_property
    def guessed_profiles(self) -> Hashes:
        """For each word of the lattice's guess."""
        guess = self.lattice.guess
        return self.lattice.profiles[self.lattice.candidates.slots[guess.token_at[guess.cursors]]]

    @cached_property
    def listed(self) -> Coverage:
        return _coverage(self.lattice, ~self.lattice.is_open[self.lattice.candidates.slots] & self._is_usual)

    @cached_property
    def seen(self) -> Coverage:
        """From the entries that training saw."""
        return _coverage(self.lattice, self._is_seen & self._is_usual)

    @cached_property
    def respelled_starts(self) -> Ints:
        """As ``seen.starting``, from the entries that are in an old or casual spelling."""
        candidates, wanted = self.lattice.candidates, (self._is_seen & ~self._is_usual).nonzero()[0]
        starts = candidates.starts[wanted]
        lengths = np.zeros(len(self.batch), np.int64)
        np.bitwise_or.at(lengths, starts, 1 << np.minimum(candidates.ends[wanted] - starts, _LENGTHS - 1))
        return lengths

    @cached_property
    def _is_seen(self) -> Bools:
        return (self.lattice.times_seen > 0)[self.lattice.candidates.slots]

    @cached_property
    def _is_usual(self) -> Bools:
        is_usual: Bools = self.lattice.candidates.styles == Style.USUAL
        return is_usual


def _bigram(text: Characters) -> Ints:
    following = np.append(text.batch.codes[1:], 0) * ~text.batch.is_edge[1:]
    return joint(text.batch.codes, (following, _CODE_POINTS))


def _script(text: Characters) -> Ints:
    return joint(text.batch.scripts, _place(text.batch.is_edge), text.mecab_place, text.sudachi_place)


def _script_and_spaces(text: Characters) -> Ints:
    batch = text.batch
    return joint(batch.scripts, _place(batch.is_edge), _place(batch.is_spaced), text.sudachi_place)


def _sudachi_compound(text: Characters) -> Ints:
    sudachi = text.parses.sudachi
    return joint(joint(sudachi.compound_tags, (sudachi.in_compound, _PLACES))[sudachi.word_at], text.sudachi_place)


def _haqumei_tags(text: Characters) -> Ints:
    haqumei = text.parses.haqumei
    return joint(haqumei.tags[haqumei.word_at], _place(haqumei.is_bound))


def _haqumei_on_sudachi(text: Characters) -> Ints:
    """haqumei's verdict on the reading of Sudachi's word."""
    sudachi, readings = text.parses.sudachi, text.lattice.readings
    starts, ends = sudachi.bounds[:-1], sudachi.bounds[1:]
    verdicts = readings[HAQUMEI].verdicts(readings[SUDACHI].lend_all(starts, ends))
    return np.where(readings[SUDACHI].can_lend(starts, ends), verdicts, Verdict.UNTOLD)[sudachi.word_at]


def _of_word(parse: Parse, values: np.ndarray) -> np.ndarray:
    return values[parse.word_at]


class TextFeature(NamedTuple):
    family: int
    """Keeps its hashes apart from those of the same numbers in another feature."""
    compute: Callable[[Characters], Ints | Hashes]
    is_identity: bool = False
    """Whether it names one word or character, and so lets a model learn by heart."""


TEXT_FEATURES = {
    "character": TextFeature(30, lambda text: text.batch.codes, is_identity=True),
    "bigram": TextFeature(31, _bigram, is_identity=True),
    "sudachi_spelling": TextFeature(
        32, lambda text: _of_word(text.parses.sudachi, text.parses.sudachi.spellings), is_identity=True
    ),
    "script": TextFeature(33, _script),
    "mecab_tags": TextFeature(
        34, lambda text: joint(_of_word(text.parses.mecab, text.parses.mecab.contexts), text.mecab_place)
    ),
    "sudachi_tags": TextFeature(
        35, lambda text: joint(_of_word(text.parses.sudachi, text.parses.sudachi.tags), text.sudachi_place)
    ),
    "sudachi_compound": TextFeature(36, _sudachi_compound),
    "mecab_category": TextFeature(37, lambda text: text.mecab_profiles[:, CATEGORY]),
    "mecab_domain": TextFeature(38, lambda text: text.mecab_profiles[:, DOMAIN]),
    "listed_starts": TextFeature(39, lambda text: text.listed.starting),
    "listed_ends": TextFeature(40, lambda text: text.listed.ending),
    "seen_starts": TextFeature(41, lambda text: text.seen.starting),
    "seen_ends": TextFeature(42, lambda text: text.seen.ending),
    "across": TextFeature(43, lambda text: joint(text.listed.across, (text.seen.across, _LENGTHS))),
    "haqumei_tags": TextFeature(44, _haqumei_tags),
    "haqumei_on_sudachi": TextFeature(45, _haqumei_on_sudachi),
    SCRIPT_AND_SPACES: TextFeature(60, _script_and_spaces),
    "respelled_starts": TextFeature(61, lambda text: text.respelled_starts),
    "guessed_tags": TextFeature(
        62, lambda text: joint(_of_word(text.guessed, text.guessed_profiles[:, TAGS]), _place(text.guessed.is_bound))
    ),
    "guessed_category": TextFeature(63, lambda text: _of_word(text.guessed, text.guessed_profiles[:, CATEGORY])),
}


def text_features(names: Sequence[str], text: Characters) -> Hashes:
    """Shape (characters, names)."""
    values = np.empty((len(text.batch), len(names)), np.int64)
    for column, name in enumerate(names):
        values[:, column] = TEXT_FEATURES[name].compute(text)
    return hash_numbers(values, np.array([TEXT_FEATURES[name].family for name in names]))


def _content_word(text: Characters, *, distance: int) -> Ints:
    """The spelling of the content word so many after Sudachi's word, or before it, within the piece. Otherwise 0."""
    sudachi = text.parses.sudachi
    content = sudachi.is_content.nonzero()[0]
    before = offsets_of(sudachi.is_content)
    ranks = before[:-1] + distance if distance < 0 else before[1:] + distance - 1
    found = np.append(content, 0).take(ranks, mode="clip")
    pieces = text.batch.piece_at(sudachi.bounds[:-1])
    exists = (ranks >= 0) & (ranks < len(content)) & (pieces[found] == pieces)
    return _of_word(sudachi, sudachi.spellings[found] * exists)


def _first_of_content_word(text: Characters) -> Ints:
    sudachi = text.parses.sudachi
    return _of_word(sudachi, sudachi.spellings * sudachi.is_content) * sudachi.is_bound[:-1]


TEXT_VECTORS: dict[str, Callable[[Characters], Ints]] = {
    "word": lambda text: _of_word(text.parses.sudachi, text.parses.sudachi.spellings),
    "word_before": partial(_content_word, distance=-1),
    "word_after": partial(_content_word, distance=1),
    "second_word_before": partial(_content_word, distance=-2),
    "second_word_after": partial(_content_word, distance=2),
    TOPIC: _first_of_content_word,
}
"""Each gives the hash of a spelling, whose pretrained vector the encoder is shown. Those of the topic are pooled."""


def text_spellings(names: Sequence[str], text: Characters) -> Hashes:
    """The spellings of the named vectors: shape (characters, names)."""
    return np.array([TEXT_VECTORS[name](text) for name in names], np.uint32).reshape(-1, len(text.batch)).T


def _place(is_bound: Bools) -> tuple[Ints, int]:
    return joint(is_bound[:-1], (is_bound[1:], 2)), _PLACES


def _coverage(lattice: Lattice, is_wanted: Bools) -> Coverage:
    candidates, size = lattice.candidates, len(lattice.batch)
    wanted = is_wanted.nonzero()[0]
    starts, ends = candidates.starts[wanted], candidates.ends[wanted]
    is_new = np.ones(len(wanted), np.bool_)
    is_new[1:] = (starts[1:] != starts[:-1]) | (ends[1:] != ends[:-1])
    starts, ends = starts[is_new], ends[is_new]
    lengths = np.minimum(ends - starts, _LENGTHS - 1)
    starting, ending = np.zeros((2, size, _LENGTHS), np.bool_)
    starting[starts, lengths] = ending[ends - 1, lengths] = True
    spans, inside = expand_ranges(starts + 1, ends)
    across = np.zeros(size, np.int64)
    np.maximum.at(across, inside, lengths[spans])
    return Coverage(np.packbits(starting).astype(np.int64), np.packbits(ending).astype(np.int64), across)
