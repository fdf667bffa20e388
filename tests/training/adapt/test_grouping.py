from yomiwake.lexicon.entry import Entry
from yomiwake.training.adapt.grouping import group_files
from yomiwake.training.adapt.labels import Corrections
from yomiwake.training.adapt.passages import Label, Passage


def noun(surface, reading):
    return (Entry(surface, reading, surface, None, "名詞", "普通名詞", None, None),)


HAND, PEACE, HALL = noun("平和", "ぴんふ"), noun("平和", "へいわ"), noun("食堂", "じきどう")


def file(text, *words):
    """One sentence, in which the model misreads every word but PEACE."""
    labels = tuple(Label(*(text.index(word[0].surface) + end for end in (0, 2)), word) for word in words)
    return Corrections([Passage(text, labels)], [word for word in words if word != PEACE])


MAHJONG, TEMPLE = file("麻雀で平和を狙う。", HAND), file("寺の食堂で平和を祈る。", HALL, PEACE)


def test_each_file_is_a_field_unless_it_corrects_the_same_words():
    fields = group_files([MAHJONG, TEMPLE, file("平和で上がる。", HAND)], [])
    assert [(field.files, field.corrections.taught) for field in fields] == [([0, 2], [HAND]), ([1], [HALL])]


def test_many_files_are_the_documents_of_one_field():
    files = [file(f"語{number}を読む。", noun(f"語{number}", "ご")) for number in range(9)]
    assert [len(group_files(files[:count], [])) for count in (8, 9)] == [8, 1]


def test_other_files_give_counter_examples_without_their_own_corrections():
    ordinary = file("世界の平和。", PEACE)
    mahjong, temple = group_files([MAHJONG, TEMPLE, ordinary], [])
    assert mahjong.corrections.of_the_field() == MAHJONG.passages
    assert mahjong.corrections.counter_examples() == file("寺の食堂で平和を祈る。", PEACE).passages + ordinary.passages
    assert temple.corrections.counter_examples() == []


def test_unlabelled_text_goes_to_the_field_whose_words_it_has():
    texts = [["寺で鐘を聞く。"], ["麻雀を打つ。", "平和な朝だ。"]]
    assert [field.unlabelled for field in group_files([MAHJONG, TEMPLE], texts)] == texts[::-1]
