"""Writes words or tokens as CSV, each with its sense."""

import csv
import re
from collections.abc import Callable, Iterable
from typing import TextIO

from yomiwake.senses.layout import Tokens
from yomiwake.senses.tagger import Sense, Word
from yomiwake.senses.wlsp import name_of

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_HARMLESS = re.compile(r"\s*+(?:.|-+|[+\-＋－](?:\d[\d,]*+\.?\d*+|\.\d+)(?:[eE][+-]?\d+)?)\s*")
"""A sign alone, a dash and a signed number are ordinary tokens, and compute nothing."""


def write_words(
    out: TextIO, words: Iterable[Word], *, names: dict[str, str] | None = None, verbatim: bool = False
) -> None:
    """A row for each word of a document."""
    write = _row_writer(out, verbatim)
    write(["place", "sentence", "start", "end", "surface", "pos", *_added_columns(names)])
    for word in words:
        where = word.place, *map(str, (word.sentence, word.start, word.end))
        write([*where, word.surface, word.pos, *_added_cells(word.sense, word.confidence, names)])


def write_tokens(
    out: TextIO,
    tokens: Tokens,
    senses: Iterable[Sense | None],
    *,
    names: dict[str, str] | None = None,
    verbatim: bool = False,
) -> None:
    """The table with every row and column kept."""
    write, added = _row_writer(out, verbatim), _added_columns(names)
    write([*(_aside(name, added, tokens.header) for name in tokens.header), *added])
    for row, sense in zip(tokens.rows, senses, strict=True):
        label, confidence = sense or (None, None)
        write([*row.raw, *_added_cells(label, confidence, names)])


def _row_writer(out: TextIO, verbatim: bool) -> Callable[[Iterable[str]], object]:
    """Unless ``verbatim``, an apostrophe goes before any cell that a spreadsheet would run as a formula."""
    writer = csv.writer(out)
    return lambda cells: writer.writerow(cells if verbatim else map(_inert, cells))


def _added_columns(names: dict[str, str] | None) -> list[str]:
    return ["sense", "confidence", *(() if names is None else ["sense_name"])]


def _added_cells(label: str | None, confidence: float | None, names: dict[str, str] | None) -> list[str]:
    cells = [label or "", "" if confidence is None else f"{confidence:.4f}"]
    return cells if names is None else [*cells, name_of(label or "", names)]


def _inert(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) and not _HARMLESS.fullmatch(cell) else cell


def _aside(name: str, added: list[str], header: list[str]) -> str:
    """A column with the name of one that is added becomes ``input_sense`` or the like."""
    if name in added:
        while name in added or name in header:
            name = f"input_{name}"
    return name
