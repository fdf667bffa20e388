"""The cells of a text with separators, or of a workbook's sheets, before anything is known of their columns."""

import csv
import io
import re
from collections.abc import Callable, Iterator
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from statistics import multimode
from typing import BinaryIO, NamedTuple

from yomiwake.errors import InputError
from yomiwake.text.lines import decode_blocks

_MAX_MEGABYTES, _MAX_WORKBOOK_CHARACTERS = 400, 200_000_000
_TOP_ROWS = 30

Cells = tuple[int, list[str]]
"""A row that is not empty, with the line on which it starts."""


class Grid(NamedTuple):
    """A sheet of a workbook, or a text as one separator splits it."""

    sheet: str
    rows: Callable[[], Iterator[Cells]]

    def top(self) -> list[Cells]:
        """The first rows, among which the header must be."""
        rows: list[Cells] = []
        with suppress(InputError):  # Quotes look misplaced under the wrong separator. The real reading reports them.
            rows.extend(islice(self.rows(), _TOP_ROWS))
        return rows

    def wide_rows(self) -> int:
        return sum(len(cells) > 1 for _, cells in self.top())


def read_sheets(path: Path, encoding: str, encoding_option: str) -> list[list[Grid]]:
    """The ways to read each sheet that has any rows. A text is one sheet, with a way for each separator."""
    if path.suffix.lower() in {".xls", ".ods", ".numbers"}:
        raise InputError(f"{path} is a kind of workbook that cannot be read: save the sheet as CSV UTF-8")
    try:
        with path.open("rb") as file:
            if path.suffix.lower() == ".xlsx":
                return _read_workbook(file, path)
            megabytes = list(islice(iter(partial(file.read, 1 << 20), b""), _MAX_MEGABYTES + 1))
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    if len(megabytes) > _MAX_MEGABYTES:
        raise InputError(f"{path} is larger than the limit of {_MAX_MEGABYTES} MB")
    lines = list(io.StringIO("".join(decode_blocks(megabytes, str(path), encoding, encoding_option)), newline=""))
    return [[Grid("", partial(_split, lines, each, path)) for each in "\t,;|"]] if any(map(str.strip, lines)) else []


def _read_workbook(file: BinaryIO, path: Path) -> list[list[Grid]]:
    from openpyxl import load_workbook

    sheets: dict[str, list[Cells]] = {}
    length = 0
    try:
        for sheet in load_workbook(file, read_only=True, data_only=True).worksheets:
            sheet.reset_dimensions()  # Some programs record a wrong size.
            for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
                cells = ["" if value is None else str(value) for value in values]
                if (length := length + len(cells) + sum(map(len, cells))) > _MAX_WORKBOOK_CHARACTERS:
                    raise ValueError(f"it is longer than the limit of {_MAX_WORKBOOK_CHARACTERS:,} characters")
                if "".join(cells).strip():
                    sheets.setdefault(sheet.title, []).append((line, cells))
    except Exception as error:  # A damaged workbook fails in the ZIP reader, the XML parser or openpyxl itself.
        raise InputError(f"cannot read the workbook {path}: {error}") from error
    return [[Grid(name if len(sheets) > 1 else "", rows.__iter__)] for name, rows in sheets.items()]


def _split(lines: list[str], separator: str, path: Path) -> Iterator[Cells]:
    """A stray double quote is an error in a CSV. In a TSV it is text, since most programs write those unquoted."""
    usual_count = max(multimode(line.count(separator) for line in lines[:_TOP_ROWS] if line.strip()), default=0)
    read_csv, start = partial(csv.reader, delimiter=separator, skipinitialspace=True, strict=True), 0
    while start < len(lines):
        reader = read_csv(lines[number] for number in range(start, len(lines)))
        try:
            cells, written = next(reader), lines[start : start + reader.line_num]
            # Two stray quotes look like one quoted cell, but the cells or rows between them stand well by themselves.
            spans_lines, spans_tabs = len(written) > 1, separator == "\t" and "\t" in "".join(cells)
            are_whole_rows = all(line.count(separator) == usual_count for line in written if line.strip())
            if (spans_lines and spans_tabs) or ((spans_lines or spans_tabs) and are_whole_rows):
                raise csv.Error(f"it would merge this row with those up to line {start + len(written)}")
        except csv.Error as error:
            if separator != "\t":
                raise InputError(f"{path}, line {start + 1}: a double quote is stray or unclosed ({error})") from None
            written = [lines[start]]
            cells = [re.sub(r'^ *"([^"]+)"$', r"\1", cell) for cell in lines[start].rstrip("\r\n").split("\t")]
        if "".join(cells).strip():
            yield start + 1, cells
        start += len(written)
