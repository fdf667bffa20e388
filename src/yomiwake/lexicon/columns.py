"""Many entries held field by field, so that work on a value is done once however many entries share it."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from functools import lru_cache
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from yomiwake.lexicon.entry import Entry, Tags

_Value = TypeVar("_Value", bound=Hashable)


class Column(NamedTuple):
    """Entry ``i`` has ``values[ids[i]]``. No value holds a line feed."""

    values: list[str]
    ids: NDArray[np.int32]

    def map(self, function: Callable[[str], Any], dtype: type = np.int64) -> NDArray[Any]:
        """The function's result for each entry."""
        return np.array(list(map(function, self.values)), dtype)[self.ids]

    def respell(self, function: Callable[[str], str]) -> "Column":
        """Apply a conversion of characters to all the values at once."""
        return Column(function("\n".join(self.values)).split("\n"), self.ids)


class Columns(NamedTuple):
    """An absent canonical form is empty, and the tags are joined by commas, with ``*`` for an absent one."""

    surface: Column
    reading: Column
    lemma: Column
    canonical: Column
    tags: Column
    semantics: Column

    def select(self, rows: NDArray[np.integer]) -> "Columns":
        return Columns(*(Column(column.values, column.ids[rows]) for column in self))


def factorise(values: Iterable[_Value]) -> tuple[list[_Value], NDArray[np.int32]]:
    numbers: dict[_Value, int] = {}
    ids = np.array([numbers.setdefault(value, len(numbers)) for value in values], np.int32)
    return list(numbers), ids


def to_columns(entries: Sequence[Entry]) -> Columns:
    rows = [(*entry[:3], entry.canonical or "", join_tags(entry.tags), entry.semantics) for entry in entries]
    return Columns(*(Column(*factorise(row[field] for row in rows)) for field in range(len(Columns._fields))))


def join_tags(tags: Tags) -> str:
    return ",".join(tag or "*" for tag in tags)


@lru_cache(maxsize=4096)
def split_tags(text: str) -> Tags:
    pos, subpos, conj_type, conj_form = text.split(",")
    return pos, _present(subpos), _present(conj_type), _present(conj_form)


def _present(tag: str) -> str | None:
    return None if tag == "*" else tag
