"""One file of a document: all of a text, or a chapter of a book."""

from collections.abc import Callable, Iterable, Sequence
from typing import NamedTuple

from yomiwake.documents.encoded import EncodedText
from yomiwake.documents.notations import Style, insertions
from yomiwake.documents.passages import Edit, Passage, Placed

Marker = Callable[[str, Passage, Sequence[Placed], Style, Sequence[Edit]], Iterable[Edit]]
"""Writes the rubies of one passage, as ``notations.insertions`` does."""


class Part(NamedTuple):
    path: str
    """Within its archive, if it has one."""
    file: EncodedText
    passages: Iterable[Passage]
    mark: Marker = insertions
    ruby_problem: str = ""
    """Why it cannot take the style ``html``, and what to do instead."""
