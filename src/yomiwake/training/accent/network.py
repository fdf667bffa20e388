"""The accent model in torch."""

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from yomiwake.accent.network import UNSEEN
from yomiwake.accent.search import FALLS, POSITION, POSSIBLE, STATES, State

NEVER = -1e4
_STATES = len(STATES)
_POSITIONS = int(POSITION.max()) + 1
_ENDS_PHRASE = torch.tensor([False, True, False, True])
"""For each position of a unit in its phrase."""


class Network(nn.Module):
    """Sums the vectors of each unit's features, and reads the sentence in both directions."""

    def __init__(self, unit_values: int, mora_values: int, width: int, dropout: float) -> None:
        super().__init__()
        self.units = nn.Embedding(unit_values, width, padding_idx=UNSEEN)
        self.morae = nn.Embedding(mora_values, width, padding_idx=UNSEEN)
        with torch.no_grad():
            for table in (self.units, self.morae):
                table.weight *= 0.1
        self.dropout = nn.Dropout(dropout)
        self.context = nn.LSTM(width, width, bidirectional=True, batch_first=True)
        self.for_steps = nn.Linear(6 * width, 2 * width)
        self.for_falls = nn.Linear(6 * width, width)
        self.steps = nn.Linear(2 * width, _STATES * _STATES + 1)
        self.falls = nn.Linear(width, _POSITIONS)

    def forward(self, units: Tensor, morae: Tensor, owners: Tensor) -> tuple[Tensor, Tensor]:
        """``units`` is [sentences, units, features], ``morae`` [morae, features], and ``owners`` each mora's unit.

        Returns the logits of each unit's steps and its pause, and those of a fall after each mora.
        """
        alone = self.dropout(_summed(self.units, units))
        in_context = torch.cat([alone, self.dropout(self.context(alone)[0])], -1)
        following = functional.pad(in_context[:, 1:], (0, 0, 0, 1))
        pairs = torch.cat([in_context, following], -1).flatten(0, 1)
        steps = self.steps(self.dropout(self.for_steps(pairs).relu()))
        return steps, self.falls((self.for_falls(pairs)[owners] + _summed(self.morae, morae)).relu())


class Scorer(nn.Module):
    """Takes the inputs of ``AccentNetwork.score``, and gives its ``Scores``."""

    def __init__(self, network: Network) -> None:
        super().__init__()
        self.network = network

    def forward(self, units: Tensor, morae: Tensor, owners: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        steps, pauses, falls = probabilities(self.network(units, morae, owners), lengths)
        likeliest, places = falls.max(1)
        return steps + likeliest[:, torch.tensor(POSITION)] * torch.tensor(FALLS), places + 1, pauses


def probabilities(logits: tuple[Tensor, Tensor], lengths: Tensor) -> tuple[Tensor, Tensor, Tensor]:
    """From the network's logits to the log probabilities of the steps [units, before, after], the log odds of the
    pauses [units], and the log probabilities of the falls [units, mora, position in the phrase]."""
    steps, falls = logits
    places, last = torch.arange(lengths.max())[None], lengths[:, None] - 1  # type: ignore[call-overload]
    in_unit = falls[lengths.cumsum(0)[:, None] - lengths[:, None] + torch.minimum(places, last)]
    in_unit = (in_unit + NEVER * (places > last)[..., None]).log_softmax(1)
    impossible = torch.tensor(np.where(POSSIBLE, 0, NEVER), dtype=torch.float32)
    chances = (steps[:, :-1].reshape(-1, _STATES, _STATES) + impossible).log_softmax(-1)
    # A fall after the last mora of a phrase is not heard, so its chance goes to the flat phrase: 橋 alone is as 端.
    at_end = (in_unit * (places == last)[..., None]).sum(1)[:, torch.tensor(POSITION[:, State.AFTER_FALLEN])]
    unheard = chances[..., State.AFTER_FALLEN] + at_end + impossible[:, State.AFTER_FLAT]
    high, fallen, after_flat, after_fallen = chances.unbind(-1)
    after_flat = torch.stack([after_flat, unheard]).logsumexp(0)
    heard = in_unit + NEVER * ((places == last)[..., None] & _ENDS_PHRASE)
    return torch.stack([high, fallen, after_flat, after_fallen], -1), steps[:, -1], heard


def _summed(table: nn.Embedding, ids: Tensor) -> Tensor:
    return table(ids).float().sum(-2)
