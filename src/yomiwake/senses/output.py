"""Writes a table of tokens back as CSV, with each row's sense."""

import csv
import re
from collections.abc import Iterable
from typing import TextIO

from yomiwake.senses.layout import Tokens
from yomiwake.senses.tagger import Sense
from yomiwake.senses.wlsp import name_of

_FORMULA = re.compile(r"\s*[=+\-@＝＋－＠]")
_HARMLESS = re.compile(r"\s*+(?:.|-+|[+\-＋－](?:\d[\d,]*+\.?\d*+|\.\d+)(?:[eE][+-]?\d+)?)\s*")
"""A sign alone, a dash and a signed number are ordinary tokens, and compute nothing."""


def write_csv(
    out: TextIO,
    tokens: Tokens,
    senses: Iterable[Sense | None],
    *,
    names: dict[str, str] | None = None,
    verbatim: bool = False,
) -> None:
    """Unless ``verbatim``, an apostrophe goes before any cell that a spreadsheet would run as a formula."""
    writer = csv.writer(out)

    def write(cells: Iterable[str]) -> None:
        writer.writerow(cells if verbatim else map(_inert, cells))

    added = ["sense", "confidence", *(() if names is None else ["sense_name"])]
    write([*(_aside(name, added, tokens.header) for name in tokens.header), *added])
    for row, sense in zip(tokens.rows, senses, strict=True):
        label, confidence = (sense.label, f"{sense.confidence:.4f}") if sense else ("", "")
        write([*row.raw, label, confidence, *(() if names is None else [name_of(label, names)])])


def _inert(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) and not _HARMLESS.fullmatch(cell) else cell


def _aside(name: str, added: list[str], header: list[str]) -> str:
    """A column with the name of one that is added becomes ``input_sense`` or the like."""
    if name in added:
        while name in added or name in header:
            name = f"input_{name}"
    return name
