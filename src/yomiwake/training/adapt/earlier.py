"""The fields that a model was taught before. Its bundle has their scores and corrected words, but no sentence."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from yomiwake.lexicon.entry import Entry
from yomiwake.runtime.bundle import Bundle
from yomiwake.training.adapt.field import DIMENSIONS
from yomiwake.training.adapt.passages import Choice

FIELD_DIMENSIONS = "field_dimensions"
"""The setting that says how many of a vector's last dimensions are the scores of fields."""
_FILE, _FORMAT_VERSION = "fields.json", 1


class EarlierField(NamedTuple):
    words: list[Choice]
    columns: slice
    """Where its scores are in the model's word vectors."""


def read_fields(bundle: Bundle, vector_width: int) -> list[EarlierField]:
    """Oldest first. Version 0.2 did not record the words, so a field that it taught has none."""
    firsts = range(vector_width - bundle.settings.get(FIELD_DIMENSIONS, 0), vector_width, DIMENSIONS)
    stored = json.loads(bundle.file(_FILE).read_bytes())["words"] if _FILE in bundle.checksums else [[] for _ in firsts]
    return [
        EarlierField([tuple(Entry(*entry) for entry in choice) for choice in words], slice(first, first + DIMENSIONS))
        for words, first in zip(stored, firsts, strict=True)
    ]


def write_fields(folder: Path, words: Sequence[Sequence[Choice]]) -> None:
    """``words`` has the corrected words of each field."""
    content = {"format_version": _FORMAT_VERSION, "words": words}
    (folder / _FILE).write_text(json.dumps(content, ensure_ascii=False), encoding="utf-8")
