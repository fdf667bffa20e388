import csv
import io

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from yomiwake import InputError
from yomiwake.text.cells import _split
from yomiwake.text.tables import open_table, read_table

COLUMNS = {"word": ("単語",), "note": ()}
EXPECTED = [{"word": "猫", "note": "a,b"}, {"word": "犬", "note": ""}]


def cells(path, **options):
    return [row.cells for row in read_table(path, COLUMNS, required=["word"], **options)]


def save(folder, text, encoding="utf-8"):
    (folder / "t.csv").write_bytes(text.encode(encoding))
    return folder / "t.csv"


@pytest.mark.parametrize(
    "text",
    [
        'word,note\n猫,"a,b"\n犬\n',
        '\ufeffWord , ＮＯＴＥ\r\n猫 , "a,b"\r\n,\r\n\r\n犬,',
        "sep=;\rnote;単語;other\ra,b;猫;1\r;犬;2\r",
        "Our words, 2031\n\n\tword\tnote\n\t猫\ta,b\n\tword\tnote\n\t犬\t\t\n",
        '猫,"a,b"\n犬,\n',
        "猫\ta,b\n犬\t\n",
    ],
)
def test_every_way_to_save_a_table_gives_the_same_rows(tmp_path, text):
    assert cells(save(tmp_path, text), headerless=list(COLUMNS)) == EXPECTED


def test_rows_keep_their_line_and_their_raw_cells(tmp_path):
    table = open_table(save(tmp_path, 'id\tword\tx\n1\t\t"two\nlines"\n\n2\t　\t"\n'), COLUMNS, required=["word"])
    assert table.header == ["id", "word", "x"]
    assert [(row.line, row.raw) for row in table.rows] == [(2, ["1", "", "two\nlines"]), (5, ["2", "　", '"'])]


def test_a_workbook_is_read_from_the_sheet_with_the_header(tmp_path):
    workbook = openpyxl.Workbook()
    workbook.active.append(["About this file"])
    sheet = workbook.create_sheet()
    for row in (["word", "note"], ["猫", "a,b"], [], ["犬"]):
        sheet.append(row)
    workbook.save(tmp_path / "t.xlsx")
    assert cells(tmp_path / "t.xlsx") == EXPECTED
    (tmp_path / "t.xlsx").write_bytes(b"PK")
    with pytest.raises(InputError, match="cannot read the workbook"):
        cells(tmp_path / "t.xlsx")


def test_sheets_are_joined_by_the_names_of_their_columns(tmp_path, caplog):
    workbook = openpyxl.Workbook()
    sheets = {"a": [["word", "x"], ["猫", 1]], "b": [["y", "単語"], [2, "犬"]], "c": [["鳥", 3]], "notes": [["About"]]}
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    workbook.save(tmp_path / "t.xlsx")
    table = open_table(tmp_path / "t.xlsx", COLUMNS, required=["word"])
    assert table.header == ["word", "x", "y"]
    assert [(row.place, row.raw) for row in table.rows] == [
        ("sheet a, line 2", ["猫", "1", ""]),
        ("sheet b, line 2", ["犬", "", "2"]),
        ("sheet c, line 1", ["鳥", "3", ""]),
    ]
    assert "skipped the sheet notes" in caplog.text


@pytest.mark.parametrize(
    "rows",
    [
        [['"手', "a"], ["を", "b"], ['山"', "c"]],
        [["手", '"a'], ['を"', "b"]],
        [['"手', 'a"'], ['"山"へ', '"']],
        [['"手', "a"], ["を", "b"]],
        [['"', "a"], ['"', "b"]],
    ],
)
def test_a_stray_quote_in_a_tsv_is_text(tmp_path, rows):
    path = save(tmp_path, "".join(f"{word}\t{note}\n" for word, note in [COLUMNS, *rows]))
    assert [list(row.values()) for row in cells(path)] == rows


@given(st.lists(st.lists(st.from_regex('x[a",]{0,3}(\n[a"]x)?', fullmatch=True), min_size=2, max_size=2), max_size=5))
def test_a_tsv_from_a_spreadsheet_is_read_back(rows):
    rows = [["word", "note"]] * 20 + rows
    csv.writer(saved := io.StringIO(), delimiter="\t").writerows(rows)
    assert [cells for _, cells in _split(saved.getvalue().splitlines(keepends=True), "\t", None)] == rows


def test_another_encoding_must_be_named(tmp_path):
    path = save(tmp_path, 'word,note\n猫,"a,b"\n犬\n', "cp932")
    assert cells(path, encoding="cp932") == EXPECTED
    with pytest.raises(InputError, match=r"line 2: .*--encoding"):
        cells(path)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("name,note\n猫,a\n", "no header row with the columns word"),
        ("word,note\n猫,a,b\n", "line 2: 3 cells"),
        ('word,note\n猫,a\n犬,"b\n鳥,c\n', "line 3: a double quote"),
        ('word,note\n"猫,a\n犬,b\n鳥",c\n', "line 2: a double quote .* merge"),
        ("word,単語\n猫,犬\n", "line 1: two columns"),
    ],
)
def test_what_is_ambiguous_is_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        cells(save(tmp_path, text))
