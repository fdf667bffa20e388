from collections import Counter
from pathlib import Path

import pytest
import torch
from support.corpora import sentence, sentences
from support.paper import PIECES, TINY, bundle_of, encode_toy_corpus, random_model, write_checkpoint

from yomiwake.engines.paper.constraint import State
from yomiwake.engines.paper.engine import PaperEngine
from yomiwake.engines.paper.lines import Line
from yomiwake.engines.paper.vocabulary import EOS, FILE, FIRST_TEXT, NEWLINE, SEPARATOR, UNKNOWN, Vocabulary
from yomiwake.errors import InputError, YomiwakeError
from yomiwake.runtime.bundle import seal_bundle
from yomiwake.support.params import load_params
from yomiwake.text.pieces import Piece
from yomiwake.training.paper import export, recipe
from yomiwake.training.paper.examples import read_sets, read_summary
from yomiwake.training.paper.model import load_model
from yomiwake.training.paper.sequences import example_of
from yomiwake.training.paper.settings import ExportSettings, Settings
from yomiwake.training.paper.vocabulary import make_vocabulary
from yomiwake.training.paper.worker import Job
from yomiwake.training.pipeline.inputs import Inputs
from yomiwake.training.pipeline.presets import read_preset

DEV = [sentence("海 に", split="dev")]


@pytest.fixture(scope="module")
def examples(tmp_path_factory):
    return encode_toy_corpus(tmp_path_factory.mktemp("paper"))


def assert_scores_match(model, engine, tolerance):
    """The loop's log-probabilities against one teacher-forced pass of the torch model."""
    piece = Piece("海に公園")
    ((tokens, scores),) = engine.generate([piece], beam=2)
    source = torch.tensor([engine.vocabulary.source(piece.text)])
    logits = model.eval()(input_ids=source, labels=torch.tensor([tokens])).logits[0].detach()
    constraint, state, expected = engine.constraint(piece), State(), []
    for token, row in zip(tokens, logits, strict=True):
        allowed = constraint.allowed(state)
        choices = [*allowed.tokens, *(range(FIRST_TEXT, len(row)) if allowed.any_text else ())]
        expected.append(float(row[token] - row[choices].logsumexp(0)))
        state = constraint.advance(state, token)
    assert scores == pytest.approx(expected, abs=tolerance)


def test_examples_are_in_the_papers_format_and_long_ones_are_counted(tmp_path):
    short, long = sentence("公園 に", id="short"), sentence("公園 に " * 9, id="long")
    copies = [sentence(surface, id="short") for surface in ("海", "橋")]
    dev = {"toy": [short, long], "toy.nouns": [short]}
    counts = recipe.encode(Inputs([short] * 4 + [long], copies, dev), TINY | {"max_target_tokens": 40}, tmp_path)
    assert (counts["train"], counts["train.too_long"], counts["pseudo"], counts["dev.toy.too_long"]) == (4, 1, 1, 1)
    assert read_summary(tmp_path)["dev"] == ["toy"]

    vocabulary = Vocabulary.load(tmp_path / FILE)
    names = dict(enumerate(vocabulary.pieces)) | {EOS: "EOS", SEPARATOR: " ", NEWLINE: "\n"}
    source, target = ("".join(map(names.get, side)) for side in example_of(read_sets(tmp_path)["train"][0], vocabulary))
    assert (source, target) == ("解析:公園にEOS", "公園 こうえん 公園 公園/こうえん\nに に に *\nEOS")


@pytest.mark.parametrize(("family", "tied"), [("t5", True), ("t5", False), ("mt5", False), ("umt5", False)])
def test_a_checkpoint_keeps_its_head_through_training_and_export(tmp_path, family, tied):
    original = write_checkpoint(tmp_path / "checkpoint", family, tied=tied)
    preset = {"checkpoint": str(tmp_path / "checkpoint"), "learning_rate": 1e-7, "max_steps": 1, "device": "cpu"}
    examples = encode_toy_corpus(tmp_path, preset)
    vocabulary = Vocabulary.load(examples / FILE)
    assert not {"▁the", "<extra_id_0>", "</s>"} & set(vocabulary.pieces)
    assert UNKNOWN not in vocabulary.source("学校")

    recipe.train(examples, preset, tmp_path / "checkpoints", tmp_path / "trained")
    model, row = load_model(tmp_path / "trained"), 3 + PIECES.index("公園")
    for name in ("lm_head.weight", "shared.weight", "decoder.embed_tokens.weight"):
        assert torch.allclose(
            model.state_dict()[name][vocabulary.ids["公園"]], original.state_dict()[name][row], atol=1e-5
        )
    assert getattr(model.config, "scale_decoder_outputs", False) == tied
    assert_scores_match(model, PaperEngine(bundle_of(model, examples, tmp_path / "bundle"), threads=1), 1e-3)


