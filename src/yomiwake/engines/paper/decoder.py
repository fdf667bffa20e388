"""The paper's model as a decoder for the shared search loop."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from yomiwake.engines.paper.constraint import Allowed, Constraint, State
from yomiwake.engines.paper.drafts import Drafter
from yomiwake.engines.paper.network import Batch, Feed
from yomiwake.engines.paper.vocabulary import EOS, PAD
from yomiwake.runtime.search import Options
from yomiwake.support.arrays import Bools, Floats, Ints

_MAX_RUN = 12


@dataclass(slots=True)
class _Node:
    """A hypothesis, by its last token."""

    token: int
    state: State
    allowed: Allowed
    slot: int = -1
    """Its place in the cache, once the model has read it."""
    choices: Sequence[tuple[int, float]] = ()
    allowed_mass: float = 0.0
    """The logarithm of the probability that all the allowed tokens have together."""
    ahead: "_Node | None" = None
    """The continuation that the model read along with it."""


class LineDecoder:
    """Reads forced tokens and the lexicon's guess at the rest of a line in the same pass as the token before them.

    The search still takes one token a step. Where it takes the guessed one, the answer is already there and the step
    costs no pass. So a guess changes the time that decoding takes, and never its result.
    """

    def __init__(self, batch: Batch, constraints: Sequence[Constraint], drafters: Sequence[Drafter], beam: int) -> None:
        self._batch, self._constraints, self._drafters, self._beam = batch, constraints, drafters, beam
        self._allowed_masses: list[float] = []
        self._sources = np.arange(len(constraints))
        self._nodes = [_Node(PAD, State(), constraint.allowed(State())) for constraint in constraints]
        self._past = np.zeros((len(constraints), 0), np.int64)
        self._free = np.arange(batch.capacity)

    def options(self) -> Options:
        if unread := [row for row, node in enumerate(self._nodes) if not node.choices]:
            self._read(unread)
        self._allowed_masses += [node.allowed_mass for node in self._nodes]
        choices = [(row, *choice) for row, node in enumerate(self._nodes) for choice in node.choices]
        rows, tokens, scores = zip(*choices, strict=True)
        return Options(np.array(rows), np.array(tokens), np.array(scores, np.float32))

    def allowed_masses(self, nodes: Ints) -> Floats:
        """That of each of the search's hypotheses."""
        return np.array(self._allowed_masses, np.float32)[nodes]

    def ends(self, rows: Ints, tokens: Ints) -> Bools:
        return tokens == EOS

    def advance(self, rows: Ints, tokens: Ints) -> None:
        parents = [self._nodes[row] for row in rows.tolist()]
        self._sources = self._sources[rows]
        self._past = np.column_stack([self._past[rows], [parent.slot for parent in parents]])
        self._nodes = [
            parent.ahead if parent.ahead and parent.ahead.token == token else self._child(source, parent, token)
            for source, parent, token in zip(self._sources.tolist(), parents, tokens.tolist(), strict=True)
        ]

    def _child(self, source: int, parent: _Node, token: int) -> _Node:
        constraint = self._constraints[source]
        state = constraint.advance(parent.state, token)
        return _Node(token, state, constraint.allowed(state))

    def _read(self, rows: list[int]) -> None:
        sources = self._sources[rows]
        runs = [self._draft(source, self._nodes[row]) for source, row in zip(sources.tolist(), rows, strict=True)]
        nodes = [node for run in runs for node in run]
        slots = self._take_slots(len(nodes))
        counts = np.array([len(run) for run in runs])
        feed = Feed(sources, self._past[rows], counts, [n.token for n in nodes], slots, [n.allowed for n in nodes])
        answers = (array.tolist() for array in (slots, *self._batch.best(feed, self._beam)))
        for node, slot, tokens, scores, allowed_mass in zip(nodes, *answers, strict=True):
            node.slot, node.allowed_mass = slot, allowed_mass
            node.choices = [choice for choice in zip(tokens, scores, strict=True) if choice[1] > -np.inf]

    def _draft(self, source: int, node: _Node) -> list[_Node]:
        run, guess = [node], self._drafters[source].next_token
        while len(run) < _MAX_RUN:
            token = node.allowed.tokens[0] if node.allowed.forced else guess(node.state)
            if token is None or token == EOS:
                break
            node = run[-1].ahead = self._child(source, node, token)
            run.append(node)
        return run

    def _take_slots(self, count: int) -> Ints:
        """When the slots run out, take back those of hypotheses that the search has dropped."""
        if len(self._free) < count:
            used = np.unique(np.append(self._past, np.fromiter(self._slots_ahead(), np.int64)))
            if len(used) + count > 0.9 * self._batch.capacity:
                self._batch.reserve(2 * (len(used) + count))
            self._free = np.setdiff1d(np.arange(self._batch.capacity), used, assume_unique=True)
        slots, self._free = self._free[:count], self._free[count:]
        return slots

    def _slots_ahead(self) -> Iterator[int]:
        node: _Node | None
        for node in self._nodes:
            while node:
                yield node.slot
                node = node.ahead
