import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import pytest
import torch
from hypothesis import given, settings
from hypothesis import strategies as st
from support.corpora import WORDS, sentences
from support.paper import AIDED, bundle_of, random_model

from yomiwake import Analyzer
from yomiwake.engines.paper import engine as engine_module
from yomiwake.engines.paper.constraint import State
from yomiwake.engines.paper.decoder import LineDecoder
from yomiwake.engines.paper.drafts import Drafter
from yomiwake.engines.paper.engine import PaperEngine
from yomiwake.engines.paper.lines import Line
from yomiwake.engines.paper.network import Batch
from yomiwake.engines.paper.words import Words
from yomiwake.errors import DeviceError
from yomiwake.runtime.session import may_use_cuda
from yomiwake.text.pieces import Piece
from yomiwake.training.paper import recipe
from yomiwake.training.paper.model import load_model
from yomiwake.training.paper.reference import generate

DEV = sentences(12, seed=5)
PIECES = [Piece(sentence.text) for sentence in DEV]


@pytest.fixture(scope="module")
def model(examples, tmp_path_factory):
    folder = tmp_path_factory.mktemp("trained")
    recipe.train(examples, AIDED | {"max_steps": 250, "eval_steps": 250}, folder / "checkpoints", folder)
    return load_model(folder)


@pytest.fixture(scope="module")
def bundle(model, examples, tmp_path_factory):
    return bundle_of(model, examples, tmp_path_factory.mktemp("trained") / "bundle")


@pytest.fixture(scope="module")
def engine(bundle):
    return PaperEngine(bundle, threads=1)


@pytest.fixture(scope="module")
def untrained(examples, tmp_path_factory):
    folder = tmp_path_factory.mktemp("random")
    return [bundle_of(random_model(examples, seed=seed), examples, folder / str(seed)) for seed in range(2)]


def tokens(engine, pieces, beam=None):
    return [output.tokens for output in engine.generate(pieces, beam=beam)]


def test_a_trained_model_analyses_with_tags_and_semantics(bundle):
    words = Analyzer(bundle, threads=1).analyze("先生が公園に行く。").morphemes
    assert [word.surface for word in words] == ["先生", "が", "公園", "に", "行く", "。"]
    assert words[2][:6] == ("公園", "こうえん", "公園", "公園/こうえん", "名詞", "普通名詞")
    assert "カテゴリ:場所" in words[2].semantics
    assert words[3].canonical is None
    assert all(word.known and 0.2 < word.confidence <= 1 for word in words)


@pytest.mark.parametrize("beam", [1, 3])
@pytest.mark.parametrize(("forced", "listed_lines"), [(True, False), (True, True), (False, False)])
def test_the_onnx_loop_gives_what_generate_gives(model, bundle, forced, listed_lines, beam):
    bundle = replace(bundle, settings=bundle.settings | {"listed_lines": listed_lines})
    engine, pieces = PaperEngine(bundle, threads=1, forced=forced), [*PIECES[:3], Piece("はしを見る", (1,), (3,))]
    texts, constraints = [piece.text for piece in pieces], [engine.constraint(piece) for piece in pieces]
    assert tokens(engine, pieces, beam) == generate(model, engine.vocabulary, texts, constraints, beam=beam)


@settings(max_examples=12)
@given(
    text=st.lists(
        st.sampled_from([*WORDS, " ", "\t", "</s>", "ｶﾞ", "①", "e\u0301", "𠮷"]) | st.characters(), max_size=5
    ),
    seed=st.integers(0, 1),
    beam=st.integers(1, 3),
)
def test_random_weights_restore_any_text(untrained, text, seed, beam):
    text = "".join(text)
    words = Analyzer(untrained[seed], beam=beam, threads=1).analyze(text).morphemes
    assert "".join(word.surface for word in words) == text


