"""Write a proof list as a table that Excel opens, and in which no text becomes a formula."""

import csv
import io
import re
from collections.abc import Iterable

from yomiwake.documents import Document
from yomiwake.furigana.proof import Entry, Place

SUFFIXES = (".xlsx", ".csv", ".tsv")
_WIDTHS = {"word": 14, "correction": 18, "readings": 30, "count": 7, "why": 30, "context": 70, "places": 40}
_CONTEXT_CHARACTERS = 12
"""On each side."""
_MOST_CONTEXTS, _MOST_PLACES = 3, 10
_UNPRINTABLE = re.compile("[\\s\x00-\x1f\ud800-\udfff\ufffe\uffff]+")
_FORMULA_SIGNS = tuple("=+-@＝＋－＠")

_Row = list[str | int]


def proof_table(document: Document, entries: Iterable[Entry], suffix: str) -> bytes:
    """The content of a file with one of ``SUFFIXES``."""
    rows = [list[str | int](_WIDTHS), *(_row(document, entry) for entry in entries)]
    if suffix == ".xlsx":
        return _workbook(rows)
    text = io.StringIO()
    csv.writer(text, delimiter="\t" if suffix == ".tsv" else ",").writerows(rows)
    return text.getvalue().encode("utf-8-sig")  # Without the mark, Excel would take it for cp932.


def _row(document: Document, entry: Entry) -> _Row:
    """There is a context for each reading, from the place where it is most doubtful."""
    shown = [
        max((place for place in entry.places if place.reading == reading), key=lambda place: place.doubt)
        for reading, _ in entry.readings[:_MOST_CONTEXTS]
    ]
    places = list(dict.fromkeys(document.place(each.passage, each.start) for each in entry.places))
    cells: _Row = [
        entry.word,
        "",
        ", ".join(f"{reading} ×{count}" for reading, count in entry.readings),
        len(entry.places),
        ", ".join(sorted(entry.reasons)),
        " / ".join(map(_context, shown)),
        ", ".join(places[:_MOST_PLACES]) + ", …" * (len(places) > _MOST_PLACES),
    ]
    return [_as_text(cell) if isinstance(cell, str) else cell for cell in cells]


def _context(place: Place) -> str:
    text, start, end = place.passage.text, place.start, place.end
    before, after = text[max(start - _CONTEXT_CHARACTERS, 0) : start], text[end : end + _CONTEXT_CHARACTERS]
    return f"{before}【{text[start:end]}】{after}"


def _as_text(cell: str) -> str:
    cell = _UNPRINTABLE.sub(" ", cell).strip()
    return "'" + cell if cell.startswith(_FORMULA_SIGNS) else cell


def _workbook(rows: list[_Row]) -> bytes:
    from openpyxl import Workbook
    from openpyxl.utils import get_column_letter

    book, data = Workbook(), io.BytesIO()
    sheet = book.worksheets[0]
    for row in rows:
        sheet.append(row)
    for number, width in enumerate(_WIDTHS.values(), 1):
        sheet.column_dimensions[get_column_letter(number)].width = width
    sheet.freeze_panes = "B2"
    book.save(data)
    return data.getvalue()
