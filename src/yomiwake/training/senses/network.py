"""The all-words network: BiLSTMs over summed feature embeddings, which score each word's own labels."""

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from yomiwake.senses.vocabulary import FORM, REMEMBERED, Vocabulary
from yomiwake.training.senses.settings import NetworkSettings

IGNORED = -100
_FORGET_RARE = 0.4


class Scorer(nn.Module):
    """One member. A batch holds windows of one length, so nothing is padded."""

    def __init__(self, vocabulary: Vocabulary, settings: NetworkSettings) -> None:
        super().__init__()
        labels = [label for word in vocabulary.choices for label in vocabulary.labels[word]]
        ids = {label: index for index, label in enumerate(dict.fromkeys(labels), start=1)}
        self.label_of_choice: Tensor
        self.register_buffer("label_of_choice", torch.tensor([0, *(ids[label] for label in labels)]))
        self.features = nn.Embedding(len(vocabulary.features) + 1, settings.width, padding_idx=0)
        between = settings.dropout if settings.layers > 1 else 0.0
        self.lstm = nn.LSTM(
            settings.width, settings.hidden, settings.layers, batch_first=True, bidirectional=True, dropout=between
        )
        self.dropout = nn.Dropout(settings.dropout)
        self.labels = nn.Embedding(len(ids) + 1, 2 * settings.hidden)
        self.choices = nn.Embedding(len(labels) + 1, 2 * settings.hidden)
        self.priors = nn.Embedding(len(labels) + 1, 1)
        with torch.no_grad():
            self.features.weight.mul_(0.1)
            for table in (self.labels, self.choices, self.priors):
                table.weight.mul_(0.02)

    def read(self, features: Tensor) -> Tensor:
        """``(windows, tokens, features)`` ids to ``(windows * tokens, 2 * hidden)`` states."""
        states, _ = self.lstm(self.dropout(self.features(features).float().sum(2)))
        return self.dropout(states).flatten(0, 1)

    def score(self, states: Tensor, positions: Tensor, candidates: Tensor) -> Tensor:
        """Logits ``(targets, choices)`` for the tokens at ``positions``."""
        vectors = self.choices(candidates).float() + self.labels(self.label_of_choice[candidates]).float()
        logits = (vectors * states.index_select(0, positions)[:, None]).sum(2) + self.priors(candidates).sum(2)
        return logits.masked_fill(candidates == 0, -1e4)


class Committee(nn.Module):
    """The part that is exported: the mean of scorers that learn side by side, each from its own loss."""

    def __init__(self, vocabulary: Vocabulary, settings: NetworkSettings) -> None:
        super().__init__()
        self.members = [Scorer(vocabulary, settings) for _ in range(settings.members)]
        self.scorers = nn.ModuleList(self.members)
        self.temperature = 1.0

    def logits(self, features: Tensor, positions: Tensor, candidates: Tensor) -> Tensor:
        return torch.stack([each.score(each.read(features), positions, candidates) for each in self.members]).mean(0)

    def forward(self, features: Tensor, positions: Tensor, candidates: Tensor) -> Tensor:
        return (self.logits(features, positions, candidates) / self.temperature).softmax(1)


class Learner(nn.Module):
    """Adds what only training needs.

    Many tokens have one label, so a side task makes them teach too. It predicts each token's *hint*: its part of
    speech where the corpus has one, and else its label.
    """

    def __init__(self, vocabulary: Vocabulary, settings: NetworkSettings, *, hints: int) -> None:
        super().__init__()
        self.committee = Committee(vocabulary, settings)
        self.hint_heads = nn.ModuleList(nn.Linear(2 * settings.hidden, hints) for _ in range(settings.members))
        self._settings = settings

    def forward(self, features: Tensor, positions: Tensor, candidates: Tensor, labels: Tensor, hints: Tensor) -> Tensor:
        if not self.training:
            # The dev loss counts expected errors. Cross-entropy rises with overconfidence while accuracy still
            # improves, and the temperature mends that at export.
            logits = self.committee.logits(features, positions, candidates)
            right = (-cross_entropy(logits, labels, ignore_index=IGNORED, reduction="none")).exp()
            return (1 - right).sum() / self._settings.batch_tokens
        losses = []
        for member, head in zip(self.committee.members, self.hint_heads, strict=True):
            states = member.read(self._thinned(features))
            loss = summed_loss(member.score(states, positions, candidates), labels)
            losses.append(loss + self._settings.hint_weight * summed_loss(head(states), hints))
        return torch.stack(losses).mean() / self._settings.batch_tokens

    def _thinned(self, features: Tensor) -> Tensor:
        """Drop features at random. Rare words also stand in for unseen ones, of which nothing is remembered."""
        kept = torch.rand(features.shape, device=features.device) >= self._settings.feature_dropout
        rare = features[..., FORM] == 0
        kept[..., REMEMBERED] &= ~(rare & (torch.rand(rare.shape, device=rare.device) < _FORGET_RARE))
        return features * kept


def summed_loss(logits: Tensor, gold: Tensor) -> Tensor:
    return cross_entropy(logits, gold, ignore_index=IGNORED, reduction="sum")
