"""The model's output: for each word a line of surface, reading, lemma and canonical form."""

from collections.abc import Iterator, Sequence
from itertools import cycle
from typing import NamedTuple

from yomiwake.engines.paper.vocabulary import EOS, NEWLINE, SEPARATOR, UNKNOWN, Vocabulary

NO_CANONICAL = "*"
_LOST = "\ufffd"


class Line(NamedTuple):
    surface: str
    reading: str
    lemma: str
    canonical: str | None


def to_tokens(line: Line, vocabulary: Vocabulary) -> tuple[int, ...]:
    tokens = [token for field in line for token in (*vocabulary.encode(field or NO_CANONICAL), SEPARATOR)]
    return *tokens[:-1], NEWLINE


def after_surface(tokens: Sequence[int]) -> tuple[int, ...]:
    """The labels of a line's tokens, from the first separator on."""
    return tuple(tokens[tokens.index(SEPARATOR) :])


def from_tokens(tokens: Sequence[int], vocabulary: Vocabulary, text: str | None) -> Iterator[tuple[Line, slice]]:
    """Each line of an output, with the place of its tokens.

    Surfaces are cut from ``text``, the input that they were forced to follow. With ``None`` they are taken as written,
    and a line may have any number of fields.
    """
    fields: list[list[int]] = [[]]
    first = cursor = 0
    for index, token in enumerate([*tokens, EOS]):
        if token == SEPARATOR:
            fields.append([])
        elif token not in (NEWLINE, EOS):
            fields[-1].append(token)
        else:
            if fields[0]:
                written = "".join(vocabulary.pieces[token] or _LOST for token in fields[0])
                surface = written if text is None else text[cursor : cursor + len(written)]
                cursor += len(surface)
                yield _line(surface, [*fields, [], [], []][1:4], vocabulary), slice(first, index + 1)
            fields, first = [[]], index + 1


def _line(surface: str, labels: list[list[int]], vocabulary: Vocabulary) -> Line:
    reading, lemma, canonical = (_label(tokens, surface, vocabulary) for tokens in labels)
    spelling, _, sound = canonical.partition("/")
    return Line(surface, reading or surface, lemma or surface, canonical if spelling and sound else None)


def _label(tokens: list[int], surface: str, vocabulary: Vocabulary) -> str:
    """Unknown characters and spaces are copies from the surface. A label that makes one up is void."""
    unknown = [character for character in surface if character not in vocabulary.ids]
    if UNKNOWN in tokens and not unknown:
        return ""
    copies = cycle(unknown)
    label = "".join(vocabulary.pieces[token] or next(copies) for token in tokens)
    return "" if " " in label and " " not in surface else label
