"""Evidence: how each candidate stands against what the outside analysers said."""

from collections.abc import Callable, Sequence
from functools import partial
from math import prod
from typing import NamedTuple

import numpy as np

from yomiwake.engines.compact.analysers.aligned_reading import Verdict
from yomiwake.engines.compact.analysers.parse import Parse
from yomiwake.engines.compact.candidates.lattice import HAQUMEI, SUDACHI, Lattice
from yomiwake.engines.compact.candidates.profiles import SPELLING
from yomiwake.engines.compact.features.collocations import Known, collocation
from yomiwake.engines.compact.phrasebook import evidence as phrasebook
from yomiwake.spellings.swaps import Style
from yomiwake.support.arrays import Bools, Ints, joint

# A candidate's fit with a parse is the sum of those that hold.
HOLDS_A_BOUND, ENDS_AT_A_BOUND, STARTS_AT_A_BOUND = 1, 2, 4
SAME_SPAN = STARTS_AT_A_BOUND + ENDS_AT_A_BOUND
_FITS = 8
# MeCab shares JumanDIC with us, so a candidate with the same span can fit it more closely still.
MECAB_TAGS, MECAB_ENTRY = _FITS, _FITS + 1
_TIMES_SEEN = np.array([0, 1, 3, 12])
"""The least for each level of familiarity."""


def _fit(lattice: Lattice, parse: Parse) -> Ints:
    starts, ends = lattice.candidates.starts, lattice.candidates.ends
    holds_a_bound = ends > parse.bounds[1:][parse.word_at][starts]
    at_start, at_end = (parse.is_bound * STARTS_AT_A_BOUND)[starts], (parse.is_bound * ENDS_AT_A_BOUND)[ends]
    return at_start + at_end + holds_a_bound * HOLDS_A_BOUND


def _mecab_fit(lattice: Lattice) -> Ints:
    mecab, candidates = lattice.parses.mecab, lattice.candidates
    fit = _fit(lattice, mecab)
    same = (fit == SAME_SPAN).nonzero()[0]
    words = mecab.word_at[candidates.starts[same]]
    contexts, costs = lattice.lexicon.mecab_keys(lattice.entries[candidates.slots[same]])
    same_tags = contexts == mecab.contexts[words]
    fit[same[same_tags]] = np.where(costs == mecab.costs[words], MECAB_ENTRY, MECAB_TAGS)[same_tags]
    return fit


def _guess_fit(lattice: Lattice) -> Ints:
    """2 for the candidate that the lattice's guess would take, 1 for another with its span, and 0 for the rest."""
    candidates, token_at = lattice.candidates, lattice.guess.token_at
    guessed = token_at[candidates.starts]
    return np.add(candidates.ends == candidates.ends[guessed], guessed == np.arange(len(guessed)), dtype=np.int64)


def _sudachi_spelling(lattice: Lattice) -> Bools:
    """Whether the candidate's usual spelling is the one that Sudachi normalises its word to."""
    sudachi, candidates = lattice.parses.sudachi, lattice.candidates
    return lattice.profiles[:, SPELLING][candidates.slots] == sudachi.spellings[sudachi.word_at][candidates.starts]


def _verdicts(lattice: Lattice, *, lender: int) -> Ints:
    candidates, compared = lattice.candidates, lattice.comparable(lattice.candidates)
    verdicts = np.full(len(candidates.starts), Verdict.UNTOLD)
    verdicts[compared] = lattice.readings[lender].verdicts(candidates.readings(compared))
    lent = (candidates.lenders == lender).nonzero()[0]
    verdicts[lent] = np.where(candidates.is_copy[lent], Verdict.BORROWED, Verdict.UNTOLD)
    return verdicts


def _familiarity(lattice: Lattice) -> Ints:
    """0 for an open span, and more the more often training saw the entry. The rarer it is, the more analysers count."""
    return (_TIMES_SEEN.searchsorted(lattice.times_seen, side="right") * ~lattice.is_open)[lattice.candidates.slots]


class EvidenceFeature(NamedTuple):
    values: int
    """How many it can take, counting up from 0."""
    compute: Callable[[Lattice], Ints | Bools]


EVIDENCE = {
    "mecab_fit": EvidenceFeature(MECAB_ENTRY + 1, _mecab_fit),
    "sudachi_fit": EvidenceFeature(_FITS, lambda lattice: _fit(lattice, lattice.parses.sudachi)),
    "sudachi_spelling": EvidenceFeature(2, _sudachi_spelling),
    "sudachi_reading": EvidenceFeature(len(Verdict), partial(_verdicts, lender=SUDACHI)),
    "haqumei_fit": EvidenceFeature(_FITS, lambda lattice: _fit(lattice, lattice.parses.haqumei)),
    "haqumei_reading": EvidenceFeature(len(Verdict), partial(_verdicts, lender=HAQUMEI)),
    "collocation": EvidenceFeature(len(Known) ** 2, collocation),
    "familiarity": EvidenceFeature(len(_TIMES_SEEN) + 1, _familiarity),
    "phrase_reading": EvidenceFeature(len(Verdict), phrasebook.phrase_reading),
    "phrase_shape": EvidenceFeature(phrasebook.PHRASE_SHAPES, phrasebook.phrase_shape),
    "commonness": EvidenceFeature(phrasebook.COMMONNESSES, phrasebook.commonness),
    "fame": EvidenceFeature(phrasebook.FAMES, phrasebook.fame),
    "guess_fit": EvidenceFeature(3, _guess_fit),
    "style": EvidenceFeature(len(Style), lambda lattice: lattice.candidates.styles),
}

Groups = Sequence[Sequence[str]]


class Evidence(dict[str, Ints | Bools]):
    """The values for all of a lattice's candidates, by name. Each is computed when it is first asked for."""

    def __init__(self, lattice: Lattice) -> None:
        self._lattice = lattice

    def __missing__(self, name: str) -> Ints | Bools:
        return self.setdefault(name, EVIDENCE[name].compute(self._lattice))

    def combinations(self, groups: Groups) -> Ints:
        """Number each candidate's combination of values within each group: shape (candidates, groups)."""
        numbers = [
            joint(self[first], *((self[name], EVIDENCE[name].values) for name in rest)) for first, *rest in groups
        ]
        return np.column_stack(numbers)


def value_counts(group: Sequence[str]) -> list[int]:
    return [EVIDENCE[name].values for name in group]


def evidence_of_tags(groups: Groups) -> Ints:
    """What stands in for evidence when the choice is among tags: for each group, the number after its last."""
    return np.array([prod(value_counts(group)) for group in groups])
