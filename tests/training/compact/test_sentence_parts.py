from support.corpora import WORDS, sentence, sentences

from yomiwake.training.compact.sentence_parts import cut_or_keep, stopped_or_not


def test_a_parenthesis_is_cut_out_of_some_sentences_and_kept_in_others():
    opening, closing = (WORDS["。"]._replace(surface=surface) for surface in "()")
    words = (WORDS["橋"], opening, WORDS["海"], closing, WORDS["を"], WORDS["見る"])
    items = [[sentence("海", id=str(number))._replace(words=words)] for number in range(20)]
    assert {tuple(part.text for (part,) in cut_or_keep(item)) for item in items} == {
        ("橋(海)を見る",),
        ("橋を見る", "海"),
    }


def test_some_sentences_lose_their_full_stop_with_all_their_copies():
    stopped = [each for each in sentences(300) if each.text.endswith("。")]
    pairs = [(whole.text, *(part.text for part in stopped_or_not([whole, whole]))) for whole in stopped]
    assert all(first == second and first in (whole, whole[:-1]) for whole, first, second in pairs)
    assert 0.03 < sum(first != whole for whole, first, _ in pairs) / len(pairs) < 0.25
