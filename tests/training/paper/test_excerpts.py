from itertools import chain

import pytest
from support.paper import encode_toy_corpus

from yomiwake.engines.paper.vocabulary import FILE, Vocabulary
from yomiwake.lexicon.entry import Entry
from yomiwake.training.paper import excerpts as excerpts_module
from yomiwake.training.paper.examples import read_sets
from yomiwake.training.paper.excerpts import Excerpts
from yomiwake.training.paper.sequences import RUNS, example_of, pointers_of, text_of
from yomiwake.training.paper.settings import ExcerptSettings


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    examples = encode_toy_corpus(tmp_path_factory.mktemp("paper"))
    return read_sets(examples)["train"], Vocabulary.load(examples / FILE)


def test_excerpts_are_runs_of_whole_words_that_grow_and_fill_their_batch(data):
    sentences, vocabulary = data
    batches = Excerpts(*data, ExcerptSettings(max_tokens=128, batch_tokens=512, growth_steps=40), range(60), seed=0)
    text, longest = text_of(list(chain(*sentences))) * 2, []
    for step in range(len(batches)):
        runs = batches[step][RUNS]
        lengths = [len(example_of(words, vocabulary).target) for words in runs]
        assert all(text_of(words) in text for words in runs)
        assert 0.7 * 512 < sum(lengths) <= 512
        longest.append(max(lengths))
    assert max(longest[:10]) <= 32
    assert 96 < max(longest) <= 128


def test_a_batch_depends_only_on_its_step_and_the_seed(data):
    whole, rest, other = (
        Excerpts(*data, ExcerptSettings(), steps, seed)
        for steps, seed in [(range(9), 0), (range(5, 9), 0), (range(9), 1)]
    )
    assert whole[7] == rest[2] != other[7]


def test_only_rare_words_are_swapped_and_for_words_with_their_tags(data, monkeypatch):
    tags = ("名詞", "普通名詞", None, None)
    common, rare, listed = (Entry(word, "よみ", word, f"{word}/よみ", *tags) for word in "海橋港")
    monkeypatch.setattr(excerpts_module, "_dictionary_words", lambda: {tags: [listed]})
    batches = Excerpts([[common] * 30 + [rare]], data[1], ExcerptSettings(dictionary_words=1), range(1), seed=0)
    assert set(chain(*batches[0][RUNS])) == {common, listed}


@pytest.mark.parametrize(
    ("pieces", "pointed"),
    [
        ([], "公 園 に  公 園 園 園 園  公 園 園  公 園 園 公 園 園 園 園  に $  に に  に に  に に  $"),
        (
            ["園に"],
            "公 園に 園に  公 園に 園に 園に 園に  公 園に 園に  公 園に 園に 公 園に 園に 園に 園に  園に $"
            + " 園に" * 6
            + " $",
        ),
    ],
)
def test_pointers_follow_the_cursor_and_then_the_words_own_tokens(pieces, pointed):
    vocabulary = Vocabulary.from_pieces((piece, -1.0) for piece in [*"解析:公園にこうえん/*", *pieces])
    words = [
        Entry("公園", "こうえん", "公園", "公園/こうえん", "名詞", "普通名詞", None, None),
        Entry("に", "に", "に", None, "助詞", "格助詞", None, None),
    ]
    source, target = example_of(words, vocabulary)
    pointers = pointers_of(words, source, vocabulary)
    assert len(pointers) == len(target)
    assert [vocabulary.pieces[source[place]] or "$" for place in pointers] == pointed.split()
