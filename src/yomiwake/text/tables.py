"""The one reader of users' CSV, TSV and Excel tables, as people and spreadsheets save them."""

import logging
import re
import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from yomiwake.errors import InputError
from yomiwake.text.cells import Grid, read_sheets

_log = logging.getLogger(__name__)

Columns = Mapping[str, Sequence[str]]
"""Each wanted column with its other names."""


class Row(NamedTuple):
    line: int
    cells: dict[str, str]
    """The stripped cell of each wanted column that the table has."""
    raw: list[str]
    """Every cell as it is written, one for each column of the header."""
    sheet: str = ""
    """Its name, in a workbook of several."""
    under_header: bool = True

    @property
    def place(self) -> str:
        return f"sheet {self.sheet}, line {self.line}" if self.sheet else f"line {self.line}"


class Table(NamedTuple):
    header: list[str]
    rows: Iterator[Row]


class _Layout(NamedTuple):
    grid: Grid
    header_line: int
    """0 without a header."""
    header: list[str]
    places: dict[str, int]

    def row(self, line: int, cells: list[str]) -> Row:
        raw = (cells + [""] * len(self.header))[: len(self.header)]
        wanted = {column: raw[place].strip() for column, place in self.places.items()}
        return Row(line, wanted, raw, self.grid.sheet, self.header_line > 0)

    def column_keys(self) -> list[tuple[str, int]]:
        """What each column is called in any sheet, and how many of that name came before it."""
        wanted = {place: column for column, place in self.places.items()}
        names = [_fold(wanted.get(place, written)) for place, written in enumerate(self.header)]
        counters = {name: count() for name in names}
        return [(name, next(counters[name])) for name in names]


def read_table(path: str | Path, columns: Columns, **options: Any) -> Iterator[Row]:
    """The rows of ``open_table``, for a caller that does not need the header."""
    return open_table(path, columns, **options).rows


def open_table(
    path: str | Path,
    columns: Columns,
    *,
    required: Sequence[str],
    headerless: Sequence[str] = (),
    vague_names: Columns | None = None,
    is_row: Callable[[Mapping[str, str]], bool] = lambda cells: True,
    encoding: str = "utf-8",
    encoding_option: str = "--encoding",
) -> Table:
    """Open a table. Its rows are those that are not empty, from every sheet.

    In the names of ``columns``, case, width and spacing do not matter. The header is the first row that names all of
    ``required``, if need be by their ``vague_names``, and rows above it are skipped. A table without one has the
    columns ``headerless``, in that order, and is refused if that is empty. A further sheet without one is read if
    ``is_row`` accepts the cells of most of its first rows, and is otherwise taken for notes.
    """
    sheets = read_sheets(Path(path), encoding, encoding_option)
    find = partial(_find_header, path, required)
    headed = [find(grids, columns) or find(grids, vague_names or {}, columns) for grids in sheets]
    if sheets and not any(headed) and not headerless:
        raise InputError(f"{path}: found no header row with the columns {', '.join(required)}")
    grids = [max(ways, key=Grid.wide_rows) for ways in sheets]
    places = {column: place for place, column in enumerate(headerless) if column in columns}
    bare = _Layout(max(grids, key=Grid.wide_rows, default=Grid("", [].__iter__)), 0, list(headerless), places)
    known = [*filter(None, headed), *([bare] if headerless else [])]
    found = [layout or _borrow_header(known, grid, is_row) for layout, grid in zip(headed, grids, strict=True)]
    layouts = [layout for layout in found if layout] or [bare]  # If none suits, its rows will say what is wrong.
    for sheet in sorted({grid.sheet for grid in grids} - {layout.grid.sheet for layout in layouts}):
        _log.warning("%s: skipped the sheet %s, which has no header with %s", path, sheet, ", ".join(required))
    header: dict[tuple[str, int], str] = {}  # Each sheet may have its own columns, in its own order.
    for layout in layouts:
        for key, name in zip(layout.column_keys(), layout.header, strict=True):
            header.setdefault(key, name)
    return Table(list(header.values()), _rows(path, layouts, list(header)))


def count_columns(path: str | Path, *, encoding: str = "utf-8", encoding_option: str = "--encoding") -> int:
    """How wide a table without a header is, by its first rows."""
    sheets = read_sheets(Path(path), encoding, encoding_option)
    return max((len(cells) for grids in sheets for _, cells in max(grids, key=Grid.wide_rows).top()), default=0)


def _rows(path: str | Path, layouts: list[_Layout], all_keys: list[tuple[str, int]]) -> Iterator[Row]:
    empty = {column: "" for layout in layouts for column in layout.places}
    for layout in layouts:
        keys = layout.column_keys()
        for line, cells in layout.grid.rows():
            is_header_again = [cells[0].removeprefix("\ufeff"), *cells[1:]] == layout.header  # Two files were joined.
            if line <= layout.header_line or (layout.header_line and is_header_again):
                continue
            row = layout.row(line, cells)
            if "".join(cells[len(keys) :]).strip():
                raise InputError(
                    f"{path}, {row.place}: {len(cells)} cells, but the table has {len(keys)} columns. "
                    "A cell that holds the separator needs double quotes around it"
                )
            raw = dict(zip(keys, row.raw, strict=True))
            yield row._replace(cells=empty | row.cells, raw=[raw.get(key, "") for key in all_keys])


def _find_header(path: str | Path, required: Sequence[str], grids: list[Grid], *namings: Columns) -> _Layout | None:
    """Of a text's separators, the one that finds the most columns wins."""
    names = {_fold(name): column for each in namings for column, others in each.items() for name in (column, *others)}
    layouts = []
    for grid in grids:
        for line, cells in grid.top():
            found = [names.get(_fold(cell)) for cell in cells]
            if all(column in found for column in required):
                if twice := [column for column in required if found.count(column) > 1]:
                    raise InputError(f"{path}, {Row(line, {}, cells, grid.sheet).place}: two columns name '{twice[0]}'")
                layouts.append(_Layout(grid, line, cells, {column: found.index(column) for column in found if column}))
                break
    return max(layouts, key=lambda layout: (len(layout.places), len(layout.header)), default=None)


def _borrow_header(known: list[_Layout], grid: Grid, is_row: Callable[[Mapping[str, str]], bool]) -> _Layout | None:
    """The first layout that most of the grid's first rows suit. Notes have one cell a row."""
    for layout in known:
        filled = [row for row in grid.top() if sum(bool(cell.strip()) for cell in row[1]) >= min(2, len(layout.header))]
        if 2 * sum(is_row(layout.row(*row).cells) for row in filled) >= len(grid.top()):
            return layout._replace(grid=grid, header_line=0)
    return None


def _fold(name: str) -> str:
    return re.sub(r"[\s_\-\ufeff#]", "", unicodedata.normalize("NFKC", name)).casefold()
