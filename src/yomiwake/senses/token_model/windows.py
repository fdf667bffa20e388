"""Cuts sentences into windows that the network reads whole, and groups windows into batches."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from yomiwake.senses.token_model.vocabulary import Ids, Vocabulary


class Window(NamedTuple):
    features: Ids
    start: int
    """Where it starts, counting tokens through all the sentences."""
    targets: list[int]
    """The ambiguous tokens that it answers for, counted in the same way."""


class Batch(NamedTuple):
    inputs: dict[str, Ids]
    targets: list[int]


def spans(length: int, size: int) -> Iterator[tuple[range, range]]:
    """Windows of at most ``size``, each with the part that it answers for.

    The parts cover the sentence once. Each keeps a quarter of a window as context on either side, where there is any.
    """
    margin, done = size // 4, 0
    while done < length:
        start = max(min(done - margin, length - size), 0)
        stop = min(start + size, length)
        owned = range(done, stop if stop == length else stop - margin)
        yield range(start, stop), owned
        done = owned.stop


def cut(
    vocabulary: Vocabulary, sentences: Iterable[tuple[Sequence[str], Sequence[str]]], size: int
) -> Iterator[Window]:
    """The windows of ``(forms, words)`` pairs that hold an ambiguous word."""
    offset = 0
    for forms, words in sentences:
        features = vocabulary.encode(forms, words)
        for seen, owned in spans(len(forms), size):
            if targets := [offset + index for index in owned if words[index] in vocabulary.choices]:
                yield Window(features[seen.start : seen.stop], offset + seen.start, targets)
        offset += len(forms)


def batches(vocabulary: Vocabulary, windows: Iterable[Window], words: Sequence[str], tokens: int) -> Iterator[Batch]:
    """Windows of equal length, about ``tokens`` at a time. Without padding, no answer depends on its batch."""
    by_length = defaultdict(list)
    for window in windows:
        by_length[len(window.features)].append(window)
    for length, group in by_length.items():
        count = min(-(-length * len(group) // tokens), len(group))
        for members in (group[first::count] for first in range(count)):
            targets = [target for window in members for target in window.targets]
            places = [row * length + at - each.start for row, each in enumerate(members) for at in each.targets]
            inputs = {
                "features": np.stack([window.features for window in members]),
                "positions": np.array(places, dtype=np.int64),
                "candidates": vocabulary.candidates(words[target] for target in targets),
            }
            yield Batch(inputs, targets)
