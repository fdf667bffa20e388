import numpy as np
import pytest

from yomiwake.lexicon.audit import audited_reading
from yomiwake.lexicon.table import jumandic_table, published_jumandic_table
from yomiwake.text.fit import fits


@pytest.mark.parametrize(
    ("surface", "listed", "expected"),
    [
        ("ケバブ", "とるこ", "けばぶ"),
        ("シナモン", "しんなもんとも", "しなもん"),
        ("ビリジアン", "ゔぃりじあん", "びりじあん"),
        ("青山城", "あおやまじょうまたはせいざんじょう", "あおやまじょう"),
        ("Vim", "ゔぃむまたはゔぃあいえむ", "ゔぃむ"),
        ("門司", "ゅうしもじ", "もじ"),
        ("北九州", "きたきゅう", "きたきゅうしゅう"),
        ("空の色、海の色", "そらのいろ", "空の色、海の色"),
        ("胡麻玉", "いんどのおかしのいっしゅ", "胡麻玉"),
    ],
)
def test_a_scrap_is_mended_or_marked_as_unknown(surface, listed, expected):
    assert audited_reading(surface, listed) == expected


@pytest.mark.parametrize(
    "word",
    [
        "又は:または",
        "二股橋:ふたまたはし",
        "関ケ原:せきがはら",
        "ヶ:か",
        "山毛欅:ぶな",
        "志:こころざし",
        "住友:すみとも",
    ],
)
def test_an_unusual_reading_is_no_scrap(word):
    surface, reading = word.split(":")
    assert audited_reading(surface, reading) == reading


def test_every_entry_keeps_its_kana_in_its_reading():
    surfaces, readings = jumandic_table().columns()[:2]
    pairs = set(zip(surfaces.ids.tolist(), readings.ids.tolist(), strict=True))
    assert not [surfaces.values[s] for s, r in pairs if not fits(surfaces.values[s], readings.values[r])]


def test_the_audit_changes_a_few_readings_and_nothing_else():
    audited, published = jumandic_table().columns(), published_jumandic_table().columns()
    assert 400 < np.count_nonzero(audited.reading.ids != published.reading.ids) < 600
    for field in ("surface", "lemma", "canonical", "tags", "semantics"):
        assert np.array_equal(getattr(audited, field).ids, getattr(published, field).ids)
    assert [table.lookup("ケバブ")[0].reading for table in (jumandic_table(), published_jumandic_table())] == [
        "けばぶ",
        "とるこ",
    ]
