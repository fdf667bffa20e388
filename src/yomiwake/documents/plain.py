"""The passages of plain text: one for each line."""

import re
from collections.abc import Iterator
from html import escape

from yomiwake.documents.passages import Edit, Passage

LINE = re.compile("[^\r\n\ufeff]+")
_NEEDS_ESCAPE = re.compile("[&<]")
_UNESCAPED = re.compile("<|&(?!amp;|lt;)")


def text_passages(source: str) -> Iterator[Passage]:
    for line in LINE.finditer(source):
        passage = Passage(*line.span())
        passage.add_text(line[0], line.start())
        yield passage


def html_escapes(source: str, edits: list[Edit]) -> list[Edit]:
    """Plain text that becomes HTML must stay text. An author's reading that is written anew is escaped there."""
    if not edits and not _UNESCAPED.search(source):  # It is what an earlier run wrote.
        return []
    removed = {offset for edit in edits for offset in range(edit.start, edit.end)}
    return [
        Edit(*sign.span(), escape(sign[0])) for sign in _NEEDS_ESCAPE.finditer(source) if sign.start() not in removed
    ]
