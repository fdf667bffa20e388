"""Subwords that stand for exactly their own text."""

from collections.abc import Iterable
from itertools import groupby
from pathlib import Path
from typing import Self

from tokenizers import Tokenizer
from tokenizers.models import Unigram

PAD, EOS, UNKNOWN, SEPARATOR, NEWLINE, FIRST_TEXT = range(6)
"""The first ids. ``PAD`` also starts the output, and ``UNKNOWN`` is one character that has no token."""

FILE = "tokenizer.json"
PREFIX = "解析:"

# No subword holds a line break, so no text can spell these names.
_CONTROLS = ("\n<pad>", "\n</s>", "\n<unk>", "\n<separator>", "\n<newline>")


class Vocabulary:
    """A unigram tokenizer with no normalisation and no special text, unlike the one that comes with a T5."""

    def __init__(self, tokenizer: Tokenizer) -> None:
        self._tokenizer = tokenizer
        self.ids = {piece: id_ for piece, id_ in tokenizer.get_vocab().items() if id_ >= FIRST_TEXT}
        self.pieces = [""] * FIRST_TEXT + sorted(self.ids, key=self.ids.__getitem__)
        self._longest = max(map(len, self.pieces))

    @classmethod
    def from_pieces(cls, pieces: Iterable[tuple[str, float]]) -> Self:
        """From subwords and their log-probabilities."""
        return cls(Tokenizer(Unigram([*((name, 0.0) for name in _CONTROLS), *pieces], UNKNOWN, False)))

    @classmethod
    def load(cls, path: Path) -> Self:
        return cls(Tokenizer.from_file(str(path)))

    def save(self, path: Path) -> None:
        self._tokenizer.save(str(path), pretty=False)

    def __len__(self) -> int:
        return len(self.pieces)

    def encode(self, text: str) -> list[int]:
        tokens: list[int] = []
        for known, characters in groupby(text, self.ids.__contains__):
            run = "".join(characters)
            tokens += [token.id for token in self._tokenizer.model.tokenize(run)] if known else [UNKNOWN] * len(run)
        return tokens

    def source(self, text: str) -> list[int]:
        """What the encoder reads for a sentence."""
        return [*self.encode(PREFIX), *self.encode(text), EOS]

    def matches(self, text: str, start: int, stop: int) -> tuple[int, ...]:
        """The tokens that ``text[start:stop]`` begins with. There is always one for its first character."""
        ends = range(start + 2, min(stop, start + self._longest) + 1)
        longer = (self.ids[piece] for end in ends if (piece := text[start:end]) in self.ids)
        return self.ids.get(text[start], UNKNOWN), *longer

    def width(self, token: int) -> int:
        """How many characters of the input a token of a surface covers."""
        return len(self.pieces[token]) or 1
