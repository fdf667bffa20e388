"""Groups of items that together reach a size."""

from collections.abc import Callable, Iterable, Iterator
from itertools import repeat
from typing import TypeVar

_Item = TypeVar("_Item")


def batches(
    items: Iterable[_Item], size_of: Callable[[_Item], int], full: int | Iterator[int]
) -> Iterator[list[_Item]]:
    """Group items lazily and in order. A batch ends with the item that makes it ``full``, and none is empty.

    An iterator gives each batch its own ``full``. If ``items`` raises, those that came before are yielded first.
    """
    limits = repeat(full) if isinstance(full, int) else full
    batch, room = [], next(limits)
    try:
        for item in items:
            batch.append(item)
            room -= size_of(item)
            if room <= 0:
                yield batch
                batch, room = [], next(limits)
    except Exception:
        if batch:
            yield batch
        raise
    if batch:
        yield batch
