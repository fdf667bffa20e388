"""The one reader of users' CSV, TSV and Excel tables, as people and spreadsheets save them."""

import logging
import re
import unicodedata
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, NamedTuple

from yomiwake.errors import InputError
from yomiwake.text.cells import MAX_CHARACTERS, TOP_ROWS, Cells, read_sheets, split_text
from yomiwake.text.lines import decode_blocks

_SEPARATORS = "\t,;|"
_log = logging.getLogger(__name__)

Columns = Mapping[str, Sequence[str]]
"""Each wanted column with its other names."""
_Source = Callable[[], Iterator[Cells]]
"""One sheet, or one way to split a text."""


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
        return _place(self.sheet, self.line)


class Table(NamedTuple):
    header: list[str]
    rows: Iterator[Row]


class _Layout(NamedTuple):
    source: _Source
    header_line: int
    """0 without a header."""
    header: list[str]
    places: dict[str, int]
    sheet: str = ""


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
    is_row: Callable[[Mapping[str, str]], bool] | None = None,
    encoding: str = "utf-8",
    encoding_option: str = "--encoding",
) -> Table:
    """Open a table. Its rows are those that are not empty, from every sheet.

    In the names of ``columns``, case, width and spacing do not matter. The header is the first row that names all of
    ``required``, if need be by their ``vague_names``, and rows above it are skipped. A table without one has the
    columns ``headerless``, in that order, and is refused if that is empty. A further sheet without one is read if
    ``is_row`` accepts the cells of most of its first rows, and is otherwise taken for notes.
    """
    path = Path(path)
    namings = [_names(columns), *([_names(vague_names) | _names(columns)] if vague_names else [])]
    bare = {column: place for place, column in enumerate(headerless) if column in columns}
    default = _Layout(_nothing, 0, list(headerless), bare)
    sheets = _sheets(path, encoding, encoding_option)
    tops = {source: _top(source) for sources in sheets.values() for source in sources}
    layouts = {
        name: layout
        for name, sources in sheets.items()
        if (layout := _best_header(path, name, {source: tops[source] for source in sources}, namings, required))
    }
    if sheets and not layouts and not headerless:
        raise InputError(f"{path}: found no header row with the columns {', '.join(required)}")
    unnamed = {
        name: max(sources, key=lambda source: _wide_rows(tops[source]))
        for name, sources in sheets.items()
        if name not in layouts
    }
    guesses = [*layouts.values(), *([default] if headerless else [])]
    for name, source in unnamed.items():
        if guess := next((each for each in guesses if _suits(each, tops[source], is_row)), None):
            layouts[name] = guess._replace(source=source, header_line=0, sheet=name)
    if unnamed and not layouts:  # Its rows will say what is wrong.
        name = max(unnamed, key=lambda name: _wide_rows(tops[unnamed[name]]))
        layouts[name] = default._replace(source=unnamed[name], sheet=name)
    for name in [name for name in sheets if name not in layouts]:
        _log.warning("%s: skipped the sheet %s, which has no header with %s", path, name, ", ".join(required))
    return _joined(path, [layouts[name] for name in sheets if name in layouts] or [default])


def count_columns(path: str | Path, *, encoding: str = "utf-8", encoding_option: str = "--encoding") -> int:
    """How wide a table without a header is, by its first rows."""
    sheets = _sheets(Path(path), encoding, encoding_option).values()
    return max((len(cells) for ways in sheets for _, cells in max(map(_top, ways), key=_wide_rows)), default=0)


def _joined(path: Path, layouts: list[_Layout]) -> Table:
    """One table with the columns of all the sheets, each of which may have its own in its own order."""
    if len(layouts) == 1:
        return Table(layouts[0].header, _rows(path, layouts[0]))
    header: dict[tuple[str, int], str] = {}
    for layout in layouts:
        for key, name in zip(_column_keys(layout), layout.header, strict=True):
            header.setdefault(key, name)
    empty = {column: "" for layout in layouts for column in layout.places}

    def widened(layout: _Layout) -> Iterator[Row]:
        keys = _column_keys(layout)
        for row in _rows(path, layout):
            raw = dict(zip(keys, row.raw, strict=True))
            yield row._replace(cells=empty | row.cells, raw=[raw.get(key, "") for key in header])

    return Table(list(header.values()), chain.from_iterable(map(widened, layouts)))


def _column_keys(layout: _Layout) -> list[tuple[str, int]]:
    """What each column is called in any sheet, and how many of that name came before it."""
    wanted = {place: column for column, place in layout.places.items()}
    keys, seen = [], Counter[str]()
    for place, written in enumerate(layout.header):
        name = _fold(wanted.get(place, written))
        keys.append((name, seen[name]))
        seen[name] += 1
    return keys


