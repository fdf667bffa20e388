"""Other analyses of a word's span: the lexicon's lines for its surface, as the model scores them in that place."""

import math
from collections.abc import Sequence

import numpy as np

from yomiwake.engines.paper.constraint import Allowed, Constraint, State
from yomiwake.engines.paper.lines import after_surface, to_tokens
from yomiwake.engines.paper.network import Batch, Feed, Network
from yomiwake.engines.paper.vocabulary import PAD, SEPARATOR, Vocabulary
from yomiwake.engines.paper.words import Words
from yomiwake.morpheme import Morpheme


class Rivals:
    """Scores rival lines after any prefix of one sentence's chosen output."""

    def __init__(
        self,
        network: Network,
        vocabulary: Vocabulary,
        words: Words,
        text: str,
        constraint: Constraint,
        output: list[int],
    ) -> None:
        self._vocabulary, self._words, self._constraint = vocabulary, words, constraint
        self._output = output
        self._batch = Batch(network, [vocabulary.source(text)], 2 * len(output))
        self._scores(0, State(), [output], first_slot=0)

    def of(self, word: Morpheme, place: slice, count: int) -> tuple[Morpheme, ...]:
        """The best rivals of a word whose tokens lie at ``place`` in the output."""
        lines = [line for line in self._words.lines(word.surface) if line != word[:4]]
        if not lines:
            return ()
        chosen = self._output[place]
        surface = chosen[: chosen.index(SEPARATOR)]
        runs = [[*surface, *after_surface(to_tokens(line, self._vocabulary))] for line in lines]
        scores = self._scores(place.start, State(word.start, word.start), runs, first_slot=len(self._output))
        ranked = sorted(zip(scores, lines, strict=True), key=lambda pair: -pair[0])[:count]
        return tuple(self._words.morpheme(line, word.start, math.exp(score)) for score, line in ranked)

    def _scores(self, position: int, start: State, runs: Sequence[list[int]], *, first_slot: int) -> list[float]:
        """The log-probability of each run of tokens, were it to come at ``position`` of the output."""
        allowed: list[Allowed] = []
        for run in runs:
            state = start
            for token in run:
                allowed.append(self._constraint.allowed(state))
                state = self._constraint.advance(state, token)
        slots = first_slot + np.arange(len(allowed))
        if slots[-1] >= self._batch.capacity:
            self._batch.reserve(2 * int(slots[-1]))
        before = self._output[position - 1] if position else PAD
        counts = np.array([len(run) for run in runs])
        past = np.tile(np.arange(position), (len(runs), 1))
        tokens = [token for run in runs for token in (before, *run[:-1])]
        feed = Feed(np.zeros(len(runs), np.int64), past, counts, tokens, slots, allowed)
        scores = self._batch.score(feed, [token for run in runs for token in run])
        return np.add.reduceat(scores, counts.cumsum() - counts).tolist()
