"""A stretch of a document's running text, which knows where in the source each character is written."""

from array import array
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from yomiwake.furigana.rubies import Ruby

STAND_IN = "〓"
"""In place of what is part of a sentence but cannot be read, such as a picture or code. It is the printers' mark."""


class Edit(NamedTuple):
    """Write ``text`` in place of ``source[start:end]``."""

    start: int
    end: int
    text: str


class Tag(NamedTuple):
    """Markup within a sentence, at ``source[start:end]``. A note, a comment or ``<wbr>`` is ``empty``."""

    start: int
    end: int
    role: Literal["open", "close", "empty"]
    name: str = ""


@dataclass
class Passage:
    """Character ``i`` of the text is written at ``source[starts[i]:ends[i]]``, perhaps as a reference or a note."""

    starts: "array[int]" = field(default_factory=lambda: array("i"))
    ends: "array[int]" = field(default_factory=lambda: array("i"))
    tags: list[Tag] = field(default_factory=list)
    given: list[Ruby] = field(default_factory=list)
    """The author's readings, in offsets of the text."""
    notation: list[Edit] = field(default_factory=list)
    """The edits that remove the author's readings from the source, if they are to be written in another style."""
    _pieces: list[str] = field(default_factory=list)

    def __len__(self) -> int:
        return len(self.starts)

    @property
    def text(self) -> str:
        self._pieces = ["".join(self._pieces)]
        return self._pieces[0]

    def add_text(self, text: str, start: int) -> None:
        """Add characters that the source holds as they are."""
        self._pieces.append(text)
        self.starts.extend(range(start, start + len(text)))
        self.ends.extend(range(start + 1, start + len(text) + 1))

    def add_spelled(self, text: str, start: int, end: int) -> None:
        """Add what ``source[start:end]`` stands for."""
        self._pieces.append(text)
        self.starts.extend([start] * len(text))
        self.ends.extend([end] * len(text))

    def add_from(self, other: "Passage", start: int, end: int) -> None:
        self._pieces.append(other.text[start:end])
        self.starts.extend(other.starts[start:end])
        self.ends.extend(other.ends[start:end])
