"""The compact encoder-decoder in torch."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import prod

import torch
from torch import Tensor, nn
from torch.nn import functional

from yomiwake.engines.compact.analysers.aligned_reading import DISAGREEING
from yomiwake.engines.compact.decoding.network import HISTORY
from yomiwake.engines.compact.design import Design
from yomiwake.engines.compact.features.entries import ENTRY_FEATURES
from yomiwake.engines.compact.features.evidence import value_counts
from yomiwake.engines.compact.features.text import TEXT_FEATURES
from yomiwake.engines.compact.features.vectors import ACTIVATION_STEP, ZERO_LEVEL
from yomiwake.engines.compact.learned_tables import LearnedTables
from yomiwake.engines.compact.phrasebook.evidence import sure_shape
from yomiwake.engines.compact.phrasebook.table import Shape

TAPS = 3
"""A convolution sees a character and one on each side."""
_INITIAL_EMBEDDING = 0.05
_BYTE_VALUES = 256


@dataclass(frozen=True, kw_only=True)
class Architecture:
    embedding: int
    width: int
    dilations: Sequence[int]
    decoder_width: int
    dropout: float
    identity_dropout: float
    """How often a character, bigram, word or sense is hidden, so that the other features must carry the word."""


class FeatureSum(nn.Embedding):
    """Adds up the embeddings of a row of features."""

    is_identity: Tensor

    def __init__(self, vocabulary: int, is_identity: list[bool], shape: Architecture) -> None:
        super().__init__(vocabulary + 1, shape.embedding, padding_idx=0)
        self.register_buffer("is_identity", torch.tensor(is_identity), persistent=False)
        self._identity_dropout = shape.identity_dropout
        with torch.no_grad():
            self.weight *= _INITIAL_EMBEDDING

    def forward(self, ids: Tensor) -> Tensor:
        if self.training:
            ids = ids.masked_fill(
                (torch.rand(ids.shape, device=ids.device) < self._identity_dropout) & self.is_identity, 0
            )
        return functional.embedding_bag(ids, self.weight, mode="sum", padding_idx=0)


class EvidenceTable(nn.Module):
    """A vector for each combination of a group's values, and a last one for the choice of tags.

    Each is the sum of a vector for each value and one for the combination itself, so a rare one still has a meaning.
    """

    has_value: Tensor
    penalties: Tensor
    """Taken from the logit of each combination. They are not learned: see ``CompactModel.trust``."""

    def __init__(self, counts: list[int], width: int) -> None:
        super().__init__()
        values = torch.unravel_index(torch.arange(prod(counts)), counts)
        has_value = torch.cat(
            [functional.one_hot(each, count) for each, count in zip(values, counts, strict=True)], dim=1
        )
        self.register_buffer("has_value", functional.pad(has_value.float(), (0, 0, 0, 1)), persistent=False)
        self.register_buffer("penalties", torch.zeros(prod(counts) + 1))
        self.values = nn.Parameter(torch.zeros(sum(counts), width))
        self.combinations = nn.Parameter(torch.zeros(prod(counts) + 1, width))

    def forward(self) -> Tensor:
        return self.has_value @ self.values + self.combinations


class CompactModel(nn.Module):
    def __init__(self, shape: Architecture, design: Design, tables: LearnedTables) -> None:
        super().__init__()
        self.shape, self.design, self.quantised = shape, design, False
        width, narrow, dimensions = shape.width, shape.decoder_width, tables.vectors.shape[1]
        is_identity = [TEXT_FEATURES[name].is_identity for name in design.text_features]
        self.text = FeatureSum(len(tables.text_vocabulary), is_identity, shape)
        self.widen = nn.Linear(shape.embedding + dimensions * len(design.text_vectors), width)
        self.convolutions = [nn.Linear(TAPS * width, width) for _ in shape.dilations]
        self.layers = nn.ModuleList(self.convolutions)
        self.as_first, self.as_last = nn.Linear(width, narrow), nn.Linear(width, narrow)

        is_identity = [ENTRY_FEATURES[name].is_identity for name in design.entry_features]
        self.entries = FeatureSum(len(tables.entry_vocabulary), is_identity, shape)
        self.entry_hidden = nn.Linear(shape.embedding + dimensions * len(design.entry_vectors), narrow)
        self.entry_out = nn.Linear(narrow, narrow)

        self.history, self.query = nn.Linear(HISTORY * narrow, narrow), nn.Linear(narrow, narrow)
        self.evidence_tables = [EvidenceTable(value_counts(group), narrow) for group in design.evidence]
        self.evidence = nn.ModuleList(self.evidence_tables)

    def encode(self, ids: Tensor, vectors: Tensor, offsets: Tensor) -> tuple[Tensor, Tensor]:
        """What each character offers as a word's first and as its last: both (characters, decoder_width)."""
        lengths, count = offsets.diff(), len(ids)
        first, stop = (edge.repeat_interleave(lengths, output_size=count) for edge in (offsets[:-1], offsets[1:]))
        here = torch.arange(count, device=ids.device)
        if self.training and vectors.shape[1]:
            vectors = self._hide_vectors(vectors, lengths)
        state = self.widen(self._inputs(self.text(ids), vectors))
        for layer, dilation in zip(self.convolutions, self.shape.dilations, strict=True):
            normal = self._normalise(state)
            left, right = torch.maximum(here - dilation, first), torch.minimum(here + dilation, stop - 1)
            window = torch.cat([normal.index_select(0, left), normal, normal.index_select(0, right)], dim=1)
            state = state + layer(window).relu()
        normal = self._normalise(state)
        return self.as_first(normal), self.as_last(normal)

    def embed(self, ids: Tensor, vectors: Tensor) -> Tensor:
        """Shape (entries, decoder_width)."""
        hidden = self.entry_hidden(self._inputs(self.entries(ids), vectors)).relu()
        return self.entry_out(self._normalise(hidden))

    def step(
        self,
        tables: tuple[Tensor, Tensor, Tensor],
        cursors: Tensor,
        history: Tensor,
        rows: Tensor,
        lasts: Tensor,
        slots: Tensor,
        evidence: Tensor,
    ) -> Tensor:
        """A logit for each candidate. ``tables`` comes from ``encode`` and ``embed``, and the rest are ``Choices``."""
        as_first, as_last, embedded = tables
        start = as_first.index_select(0, cursors)
        before = self.history(self._drop(embedded[history].flatten(1)))
        query = start + self.query((start + before).relu())
        span = (query.index_select(0, rows) + as_last.index_select(0, lasts)).relu()
        candidate, penalty = embedded.index_select(0, slots), embedded.new_zeros((), dtype=torch.float32)
        for table, numbers in zip(self.evidence_tables, evidence.T, strict=True):
            candidate = candidate + table().to(candidate.dtype).index_select(0, numbers)
            penalty = penalty + table.penalties[numbers]
        return (span * candidate).sum(dim=1, dtype=torch.float32) * self.logit_scale - penalty

    def trust(self, evidence: str, penalty: float) -> None:
        """Lower the logit of every candidate that the evidence, an analyser's verdict, disagrees with."""
        group, verdicts = self.values_of(evidence)
        self.evidence_tables[group].penalties += penalty * torch.isin(verdicts, torch.tensor(DISAGREEING))

    def trust_phrases(self, shape: Shape, penalty: float) -> None:
        """The same for the phrasebook's phrases of one shape, other than the doubtful ones."""
        (group, verdicts), (_, shapes) = self.values_of("phrase_reading"), self.values_of("phrase_shape")
        is_contradicted = torch.isin(verdicts, torch.tensor(DISAGREEING)) & (shapes == sure_shape(shape))
        self.evidence_tables[group].penalties += penalty * is_contradicted

    def values_of(self, evidence: str) -> tuple[int, Tensor]:
        """The group that has this evidence, and its value in each of the group's combinations (0 for that of tags)."""
        group, names = next((group, names) for group, names in enumerate(self.design.evidence) if evidence in names)
        counts = value_counts(names)
        values = torch.unravel_index(torch.arange(prod(counts)), counts)[names.index(evidence)]
        return group, functional.pad(values, (0, 1))

    @property
    def logit_scale(self) -> float:
        return float(2 * self.shape.decoder_width**-0.5)

    def log_probabilities(
        self,
        *,
        text_ids: Tensor,
        text_vectors: Tensor,
        offsets: Tensor,
        entry_ids: Tensor,
        entry_vectors: Tensor,
        **choices: Tensor,
    ) -> Tensor:
        tables = (*self.encode(text_ids, text_vectors, offsets), self.embed(entry_ids, entry_vectors))
        logits = self.step(tables, **choices)
        return logits - log_sum(logits, choices["rows"], len(choices["cursors"]))[choices["rows"]]

    def rounded_layers(self) -> list[nn.Linear]:
        return [self.widen, *self.convolutions, self.as_first, self.as_last, self.entry_hidden, self.entry_out]

    def _hide_vectors(self, vectors: Tensor, lengths: Tensor) -> Tensor:
        """A vector tells its word or its sentence as well as an identity does, so each is hidden from whole pieces."""
        names = len(self.design.text_vectors)
        hidden = torch.rand(len(lengths), names, 1, device=vectors.device) < self.shape.identity_dropout
        hidden = hidden.repeat_interleave(lengths, dim=0, output_size=len(vectors))
        return vectors.unflatten(1, (names, -1)).masked_fill(hidden, ZERO_LEVEL).flatten(1)

    def _inputs(self, summed: Tensor, vectors: Tensor) -> Tensor:
        normal = self._normalise(summed)
        return torch.cat([normal, self._drop((vectors.to(normal.dtype) - ZERO_LEVEL) * ACTIVATION_STEP)], dim=1)

    def _normalise(self, state: Tensor) -> Tensor:
        normal = functional.layer_norm(state, state.shape[1:])
        if self.quantised:
            return (normal / ACTIVATION_STEP).round().clamp(-ZERO_LEVEL, ZERO_LEVEL - 1) * ACTIVATION_STEP
        return self._drop(normal)

    def _drop(self, values: Tensor) -> Tensor:
        """Dropout from one random byte a value, which is several times quicker on a CPU than torch's own."""
        if not self.training:
            return values
        bound, dropped = torch.iinfo(torch.int64), round(_BYTE_VALUES * self.shape.dropout)
        draws = torch.randint(bound.min, bound.max, (values.numel() // torch.int64.itemsize + 1,), device=values.device)
        kept = draws.view(torch.uint8)[: values.numel()].view(values.shape) >= dropped
        return values * (kept.to(values.dtype) * (_BYTE_VALUES / (_BYTE_VALUES - dropped)))


def peak(values: Tensor, rows: Tensor, count: int) -> Tensor:
    """The maximum within each row."""
    return values.new_full((count,), -torch.inf).scatter_reduce(0, rows, values.detach(), "amax")


def log_sum(values: Tensor, rows: Tensor, count: int) -> Tensor:
    """``logsumexp`` within each row."""
    peaks = peak(values, rows, count)
    return values.new_zeros(count).index_add(0, rows, (values - peaks[rows]).exp()).log() + peaks
