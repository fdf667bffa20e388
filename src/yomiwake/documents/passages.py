"""A stretch of a document's running text, which knows where in the source each character is written."""

from array import array
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

STAND_IN = "〓"
"""In place of what is part of a sentence but cannot be read, such as a picture or code. It is the printers' mark."""


class Ruby(NamedTuple):
    """A reading over ``text[start:end]``, its base."""

    start: int
    end: int
    reading: str
    counted: bool = False
    """Whether the base is a number and its counter, whose reading is never divided."""


class Placed(NamedTuple):
    """A reading over ``source[start:end]``."""

    start: int
    end: int
    reading: str


class Edit(NamedTuple):
    """Write ``text`` in place of ``source[start:end]``."""

    start: int
    end: int
    text: str


class Tag(NamedTuple):
    """Markup within a sentence, at ``source[start:end]``.

    A ruby may enclose an ``empty`` tag, such as a comment, or an ``open`` one together with its ``close``. It encloses
    no ``wall``, such as the edge of a cloze, and no ``time``, such as that of a word in lyrics.
    """

    start: int
    end: int
    role: Literal["open", "close", "empty", "wall", "time"]
    name: str = ""


class Notation(NamedTuple):
    """An author's reading that is written in the text itself, and the edits that would remove it from the source."""

    ruby: Ruby
    removals: list[Edit]


@dataclass(slots=True, eq=False)
class Passage:
    """Character ``i`` of the text is written at ``source[starts[i]:ends[i]]``, perhaps as a reference or a note."""

    start: int = 0
    end: int = 0
    """All of it lies in ``source[start:end]``, with its markup."""
    aside: bool = False
    """Whether it stands outside the order of reading, as a page's header does."""
    part: int = 0
    """Which file of the document is its source."""
    starts: "array[int]" = field(default_factory=lambda: array("i"))
    ends: "array[int]" = field(default_factory=lambda: array("i"))
    tags: list[Tag] = field(default_factory=list)
    given: list[Ruby] = field(default_factory=list)
    """The author's readings, in offsets of the text. An empty one keeps ruby off text such as a link's label."""
    notations: list[Notation] = field(default_factory=list)
    _pieces: list[str] = field(default_factory=list)
    _ends_number: bool = False
    _last_comma: int = -1

    def __len__(self) -> int:
        return len(self.starts)

    @property
    def text(self) -> str:
        self._pieces = ["".join(self._pieces)]
        return self._pieces[0]

    @property
    def last_character(self) -> str:
        return self._pieces[-1][-1:] if self._pieces else ""

    def add_text(self, text: str, start: int) -> None:
        """Add characters that the source holds as they are."""
        self._add(text, start)
        self.starts.extend(range(start, start + len(text)))
        self.ends.extend(range(start + 1, start + len(text) + 1))

    def add_spelled(self, text: str, start: int, end: int) -> None:
        """Add what ``source[start:end]`` stands for."""
        self._add(text, start)
        self.starts.extend([start] * len(text))
        self.ends.extend([end] * len(text))

    def add_from(self, other: "Passage", start: int, end: int) -> None:
        self._pieces.append(other.text[start:end])
        self.starts.extend(other.starts[start:end])
        self.ends.extend(other.ends[start:end])

    def add_given(self, start: int, reading: str) -> None:
        """Give a reading to the text that was added since it had this length."""
        start += self._last_comma == start
        if start < len(self):
            self.given.append(Ruby(start, len(self), reading))

    def end_number(self) -> None:
        """Digits that follow begin another number: <s>1000</s>800円 is read as 1000、800円."""
        self._ends_number = self.last_character.isnumeric()

    def _add(self, text: str, start: int) -> None:
        if not text:
            return
        if self._ends_number and text[0].isnumeric():
            self._last_comma = len(self)
            self._pieces.append("、")
            self.starts.append(start)
            self.ends.append(start)
        self._ends_number = False
        self._pieces.append(text)
