"""The decoder's steps along a known path, each with the choices that it faces and those that are right."""

from typing import NamedTuple

import numpy as np

from yomiwake.engines.compact.candidates.lattice import Lattice
from yomiwake.engines.compact.decoding.decoder import histories_along
from yomiwake.support.arrays import Bools, Ints


class Steps(NamedTuple):
    """The first four fields are by step. The others are by choice, with those of one step in a row."""

    cursors: Ints
    history: Ints
    choices: Ints
    """How many each step has."""
    is_marked: Bools
    """Whether a mark, rather than an annotation or a rule, says what is right."""
    lengths: Ints
    slots: Ints
    evidence: Ints
    right: Bools
    misread: Bools
    """Whether it is wrong in its reading, and not only in its bounds or tags."""

    def merged_with(self, other: "Steps") -> "Steps":
        """All the steps of both, in the order of their cursors."""
        columns: list[np.ndarray] = [np.concatenate(pair) for pair in zip(self, other, strict=True)]
        cursors, history, choices, is_marked, *by_choice = columns
        step_order, choice_order = cursors.argsort(kind="stable"), cursors.repeat(choices).argsort(kind="stable")
        by_step = (column[step_order] for column in (cursors, history, choices, is_marked))
        return Steps(*by_step, *(column[choice_order] for column in by_choice))


class Path(NamedTuple):
    """A word at each cursor, through some or all of a lattice's pieces."""

    cursors: Ints
    slots: Ints
    """The entry that the decoder remembers for each word, or ``NO_WORD`` if none fits."""
    rows: Ints
    tokens: Ints
    """Every candidate that starts at a cursor, and in ``rows`` the word whose cursor that is."""
    right: Bools
    misread: Bools

    def history(self, lattice: Lattice) -> Ints:
        return histories_along(self.slots, lattice.batch.piece_at(self.cursors))

    def steps(self, lattice: Lattice, evidence: Ints, taught: Bools, is_marked: Bools) -> Steps:
        """A step for each word that is ``taught``."""
        kept, candidates = taught[self.rows], lattice.candidates
        tokens = self.tokens[kept]
        return Steps(
            cursors=self.cursors[taught],
            history=self.history(lattice)[taught],
            choices=np.bincount(self.rows, minlength=len(taught))[taught],
            is_marked=is_marked[taught],
            lengths=candidates.ends[tokens] - candidates.starts[tokens],
            slots=candidates.slots[tokens],
            evidence=evidence[tokens],
            right=self.right[kept],
            misread=self.misread[kept],
        )
