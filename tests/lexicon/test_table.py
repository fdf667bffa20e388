import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from yomiwake.arrays import code_points
from yomiwake.cache import cached_arrays
from yomiwake.lexicon.columns import to_columns
from yomiwake.lexicon.entry import Entry
from yomiwake.lexicon.table import Table, jumandic_table, pack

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


@pytest.mark.parametrize("damage", [b"", b"\x93NUMPY"])
def test_the_cache_builds_once_and_again_when_damaged(tmp_path, monkeypatch, damage):
    monkeypatch.setenv("YOMIWAKE_CACHE", str(tmp_path))
    builds = []

    def build():
        builds.append(1)
        return {"numbers": np.arange(5)}

    assert [cached_arrays("x", build)["numbers"].sum() for _ in range(2)] == [10, 10]
    assert len(builds) == 1
    (tmp_path / "x" / "numbers.npy").write_bytes(damage)
    assert [cached_arrays("x", build)["numbers"].sum() for _ in range(2)] == [10, 10]
    assert len(builds) == 2


def test_an_unwritable_cache_leaves_the_arrays_in_memory(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("YOMIWAKE_CACHE", str(tmp_path / "file" / "cache"))
    assert cached_arrays("x", lambda: {"numbers": np.arange(5)})["numbers"].sum() == 10
