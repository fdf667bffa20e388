"""The compact encoder-decoder in torch."""

from collections.abc import Sequence
from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn import functional

from yomiwake.engines.compact.evidence import FACTORS, TAG_CHOICE

ACTIVATION_STEP = 1 / 24
"""Normalised activations are rounded to multiples of this. A fixed step keeps a result independent of its batch."""
_TEXT_IDENTITIES, _ENTRY_IDENTITIES = 3, 2


@dataclass(frozen=True, kw_only=True)
class Architecture:
    text_vocabulary: int
    entry_vocabulary: int
    embedding: int
    width: int
    dilations: Sequence[int]
    decoder_width: int
    dropout: float
    identity_dropout: float
    """How often a character, bigram, word or sense is hidden, so that the other features must carry the word."""


class CompactModel(nn.Module):
    def __init__(self, shape: Architecture) -> None:
        super().__init__()
        self.shape, self.quantised = shape, False
        width, narrow = shape.width, shape.decoder_width
        self.text = nn.Embedding(shape.text_vocabulary, shape.embedding, padding_idx=0)
        self.widen = nn.Linear(shape.embedding, width)
        self.convolutions = [nn.Linear(3 * width, width) for _ in shape.dilations]
        self.layers = nn.ModuleList(self.convolutions)
        self.starts, self.ends = nn.Linear(width, narrow), nn.Linear(width, narrow)

        self.entries = nn.Embedding(shape.entry_vocabulary, shape.embedding, padding_idx=0)
        self.entry_hidden, self.entry_out = nn.Linear(shape.embedding, narrow), nn.Linear(narrow, narrow)

        self.history, self.query = nn.Linear(2 * narrow, narrow), nn.Linear(narrow, narrow)
        self.evidence = nn.Parameter(torch.zeros(sum(FACTORS) + 1, narrow))
        self.digits: Tensor
        self.register_buffer("digits", _evidence_digits(), persistent=False)
        with torch.no_grad():
            for embedding in (self.text, self.entries):
                embedding.weight *= 0.05

    def encode(self, text: Tensor, offsets: Tensor) -> tuple[Tensor, Tensor]:
        """From feature ids (characters, features) to what each character offers as a word's first and last."""
        lengths, count = offsets.diff(), len(text)
        first, stop = (edge.repeat_interleave(lengths, output_size=count) for edge in (offsets[:-1], offsets[1:]))
        here = torch.arange(count, device=text.device)
        state = self.widen(self._normalise(self._embed(self.text, text, _TEXT_IDENTITIES)))
        for layer, dilation in zip(self.convolutions, self.shape.dilations, strict=True):
            normal = self._normalise(state)
            left, right = torch.maximum(here - dilation, first), torch.minimum(here + dilation, stop - 1)
            window = torch.cat([normal.index_select(0, left), normal, normal.index_select(0, right)], dim=1)
            state = state + layer(window).relu()
        normal = self._normalise(state)
        return self.starts(normal), self.ends(normal)

    def embed(self, entries: Tensor) -> Tensor:
        """From feature ids (kinds, features) to vectors (kinds, decoder_width)."""
        hidden = self.entry_hidden(self._normalise(self._embed(self.entries, entries, _ENTRY_IDENTITIES))).relu()
        return self.entry_out(self._normalise(hidden))

    def step(
        self,
        tables: tuple[Tensor, Tensor, Tensor],
        cursors: Tensor,
        history: Tensor,
        rows: Tensor,
        lasts: Tensor,
        kinds: Tensor,
        evidence: Tensor,
    ) -> Tensor:
        """A logit for each candidate. ``tables`` is what ``encode`` and ``embed`` gave."""
        starts, ends, embedded = tables
        start = starts.index_select(0, cursors)
        before = self.history(self._drop(embedded[history].flatten(1)))
        query = start + self.query((start + before).relu())
        span = (query.index_select(0, rows) + ends.index_select(0, lasts)).relu()
        candidate = embedded.index_select(0, kinds) + self.evidence_table().index_select(0, evidence)
        return (span * candidate).sum(dim=1, dtype=torch.float32) * self.logit_scale

    @property
    def logit_scale(self) -> float:
        return float(2 * self.shape.decoder_width**-0.5)

    def evidence_table(self) -> Tensor:
        return self.digits @ self.evidence

    def log_probabilities(self, text: Tensor, offsets: Tensor, entries: Tensor, **steps: Tensor) -> Tensor:
        logits = self.step((*self.encode(text, offsets), self.embed(entries)), **steps)
        return logits - log_sum(logits, steps["rows"], len(steps["cursors"]))[steps["rows"]]

    def rounded_layers(self) -> list[nn.Linear]:
        return [self.widen, *self.convolutions, self.starts, self.ends, self.entry_hidden, self.entry_out]

    def _embed(self, table: nn.Embedding, ids: Tensor, identities: int) -> Tensor:
        if self.training:
            hidden = torch.rand(len(ids), identities, device=ids.device) < self.shape.identity_dropout
            ids = ids.masked_fill(functional.pad(hidden, (0, ids.shape[1] - identities)), 0)
        return functional.embedding_bag(ids, table.weight, mode="sum", padding_idx=0)

    def _normalise(self, state: Tensor) -> Tensor:
        normal = functional.layer_norm(state, state.shape[1:])
        if self.quantised:
            return (normal / ACTIVATION_STEP).round().clamp(-128, 127) * ACTIVATION_STEP
        return self._drop(normal)

    def _drop(self, values: Tensor) -> Tensor:
        """Dropout from one random byte a value, which is several times quicker on a CPU than torch's own."""
        if not self.training:
            return values
        bound, dropped = torch.iinfo(torch.int64), round(256 * self.shape.dropout)
        draws = torch.randint(bound.min, bound.max, (values.numel() // 8 + 1,), device=values.device)
        kept = draws.view(torch.uint8)[: values.numel()].view(values.shape) >= dropped
        return values * (kept.to(values.dtype) * (256 / (256 - dropped)))


def peak(values: Tensor, rows: Tensor, count: int) -> Tensor:
    """The maximum within each row."""
    return values.new_full((count,), -torch.inf).scatter_reduce(0, rows, values.detach(), "amax")


def log_sum(values: Tensor, rows: Tensor, count: int) -> Tensor:
    """``logsumexp`` within each row."""
    peaks = peak(values, rows, count)
    return values.new_zeros(count).index_add(0, rows, (values - peaks[rows]).exp()).log() + peaks


def _evidence_digits() -> Tensor:
    """One-hot digits for each evidence number, and a column of its own for ``TAG_CHOICE``."""
    digits = torch.unravel_index(torch.arange(TAG_CHOICE), FACTORS)
    table = torch.cat([functional.one_hot(digit, size) for digit, size in zip(digits, FACTORS, strict=True)], dim=1)
    return torch.block_diag(table.float(), torch.ones(1, 1))
