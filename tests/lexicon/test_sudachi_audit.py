import pytest

from yomiwake import Analyzer
from yomiwake.lexicon.sudachi_audit import audited_reading


def test_a_word_that_is_read_as_its_neighbour_gets_its_own_reading_and_id():
    assert audited_reading("北北東", "ほくほくせい") == "ほくほくとう"
    analysis = Analyzer().analyze("北北東の風が吹く。")
    assert analysis.reading.startswith("ほくほくとうの")
    assert not any("西" in (word.canonical or "") for word in analysis)


@pytest.mark.parametrize(
    ("surface", "reading"), [("北北西", "ほくほくせい"), ("市庭", "いちば"), ("内証話", "ないしょばなし")]
)
def test_other_spellings_of_one_word_keep_its_reading(surface, reading):
    assert audited_reading(surface, reading) == reading
