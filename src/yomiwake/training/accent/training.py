"""Trains the members of the committee, one after another."""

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
from yomiwake.training.accent.network import Committee, Member, probabilities

_UNLABELLED = -100
"""The label that torch's losses pass over."""
_PAUSE_WEIGHT = 0.3
_UNITS_IN_A_BATCH = 400
"""Roughly. The loss is divided by a constant, so that a unit counts the same in a batch of any size."""


class TrainingSettings(Settings):
    """pipelines/accent/params.yaml explains them."""

    seed: int
    members: PositiveInt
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
    committee: Committee
    units: Vocabulary
    morae: Vocabulary
    losses: list[float]
    """Of each epoch, for a unit, averaged over the members."""


class _Encoded(NamedTuple):
    units: Ints
    morae: Ints
    lengths: Ints
    labels: Ints


def train(examples: Sequence[tuple[Example, Example]], settings: TrainingSettings) -> Trained:
    """Each example comes with and without the rules' decisions."""
    both = [each for pair in examples for each in pair]
    least = 2 * settings.least_count  # Most values are counted in both examples of a pair.
    units = _vocabulary((row for each in both for row in each.unit_rows), least)
    morae = _vocabulary((row for each in both for row in each.mora_rows), least)
    by_length = defaultdict[int, list[list[_Encoded]]](list)  # A batch has sentences of one length, and no padding.
    for pair in examples:
        by_length[len(pair[0].lengths)].append([_encode(each, units, morae) for each in pair])
    members, losses = [], []
    for seed in range(settings.seed, settings.seed + settings.members):
        torch.manual_seed(seed)
        members.append(Member(units.size, morae.size, settings.width, settings.dropout))
        losses.append(_fit(members[-1], list(by_length.values()), settings, random.Random(seed)))
    return Trained(Committee(members).eval(), units, morae, np.mean(losses, axis=0).tolist())


def _vocabulary(rows: Iterable[Row], least: int) -> Vocabulary:
    counts = map(Counter, zip(*rows, strict=True))
    return Vocabulary([[value for value, count in column.items() if count >= least] for column in counts])


def _encode(example: Example, units: Vocabulary, morae: Vocabulary) -> _Encoded:
    labels = np.array([label or (0, _UNLABELLED, 0, False) for label in example.labels], np.int64)
    return _Encoded(units.encode(example.unit_rows), morae.encode(example.mora_rows), np.array(example.lengths), labels)


def _fit(
    member: Member, groups: list[list[list[_Encoded]]], settings: TrainingSettings, chance: random.Random
) -> list[float]:
    epochs = [_batches(groups, settings, chance) for _ in range(settings.epochs)]
    optimiser = torch.optim.AdamW(
        member.parameters(), betas=(0.9, 0.98), weight_decay=settings.weight_decay, fused=True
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
            loss = _loss(member, batch, settings)
            optimiser.zero_grad()
            (loss / _UNITS_IN_A_BATCH).backward()
            torch.nn.utils.clip_grad_norm_(member.parameters(), 1.0)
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


def _loss(member: Member, batch: list[_Encoded], settings: TrainingSettings) -> Tensor:
    units, morae, lengths, labels = (torch.from_numpy(np.concatenate(each)) for each in zip(*batch, strict=True))
    hidden_share = torch.full(units.shape[-1:], settings.feature_dropout)
    hidden_share[:WORD_FEATURES] = settings.word_dropout
    units = units.masked_fill(torch.rand(units.shape) < hidden_share, UNSEEN).unflatten(0, (len(batch), -1))
    rows = torch.arange(len(lengths))
    steps, pauses, falls = probabilities(*member(units, morae, rows.repeat_interleave(lengths)), lengths)
    before, after, fall, pause = labels.T
    fallen, ends = rows[fall > 0], after >= State.AFTER_FLAT
    positions = torch.tensor(POSITION)[before[fallen], after[fallen]]
    pause_loss = functional.binary_cross_entropy_with_logits(pauses[ends], pause[ends].float(), reduction="sum")
    step_loss = functional.nll_loss(steps[rows, before], after, ignore_index=_UNLABELLED, reduction="sum")
    return step_loss - falls[fallen, fall[fallen] - 1, positions].sum() + _PAUSE_WEIGHT * pause_loss