def _rows(path: Path, layout: _Layout) -> Iterator[Row]:
    width = len(layout.header)
    for line, cells in layout.source():
        if layout.header_line and (line <= layout.header_line or _is_header_again(cells, layout.header)):
            continue
        if "".join(cells[width:]).strip():
            raise InputError(
                f"{path}, {_place(layout.sheet, line)}: {len(cells)} cells, but the table has {width} columns. "
                "A cell that holds the separator needs double quotes around it"
            )
        cells = cells[:width] + [""] * (width - len(cells))
        yield Row(line, _wanted(layout, cells), cells, layout.sheet, layout.header_line > 0)


def _wanted(layout: _Layout, cells: list[str]) -> dict[str, str]:
    return {column: cells[place].strip() if place < len(cells) else "" for column, place in layout.places.items()}


def _place(sheet: str, line: int) -> str:
    return f"sheet {sheet}, line {line}" if sheet else f"line {line}"


def _is_header_again(cells: list[str], header: list[str]) -> bool:
    """As where two files were joined."""
    return cells[1:] == header[1:] and cells[0].removeprefix("\ufeff") == header[0]


def _sheets(path: Path, encoding: str, option: str) -> dict[str, list[_Source]]:
    """The ways to read each sheet. A text is one sheet, with a way for each separator; an empty file has none."""
    if path.suffix.lower() in {".xls", ".ods", ".numbers"}:
        raise InputError(f"{path} is a kind of workbook that cannot be read: save the sheet as CSV UTF-8")
    parts, length = [], 0
    try:
        with path.open("rb") as file:
            if path.suffix.lower() == ".xlsx":
                sheets = read_sheets(path)
                return {name if len(sheets) > 1 else "": [rows.__iter__] for name, rows in sheets.items()}
            for part in decode_blocks(iter(partial(file.read, 1 << 20), b""), str(path), encoding, option):
                parts.append(part)
                length += len(part)
                if length > MAX_CHARACTERS:
                    raise InputError(f"{path} is longer than the limit of {MAX_CHARACTERS:,} characters")
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}") from error
    text = "".join(parts)
    return {"": [partial(split_text, text, separator, path) for separator in _SEPARATORS]} if text.strip() else {}


def _nothing() -> Iterator[Cells]:
    return iter(())


def _top(source: _Source) -> list[Cells]:
    rows: list[Cells] = []
    with suppress(InputError):  # Quotes look misplaced under the wrong separator. The real reading reports them.
        rows.extend(islice(source(), TOP_ROWS))
    return rows


def _wide_rows(top: list[Cells]) -> int:
    return sum(len(cells) > 1 for _, cells in top)


def _suits(layout: _Layout, top: list[Cells], is_row: Callable[[Mapping[str, str]], bool] | None) -> bool:
    """Whether most of these rows could be the layout's. Notes have one cell a row."""
    least = min(2, len(layout.header))
    suited = [
        sum(bool(cell.strip()) for cell in cells) >= least and (is_row is None or is_row(_wanted(layout, cells)))
        for _, cells in top
    ]
    return 2 * sum(suited) >= len(suited)


def _best_header(
    path: Path, sheet: str, tops: Mapping[_Source, list[Cells]], namings: list[dict[str, str]], required: Sequence[str]
) -> _Layout | None:
    for names in namings:
        layouts = [each for source, top in tops.items() if (each := _header(path, sheet, source, top, names, required))]
        if layouts:
            return max(layouts, key=lambda layout: (len(layout.places), len(layout.header)))
    return None


def _header(
    path: Path, sheet: str, source: _Source, top: list[Cells], names: Mapping[str, str], required: Sequence[str]
) -> _Layout | None:
    for line, cells in top:
        found = [names.get(_fold(cell)) for cell in cells]
        if all(column in found for column in required):
            if twice := [column for column in required if found.count(column) > 1]:
                raise InputError(f"{path}, {_place(sheet, line)}: two columns are named as '{twice[0]}'; keep one")
            return _Layout(source, line, cells, {column: found.index(column) for column in found if column}, sheet)
    return None


def _names(columns: Columns) -> dict[str, str]:
    return {_fold(name): column for column, others in columns.items() for name in (column, *others)}


def _fold(name: str) -> str:
    return re.sub(r"[\s_\-\ufeff#]", "", unicodedata.normalize("NFKC", name)).casefold()
