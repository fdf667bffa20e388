from yomiwake.engines.compact.candidates.profiles import senses_of
from yomiwake.engines.compact.hashing import hash_pairs, hash_texts
from yomiwake.formats.marked import parse_line
from yomiwake.training.compact.collocations import Collocations
from yomiwake.training.compact.marked import marked_sentence


def hashes(*pairs):
    canonicals, spellings = map(list, zip(*pairs, strict=True))
    return sorted(hash_pairs(senses_of(canonicals), hash_texts(spellings)).tolist())


def test_a_fold_is_shown_only_the_labelled_words_of_the_others():
    lines = "新米の{かみ|かみ|紙}を折る。", "{米|こめ}を炊く。"
    found = Collocations([[[marked_sentence(parse_line(line, "mine.txt"))]] for line in lines], from_dictionary=False)
    of_paper, of_rice = hashes(("紙/かみ", "新米"), ("紙/かみ", "折る")), hashes(("米/こめ", "炊く"))
    assert found.hashes(without=1).tolist() == of_paper
    assert found.hashes(without=0).tolist() == of_rice
    assert found.hashes().tolist() == sorted(of_paper + of_rice)
