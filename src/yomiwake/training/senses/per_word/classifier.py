"""One word's classifier: an encoder with a head for its sense, for the work that it comes from, or for both."""

from collections.abc import Callable, Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, Literal

import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence
from transformers import PreTrainedModel, TrainerCallback, TrainerState

from yomiwake.training.senses.per_word.encoder import Encoder
from yomiwake.training.senses.per_word.instances import Instance
from yomiwake.training.trainer import Options, fit

Task = Literal["label", "work"]
"""The field of an instance to predict."""
_PREDICTION_BATCH = 32


class Classifier(nn.Module):
    def __init__(
        self, encoder: Encoder, body: PreTrainedModel, tasks: Sequence[Task], train: Sequence[Instance]
    ) -> None:
        super().__init__()
        self._encoder, self._train = encoder, train
        self.classes = {task: sorted({getattr(instance, task) for instance in train}) for task in tasks}
        self.body = body
        self.heads = nn.ModuleDict(
            {task: nn.Linear(body.config.hidden_size, len(self.classes[task])) for task in tasks}
        )

    def logits(self, ids: Tensor, mask: Tensor, positions: Tensor) -> dict[str, Tensor]:
        """The sense is read from the target's state, and the work from the first token's."""
        states = self.body(input_ids=ids, attention_mask=mask).last_hidden_state
        read = {"label": states[torch.arange(len(ids)), positions], "work": states[:, 0]}
        return {task: head(read[task]) for task, head in self.heads.items()}

    def forward(self, ids: Tensor, mask: Tensor, positions: Tensor, **gold: Tensor) -> Tensor:
        logits = self.logits(ids, mask, positions)
        return torch.stack([nn.functional.cross_entropy(logits[task], gold[task]) for task in logits]).sum()

    def learn(self, options: Options, *, after_epoch: Callable[[int], None] = lambda _: None) -> None:
        with TemporaryDirectory() as scratch:
            fit(
                self,
                train=self._train,
                dev={},
                collate=self._examples,
                options=options,
                identity="",
                checkpoints=Path(scratch),
                trained=Path(scratch),
                callbacks=[_AfterEpoch(after_epoch)],
            )

    @torch.no_grad()
    def predict(self, instances: Sequence[Instance]) -> dict[Task, list[str]]:
        self.eval()
        predicted: dict[Task, list[str]] = {task: [] for task in self.classes}
        for start in range(0, len(instances), _PREDICTION_BATCH):
            inputs = self._inputs(instances[start : start + _PREDICTION_BATCH])
            logits = self.logits(**{name: tensor.to(self.body.device) for name, tensor in inputs.items()})
            for task, classes in self.classes.items():
                predicted[task] += [classes[index] for index in logits[task].argmax(1).tolist()]
        return predicted

    def _inputs(self, instances: Sequence[Instance]) -> dict[str, Tensor]:
        rows, positions = zip(*map(self._encoder.encode, instances), strict=True)
        ids = pad_sequence([torch.tensor(row) for row in rows], True, self._encoder.padding)
        mask = torch.arange(ids.shape[1]) < torch.tensor([[len(row)] for row in rows])
        return {"ids": ids, "mask": mask.long(), "positions": torch.tensor(positions)}

    def _examples(self, instances: list[Instance]) -> dict[str, Tensor]:
        return self._inputs(instances) | {
            task: torch.tensor([classes.index(getattr(instance, task)) for instance in instances])
            for task, classes in self.classes.items()
        }


class _AfterEpoch(TrainerCallback):
    def __init__(self, call: Callable[[int], None]) -> None:
        self._call = call

    def on_epoch_end(self, args: Any, state: TrainerState, control: Any, **_: Any) -> None:
        self._call(round(state.epoch or 0))