def test_random_weights_restore_a_text_longer_than_the_window(untrained):
    text = "公園と海" * (untrained[0].settings["max_length"] // 2)
    assert "".join(word.surface for word in Analyzer(untrained[0], threads=1).analyze(text).morphemes) == text


def test_weights_that_are_not_numbers_still_restore_the_text(examples, tmp_path):
    model = random_model(examples)
    with torch.no_grad():
        model.shared.weight.fill_(math.nan)
    (words,) = PaperEngine(bundle_of(model, examples, tmp_path / "bundle"), threads=1).decode([Piece("海に")])
    assert "".join(word.surface for word in words) == "海に"


def test_with_listed_lines_even_random_weights_give_a_listed_word_one_of_the_lexicons_lines(untrained):
    bundle = replace(untrained[0], settings=untrained[0].settings | {"listed_lines": True, "beam_margin": 3})
    ((bridge, unlisted),) = PaperEngine(bundle, threads=1).decode([Piece("はし🙂", (2,), (1,))], alternatives=20)
    assert bridge.known
    assert "橋/はし" in {word.canonical for word in (bridge, *bridge.alternatives)}
    assert (unlisted.surface, unlisted.known) == ("🙂", False)


def test_unforced_decoding_ends_and_need_not_restore(untrained):
    (words,) = PaperEngine(untrained[0], threads=1, forced=False).decode([Piece("海に行く")], beam=1)
    assert "".join(word.surface for word in words) != "海に行く"


def test_drafts_save_passes_and_change_nothing(engine, monkeypatch):
    passes, best = [], Batch.best
    monkeypatch.setattr(Batch, "best", lambda *args: passes.append(1) or best(*args))
    drafted = tokens(engine, PIECES[:1], 1)
    assert len(passes) < len(drafted[0]) / 4
    drafted = tokens(engine, PIECES, 3)
    monkeypatch.setattr(Drafter, "next_token", lambda *_: None)
    assert tokens(engine, PIECES, 3) == drafted


def test_the_search_scores_a_forced_token_by_what_the_model_thinks_of_it(model, engine):
    """Were it free, a beam would favour the hypotheses that leave the model the fewest choices."""
    piece = Piece("海")
    constraint, source = engine.constraint(piece), engine.vocabulary.source(piece.text)
    (token,) = constraint.allowed(State()).tokens
    decoder = LineDecoder(
        Batch(engine._network, [source], 64), [constraint], [Drafter(piece.text, engine.vocabulary, engine._words)], 3
    )
    logits = model(input_ids=torch.tensor([source]), labels=torch.tensor([[token]])).logits[0, 0]
    (score,) = decoder.options().scores
    assert 0 > score == pytest.approx(logits.log_softmax(0)[token].item(), abs=1e-4)
    assert engine.generate([piece])[0].scores[0] == pytest.approx(0, abs=1e-5)


def test_a_cache_that_starts_too_small_grows(engine, monkeypatch):
    expected = tokens(engine, PIECES, 3)
    monkeypatch.setattr(engine_module, "Batch", lambda network, sources, _: Batch(network, sources, 4))
    assert tokens(engine, PIECES, 3) == expected


@pytest.mark.parametrize("precision", ["fp32", "int8", "fp16"])
def test_a_result_depends_on_neither_its_batch_nor_its_thread(model, examples, engine, tmp_path, precision):
    reduced = PaperEngine(bundle_of(model, examples, tmp_path / "bundle", precision=precision), threads=1)
    together = reduced.generate(PIECES)
    with ThreadPoolExecutor(3) as pool:
        alone = [output for (output,) in pool.map(lambda piece: reduced.generate([piece]), PIECES)]
    assert [output.tokens for output in alone] == [output.tokens for output in together] == tokens(engine, PIECES)
    for one, other in zip(alone, together, strict=True):
        assert one.scores == pytest.approx(other.scores, abs=0.02)


def test_alternatives_are_scored_as_the_search_would_score_them(engine, monkeypatch):
    (words,) = engine.decode([Piece("先生が本を見る。")], alternatives=2)
    particle = words[1]  # JumanDIC also has the conjunction が, and 蛾.
    assert 1 <= len(particle.alternatives) <= 2
    assert all((rival.start, rival.end) == (2, 3) and rival[:4] != particle[:4] for rival in particle.alternatives)
    confidences = [word.confidence for word in (particle, *particle.alternatives)]
    assert confidences == sorted(confidences, reverse=True)

    class Twin(Line):
        """The chosen line, posing as a rival."""

        def __ne__(self, other):
            return True

    monkeypatch.setattr(
        Words, "lines", lambda _, surface: [Twin(*word[:4]) for word in words if word.surface == surface]
    )
    for word in engine.decode([Piece("先生が本を見る。")], alternatives=1)[0]:
        assert word.alternatives[0].confidence == pytest.approx(word.confidence, abs=1e-4)


@pytest.mark.parametrize(
    ("line", "tags", "known"),
    [
        (Line("こうえん", "こうえん", "こうえん", "講演/こうえん"), ("名詞", "サ変名詞", None, None), True),
        (Line("こうえん", "こうえん", "こうえん", "公園/こうえん"), ("名詞", "普通名詞", None, None), True),
        (Line("ハシった", "はしった", "ハシる", "走る/はしる"), ("動詞", None, "子音動詞ラ行", "タ形"), False),
        (Line("1,200", "1,200", "1,200", None), ("名詞", "数詞", None, None), False),
        (Line("🙂", "🙂", "🙂", None), ("特殊", "記号", None, None), False),
    ],
)
def test_tags_come_from_the_lexicon_by_canonical_form(vocabulary, line, tags, known):
    word = Words([], vocabulary).morpheme(line, 0, 1.0)
    assert (word[4:8], word.known) == (tags, known)


@pytest.mark.skipif(may_use_cuda("auto"), reason="needs the CPU build of onnxruntime")
def test_asking_for_cuda_without_it_is_an_error(bundle):
    with pytest.raises(DeviceError, match="CUDA was asked for"):
        PaperEngine(bundle, device="cuda")
