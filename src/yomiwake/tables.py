"""The one reader of users' CSV and TSV files, as people and spreadsheets save them."""

import csv
import re
import unicodedata
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from yomiwake.errors import InputError
from yomiwake.text.lines import decode_blocks

MAX_CHARACTERS = 200_000_000
_SEPARATORS = "\t,;|"
_TOP_ROWS = 30
"""How far down the header may be, and how many rows decide the separator."""


class Row(NamedTuple):
    line: int
    cells: dict[str, str]
    """The stripped cell of each wanted column that the table has."""


class _Layout(NamedTuple):
    separator: str
    header_line: int
    width: int
    places: dict[str, int]


def read_table(
    path: str | Path,
    columns: Mapping[str, Sequence[str]],
    *,
    required: Sequence[str],
    headerless: Sequence[str] = (),
    encoding: str = "utf-8",
    encoding_option: str = "--encoding",
) -> Iterator[Row]:
    """Yield the rows that are not empty.

    ``columns`` gives each wanted column's other names; case, width and spacing do not matter. The header is the first
    row that names all of ``required``: rows above it and other columns are skipped. A table without one has the
    columns ``headerless``, in that order, and is refused if that is empty.
    """
    text = _read(Path(path), encoding, encoding_option)
    names = {_fold(name): column for column, others in columns.items() for name in (column, *others)}
    tops = {separator: _top(text, separator) for separator in _SEPARATORS}
    if not text.strip():
        return
    layout = _find_header(path, tops, names, required) or _assume_columns(path, tops, required, headerless)
    places = [(column, place) for column, place in layout.places.items() if column in columns]
    for line, cells in _rows(text, layout.separator, path):
        if line <= layout.header_line:
            continue
        if any(cells[layout.width :]):
            raise InputError(
                f"{path}, line {line}: {len(cells)} cells, but the table has {layout.width} columns. "
                f"A cell that holds {layout.separator!r} needs double quotes around it"
            )
        cells += [""] * (layout.width - len(cells))
        row = Row(line, {column: cells[place] for column, place in places})
        if not (layout.header_line and all(names.get(_fold(row.cells[column])) == column for column in required)):
            yield row  # Otherwise it is the header again, as where two files were joined.


def _read(path: Path, encoding: str, option: str) -> str:
    if path.suffix.lower() in {".xlsx", ".xls", ".ods", ".numbers"}:
        raise InputError(f"{path} is a workbook: save the sheet as CSV UTF-8")
    parts, length = [], 0
    try:
        with path.open("rb") as file:
            for part in decode_blocks(iter(partial(file.read, 1 << 20), b""), str(path), encoding, option):
                parts.append(part)
                length += len(part)
                if length > MAX_CHARACTERS:
                    raise InputError(f"{path} is longer than the limit of {MAX_CHARACTERS:,} characters")
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    return "".join(parts)


def _rows(text: str, separator: str, path: str | Path) -> Iterator[tuple[int, list[str]]]:
    """Each row that is not empty, with the line on which it starts."""
    lines = (match[0] for match in re.finditer(r"[^\r\n]*(?:\r\n?|\n)|[^\r\n]+", text))
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for row in reader:
            if any(cells := [cell.strip() for cell in row]):
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {line}: a double quote is misplaced or never closed ({error})") from error


def _top(text: str, separator: str) -> list[tuple[int, list[str]]]:
    rows: list[tuple[int, list[str]]] = []
    with suppress(InputError):  # Quotes look misplaced under the wrong separator. The real reading reports them.
        rows.extend(islice(_rows(text, separator, ""), _TOP_ROWS))
    return rows


def _find_header(
    path: str | Path, tops: Mapping[str, list[tuple[int, list[str]]]], names: Mapping[str, str], required: Sequence[str]
) -> _Layout | None:
    layouts = []
    for separator, rows in tops.items():
        for line, cells in rows:
            found = [names.get(_fold(cell)) for cell in cells]
            if all(column in found for column in required):
                if twice := [column for column in required if found.count(column) > 1]:
                    raise InputError(f"{path}, line {line}: two columns are named as '{twice[0]}'; keep one")
                places = {column: found.index(column) for column in found if column}
                layouts.append(_Layout(separator, line, len(cells), places))
                break
    return max(layouts, key=lambda layout: (len(layout.places), layout.width), default=None)


def _assume_columns(
    path: str | Path, tops: Mapping[str, list[tuple[int, list[str]]]], required: Sequence[str], order: Sequence[str]
) -> _Layout:
    if not order:
        raise InputError(f"{path}: found no header row with the columns {', '.join(required)}")
    separator = max(tops, key=lambda separator: sum(len(cells) > 1 for _, cells in tops[separator]))
    return _Layout(separator, 0, len(order), {column: place for place, column in enumerate(order)})


def _fold(name: str) -> str:
    return re.sub(r"[\s_\-\ufeff#]", "", unicodedata.normalize("NFKC", name)).casefold()
