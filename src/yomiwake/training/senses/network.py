"""The all-words network: a BiLSTM over characters and the words that may start or end at each, which scores them."""

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy

from yomiwake.senses.contexts import CONTEXTS
from yomiwake.senses.lattice import MEASURES
from yomiwake.senses.lexicon import LONGEST_WORD
from yomiwake.senses.paths import word_probabilities
from yomiwake.training.senses.examples import IGNORED
from yomiwake.training.senses.settings import NetworkSettings

INPUTS = ("characters", "features", "measures", "spans", "candidates", "contexts")
"""``Lattices.inputs`` describes them."""
_JUDGES = 32
"""The hidden units that weigh how often a candidate was seen in its contexts."""


class Committee(nn.Module):
    """What is exported: the mean of networks that learn side by side, each from its own loss."""

    def __init__(self, settings: NetworkSettings, *, features: int, hints: int) -> None:
        super().__init__()
        self.members = [Network(settings, features=features, hints=hints) for _ in range(settings.members)]
        self.networks = nn.ModuleList(self.members)

    def forward(self, *inputs: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        """As ``Network.scores``, but with the likeliest hint of each character in place of its state."""
        candidates, unknown, states = zip(*(member.scores(*inputs) for member in self.members), strict=True)
        hints = self.members[0].hints(states[0]).argmax(2)  # They only give unknown words a part of speech.
        return torch.stack(candidates).mean(0), torch.stack(unknown).mean(0), hints


class Network(nn.Module):
    def __init__(self, settings: NetworkSettings, *, features: int, hints: int) -> None:
        super().__init__()
        width, states = settings.width, 2 * settings.hidden
        self.embeddings = nn.Embedding(features + 1, width, padding_idx=0)
        self.evidence = nn.Sequential(nn.Linear(MEASURES, width), nn.ReLU(), nn.Linear(width, width))
        self.as_input = nn.Linear(width, 2 * width)
        self.norm = nn.LayerNorm(2 * width)
        self.lstm = nn.LSTM(2 * width, settings.hidden, settings.layers, batch_first=True, bidirectional=True)
        self.as_edges = nn.Linear(states, 4 * width)
        self.as_query = nn.Linear(2 * width, width)
        self.context_evidence = nn.Sequential(nn.Linear(CONTEXTS + MEASURES, _JUDGES), nn.ReLU(), nn.Linear(_JUDGES, 1))
        self.prior = nn.Linear(width, 1)
        self.unknown = nn.Linear(states, 3)
        self.unknown_lengths = nn.Parameter(-2 - torch.arange(LONGEST_WORD) / 2)
        self.hints = nn.Linear(states, hints)
        self._dropout, self._feature_dropout = settings.dropout, settings.feature_dropout
        with torch.no_grad():
            self.embeddings.weight.mul_(0.1)

    def scores(
        self,
        characters: Tensor,
        features: Tensor,
        measures: Tensor,
        spans: Tensor,
        candidates: Tensor,
        contexts: Tensor,
    ) -> tuple[Tensor, Tensor, Tensor]:
        """The score of each candidate, that of an unknown word at each ``(text, start, length)``, and the states."""
        entries = self._embedded(features) + self.evidence(measures)
        states = self._read(self._embedded(characters), entries, spans)
        as_first, as_last = self.as_edges(states.flatten(0, 1)).chunk(2, dim=1)
        edges = as_first.index_select(0, spans[:, 0]) + as_last.index_select(0, spans[:, 1])
        queries = self.as_query(edges.relu()).float().index_select(0, candidates[:, 0])
        fit = (queries * entries.index_select(0, candidates[:, 1])).sum(1)
        counts = torch.cat([contexts, measures.index_select(0, candidates[:, 1])], dim=1)
        fit = fit + self.context_evidence(counts)[:, 0]
        return fit + self.prior(entries)[:, 0].index_select(0, candidates[:, 1]), self._unknown(states), states

    def _read(self, characters: Tensor, entries: Tensor, spans: Tensor) -> Tensor:
        """``(texts, characters, 2 * hidden)`` states. Each character comes with the words that start and end there."""
        starting, ending = self.as_input(entries).float().index_select(0, spans[:, 2]).chunk(2, dim=1)
        flat = characters.flatten(0, 1)
        inputs = [
            flat.scatter_add(0, spans[:, edge, None].expand_as(words), words)
            for edge, words in enumerate((starting, ending))
        ]
        joined = self.norm(torch.cat(inputs, dim=1)).view(characters.shape[0], characters.shape[1], -1)
        return self._dropped(self.lstm(self._dropped(joined))[0])

    def _unknown(self, states: Tensor) -> Tensor:
        """An unknown word scores by its first character, its last, all that it covers, and its length."""
        first, last, covered = self.unknown(states).float().unbind(2)
        up_to = covered.cumsum(1)
        lasts = (torch.arange(states.shape[1])[:, None] + torch.arange(LONGEST_WORD)).clamp(max=states.shape[1] - 1)
        scores = (first + covered - up_to)[:, :, None] + (last + up_to)[:, lasts.to(states.device)]
        return scores + self.unknown_lengths

    def _embedded(self, ids: Tensor) -> Tensor:
        if self.training:
            ids = ids * (torch.rand(ids.shape, device=ids.device) >= self._feature_dropout)
        return self.embeddings(ids).float().sum(-2)

    def _dropped(self, states: Tensor) -> Tensor:
        """Dropout with one mask for a whole text, which is quicker to draw than one for each character."""
        return nn.functional.dropout1d(states.transpose(1, 2), self._dropout, self.training).transpose(1, 2)


class Learner(nn.Module):
    """The loss: how unlikely the right path is among all paths, and a side task that predicts each word's *hint*.

    In a batch that ``is_divided`` into tokens, the paths differ only in their labels.
    The hint is the part of speech and the inflection where the corpus has them, and else the label.
    """

    def __init__(self, committee: Committee, settings: NetworkSettings) -> None:
        super().__init__()
        self.committee, self._settings = committee, settings

    def forward(self, **batch: Tensor) -> Tensor:
        return torch.stack([self._loss(member, **batch) for member in self.committee.members]).mean()

    def _loss(
        self,
        network: Network,
        cells: Tensor,
        right: Tensor,
        right_unknown: Tensor,
        ends: Tensor,
        hints: Tensor,
        is_divided: Tensor,
        **inputs: Tensor,
    ) -> Tensor:
        candidates, unknown, states = network.scores(**inputs)
        weights = unknown.flatten().double().exp().index_add(0, cells, candidates.double().exp())
        if is_divided:
            every_path = weights[torch.cat([cells[right], right_unknown])].log().sum()
        else:
            every_path = _all_paths(weights.log().view_as(unknown))
        loss = every_path - candidates[right].sum() - unknown.flatten()[right_unknown].sum()
        if self.training:
            logits = network.hints(states.flatten(0, 1).index_select(0, ends))
            side = cross_entropy(logits.float(), hints, ignore_index=IGNORED, reduction="sum")
            loss = loss + self._settings.hint_weight * side
        return loss.float() / self._settings.batch_characters


def _all_paths(words: Tensor) -> Tensor:
    """The log of the sum over all paths. Its gradient is each word's probability, so autograd need not trace it."""
    probabilities, totals = word_probabilities(words.detach().cpu().numpy())
    return totals.sum() + (torch.from_numpy(probabilities).to(words.device) * (words - words.detach())).sum()
