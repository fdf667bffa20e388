"""The accent model: a bundle with an ONNX graph, and the values of its features."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from itertools import chain, count, cycle, repeat
from pathlib import Path
from typing import NamedTuple

import numpy as np
import orjson

from yomiwake.accent.features import Features, Row
from yomiwake.errors import BundleError
from yomiwake.runtime.bundle import open_bundle
from yomiwake.runtime.session import open_session
from yomiwake.support.arrays import Floats, Ints

KIND = "accent"
GRAPH, VOCABULARY = "accent.onnx", "vocabulary.json"
SHIPPED = Path(__file__).with_name("model")
UNSEEN = 0
"""The id of a value that training did not see often enough."""


class Vocabulary:
    """Numbers the values of several features, one feature after another."""

    def __init__(self, values: Sequence[Sequence[str | int]]) -> None:
        self.values = values
        numbers = count(UNSEEN + 1)
        self._ids = [dict(zip(column, numbers, strict=False)) for column in values]
        self.size = next(numbers)

    def encode(self, rows: Sequence[Row]) -> Ints:
        """[rows, features]"""
        ids = map(dict.get, cycle(self._ids), chain.from_iterable(rows), repeat(UNSEEN))
        return np.fromiter(ids, np.int64, len(rows) * len(self._ids)).reshape(len(rows), len(self._ids))


class Scores(NamedTuple):
    steps: Floats
    """[units, state before, state after]: the log probability of each step, with its likeliest fall if it has one."""
    falls: Ints
    """[units, position in the phrase]: the mora of that fall, from 1."""
    pauses: Floats
    """[units]: the log odds of a pause, if a phrase ends here."""


class AccentNetwork:
    def __init__(self, folder: Path) -> None:
        self.bundle = open_bundle(folder)
        if self.bundle.kind != KIND:
            raise BundleError(f"{folder} holds a {self.bundle.kind} model, not an accent model")
        values = orjson.loads(self.bundle.file(VOCABULARY).read_bytes())
        self._units, self._morae = Vocabulary(values["units"]), Vocabulary(values["morae"])
        # This is too little work to share, and a session without threads of its own survives a fork.
        self._session = open_session(self.bundle.file(GRAPH), device="cpu", threads=1)

    def score(self, sentences: Sequence[Features]) -> list[Scores]:
        """Sentences with the same number of units are scored together."""
        by_length = defaultdict[int, list[int]](list)
        for index, sentence in enumerate(sentences):
            by_length[len(sentence.lengths)].append(index)
        scores: dict[int, Scores] = {}
        for length, indexes in by_length.items():
            inputs = inputs_of([sentences[index] for index in indexes], self._units, self._morae)
            outputs = (each.reshape(-1, length, *each.shape[1:]) for each in self._session.run(None, inputs))
            scores.update(zip(indexes, map(Scores, *outputs), strict=True))
        return [scores[index] for index in range(len(sentences))]


def inputs_of(sentences: Sequence[Features], units: Vocabulary, morae: Vocabulary) -> dict[str, Ints]:
    """The graph's inputs, for sentences of one length."""
    unit_rows, mora_rows, lengths = (list(chain.from_iterable(each)) for each in zip(*sentences, strict=True))
    return {
        "units": units.encode(unit_rows).reshape(len(sentences), -1, len(units.values)),
        "morae": morae.encode(mora_rows),
        "owners": np.arange(len(lengths)).repeat(lengths),
        "lengths": np.array(lengths),
    }


@cache
def shipped_network() -> AccentNetwork:
    return AccentNetwork(SHIPPED)
