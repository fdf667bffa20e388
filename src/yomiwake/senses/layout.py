"""Where a table of tokens keeps what a model reads. Training stores it in the bundle, so tagging reads the same."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import dropwhile
from pathlib import Path
from typing import NamedTuple

from yomiwake.documents import SUFFIXES
from yomiwake.errors import InputError
from yomiwake.text.tables import Row, count_columns, open_table

FULL_STOP = "。"
CHJ_WLSP_COLUMNS = (
    *("meta", "boundary", "orthToken", "lemma", "wlsp", "pSampleID", "pStart"),
    *(
        "類",
        "類ラベル",
        "部門",
        "部門ラベル",
        "中項目",
        "中項目ラベル",
        "分類項目",
        "分類項目ラベル",
        "古典ラベル",
        "備考",
    ),
)
OPENCHJ_COLUMNS = (
    *("sample_id", "subcorpus", "start", "end", "boundary", "key"),
    *("lemma", "lForm", "pos", "cType", "cForm", "pron", "goshu"),
)
"""NINJAL's files have no header. These are OpenCHJ-Torahiro's names for the same columns, where it has them."""
_POSITION = re.compile(r"column ([1-9][0-9]*)")
_BOUNDARY_MARKS = ("B", "I", "")
_TABLE_SUFFIXES = (".csv", ".tsv", ".xlsx", ".xls", ".ods", ".numbers")
_TOP_BYTES = 1 << 14
_MASK = "〓"
# What Chunagon and Web茶まめ call the same columns.
_OTHER_NAMES = {
    "key": ("キー", "書字形（＝表層形）"),
    "orthToken": ("キー", "書字形（＝表層形）", "書字形出現形", "出現書字形"),
    "lemma": ("語彙素",),
    "boundary": ("文境界",),
    "wlsp": ("分類番号", "分類語彙表番号"),
    "pSampleID": ("サンプル ID",),
    "corpusName": ("作品名",),
}


class Tokens(NamedTuple):
    header: list[str]
    rows: list[Row]
    forms: list[str]
    words: list[str]
    starts: list[bool]
    """Whether each token is the first of a sentence."""


@dataclass(frozen=True)
class Layout:
    form: str
    word: str | None = None
    """The column that decides which labels a token can have. By default, its form."""
    boundary: str | None = None
    """``B`` starts a sentence."""
    sentence: str | None = None
    """A new value starts a sentence. With neither column, a sentence ends at 。."""
    headerless: Sequence[str] = ()
    """The columns of a file that has no header."""

    def read(
        self,
        path: str | Path,
        *,
        required: Sequence[str] = (),
        optional: Sequence[str] = (),
        encoding: str = "utf-8",
        encoding_option: str = "--encoding",
    ) -> Tokens:
        """Read a table that has the layout's columns and ``required``."""
        needed = list(dict.fromkeys(filter(None, (self.form, self.word, self.boundary, self.sentence, *required))))
        places = {name: int(match[1]) - 1 for name in (*needed, *optional) if (match := _POSITION.fullmatch(name))}
        named = [name for name in needed if name not in places]
        if named:
            headerless = list(self.headerless) if set(named) <= set(self.headerless) else []
        else:
            width = count_columns(path, encoding=encoding, encoding_option=encoding_option)
            headerless = [column_at(position + 1) for position in range(width)]
        table = open_table(
            path,
            {name: _OTHER_NAMES.get(name, ()) for name in (*needed, *optional)},
            required=named or needed,
            headerless=headerless,
            is_row=self._is_row,
            encoding=encoding,
            encoding_option=encoding_option,
        )
        rows = list(table.rows)
        if table.header == headerless:  # With no header to mark the start, a title is a cell on its own.
            rows = list(dropwhile(lambda row: not "".join(row.raw[1:]).strip(), rows)) or rows
        _fill_by_position(path, rows, places, needed)
        if not named and self.boundary and rows and _boundary_mark(rows[0].cells[self.boundary]) not in _BOUNDARY_MARKS:
            table = table._replace(header=rows.pop(0).raw)  # No token has such a mark, so this row is a header.
        forms = [tidy(row.cells[self.form]) for row in rows]
        words = [tidy(row.cells[self.word]) for row in rows] if self.word else forms
        starts = self._starts(path, rows, forms, needed)
        starts = [
            start or row.sheet != rows[at - 1].sheet for at, (start, row) in enumerate(zip(starts, rows, strict=True))
        ]
        for cells in (forms, words):
            _check_text(path, cells, needed)
        return Tokens(table.header, rows, forms, words, starts)

    def _is_row(self, cells: Mapping[str, str]) -> bool:
        return _boundary_mark(cells.get(self.boundary or "", "")) in _BOUNDARY_MARKS

    def _starts(self, path: str | Path, rows: Sequence[Row], forms: Sequence[str], needed: Sequence[str]) -> list[bool]:
        if self.boundary:
            marks = [_boundary_mark(row.cells[self.boundary]) for row in rows]
            for row, mark in zip(rows, marks, strict=True):
                if mark not in _BOUNDARY_MARKS:
                    raise InputError(
                        f"{path}, {row.place}: {self.boundary} is {row.cells[self.boundary]!r}, but should be B at "
                        f"the start of a sentence and I or nothing elsewhere. The table needs {', '.join(needed)}"
                    )
            return [index == 0 or mark == "B" for index, mark in enumerate(marks)]
        if self.sentence:
            ids = [row.cells[self.sentence] for row in rows]
            return [index == 0 or id_ not in ("", ids[index - 1]) for index, id_ in enumerate(ids)]
        return [index == 0 or forms[index - 1] == FULL_STOP for index in range(len(forms))]


