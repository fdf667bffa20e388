"""The paper's ways to fine-tune. Each gives a row of predictions for every test instance."""

import sys
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

import pandas as pd
from transformers import PreTrainedModel, set_seed

from yomiwake.senses.layout import FULL_STOP
from yomiwake.training.senses.baselines import context, regress
from yomiwake.training.senses.per_word.classifier import Classifier, Task
from yomiwake.training.senses.per_word.encoder import Encoder
from yomiwake.training.senses.per_word.instances import Instance, Split, collect, split
from yomiwake.training.senses.settings import ExperimentSettings

_TASKS: dict[str, tuple[Task, ...]] = {
    "separate": ("label",),
    "carried": ("label",),
    "joint": ("label", "work"),
    "work_only": ("work",),
}
METHODS = (*_TASKS, "grid")


@dataclass(frozen=True)
class Experiments:
    settings: ExperimentSettings
    encoder: Encoder
    splits: Mapping[str, Split]

    @classmethod
    def prepare(cls, tokens: pd.DataFrame, settings: ExperimentSettings) -> "Experiments":
        held_out = set(tokens.document[tokens.split == "test"]) if settings.test == "documents" else None
        splits = {
            word: split(
                word, instances, seed=settings.seed, max_instances=settings.max_instances, test_documents=held_out
            )
            for word, instances in collect(tokens, max_words=settings.max_words).items()
        }
        set_seed(settings.seed)
        return cls(settings, Encoder(settings, {FULL_STOP: 0} | Counter(tokens.form)), splits)

    def size(self) -> dict[str, float]:
        instances = [parts.train + parts.dev + parts.test for parts in self.splits.values()]
        return {
            "words": len(instances),
            "instances": sum(map(len, instances)),
            "test_instances": sum(len(parts.test) for parts in self.splits.values()),
            "labels_per_word": round(fmean(len({each.label for each in word}) for word in instances), 2),
            "unknown_token_rate": round(self.encoder.unknown_rate, 2),
            "megabytes_per_word": round(4 * self.encoder.parameters / 1e6, 1),
        }

    def baselines(self) -> Iterator[dict[str, Any]]:
        for word, parts in self.splits.items():
            train = parts.train + parts.dev
            labels = [instance.label for instance in train]
            [(label, _)] = Counter(labels).most_common(1)
            yield from _rows("most_frequent", word, parts.test, {"label": [label] * len(parts.test)})
            known, asked = ([context(each.forms, each.position) for each in part] for part in (train, parts.test))
            yield from _rows("logistic_regression", word, parts.test, {"label": regress(known, labels, asked)})

    def run(self, method: str) -> Iterator[dict[str, Any]]:
        body = None
        for word, parts in self.splits.items():
            print(f"{method}: {word}", file=sys.stderr, flush=True)
            if method == "grid":
                yield from self._search(word, parts)
                continue
            classifier = self._classifier(_TASKS[method], parts.train + parts.dev, body)
            list(classifier.learn(self.settings, epochs=self.settings.epochs, rate=self.settings.learning_rate))
            yield from _rows(method, word, parts.test, classifier.predict(parts.test))
            body = classifier.body if method == "carried" else None

    def _search(self, word: str, parts: Split) -> list[dict[str, Any]]:
        """Test the model that does best on dev; of equals, the one with the fewest epochs and then the lowest rate."""
        trials = [trial for rate in self.settings.grid.learning_rates for trial in self._trials(parts, rate)]
        _, epochs, rate, predicted = min(trials, key=lambda trial: trial[:3])
        return [row | {"epochs": epochs, "rate": rate} for row in _rows("grid", word, parts.test, predicted)]

    def _trials(self, parts: Split, rate: float) -> list[tuple[int, int, float, dict[Task, list[str]]]]:
        """The rate is constant, so the longest run passes through the very models that the shorter ones end with."""
        classifier, trials = self._classifier(("label",), parts.train), []
        for epoch in classifier.learn(self.settings, epochs=max(self.settings.grid.epochs), rate=rate):
            if epoch in self.settings.grid.epochs:
                labels = classifier.predict(parts.dev)["label"]
                errors = sum(label != instance.label for label, instance in zip(labels, parts.dev, strict=True))
                trials.append((errors, epoch, rate, classifier.predict(parts.test)))
        return trials

    def _classifier(
        self, tasks: Sequence[Task], train: Sequence[Instance], body: PreTrainedModel | None = None
    ) -> Classifier:
        set_seed(self.settings.seed)
        return Classifier(self.encoder, self.encoder.fresh() if body is None else body, tasks, train)


def _rows(
    method: str, word: str, test: Sequence[Instance], predicted: Mapping[Task, Sequence[str]]
) -> Iterator[dict[str, Any]]:
    for task, answers in predicted.items():
        for instance, answer in zip(test, answers, strict=True):
            origin = {"word": word, "work": instance.work, "document": instance.document}
            yield {"method": method, "task": task, **origin, "correct": answer == getattr(instance, task)}
