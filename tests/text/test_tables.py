import openpyxl
import pytest

from yomiwake import InputError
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
    table = open_table(save(tmp_path, 'id\tword\tx\n1\t"\t"two\nlines"\n\n2\t　\n'), COLUMNS, required=["word"])
    assert table.header == ["id", "word", "x"]
    assert [(row.line, row.raw) for row in table.rows] == [(2, ["1", '"', "two\nlines"]), (5, ["2", "　", ""])]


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
        ("word,単語\n猫,犬\n", "line 1: two columns"),
    ],
)
def test_what_is_ambiguous_is_refused(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        cells(save(tmp_path, text))