def is_table(path: str | Path, layout: Layout, *, encoding: str = "utf-8") -> bool:
    """Whether a file holds tokens rather than running text. A .txt may hold either, as OpenCHJ's are tables."""
    path = Path(path)
    if path.suffix.lower() in _TABLE_SUFFIXES or path.is_fifo():  # A pipe cannot be looked into and then read.
        return True
    if path.suffix.lower() in SUFFIXES or not path.is_file():
        return False
    with path.open("rb") as file:
        lines = [line for line in file.read(_TOP_BYTES).splitlines() if line.strip()]
    with suppress(InputError):
        open_table(path, {layout.form: _OTHER_NAMES.get(layout.form, ())}, required=[layout.form], encoding=encoding)
        return bool(lines)
    position = _POSITION.fullmatch(layout.form)
    width = max(int(position[1]), 2) if position else len(layout.headerless)
    wide = sum(max(map(line.count, b"\t,;|")) + 1 >= width for line in lines)
    return width > 0 and 2 * wide > len(lines)


def column_at(position: int) -> str:
    """The name that stands for a column's position, counted from 1."""
    return f"column {position}"


def _fill_by_position(path: str | Path, rows: Sequence[Row], places: Mapping[str, int], needed: Sequence[str]) -> None:
    for row in rows:
        for name, place in places.items():
            if place < len(row.raw):
                row.cells[name] = row.raw[place].strip()
            elif name in needed:
                raise InputError(f"{path} has {len(row.raw)} columns, and so no {name}")


def _boundary_mark(cell: str) -> str:
    return unicodedata.normalize("NFKC", cell).upper()


def tidy(text: str) -> str:
    return unicodedata.normalize("NFC", text.strip())


def _check_text(path: str | Path, cells: Sequence[str], needed: Sequence[str]) -> None:
    written = [cell for cell in cells if cell]
    if cells and not written:
        raise InputError(f"{path} holds no tokens: it needs the columns {', '.join(needed)}")
    # A real text has a few, for characters that Unicode lacks.
    if 2 * sum(not cell.strip(_MASK) for cell in written) > len(written):
        raise InputError(
            f"{path} has its text masked with {_MASK}, as the public release of CHJ-WLSP does. To obtain the text, "
            "apply to NINJAL for a licence to the Corpus of Historical Japanese, then ask for the unmasked table or "
            "restore orthToken and lemma from Chunagon (https://chunagon.ninjal.ac.jp/) by pSampleID and pStart"
        )
