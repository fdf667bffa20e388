import pytest
from hypothesis import given
from hypothesis import strategies as st

from yomiwake.errors import InputError
from yomiwake.senses.wlsp import name_of, normalize, read_names


@pytest.mark.parametrize(
    ("cell", "label"),
    [
        ("１．５２４０", "1.5240"),
        ("1,524", "1.5240"),
        ("21532.0", "2.1532"),
        ("2.1532|15240", "1.5240&2.1532"),
        ("15240,21532", "1.5240&2.1532"),
        ("1.524 & 15240", "1.5240"),
        ("", ""),
        ("-", ""),
        ("1.52401", "1.52401"),
        ("不明", "不明"),
    ],
)
def test_a_cell_has_one_spelling(cell, label):
    assert normalize(cell) == label


@given(st.integers(10000, 49999))
def test_modern_historical_and_spreadsheet_spellings_are_one_sense(number):
    modern = f"{number / 10000:.4f}"
    assert normalize(modern) == normalize(str(number)) == normalize(str(float(modern))) == modern


@given(st.text("0123456789.,&|- あ", max_size=14))
def test_normalizing_twice_changes_nothing(cell):
    assert normalize(normalize(cell)) == normalize(cell)


@pytest.mark.parametrize(
    ("text", "name"),
    [
        ("1,1,A,体,自然,天地,山野,1.5240,01,01,01,山,山,やま,まや\n", "体-自然-天地-山野"),
        ("分類番号\t分類項目\n1.524\t山野\n", "山野"),
        ("wlsp,分類項目,分類項目ラベル\n15240,1.524,山野\n", "山野"),
        ("number,name\n15240,hills\n", "hills"),
        ("1.5240\t山野\n", "山野"),
    ],
)
def test_names_come_from_the_database_or_a_plain_table(tmp_path, text, name):
    (tmp_path / "names.txt").write_text(text, encoding="utf-8")
    assert read_names(tmp_path / "names.txt") == {"1.5240": name}


def test_a_table_without_numbers_is_refused(tmp_path):
    (tmp_path / "names.txt").write_text("a,b\nc,d\n")
    with pytest.raises(InputError, match="names no WLSP number"):
        read_names(tmp_path / "names.txt")


def test_a_double_label_has_both_names():
    names = {"1.5240": "山野", "2.1532": "入り・入れ"}
    assert [name_of(label, names) for label in ("1.5240&2.1532", "1.1000", "")] == ["山野&入り・入れ", "", ""]
