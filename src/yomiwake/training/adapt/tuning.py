"""The training loop of an adaptation."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from tqdm import trange

from yomiwake.support.arrays import offsets_of
from yomiwake.training.adapt.practice import Practice
from yomiwake.training.adapt.student import Student
from yomiwake.training.compact.examples import Examples
from yomiwake.training.compact.model import log_sum

_IN_A_BATCH = {
    "corrected": 4,
    "counter_examples": 3,
    "in_field": 11,
    "unscored": 8,
    "out_of_field": 15,
    "holding": 5,
    "unchanged": 7,
    "earlier_words": 6,
    "in_rivals": 8,
}
"""How many passages of each kind of ``Practice``."""
_ROW_RATE, _TEXT_RATE, _FIELD_RATE = 0.03, 0.02, 0.1
_WARMUP = 0.05
_OTHER_STEPS_WEIGHT = 0.5
"""Of the steps at which no corrected word could be chosen."""
_EVERYDAY_KINDS = ("counter_examples", "unscored", "out_of_field", "holding", "earlier_words")
_EVERYDAY_WEIGHT = 1.8
"""Of the other steps, in these kinds. To break an everyday reading is worse than to miss one of the field."""


def tune(
    student: Student, examples: Examples, practice: Practice, *, temperature: float, steps: int, seed: int
) -> None:
    """``examples`` has the passages of ``practice`` in order, with the odds to learn in place of ``right``."""
    rates = {student.entries: _ROW_RATE, student.text: _TEXT_RATE, student.field: _FIELD_RATE}
    optimiser = torch.optim.Adam([{"params": [part.change], "lr": rate} for part, rate in rates.items()])
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / (_WARMUP * steps), 1 - step / steps)
    )
    random, sizes = np.random.default_rng(seed), list(map(len, practice))
    kinds = zip(Practice._fields, offsets_of(sizes), sizes, strict=False)
    draws = [first + _draws(size, _IN_A_BATCH[kind], steps, random) for kind, first, size in kinds if size]
    drawn = [kind for kind, size in zip(Practice._fields, sizes, strict=True) if size for _ in range(_IN_A_BATCH[kind])]
    weights = torch.tensor([_EVERYDAY_WEIGHT if kind in _EVERYDAY_KINDS else 1.0 for kind in drawn])
    for step in trange(steps, desc="Adapting", unit="step", disable=None, leave=False):
        optimiser.zero_grad()
        _loss(student, examples.batch(np.concatenate([each[step] for each in draws])), weights, temperature).backward()
        optimiser.step()
        schedule.step()


def _draws(size: int, count: int, steps: int, random: np.random.Generator) -> np.ndarray:
    """Shape (steps, count): numbers below ``size``, each as often as the others."""
    rounds: Sequence[np.ndarray] = [random.permutation(size) for _ in range(steps * count // size + 1)]
    return np.concatenate(rounds)[: steps * count].reshape(steps, count)


def _loss(student: Student, batch: dict[str, Tensor], passage_weights: Tensor, temperature: float) -> Tensor:
    """The cross-entropy from the teacher's odds to the student's."""
    odds, is_contested, _ = batch.pop("right"), batch.pop("is_marked"), batch.pop("misread")
    rows, cooled = batch["rows"], student.model.log_probabilities(**batch) / temperature
    scores = cooled - log_sum(cooled, rows, len(is_contested))[rows]
    passages = torch.searchsorted(batch["offsets"], batch["cursors"], right=True) - 1
    weights = torch.where(is_contested, passage_weights[passages], _OTHER_STEPS_WEIGHT)[rows]
    return -(weights * odds * scores).sum() / len(batch["offsets"])