def test_half_precision_survives_activations_beyond_its_range(tmp_path):
    preset = TINY | {"architecture": TINY["architecture"] | {"feed_forward_proj": "gated-gelu"}}
    examples = encode_toy_corpus(tmp_path)
    model = random_model(examples, preset)
    with torch.no_grad():
        for stack in (model.encoder, model.decoder):
            dense = stack.block[0].layer[-1].DenseReluDense
            dense.wi_0.weight *= 1000
            dense.wi_1.weight *= 1000
    engine = PaperEngine(bundle_of(model, examples, tmp_path / "bundle", precision="fp16"), threads=1)
    assert_scores_match(model, engine, 0.05)


def exported(examples, folder, **section):
    preset = TINY | {"export": TINY["export"] | section}
    recipe.train(examples, TINY, folder / "checkpoints", folder / "trained")
    (folder / "bundle").mkdir()
    settings = recipe.export(examples, folder / "trained", preset, folder / "bundle", DEV)
    return examples, folder / "trained", preset, seal_bundle(folder / "bundle", kind="paper", settings=settings), DEV


def test_export_measures_each_reduced_precision_and_fails_if_it_costs_too_much(examples, tmp_path, monkeypatch):
    arguments = exported(
        examples, tmp_path, precision={"cpu": "int8", "cuda": "fp16"}, max_f1_loss=100, min_int8_speedup=0
    )
    assert not list((tmp_path / "bundle").glob("*fp32*"))
    figures = recipe.check(*arguments)
    assert figures["agreement"] == 1
    assert set(figures["int8"]["f1_loss"]) == set(figures["fp16"]["f1_loss"]) > {"reading"}

    del arguments[2]["export"]["max_f1_loss"]
    f1 = iter([{"reading": 90.0}, {"reading": 89.9}, {"reading": 89.89}])
    monkeypatch.setattr(export, "_f1", lambda *_: next(f1))
    with pytest.raises(YomiwakeError, match=r"int8 costs more than 0\.1 F1"):
        recipe.check(*arguments)


@pytest.mark.parametrize(("int8_seconds", "precision"), [(0.9, "int8"), (1.1, "fp32")])
def test_export_declines_int8_where_it_is_no_faster(examples, tmp_path, monkeypatch, int8_seconds, precision):
    monkeypatch.setattr(export, "_seconds", lambda _model, _bundle, name, _: int8_seconds if name == "int8" else 1)
    settings = ExportSettings(precision={"cpu": "int8", "cuda": "fp16"})
    written = export.export_bundle(random_model(examples), examples, settings, tmp_path, DEV, 512)
    assert written["precision"] == {"cpu": precision, "cuda": "fp16"}
    assert {path.suffixes[0] for path in tmp_path.glob("*.onnx")} == {f".{precision}", ".fp16"}


def test_a_word_outside_the_vocabulary_is_cut_into_subwords():
    lines = Counter({Line(word, word, word, None): 4 for word in ("カタログ", "ブログ", "ログイン", "カタカナ")})
    vocabulary, _ = make_vocabulary(lines, None, 20)
    assert [vocabulary.pieces[token] for token in vocabulary.encode("ナログ")] == ["ナ", "ログ"]


def test_export_fails_if_onnx_and_torch_disagree(examples, tmp_path):
    arguments = exported(examples, tmp_path)
    other = bundle_of(random_model(examples, seed=7), examples, tmp_path / "other")
    with pytest.raises(YomiwakeError, match="agree on only 0 of 1"):
        recipe.check(*arguments[:3], other, DEV)


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"learning_rat": 1}, "unknown setting learning_rat"),
        ({"checkpoint": "t5"}, "either a checkpoint or an architecture"),
        ({"vocabulary_size": 10}, "vocabulary_size is too small"),
        ({"max_target_tokens": 3}, "no training sentence fits"),
        ({"max_source_tokens": "many"}, "max_source_tokens must be a whole number"),
        ({"aids": {"guided": 1}}, "unknown setting guided"),
        ({"aids": True}, "aids should hold named settings"),
        ({"aids": {"guided_attention": 3}}, "a number from 0 to 1"),
        ({"aids": {}, "deepspeed": "zero2.json"}, "do not work with deepspeed"),
        ({"excerpts": {}}, "in place of a batch size"),
        ({"ranks": 2}, "need deepspeed"),
        ({"deepspeed": "missing.json"}, "no such file"),
        ({"total_batch_size": 12}, "no multiple"),
        ({"architecture": {"depth": 2}}, "T5Config lacks: depth"),
    ],
)
def test_bad_settings_are_named(tmp_path, change, message):
    with pytest.raises(InputError, match=message):
        recipe.encode(Inputs(sentences(20)), TINY | change, tmp_path)
        recipe.train(tmp_path, TINY | change, tmp_path / "checkpoints", tmp_path / "trained")


def test_the_presets_are_valid_and_the_papers_has_its_batch_size():
    params = load_params(Path(__file__).parents[3] / "params.yaml")
    for preset in (read_preset(params, name) for name in params["models"]):
        if preset.kind == "paper":
            assert Settings.of(preset.settings) and ExportSettings.of(preset.settings).beam == 3
    options = Job(Path(), read_preset(params, "paper").training, Path(), Path()).options(ranks=4)
    assert 4 * options.batch_size * options.accumulation == 64
    with pytest.raises(InputError, match=r"export\.precision"):
        ExportSettings.of({"export": {"precision": {"cpu": "fp16"}}})
