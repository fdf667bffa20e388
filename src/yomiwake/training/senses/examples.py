"""Turns labelled tokens into the network's batches."""

import random
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import accumulate, pairwise
from typing import NamedTuple

import numpy as np
import pandas as pd
import torch
from torch import Tensor

from yomiwake.senses.lattice import GIVEN_PLACES, Lattice, Lattices, character_features, entry_features, equal_lengths
from yomiwake.senses.lexicon import LONGEST_WORD, Entry, Meaning, Source
from yomiwake.senses.model import join_tokens, word_cells
from yomiwake.training.senses.corpus import by_sentence
from yomiwake.training.senses.lexicon import Lexeme, respell

IGNORED = -100
Batch = dict[str, Tensor]


class Token(NamedTuple):
    plain: str
    label: str
    pos: str
    hint: str


def with_plain_forms(tokens: pd.DataFrame) -> pd.DataFrame:
    """Add ``plain``, each form as the model reads it."""
    joined = (join_tokens(forms) for [forms] in by_sentence(tokens, "form"))
    return tokens.assign(plain=[text[start:end] for text, places in joined for start, end in places])


def respelled(tokens: pd.DataFrame, share: float, rng: random.Random) -> pd.DataFrame:
    """Give this share of the words another edition's spelling."""
    forms, lexemes = tokens.plain.tolist(), tokens[list(Lexeme._fields)].to_numpy()
    for at in rng.sample(range(len(forms)), round(share * len(forms))):
        forms[at] = respell(Lexeme(*lexemes[at]), forms[at], rng)
    return tokens.assign(plain=forms)


def feature_names(folds: Sequence[pd.DataFrame], *, min_count: int) -> list[str]:
    """Those seen ``min_count`` times, in more than one fold. One that a single fold has would give its answers away."""
    counts, folds_with = Counter[str](), Counter[str]()
    for fold in folds:
        found = Counter(character_features("".join(fold.plain.tolist())))
        for (form, label, pos), count in Counter(zip(fold.plain, fold.label, fold.pos, strict=True)).items():
            for name in entry_features(form, Entry(Meaning("", "", label, pos, count), Source.SEEN)):
                found[name] += count
        counts.update(found)
        folds_with.update(found.keys())
    common = [name for name, count in counts.items() if count >= min_count and folds_with[name] >= min(2, len(folds))]
    return [*GIVEN_PLACES, *common]


def windows(tokens: pd.DataFrame, size: int) -> Iterator[list[Token]]:
    """Sentences, with long ones cut between words into even parts of about ``size`` characters at most."""
    for columns in by_sentence(tokens, *Token._fields):
        length = sum(map(len, columns[0]))
        room = length / -(-length // size)
        window, filled = list[Token](), 0
        for token in map(Token, *columns):
            if window and (filled >= room or len(token.plain) > LONGEST_WORD):
                yield window
                window, filled = [], 0
            if len(token.plain) <= LONGEST_WORD:  # No path could hold a longer one.
                window.append(token)
                filled += len(token.plain)
        if window:
            yield window


def batches(
    examples: Sequence[tuple[Lattices, list[Token]]],
    hints: Mapping[str, int],
    characters: int,
    *,
    divided: bool = False,
) -> Iterator[Batch]:
    """Each window comes with the ``Lattices`` that finds its words. All of those have the same features.

    The network gets the windows as raw text or, if ``divided``, as tokens.
    """
    texts = ["".join(token.plain for token in window) for _, window in examples]
    for places in equal_lengths(texts, characters):
        lattices = [_lattice(*examples[place], divided=divided) for place in places]
        inputs = examples[0][0].inputs(lattices)
        answers = _answers(lattices, [examples[place][1] for place in places], hints)
        arrays = inputs | {"cells": word_cells(inputs), "is_divided": np.array([divided])} | answers
        yield {name: torch.from_numpy(array) for name, array in arrays.items()}


def _lattice(lattices: Lattices, window: list[Token], *, divided: bool) -> Lattice:
    forms = [token.plain for token in window]
    places = list(pairwise(accumulate(map(len, forms), initial=0)))
    return lattices.of_tokens("".join(forms), places) if divided else lattices.of_text("".join(forms))


def _answers(
    lattices: Sequence[Lattice], windows: Sequence[list[Token]], hints: Mapping[str, int]
) -> dict[str, np.ndarray]:
    """The right candidates, the cells of the words that have none, and each word's last character with its hint."""
    right, unknown, ends, hint_ids = list[int](), list[int](), list[int](), list[int]()
    candidates = offset = 0
    for lattice, window in zip(lattices, windows, strict=True):
        firsts = {}
        for start, end, choices in lattice.spans:
            firsts[offset + start, offset + end] = candidates, choices.entries
            candidates += len(choices.entries)
        for token in window:
            first, entries = firsts.get((offset, offset + len(token.plain)), (0, []))
            fitting = [at for at, entry in enumerate(entries) if entry.meaning.label == token.label]
            if fitting:
                right.append(first + min(fitting, key=lambda at: entries[at].meaning.pos != token.pos))
            else:
                unknown.append(offset * LONGEST_WORD + len(token.plain) - 1)
            offset += len(token.plain)
            ends.append(offset - 1)
            hint_ids.append(hints.get(token.hint, IGNORED))
    answers = {"right": right, "right_unknown": unknown, "ends": ends, "hints": hint_ids}
    return {name: np.array(values, dtype=np.int64) for name, values in answers.items()}
