import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from yomiwake.lexicon.columns import to_columns
from yomiwake.lexicon.entry import Entry
from yomiwake.lexicon.table import Table, jumandic_table, pack
from yomiwake.support.arrays import code_points

TEXT = st.text("あい𠮟\0", min_size=1, max_size=12)


@given(st.lists(st.text("あい𠮟\0", min_size=1, max_size=3), max_size=12), TEXT, st.integers(1, 4))
def test_matching_finds_what_a_plain_search_finds(surfaces, text, reach):
    entries = [Entry(s, f"{i}", s, None, "名詞", None, None, None) for i, s in enumerate(surfaces)]
    table = Table(pack(to_columns(entries), np.zeros(len(entries), int), np.zeros(len(entries), int)))
    limits = np.minimum(np.arange(len(text)) + reach, len(text))
    found = [
        (start, end, table[index]) for start, end, index in zip(*table.match(code_points(text), limits), strict=True)
    ]
    places = [(start, start + len(entry.surface), entry) for start in range(len(text)) for entry in entries]
    assert sorted(found) == sorted(p for p in places if text[p[0] : p[1]] == p[2].surface and p[1] <= limits[p[0]])
    assert table.lookup(text) == [entry for entry in entries if entry.surface == text]


def test_jumandic_has_inflected_forms_in_the_models_spelling():
    table = jumandic_table()
    assert {(entry.reading, entry.canonical) for entry in table.lookup("行った")} == {
        ("いった", "行く/いく"),
        ("おこなった", "行う/おこなう"),
    }
    assert table.lookup("DVD") and not table.lookup("ＤＶＤ")
    assert "カテゴリ:場所-施設" in table.lookup("公園")[0].semantics
