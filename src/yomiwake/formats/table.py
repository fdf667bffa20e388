"""A table for people, aligned for a terminal in which kana and kanji are two cells wide."""

import unicodedata
from functools import lru_cache

from wcwidth import wcswidth

from yomiwake.analysis import Analysis
from yomiwake.formats.universal import joined_tag
from yomiwake.morpheme import Morpheme

_WIDEST = 32
"""A longer cell, such as a URL, overflows instead of widening every row."""


def render(analysis: Analysis) -> str:
    """One table for each sentence, and an empty line after each."""
    return "".join(_table(sentence.morphemes) for sentence in analysis.sentences) or "\n"


def _table(words: tuple[Morpheme, ...]) -> str:
    rows = []
    for word in words:
        rows.append(_row(word, word.surface))
        rows += [_row(other, "  or") for other in word.alternatives]
    widths = [min(max(width for _, width in column), _WIDEST) for column in zip(*rows, strict=True)]
    lines = (
        "  ".join(cell + " " * (room - width) for (cell, width), room in zip(row, widths, strict=True) if room)
        for row in rows
    )
    return "".join(f"{line}\n" for line in lines) + "\n"


def _row(word: Morpheme, label: str) -> list[tuple[str, int]]:
    cells = label, word.reading, word.lemma, word.canonical or "-", joined_tag(word), word.conj_form or ""
    return [*map(_cell, cells), (f"{word.confidence:.2f}", 4)]


@lru_cache(maxsize=8192)
def _cell(text: str) -> tuple[str, int]:
    """The text and its width, with spaces made visible and control characters made harmless."""
    if text.isspace() or not text.isprintable():
        text = "".join(map(_visible, text))
    return text, max(wcswidth(text), 0)


def _visible(character: str) -> str:
    if unicodedata.category(character) == "Zs":
        return "␣"
    joins_emoji = character == "\u200d" or "\U000e0020" <= character <= "\U000e007f"
    is_control = unicodedata.category(character) in ("Cc", "Cf", "Cs", "Zl", "Zp") and not joins_emoji
    return ascii(character)[1:-1] if is_control else character
