from yomiwake.lexicon.conjugation import lemma_of
from yomiwake.lexicon.grammar import is_known
from yomiwake.lexicon.sudachi_words import sudachi_table
from yomiwake.lexicon.table import jumandic_table


def test_a_verb_is_inflected_as_juman_inflects_it():
    (entry,) = sudachi_table().lookup("狼狽えた")
    assert (entry.reading, entry.lemma, *entry.tags) == ("うろたえた", "狼狽える", "動詞", None, "母音動詞", "タ形")


def test_a_name_has_all_its_listed_readings():
    assert len({entry.reading for entry in sudachi_table().lookup("上村")}) > 1


def test_entries_have_jumans_tags_and_are_new_to_jumandic():
    table = sudachi_table()
    for entry in map(table.__getitem__, range(0, len(table), 97)):
        assert is_known(*entry.tags)
        assert lemma_of(entry.surface, entry.conj_type, entry.conj_form) == entry.lemma
        assert entry.conj_type or entry.reading not in [
            other.reading
            for other in jumandic_table().lookup(entry.surface)
            if (other.pos, other.conj_form) != ("動詞", "語幹")
        ]


def test_the_stem_of_a_verb_does_not_hide_a_noun():
    assert ("めい", "名詞") in {(entry.reading, entry.pos) for entry in sudachi_table().lookup("命")}
