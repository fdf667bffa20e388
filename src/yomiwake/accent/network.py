"""The accent model: a bundle with an ONNX graph, and the values of its features."""

from collections.abc import Sequence
from functools import cache
from itertools import chain, count, cycle, repeat
from pathlib import Path
from typing import NamedTuple

import numpy as np
import orjson

from yomiwake.accent.features import Row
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
        return np.fromiter(ids, np.int64).reshape(len(rows), len(self._ids))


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
        # A sentence is too little work to share, and a session without threads of its own survives a fork.
        self._session = open_session(self.bundle.file(GRAPH), device="cpu", threads=1)

    def score(self, unit_rows: Sequence[Row], mora_rows: Sequence[Row], lengths: Sequence[int]) -> Scores:
        """One sentence. ``lengths`` are the morae of each unit."""
        return Scores(*self._session.run(None, inputs_of(self._units, self._morae, unit_rows, mora_rows, lengths)))


def inputs_of(
    units: Vocabulary, morae: Vocabulary, unit_rows: Sequence[Row], mora_rows: Sequence[Row], lengths: Sequence[int]
) -> dict[str, Ints]:
    return {
        "units": units.encode(unit_rows)[None],
        "morae": morae.encode(mora_rows),
        "owners": np.arange(len(lengths)).repeat(lengths),
        "lengths": np.array(lengths),
    }


@cache
def shipped_network() -> AccentNetwork:
    return AccentNetwork(SHIPPED)
