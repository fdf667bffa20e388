"""The cells of a text with separators, or of a workbook's sheets, before anything is known of their columns."""

import csv
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import islice
from pathlib import Path

from yomiwake.errors import InputError

MAX_CHARACTERS = 200_000_000
TOP_ROWS = 30
"""How far down the header may be, and how many rows decide the separator and the width."""

Cells = tuple[int, list[str]]
"""A row that is not empty, with the line on which it starts."""

_LINE = re.compile(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]+")
_LINE_END = re.compile(r"\r\n?|\n")
_PLAIN_CELL = re.compile(r" *+([^\t\r\n]*+)(\t|\r\n?|\n|\Z)")
_QUOTED_CELL = re.compile(r' *+"(?![\t\r\n])((?:[^"]|"")*+)"(\t|\r\n?|\n|\Z)')


def read_sheets(path: Path) -> dict[str, list[Cells]]:
    """The rows of each sheet that has any, by its name."""
    from openpyxl import load_workbook

    sheets: dict[str, list[Cells]] = {}
    length = 0
    try:
        with closing(load_workbook(path, read_only=True, data_only=True)) as workbook:
            for sheet in workbook.worksheets:
                sheet.reset_dimensions()  # Some programs record a wrong size.
                for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
                    cells = ["" if value is None else str(value) for value in values]
                    length += len(cells) + sum(map(len, cells))
                    if length > MAX_CHARACTERS:
                        raise ValueError(f"it is longer than the limit of {MAX_CHARACTERS:,} characters")
                    if "".join(cells).strip():
                        sheets.setdefault(sheet.title, []).append((line, cells))
    except Exception as error:  # A damaged workbook fails in the ZIP reader, the XML parser or openpyxl itself.
        raise InputError(f"cannot read the workbook {path}: {error}") from error
    return sheets


def split_text(text: str, separator: str, path: Path) -> Iterator[Cells]:
    counts = Counter(line[0].count(separator) for line in islice(_LINE.finditer(text), TOP_ROWS) if line[0].strip())
    separators = max(counts, key=lambda count: (counts[count], count), default=0)
    rows = _split_tabs(text, separators) if separator == "\t" else _split_csv(text, separator, separators, path)
    return ((line, cells) for line, cells in rows if "".join(cells).strip())


def _split_csv(text: str, separator: str, separators: int, path: Path) -> Iterator[Cells]:
    """``separators`` is how many the usual line has."""
    reader = csv.reader(
        (line[0] for line in _LINE.finditer(text)), delimiter=separator, skipinitialspace=True, strict=True
    )
    line = 1
    try:
        for cells in reader:
            if reader.line_num > line and separators and _are_whole_rows(separator.join(cells), separator, separators):
                raise csv.Error(f"it would merge this row with those up to line {reader.line_num}")
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {line}: a double quote is misplaced or never closed ({error})") from error


def _split_tabs(text: str, tabs: int) -> Iterator[Cells]:
    """Spreadsheets quote a TSV's cells and most programs do not, so a quote counts only where it cannot be text."""
    at, line = 0, 1
    while first := _LINE.match(text, at):
        if '"' not in first[0]:
            cells, end = [cell.lstrip(" ") for cell in first[0].rstrip("\r\n").split("\t")], first.end()
        else:
            cells, end = _tabbed_row(text, at)
            if _takes_in_others(cells, text[at:end].rstrip("\r\n"), tabs):
                cells, end = _tabbed_row(text, at, quotes_span=False)
        yield line, cells
        at, line = end, line + len(_LINE_END.findall(text, at, end))


def _tabbed_row(text: str, at: int, *, quotes_span: bool = True) -> tuple[list[str], int]:
    """A row's cells and its end. ``quotes_span`` lets a quoted cell hold tabs and line breaks."""
    cells: list[str] = []
    while True:
        cell = _QUOTED_CELL.match(text, at)
        if cell and (quotes_span or not re.search("[\t\r\n]", cell[1])):
            cells.append(cell[1].replace('""', '"'))
        elif cell := _PLAIN_CELL.match(text, at):
            cells.append(cell[1])
        if not cell or cell[2] != "\t":
            return cells, cell.end() if cell else len(text)
        at = cell.end()


def _takes_in_others(cells: list[str], written: str, tabs: int) -> bool:
    """Whether a quoted cell has swallowed cells or rows that stand well by themselves."""
    return _are_whole_rows(written, "\t", tabs) or any("\t" in cell and _LINE_END.search(cell) for cell in cells)


def _are_whole_rows(written: str, separator: str, separators: int) -> bool:
    return all(line.count(separator) == separators for line in _LINE_END.split(written) if line)
