"""The parent's network with a few weights set free: those that everyday text hardly ever uses."""

from collections.abc import Mapping
from dataclasses import fields

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from yomiwake.engines.compact.design import Design
from yomiwake.engines.compact.learned_tables import LearnedTables
from yomiwake.runtime.bundle import Bundle
from yomiwake.training.adapt.field import DIMENSIONS
from yomiwake.training.compact.graphs import read_weights
from yomiwake.training.compact.model import Architecture, CompactModel


def grown_model(parent: Bundle, design: Design, tables: LearnedTables) -> CompactModel:
    """The parent's network, with zeros for the rows that ``tables`` adds and for the scores of the field."""
    shape = Architecture(**{each.name: parent.settings[each.name] for each in fields(Architecture)})
    model, weights = CompactModel(shape, design, tables), read_weights(parent.folder)
    columns = {"widen.weight": len(design.text_vectors), "entry_hidden.weight": len(design.entry_vectors)}
    state: Mapping[str, Tensor] = model.state_dict()
    for name, value in state.items():
        value.zero_()
        if name in columns:
            value[:, ~_is_field_column(value.shape[1], shape.embedding, columns[name])] = weights[name]
        elif name in weights:
            value[: len(weights[name])] = weights[name]
    return model.eval().requires_grad_(False)


class Student(nn.Module):
    """The changes stay apart from the model until ``merge``, so that a step costs nothing for the frozen weights."""

    def __init__(self, model: CompactModel, *, text_rows: NDArray[np.int32], entry_rows: NDArray[np.int32]) -> None:
        super().__init__()
        self.model = model
        self.text, self.entries = _RowChanges(model.text, text_rows), _RowChanges(model.entries, entry_rows)
        self.field = _FieldWeights(model)

    def merge(self) -> CompactModel:
        for change in (self.text, self.entries, self.field):
            change.merge()
        return self.model


class _RowChanges(nn.Module):
    def __init__(self, table: nn.Embedding, rows: NDArray[np.int32]) -> None:
        super().__init__()
        self._weight, self._rows = table.weight.data, torch.from_numpy(rows[rows > 0]).long().unique()
        self.change = nn.Parameter(torch.zeros(len(self._rows) + 1, table.embedding_dim))
        self._numbers = torch.zeros(table.num_embeddings, dtype=torch.int64)
        """For each row of the table, its row of ``change``, or 0 if it is frozen."""
        self._numbers[self._rows] = torch.arange(1, len(self._rows) + 1)
        self._hook = table.register_forward_hook(self._add)

    def merge(self) -> None:
        self._hook.remove()
        self._weight[self._rows] += self.change.data[1:]

    def _add(self, _: nn.Module, inputs: tuple[Tensor], output: Tensor) -> Tensor:
        return output + functional.embedding_bag(self._numbers[inputs[0]], self.change, mode="sum", padding_idx=0)


class _FieldWeights(nn.Module):
    """From the scores of the field to the encoder's first layer."""

    def __init__(self, model: CompactModel) -> None:
        super().__init__()
        self._weight = model.widen.weight.data
        self._columns = _is_field_column(self._weight.shape[1], model.shape.embedding, len(model.design.text_vectors))
        self._limits = self._weight.abs().amax(dim=1, keepdim=True)
        """A larger weight would change how the others of its row are rounded."""
        self.change = nn.Parameter(torch.zeros(len(self._weight), int(self._columns.sum())))
        self._hook = model.widen.register_forward_hook(self._add)

    def merge(self) -> None:
        self._hook.remove()
        self._weight[:, self._columns] = self._limits * self.change.data.tanh()

    def _add(self, _: nn.Module, inputs: tuple[Tensor], output: Tensor) -> Tensor:
        return output + functional.linear(inputs[0].detach()[:, self._columns], self._limits * self.change.tanh())


def _is_field_column(width: int, embedding: int, vectors: int) -> Tensor:
    """A first layer takes an embedding and then some vectors, each of which ends in the scores of the field."""
    is_field = torch.zeros(width, dtype=torch.bool)
    if vectors:
        is_field[embedding:].view(vectors, -1)[:, -DIMENSIONS:] = True
    return is_field
