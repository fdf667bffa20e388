import pytest

from yomiwake import Analyzer
from yomiwake.engines.compact.design import Design
from yomiwake.engines.compact.learned_tables import FILES, LearnedTables
from yomiwake.evaluation.files import Material
from yomiwake.formats.marked import parse_line
from yomiwake.training.adapt.labels import all_forms, read_corrections


@pytest.fixture(scope="module")
def read():
    parent = Analyzer()
    lexicon = LearnedTables.load(*map(parent.bundle.file, FILES)).lexicon(Design.of(parent.bundle))
    return lambda line: read_corrections([Material(lines=[parse_line(line)])], parent, lexicon)[0]


@pytest.mark.parametrize(
    ("line", "surface", "reading"),
    [
        ("{世界|せかい}の{平和|ぴんふ}を祈る。", "平和", "ぴんふ"),
        ("世界の{平|ぴん}{和|ふ}を祈る。", "平和", "ぴんふ"),
        ("学校へ{行|おこな}った。", "行った", "おこなった"),
        ("{赤い花が咲く|あかいかがさく}。", "花", "か"),
        ("{嶺上開花|りんしゃんかいほ}で上がる。", "嶺上開花", "りんしゃんかいほ"),
        ("５㎏ある。{學校|まなびどの}へ行く。", "学校", "まなびどの"),
    ],
)
def test_a_correction_becomes_one_word_as_the_engine_sees_it(read, line, surface, reading):
    (passage,), (choice,) = read(line)
    assert {(entry.surface, entry.reading) for entry in choice} == {(surface, reading)}
    assert [passage.text[label.start : label.end] for label in passage.labels if label.choice == choice] == [surface]


def test_a_new_reading_of_a_verb_comes_with_its_inflections(read):
    ((entry,),) = read("本を{読|ぬ}んだ。").taught
    assert {("読む", "ぬむ"), ("読めば", "ぬめば")} <= {(form.surface, form.reading) for form in all_forms(entry)}


def test_a_spelling_chooses_among_words_that_sound_alike(read):
    (choice,) = read("子どもが{こうえん|こうえん|講演}で遊ぶ。").taught
    assert {entry.canonical for entry in choice} == {"講演/こうえん"}
