import json
from collections import Counter

import pandas as pd
import pytest
import torch
from support.senses import PIPELINE, SENTENCES, make_stage, run_stages
from transformers import BertConfig, BertJapaneseTokenizer, BertModel

from yomiwake.errors import InputError
from yomiwake.training.senses.per_word.classifier import Classifier
from yomiwake.training.senses.per_word.encoder import Encoder
from yomiwake.training.senses.per_word.instances import Instance, collect, split
from yomiwake.training.senses.per_word.methods import Experiments
from yomiwake.training.senses.settings import experiment_settings


@pytest.fixture(scope="module")
def stage(tmp_path_factory):
    """With a tiny BERT whose tokenizer is of Tohoku's class."""
    folder = tmp_path_factory.mktemp("per_word")
    letters = sorted(set("".join(SENTENCES)))
    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *letters, *(f"##{letter}" for letter in letters)]
    (folder / "vocab.txt").write_text("\n".join(pieces), encoding="utf-8")
    BertJapaneseTokenizer(str(folder / "vocab.txt")).save_pretrained(folder / "bert")
    sizes = {"hidden_size": 16, "num_hidden_layers": 2, "num_attention_heads": 2, "intermediate_size": 16}
    torch.manual_seed(0)
    config = BertConfig(vocab_size=len(pieces), max_position_embeddings=16, initializer_range=0.2, **sizes)
    BertModel(config).save_pretrained(folder / "bert")
    stage = make_stage(folder, pipeline=PIPELINE / "experiments")
    stage.params["experiments.cpu"].update(
        encoder=str(folder / "bert"),
        frozen_layers=1,
        epochs=4,
        learning_rate=0.02,
        head_learning_rate=None,
        batch_size=16,
    )
    stage.params["experiments.cpu"].update(test="instances", bf16=False, device="cpu")
    stage.params["experiments.cpu"]["grid"] = {"epochs": [1, 5], "learning_rates": [1e-9, 0.02]}
    return run_stages(stage, "convert")


def tokens_of(text, work):
    """One token a character. A slash goes before the first of each sentence as the corpus marks them."""
    rows = [(number, form) for number, sentence in enumerate(text.split("/")) for form in sentence]
    tokens = pd.DataFrame(rows, columns=["sentence", "form"]).assign(work=work, document="d", label="x")
    return tokens.assign(word=tokens.form, target=tokens.form == "手")


@pytest.mark.parametrize(
    ("work", "text", "expected"),
    [
        ("竹取", "手と「手、/足。/手", [("手と「手、足。", 0), ("手と「手、足。", 3), ("手", 0)]),
        ("虎明本狂言", "手「あ、手、/い手』手。", [("手。", 0), ("あ、手。", 2), ("い手。", 1), ("手。", 0)]),
        ("script", "手/、い手", [("手。", 0), ("い手", 1)]),
        ("plain", "a手/手b", [("a手", 1), ("手b", 0)]),
    ],
)
def test_each_occurrence_is_an_instance_in_its_sentence(work, text, expected):
    assert [("".join(each.forms), each.position) for each in collect(tokens_of(text, work))["手"]] == expected


def test_the_split_is_seeded_and_three_to_one_to_one():
    instances = [Instance(["手"], 0, str(number), "") for number in range(100)]
    parts = split("手", instances, seed=1)
    assert (len(parts.train), len(parts.dev), len(parts.test)) == (60, 20, 20)
    assert len({each.label for each in parts.train + parts.dev + parts.test}) == 100
    assert parts == split("手", instances, seed=1) != split("手", instances, seed=2)


def test_a_split_by_documents_tests_on_those_alone():
    parts = split("手", [Instance(("手",), 0, "", "", name) for name in "aaaabbbbcc"], seed=1, test_documents={"c"})
    assert (len(parts.train), len(parts.dev), [each.document for each in parts.test]) == (6, 2, ["c", "c"])


def test_freezing_layers_changes_no_state(stage):
    instances, states = [Instance(("手", "洗ふ"), 1, "", ""), Instance(("手",), 0, "", "")], []
    for frozen in (0, 1):
        encoder = Encoder(
            experiment_settings(stage.params).model_copy(update={"frozen_layers": frozen}), {"手": 1, "洗ふ": 1}
        )
        inputs, _ = encoder.inputs(instances)
        states.append(encoder.fresh().eval()(**inputs).last_hidden_state[:, :3])
    assert torch.allclose(*states, atol=1e-5)


def test_a_long_sentence_keeps_its_target_and_unknown_tokens_are_counted(stage):
    settings = experiment_settings(stage.params).model_copy(update={"context_words": None})
    encoder = Encoder(settings, Counter({"手": 1, "洗ふ": 1, "鯨": 1}))
    assert encoder.unknown_rate == 25
    target = encoder.encode(Instance(["手"], 0, "", ""))[0][1]
    for before in (0, 3, 50, 100):
        ids, position = encoder.encode(Instance(["洗ふ"] * before + ["手"] + ["鯨"] * (100 - before), before, "", ""))
        assert (len(ids), ids[position]) == (14, target)


def test_an_encoder_that_cannot_be_loaded_is_named(stage, tmp_path):
    with pytest.raises(InputError, match="cannot load the encoder"):
        Encoder(experiment_settings(stage.params).model_copy(update={"encoder": str(tmp_path)}), {"手": 1})


@pytest.mark.parametrize(("method", "bodies"), [("separate", 2), ("carried", 1)])
def test_only_the_second_method_carries_weights_from_word_to_word(stage, monkeypatch, method, bodies):
    seen = set()
    monkeypatch.setattr(Classifier, "learn", lambda self, *_, **__: [seen.add(self.body)])
    list(
        Experiments.prepare(pd.read_parquet(stage.data / "tokens.parquet"), experiment_settings(stage.params)).run(
            method
        )
    )
    assert len(seen) == bodies


def test_the_experiments_fill_tables_4_to_7(stage):
    run_stages(stage, "experiment", "report")
    results = json.loads((stage.out / "metrics" / "experiments.json").read_bytes())
    baseline = results["table4"].pop("most_frequent")["micro"]
    assert list(results["table4"]) == ["logistic_regression", "separate", "carried", "joint", "grid"]
    assert all(scores["micro"] > baseline for scores in results["table4"].values())
    assert {word: row["instances"] for word, row in results["table5"].items()} == {"手": 16, "見る": 12}
    assert results["table6"]["sense_only"] == results["table4"]["separate"]
    assert sum(row["instances"] for row in results["table7"].values()) == results["size"]["test_instances"]
    assert results["grid"]["手"] == {"epochs": 5, "learning_rate": 0.02}
    assert len(results["chi_square"]) == 15
    assert "## Table 7" in (stage.out / "experiments.md").read_text(encoding="utf-8")


def test_the_paper_preset_has_the_papers_settings(tmp_path):
    params = make_stage(tmp_path, pipeline=PIPELINE / "experiments").params
    params.values["preset"] = "paper"
    paper = experiment_settings(params)
    assert (paper.optimizer, paper.epochs, paper.learning_rate, paper.frozen_layers) == ("sgd", 10, 1e-4, 0)
    assert paper.head_learning_rate is paper.max_words is paper.max_instances is paper.context_words is None
