"""A run of words as the model's input and output, and several of them as a batch."""

from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
import torch

from yomiwake.engines.paper.lines import Line, to_tokens
from yomiwake.engines.paper.vocabulary import EOS, PAD, SEPARATOR, Vocabulary
from yomiwake.lexicon.entry import Entry
from yomiwake.training.paper.settings import Settings

Words = Sequence[Entry]

RUNS = "runs"
"""The key under which an item of a dataset lists its runs of words."""
IGNORED = -100
"""The label of padding, as transformers has it."""

_PADDING_STEP = 8
"""Lengths are padded to a multiple of this. A CPU compiles a kernel for each shape, so shapes should recur."""


class Example(NamedTuple):
    source: list[int]
    target: list[int]


def text_of(words: Words) -> str:
    return "".join(word.surface for word in words)


@lru_cache(maxsize=1 << 18)
def line_tokens(word: Entry, vocabulary: Vocabulary) -> tuple[int, ...]:
    return to_tokens(Line(*word[:4]), vocabulary)


def example_of(words: Words, vocabulary: Vocabulary) -> Example:
    target = [token for word in words for token in line_tokens(word, vocabulary)]
    return Example(vocabulary.source(text_of(words)), [*target, EOS])


def fits(words: Words, vocabulary: Vocabulary, settings: Settings) -> bool:
    source, target = example_of(words, vocabulary)
    return len(source) <= settings.max_source_tokens and len(target) <= settings.max_target_tokens


def pointers_of(words: Words, source: list[int], vocabulary: Vocabulary) -> list[int]:
    """For each token of the target, the place in ``source`` that it is about.

    That is the first unread token until a surface has ended. Each label, and each half of a canonical form, then goes
    through the surface's tokens again, and stays on the last.
    """
    first = len(vocabulary.source("")) - 1
    place_of = [place for place in range(first, len(source)) for _ in range(vocabulary.width(source[place]))]
    restarts = SEPARATOR, vocabulary.ids.get("/")
    pointers, cursor = [], 0
    for word in words:
        tokens, places = line_tokens(word, vocabulary), []
        for token in tokens[: tokens.index(SEPARATOR)]:
            places.append(place_of[cursor])
            cursor += vocabulary.width(token)
        pointers += [*places, place_of[cursor]]
        written = 0
        for token in tokens[len(places) + 1 :]:
            pointers.append(places[min(written, len(places) - 1)])
            written = 0 if token in restarts else written + 1
    return [*pointers, place_of[cursor]]


def collate(runs: Sequence[Words], vocabulary: Vocabulary) -> dict[str, Any]:
    """The arguments of a T5's ``forward``."""
    sources, targets = zip(*(example_of(words, vocabulary) for words in runs), strict=True)
    input_ids = padded(sources, PAD)
    return {
        "input_ids": input_ids,
        "attention_mask": (input_ids != PAD).long(),
        "labels": padded(targets, IGNORED),
        "use_cache": False,
    }


def padded(rows: Sequence[Sequence[int]], padding: int) -> torch.Tensor:
    longest = max(map(len, rows))
    array = np.full((len(rows), longest + -longest % _PADDING_STEP), padding)
    for line, row in zip(array, rows, strict=True):
        line[: len(row)] = row
    return torch.from_numpy(array)
