"""The one reader of users' CSV, TSV and Excel tables, as people and spreadsheets save them."""

import csv
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import closing, suppress
from functools import partial
from itertools import islice
from pathlib import Path
from typing import Any, NamedTuple

from yomiwake.errors import InputError
from yomiwake.text.lines import decode_blocks

MAX_CHARACTERS = 200_000_000
_SEPARATORS = "\t,;|"
_TOP_ROWS = 30
"""How far down the header may be, and how many rows decide the separator."""
_LONE_QUOTE = re.compile(r'(?<![^\t])"(?![^\t\r\n])')

_Cells = tuple[int, list[str]]
_Source = Callable[[], Iterator[_Cells]]
"""One way to read a file. It yields each row that is not empty, with the line on which the row starts."""


class Row(NamedTuple):
    line: int
    cells: dict[str, str]
    """The stripped cell of each wanted column that the table has."""
    raw: list[str]
    """Every cell as it is written, one for each column of the header."""


class Table(NamedTuple):
    header: list[str]
    rows: Iterator[Row]


class _Layout(NamedTuple):
    source: _Source
    header_line: int
    header: list[str]
    places: dict[str, int]


def read_table(path: str | Path, columns: Mapping[str, Sequence[str]], **options: Any) -> Iterator[Row]:
    """The rows of ``open_table``, for a caller that does not need the header."""
    return open_table(path, columns, **options).rows


def open_table(
    path: str | Path,
    columns: Mapping[str, Sequence[str]],
    *,
    required: Sequence[str],
    headerless: Sequence[str] = (),
    encoding: str = "utf-8",
    encoding_option: str = "--encoding",
) -> Table:
    """Open a table. Its rows are those that are not empty.

    ``columns`` gives each wanted column's other names; case, width and spacing do not matter. The header is the first
    row that names all of ``required``, and rows above it are skipped. A table without one has the columns
    ``headerless``, in that order, and is refused if that is empty.
    """
    path = Path(path)
    names = {_fold(name): column for column, others in columns.items() for name in (column, *others)}
    sources = _sources(path, encoding, encoding_option)
    tops = {source: _top(source) for source in sources}
    layouts = [layout for source, top in tops.items() if (layout := _find_header(path, source, top, names, required))]
    if layouts:
        layout = max(layouts, key=lambda layout: (len(layout.places), len(layout.header)))
    elif headerless or not sources:
        source = max(sources, key=lambda source: sum(len(cells) > 1 for _, cells in tops[source]), default=_nothing)
        places = {column: place for place, column in enumerate(headerless) if column in columns}
        layout = _Layout(source, 0, list(headerless), places)
    else:
        raise InputError(f"{path}: found no header row with the columns {', '.join(required)}")
    return Table(layout.header, _named_rows(path, layout))


def count_columns(path: str | Path, *, encoding: str = "utf-8", encoding_option: str = "--encoding") -> int:
    """How wide a table without a header is, by its first rows."""
    tops = [_top(source) for source in _sources(Path(path), encoding, encoding_option)]
    top = max(tops, key=lambda rows: sum(len(cells) > 1 for _, cells in rows), default=[])
    return max((len(cells) for _, cells in top), default=0)


def _named_rows(path: Path, layout: _Layout) -> Iterator[Row]:
    width = len(layout.header)
    for line, cells in layout.source():
        if layout.header_line and (line <= layout.header_line or _is_header_again(cells, layout.header)):
            continue
        if "".join(cells[width:]).strip():
            raise InputError(
                f"{path}, line {line}: {len(cells)} cells, but the table has {width} columns. "
                "A cell that holds the separator needs double quotes around it"
            )
        cells = cells[:width] + [""] * (width - len(cells))
        yield Row(line, {column: cells[place].strip() for column, place in layout.places.items()}, cells)


def _is_header_again(cells: list[str], header: list[str]) -> bool:
    """As where two files were joined."""
    return cells[1:] == header[1:] and cells[0].removeprefix("\ufeff") == header[0]


def _sources(path: Path, encoding: str, option: str) -> list[_Source]:
    """The sheets of a workbook, or a text under each separator; none for an empty file."""
    if path.suffix.lower() in {".xls", ".ods", ".numbers"}:
        raise InputError(f"{path} is a kind of workbook that cannot be read: save the sheet as CSV UTF-8")
    parts, length = [], 0
    try:
        with path.open("rb") as file:
            if path.suffix.lower() == ".xlsx":
                return [sheet.__iter__ for sheet in _sheets(path) if sheet]
            for part in decode_blocks(iter(partial(file.read, 1 << 20), b""), str(path), encoding, option):
                parts.append(part)
                length += len(part)
                if length > MAX_CHARACTERS:
                    raise InputError(f"{path} is longer than the limit of {MAX_CHARACTERS:,} characters")
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    text = "".join(parts)
    return [partial(_split, text, separator, path) for separator in _SEPARATORS] if text.strip() else []


def _sheets(path: Path) -> list[list[_Cells]]:
    from openpyxl import load_workbook

    sheets: list[list[_Cells]] = []
    length = 0
    try:
        with closing(load_workbook(path, read_only=True, data_only=True)) as workbook:
            for sheet in workbook.worksheets:
                sheet.reset_dimensions()  # Some programs record a wrong size.
                sheets.append([])
                for line, values in enumerate(sheet.iter_rows(values_only=True), 1):
                    cells = ["" if value is None else str(value) for value in values]
                    length += len(cells) + sum(map(len, cells))
                    if length > MAX_CHARACTERS:
                        raise ValueError(f"it is longer than the limit of {MAX_CHARACTERS:,} characters")
                    if "".join(cells).strip():
                        sheets[-1].append((line, cells))
    except Exception as error:  # A damaged workbook fails in the ZIP reader, the XML parser or openpyxl itself.
        raise InputError(f"cannot read the workbook {path}: {error}") from error
    return sheets


def _split(text: str, separator: str, path: Path) -> Iterator[_Cells]:
    lines = (match[0] for match in re.finditer(r"[^\r\n]*+(?:\r\n?|\n)|[^\r\n]+", text))
    if separator == "\t":  # Programs that write TSV seldom quote, so a quote alone in a cell is that cell.
        lines = (_LONE_QUOTE.sub('""""', line) if '"' in line else line for line in lines)
    reader = csv.reader(lines, delimiter=separator, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            if "".join(cells).strip():
                yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"{path}, line {line}: a double quote is misplaced or never closed ({error})") from error


def _nothing() -> Iterator[_Cells]:
    return iter(())


def _top(source: _Source) -> list[_Cells]:
    rows: list[_Cells] = []
    with suppress(InputError):  # Quotes look misplaced under the wrong separator. The real reading reports them.
        rows.extend(islice(source(), _TOP_ROWS))
    return rows


def _find_header(
    path: Path, source: _Source, top: list[_Cells], names: Mapping[str, str], required: Sequence[str]
) -> _Layout | None:
    for line, cells in top:
        found = [names.get(_fold(cell)) for cell in cells]
        if all(column in found for column in required):
            if twice := [column for column in required if found.count(column) > 1]:
                raise InputError(f"{path}, line {line}: two columns are named as '{twice[0]}'; keep one")
            return _Layout(source, line, cells, {column: found.index(column) for column in found if column})
    return None


def _fold(name: str) -> str:
    return re.sub(r"[\s_\-\ufeff#]", "", unicodedata.normalize("NFKC", name)).casefold()
