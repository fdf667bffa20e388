"""Everyday sentences with their whole readings. They are model-labelled, and no model trains on them."""

import re
from pathlib import Path
from typing import NamedTuple

from yomiwake.text.kana import to_hiragana
from yomiwake.text.tables import read_table


class Case(NamedTuple):
    kind: str
    text: str
    reading: str
    """In hiragana without punctuation. ``(a|b)`` allows either."""

    def accepts(self, reading: str) -> bool:
        return re.fullmatch(self.reading, bare(reading)) is not None


def read_cases() -> list[Case]:
    rows = read_table(Path(__file__).with_name("everyday.tsv"), dict.fromkeys(Case._fields, ()), required=Case._fields)
    return [Case(**row.cells) for row in rows]


def bare(reading: str) -> str:
    """In hiragana, without punctuation or spaces."""
    return re.sub(r"\W", "", to_hiragana(reading))
