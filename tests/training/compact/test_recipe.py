import numpy as np
import pytest
import torch
from support import compact, corpora

from yomiwake import Analyzer
from yomiwake.engines.compact.design import FORMAT_1
from yomiwake.engines.compact.learned_tables import FILES
from yomiwake.engines.compact.probes import PROBES_READ, read_probes
from yomiwake.engines.load import load_engine
from yomiwake.errors import YomiwakeError
from yomiwake.evaluation.scores import score
from yomiwake.text.pieces import Piece
from yomiwake.training.compact import recipe
from yomiwake.training.compact.examples import ENTRIES, TRAIN, Examples, load_columns
from yomiwake.training.pipeline.inputs import Inputs


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    folder = tmp_path_factory.mktemp("compact")
    return folder, compact.compact_bundle(folder)


@pytest.fixture(scope="module")
def untrained(tmp_path_factory):
    return compact.compact_bundle(tmp_path_factory.mktemp("untrained"), max_steps=1, learning_rate=1e-9)


def test_the_exported_model_has_learned_the_toy_corpus(run, untrained):
    unseen = corpora.sentences(30, seed=5, split="test")
    pieces = [Piece(sentence.text) for sentence in unseen]
    assert score(unseen, load_engine(run[1]).decode(pieces))["canonical"] > 95
    assert score(unseen, load_engine(untrained).decode(pieces))["canonical"] < 80


def test_the_bundle_records_how_many_probes_it_reads(run):
    assert run[1].settings[PROBES_READ] == pytest.approx(sum(read_probes(load_engine(run[1]))), abs=2)


def test_onnx_agrees_with_torch(run):
    folder, bundle = run
    figures = recipe.check(folder / "examples", folder / "trained", compact.SETTINGS, bundle, compact.DEV)
    assert figures["agreement"] == 1


def test_the_check_fails_for_a_bundle_of_other_weights(run, untrained):
    with pytest.raises(YomiwakeError, match="agrees with torch on only"):
        recipe.check(run[0] / "examples", run[0] / "trained", compact.SETTINGS, untrained, compact.DEV)


@pytest.mark.parametrize("beam", [1, 3])
def test_untrained_weights_still_restore_the_text(untrained, beam):
    texts = ["ｗｗ　すっごーい𠮟られた…", "a", "1,280円\t<b>", "彁\0\ud800"]
    for text, words in zip(texts, Analyzer(untrained, beam=beam).analyze_many(texts), strict=True):
        assert "".join(word.surface for word in words) == text


def test_encoding_gives_the_same_bytes_twice(run, tmp_path):
    recipe.encode(Inputs(compact.TRAIN, dev={"toy": compact.DEV}), compact.SETTINGS, tmp_path)
    for name in (*FILES, TRAIN):
        assert (tmp_path / name).read_bytes() == (run[0] / "examples" / name).read_bytes()


def test_a_respelled_copy_replaces_its_sentence_at_the_set_rate(tmp_path):
    original = corpora.sentence("子ども と 公園 に 行く")
    kana = original.words[2]._replace(surface="こうえん", lemma="こうえん", respelled=True)
    copy = original._replace(words=(*original.words[:2], kana, *original.words[3:]))
    recipe.encode(Inputs([original], [copy]), compact.SETTINGS, tmp_path)
    examples = Examples(
        load_columns(tmp_path / TRAIN),
        load_columns(tmp_path / ENTRIES),
        FORMAT_1,
        np.zeros((1, 0), np.uint8),
        respell=0.25,
    )
    torch.manual_seed(0)
    assert len(examples) == 1
    assert np.mean([examples[0][1] > 0 for _ in range(2000)]) == pytest.approx(0.25, abs=0.03)
    assert len(examples.batch(np.array([1]))["text_ids"]) == len(copy.text)
