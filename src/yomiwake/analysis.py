"""The analysis of one text."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise
from operator import attrgetter
from typing import NamedTuple

from yomiwake.morpheme import Morpheme


class SentenceSpan(NamedTuple):
    """One sentence. Its offsets, like those of its words, count from the start of the whole text."""

    text: str
    morphemes: tuple[Morpheme, ...]
    start: int
    end: int


@dataclass(frozen=True, slots=True)
class Analysis:
    """A text and its words, whose surfaces rebuild it exactly. Iterating gives the words."""

    text: str
    morphemes: tuple[Morpheme, ...]
    breaks: tuple[int, ...] = ()
    """The offsets at which the second and later sentences start."""

    def __iter__(self) -> Iterator[Morpheme]:
        return iter(self.morphemes)

    def __len__(self) -> int:
        return len(self.morphemes)

    def __getitem__(self, index: int) -> Morpheme:
        return self.morphemes[index]

    @property
    def reading(self) -> str:
        """The text as it is read. A word that is not said, such as the 00 of 21:00, adds nothing."""
        return "".join([word.reading for word in self.morphemes if word.reading != " " or word.surface == " "])

    @property
    def sentence_offsets(self) -> list[tuple[int, int]]:
        return list(pairwise((0, *self.breaks, len(self.text)))) if self.text else []

    @property
    def sentences(self) -> tuple[SentenceSpan, ...]:
        def index(offset: int) -> int:
            return bisect_left(self.morphemes, offset, key=attrgetter("start"))

        return tuple(
            SentenceSpan(self.text[start:end], self.morphemes[index(start) : index(end)], start, end)
            for start, end in self.sentence_offsets
        )
