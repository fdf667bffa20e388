"""Fits the weights with which ``senses.confidence`` corrects the network's odds."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
from scipy.optimize import minimize
from scipy.special import expit

from yomiwake.senses.confidence import SIGNS, corrected_log_odds, signs
from yomiwake.senses.lattice import Array
from yomiwake.senses.model import Model
from yomiwake.senses.sentences import stretches
from yomiwake.training.senses.corpus import by_sentence
from yomiwake.training.senses.tagging import raw_text

_PULL_TO_ZERO = 10.0
"""A small dev set without errors would otherwise make every answer certain."""


class Answers(NamedTuple):
    signs: Array
    right: Array


def on_tokens(model: Model, tokens: pd.DataFrame, *, with_lemmas: bool) -> Answers:
    columns = by_sentence(tokens, "form", "word")
    guesses = model.label([(forms, words if with_lemmas else None) for forms, words in columns])
    pairs = zip((guess for words in guesses for guess in words), tokens.label.tolist(), strict=True)
    return Answers(signs(guesses), np.array([word.entry.meaning.label == label for word, label in pairs if word.entry]))


def on_text(model: Model, tokens: pd.DataFrame) -> Answers:
    text, words = raw_text(tokens)
    truth = set(zip(words.start.tolist(), words.end.tolist(), words.label.tolist(), strict=True))
    sentences = list(stretches([text]))
    guesses = model.divide([each.piece for each in sentences])
    right = [
        (each.offsets[word.start], each.offsets[word.end], word.entry.meaning.label) in truth
        for each, found in zip(sentences, guesses, strict=True)
        for word in found
        if word.entry
    ]
    return Answers(signs(guesses), np.array(right))


def fit_weights(answers: Sequence[Answers]) -> list[float]:
    """A logistic regression of being right on the signs."""
    rows, right = (np.concatenate(column) for column in zip(*answers, strict=True))

    def loss_and_gradient(weights: Array) -> tuple[float, Array]:
        log_odds = corrected_log_odds(rows, weights)
        loss = (np.logaddexp(0, log_odds) - right * log_odds).sum() + _PULL_TO_ZERO * weights @ weights / 2
        return loss, rows.T @ (expit(log_odds) - right) + _PULL_TO_ZERO * weights

    return minimize(loss_and_gradient, np.zeros(len(SIGNS)), jac=True, method="L-BFGS-B").x.round(4).tolist()
