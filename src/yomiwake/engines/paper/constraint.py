"""Forced-surface decoding (section 3.2 of the paper), for the ONNX loop and the torch reference alike."""

from collections.abc import Callable, Mapping
from typing import NamedTuple, Protocol

from yomiwake.engines.paper.vocabulary import EOS, NEWLINE, SEPARATOR, UNKNOWN, Vocabulary
from yomiwake.text.pieces import Piece

_SURFACE, _CANONICAL = 0, 3


class State(NamedTuple):
    """Where a hypothesis stands. It starts as ``State()``."""

    start: int = 0
    """The offset in the input of the word that is being written."""
    cursor: int = 0
    """The offset of the unread input."""
    field: int = _SURFACE
    size: int = 0
    """Tokens written in this field."""
    labels: tuple[int, ...] = ()
    """The tokens of this line after its surface."""


class Allowed(NamedTuple):
    """The tokens that may come next."""

    tokens: tuple[int, ...]
    any_text: bool = False
    """Whether every text token is allowed too. If so, ``tokens`` lists none of them."""
    share_all: bool = False
    """Whether they share all the probability. Otherwise each keeps what the model gave it."""

    @property
    def forced(self) -> bool:
        return len(self.tokens) == 1 and not self.any_text


Continuations = Mapping[tuple[int, ...], Allowed]
"""What may follow each beginning of some lines' labels."""


class Constraint(Protocol):
    def allowed(self, state: State) -> Allowed: ...

    def advance(self, state: State, token: int) -> State: ...


class ForcedSurfaces:
    """Allows only lines of four fields, none empty or endless, whose surfaces spell the input."""

    def __init__(self, piece: Piece, vocabulary: Vocabulary) -> None:
        self._vocabulary, self._length = vocabulary, len(piece.text)
        self._cuts = {*piece.cuts, self._length}
        self._joins = set(piece.joins)
        self._matches: list[tuple[int, ...]] = []
        for stop in sorted(self._cuts):
            self._matches += [vocabulary.matches(piece.text, start, stop) for start in range(len(self._matches), stop)]

    def allowed(self, state: State) -> Allowed:
        start, cursor, field, size, _ = state
        if field != _SURFACE:
            end = NEWLINE if field == _CANONICAL else SEPARATOR
            if size >= label_limit(cursor - start):
                return Allowed((end,))
            return Allowed((UNKNOWN, end) if size else (UNKNOWN,), any_text=True)
        if not size:
            return Allowed(self._matches[cursor] if cursor < self._length else (EOS,))
        if cursor in self._cuts:
            return Allowed((SEPARATOR,))
        return Allowed(self._matches[cursor] if cursor in self._joins else (*self._matches[cursor], SEPARATOR))

    def advance(self, state: State, token: int) -> State:
        return _advance(state, token, self._vocabulary)


class ListedLines(ForcedSurfaces):
    """Beyond the paper: a surface that the lexicon lists can have only the lexicon's lines, which the model ranks."""

    def __init__(self, piece: Piece, vocabulary: Vocabulary, continuations: Callable[[str], Continuations]) -> None:
        super().__init__(piece, vocabulary)
        self._text, self._continuations = piece.text, continuations

    def allowed(self, state: State) -> Allowed:
        if state.labels and (listed := self._continuations(self._text[state.start : state.cursor])):
            return listed[state.labels]
        return super().allowed(state)


class Unforced:
    """Plain generation of at most ``limit`` tokens, for the ablation. Its ``size`` counts the whole output."""

    def __init__(self, limit: int, vocabulary: Vocabulary) -> None:
        self._limit, self._vocabulary = limit, vocabulary

    def allowed(self, state: State) -> Allowed:
        if state.size + 1 >= self._limit:
            return Allowed((EOS,))
        return Allowed((EOS, UNKNOWN, SEPARATOR, NEWLINE), any_text=True)

    def advance(self, state: State, token: int) -> State:
        return _advance(state, token, self._vocabulary)._replace(size=state.size + 1)


def _advance(state: State, token: int, vocabulary: Vocabulary) -> State:
    start, cursor, field, size, labels = state
    if token == NEWLINE:
        return State(cursor, cursor)
    if token == SEPARATOR:
        return State(start, cursor, field + 1, 0, (*labels, token))
    if field == _SURFACE:
        return State(start, cursor + vocabulary.width(token), field, size + 1)
    return State(start, cursor, field, size + 1, (*labels, token))


def label_limit(characters: int) -> int:
    """The most tokens in a label of a surface: room for a canonical form that is spelled out kana by kana."""
    return 4 * characters + 8
