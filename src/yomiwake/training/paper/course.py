"""What a model is trained on, and in which order: an optional first part, and then the rest."""

import os
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain
from pathlib import Path
from typing import Any

import torch
from safetensors.torch import load_file

from yomiwake.engines.paper.vocabulary import FILE, Vocabulary
from yomiwake.training.paper.examples import read_sets, read_summary
from yomiwake.training.paper.excerpts import Excerpts
from yomiwake.training.paper.learner import Learner
from yomiwake.training.paper.model import initial_model
from yomiwake.training.paper.sequences import RUNS, Words, collate, example_of, fits
from yomiwake.training.paper.settings import Settings
from yomiwake.training.trainer import WEIGHTS, Dataset, Options, fingerprint, fit

_DEV_BATCHES = 16
"""Batches of excerpts that stand for a dev set."""


class Course:
    def __init__(self, examples: Path, settings: Settings, options: Options) -> None:
        self._settings, self._options = settings, replace(options, shuffle=False) if settings.excerpts else options
        self._vocabulary, self._sets = Vocabulary.load(examples / FILE), read_sets(examples)
        self._summary = read_summary(examples)
        self._identity = fingerprint(vars(settings), [examples, *map(Path, filter(None, [settings.checkpoint]))])
        torch.manual_seed(options.seed)
        # Loaded whole, before DeepSpeed is set up, so that ZeRO-3 shards a model that is already right.
        self._t5 = initial_model(settings, self._summary["rows"])
        self._learner = Learner(self._t5, self._vocabulary, settings.aids) if settings.aids else None
        self._model = self._learner or self._t5

    def first_part(self, checkpoints: Path, weights: Path) -> None:
        """Make the ``first_steps``, if there are any, and write the weights for ``finish`` to start from."""
        if steps := self._settings.first_steps:
            options = replace(self._options, max_steps=steps, schedule="constant", patience=None)
            self._fit(self._train(self._sets["train"], 0, options), {}, options, self._identity, checkpoints, weights)

    def finish(self, first_part: Path, checkpoints: Path, trained: Path) -> None:
        """Make the other updates, and write a plain T5 to ``trained``."""
        settings, identity = self._settings, self._identity
        if settings.first_steps:
            self._model.load_state_dict(load_file(first_part / WEIGHTS))
            identity = fingerprint(identity, [first_part / WEIGHTS])
        sentences = self._sets["train"] + (self._sets["pseudo"] if settings.pseudo_copies else [])
        train = self._train(sentences, settings.first_steps, self._options)
        dev = {name: self._dev(self._sets[f"dev.{name}"]) for name in self._summary["dev"]}
        self._fit(train, dev, self._options, identity, checkpoints, trained)
        if self._learner:
            self._learner.plain().save_pretrained(trained)
        elif int(os.environ.get("RANK", 0)) == 0:
            self._t5.config.save_pretrained(trained)

    def _train(self, sentences: Sequence[Words], steps_made: int, options: Options) -> Dataset:
        if not (excerpts := self._settings.excerpts):
            return self._whole(sentences)
        steps = range(steps_made, steps_made + int(options.max_steps or 0) * options.accumulation)
        return Excerpts(sentences, self._vocabulary, excerpts, steps, options.seed)

    def _dev(self, sentences: Sequence[Words]) -> Dataset:
        if not (excerpts := self._settings.excerpts) or not sentences:
            return self._whole(sentences)
        as_written = replace(excerpts, growth_steps=0, dictionary_words=0)
        return Excerpts(sentences, self._vocabulary, as_written, range(_DEV_BATCHES), seed=0)

    def _whole(self, sentences: Sequence[Words]) -> list[dict[str, Any]]:
        """``input_ids`` is there for ``group_by_length``."""
        kept = (words for words in sentences if fits(words, self._vocabulary, self._settings))
        return [{RUNS: [words], "input_ids": example_of(words, self._vocabulary).source} for words in kept]

    def _fit(
        self, train: Dataset, dev: dict[str, Dataset], options: Options, identity: str, checkpoints: Path, trained: Path
    ) -> None:
        batch_of = self._learner.collate if self._learner else partial(collate, vocabulary=self._vocabulary)
        fit(
            self._model,
            train=train,
            dev=dev,
            collate=partial(_collate_items, batch_of),
            options=options,
            identity=identity,
            checkpoints=checkpoints,
            trained=trained,
            optimizer=self._learner.optimizer(options) if self._learner else None,
        )


def _collate_items(batch_of: Callable[[list[Words]], dict[str, Any]], items: list[dict[str, Any]]) -> dict[str, Any]:
    return batch_of(list(chain.from_iterable(item[RUNS] for item in items)))
