"""Trains the accent model."""

import random
from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
import torch
from pydantic import PositiveFloat, PositiveInt
from torch import Tensor
from torch.nn import functional

from yomiwake.accent.features import WORD_FEATURES, Row
from yomiwake.accent.network import UNSEEN, Vocabulary
from yomiwake.accent.search import POSITION, State
from yomiwake.corpus.settings import Settings, Share
from yomiwake.support.arrays import Ints
from yomiwake.training.accent.examples import Example
from yomiwake.training.accent.network import Network, probabilities

_UNLABELLED = -100
"""The label that torch's losses pass over."""
_PAUSE_WEIGHT = 0.3
_UNITS_IN_A_BATCH = 400
"""Roughly. The loss is divided by a constant, so that a unit counts the same in a batch of any size."""


class TrainingSettings(Settings):
    """pipelines/accent/params.yaml explains them."""

    seed: int
    width: PositiveInt
    epochs: PositiveInt
    batch_sentences: PositiveInt
    learning_rate: PositiveFloat
    weight_decay: float
    least_count: PositiveInt
    dropout: Share
    feature_dropout: Share
    word_dropout: Share
    rules_dropout: Share


class Trained(NamedTuple):
    network: Network
    units: Vocabulary
    morae: Vocabulary
    losses: list[float]
    """Of each epoch, for a unit."""


class _Encoded(NamedTuple):
    units: Ints
    morae: Ints
    lengths: Ints
    labels: Ints


def train(examples: Sequence[tuple[Example, Example]], settings: TrainingSettings) -> Trained:
    """Each example comes with and without the rules' decisions."""
    both = [each for pair in examples for each in pair]
    least = 2 * settings.least_count  # Most values are counted in both examples of a pair.
    units = _vocabulary((row for each in both for row in each.features.units), least)
    morae = _vocabulary((row for each in both for row in each.features.morae), least)
    by_length = defaultdict[int, list[list[_Encoded]]](list)  # A batch has sentences of one length, and no padding.
    for pair in examples:
        by_length[len(pair[0].labels)].append([_encode(each, units, morae) for each in pair])
    torch.manual_seed(settings.seed)
    network = Network(units.size, morae.size, settings.width, settings.dropout)
    losses = _fit(network, list(by_length.values()), settings)
    return Trained(network.eval(), units, morae, losses)


def _vocabulary(rows: Iterable[Row], least: int) -> Vocabulary:
    counts = map(Counter, zip(*rows, strict=True))
    return Vocabulary([[value for value, count in column.items() if count >= least] for column in counts])


def _encode(example: Example, units: Vocabulary, morae: Vocabulary) -> _Encoded:
    labels = np.array([label or (0, _UNLABELLED, 0, False) for label in example.labels], np.int64)
    features = example.features
    return _Encoded(units.encode(features.units), morae.encode(features.morae), np.array(features.lengths), labels)


def _fit(network: Network, groups: list[list[list[_Encoded]]], settings: TrainingSettings) -> list[float]:
    chance = random.Random(settings.seed)
    epochs = [_batches(groups, settings, chance) for _ in range(settings.epochs)]
    optimiser = torch.optim.AdamW(
        network.parameters(), betas=(0.9, 0.98), weight_decay=settings.weight_decay, fused=True
    )
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser,
        settings.learning_rate,
        total_steps=sum(map(len, epochs)),
        pct_start=0.1,
        anneal_strategy="linear",
        cycle_momentum=False,
    )
    losses = []
    for batches in epochs:
        total = 0.0
        for batch in batches:
            loss = _loss(network, batch, settings)
            optimiser.zero_grad()
            (loss / _UNITS_IN_A_BATCH).backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            schedule.step()
            total += loss.item()
        losses.append(total / sum(len(each.lengths) for batch in batches for each in batch))
    return losses


def _batches(
    groups: list[list[list[_Encoded]]], settings: TrainingSettings, chance: random.Random
) -> list[list[_Encoded]]:
    batches = []
    for group in groups:
        chosen = [pair[chance.random() < settings.rules_dropout] for pair in chance.sample(group, len(group))]
        count = -(-len(chosen) // settings.batch_sentences)
        batches += [chosen[first::count] for first in range(count)]
    return chance.sample(batches, len(batches))


def _loss(network: Network, batch: list[_Encoded], settings: TrainingSettings) -> Tensor:
    units, morae, lengths, labels = (torch.from_numpy(np.concatenate(each)) for each in zip(*batch, strict=True))
    hidden_share = torch.full(units.shape[-1:], settings.feature_dropout)
    hidden_share[:WORD_FEATURES] = settings.word_dropout
    units = units.masked_fill(torch.rand(units.shape) < hidden_share, UNSEEN).unflatten(0, (len(batch), -1))
    rows = torch.arange(len(lengths))
    steps, pauses, falls = probabilities(network(units, morae, rows.repeat_interleave(lengths)), lengths)
    before, after, fall, pause = labels.T
    fallen, ends = rows[fall > 0], after >= State.AFTER_FLAT
    positions = torch.tensor(POSITION)[before[fallen], after[fallen]]
    pause_loss = functional.binary_cross_entropy_with_logits(pauses[ends], pause[ends].float(), reduction="sum")
    step_loss = functional.nll_loss(steps[rows, before], after, ignore_index=_UNLABELLED, reduction="sum")
    return step_loss - falls[fallen, fall[fallen] - 1, positions].sum() + _PAUSE_WEIGHT * pause_loss
