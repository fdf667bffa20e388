"""One word's classifier: an encoder with a head for its sense, for the work that it comes from, or for both."""

from collections.abc import Iterator, Sequence
from typing import Literal

import torch
from torch import Tensor, nn
from transformers import PreTrainedModel

from yomiwake.training.senses.per_word.encoder import Encoder
from yomiwake.training.senses.per_word.instances import Instance
from yomiwake.training.senses.settings import ExperimentSettings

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
        ).to(encoder.device)

    def forward(self, instances: Sequence[Instance]) -> dict[str, Tensor]:
        """Each task's logits. The sense is read from the target's state, and the work from the first token's."""
        inputs, positions = self._encoder.inputs(instances)
        with self._encoder.precision():
            states = self.body(**inputs).last_hidden_state.float()
        read = {"label": states[torch.arange(len(states)), positions], "work": states[:, 0]}
        return {task: head(read[task]) for task, head in self.heads.items()}

    def learn(self, settings: ExperimentSettings, *, epochs: int, rate: float) -> Iterator[int]:
        """Train at a constant rate, and yield the number of each epoch as it ends.

        The shared trainer writes a checkpoint for every run, which would take longer than most of these runs do.
        """
        groups = [
            {"params": self.body.parameters(), "lr": rate},
            {"params": self.heads.parameters(), "lr": settings.head_learning_rate or rate},
        ]
        optimizer = {"sgd": torch.optim.SGD, "adamw": torch.optim.AdamW}[settings.optimizer](groups, fused=True)
        for epoch in range(1, epochs + 1):
            self.train()
            steps = -(-len(self._train) // settings.batch_size)
            for places in torch.randperm(len(self._train)).tensor_split(steps):
                self._loss([self._train[place] for place in places.tolist()]).backward()
                optimizer.step()
                optimizer.zero_grad()
            yield epoch

    @torch.no_grad()
    def predict(self, instances: Sequence[Instance]) -> dict[Task, list[str]]:
        self.eval()
        predicted: dict[Task, list[str]] = {task: [] for task in self.classes}
        for start in range(0, len(instances), _PREDICTION_BATCH):
            logits = self(instances[start : start + _PREDICTION_BATCH])
            for task, classes in self.classes.items():
                predicted[task] += [classes[index] for index in logits[task].argmax(1).tolist()]
        return predicted

    def _loss(self, instances: Sequence[Instance]) -> Tensor:
        logits, losses = self(instances), []
        for task, classes in self.classes.items():
            right = torch.tensor([classes.index(getattr(instance, task)) for instance in instances])
            losses.append(nn.functional.cross_entropy(logits[task], right.to(self._encoder.device)))
        return torch.stack(losses).sum()
