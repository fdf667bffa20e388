import pandas as pd
from support.pipelines import ROOT
from support.speech import analysis

from yomiwake.accent.network import AccentNetwork
from yomiwake.accent.phrases import phrases_of
from yomiwake.corpus.validation import validate
from yomiwake.formats.prosody import write_prosody
from yomiwake.speech.script import say
from yomiwake.support.params import load_params
from yomiwake.training.accent.checks import suites
from yomiwake.training.accent.corpus import parse_prosody, split_of
from yomiwake.training.accent.examples import examples_of
from yomiwake.training.accent.export import export, save_trained
from yomiwake.training.accent.scores import score
from yomiwake.training.accent.training import TrainingSettings, train

# These accents are wrong on purpose, so that only learning can give them.
SENTENCES = {
    "赤い=あかい@adjective 鞄=かばん です@copula 。": "^ア]カイ_カ[バ]ンデス$",
    "とても@adverb 遠い=とおい@adjective 、 町=まち だ@copula ?": "^ト[テモトー]イ_マ]チダ?$",
}


def test_the_test_half_and_dev_are_never_trained_on():
    assert [split_of(f"BASIC5000_{number:04}") for number in (1, 2, 3, 10, 11, 19)] == [
        *("dev", "test", "train", "test", "dev", "train")
    ]


def test_a_phrase_that_we_read_otherwise_teaches_nothing():
    ((example, _),) = examples_of(analysis("市場=しじょう へ 、 猫=ねこ が"), "^イ]チバエ_ネ]コガ$")
    assert [label and label.fall for label in example.labels] == [None, None, 1, 0]


def test_the_exported_model_says_what_it_learned(tmp_path):
    params = load_params(ROOT / "pipelines" / "accent" / "params.yaml")
    settings = TrainingSettings(**params["training"] | {"epochs": 40, "width": 16, "learning_rate": 0.03})
    examples = [pair for notation, prosody in SENTENCES.items() for pair in examples_of(analysis(notation), prosody)]
    save_trained(train(examples * 8, settings), tmp_path / "trained")
    export(tmp_path / "trained", settings, [example for example, _ in examples], tmp_path / "bundle", {})
    network = AccentNetwork(tmp_path / "bundle")
    assert {each: write_prosody(*phrases_of([say(analysis(each))], network)) for each in SENTENCES} == SENTENCES


def test_a_phrase_is_right_only_with_its_sounds_ends_and_fall():
    labelled = [parse_prosody("^ト[ーキョーエ_イ[ク$"), parse_prosody("^ア]メガ#フ]ル$")]
    predicted = [parse_prosody("^ト[ウキョウエ_イ[ク]$"), parse_prosody("^ア[メガ#フ]ル$")]
    assert score(labelled, predicted) == {"phrases": 75, "sentences": 50, "pauses": 100}


def test_the_checks_name_a_malformed_label(tmp_path):
    prosody = "^ア]メ]ガ$"
    corpus = pd.DataFrame(
        {"place": ["one", "two"], "split": "train", "text": "雨が", "prosody": ["^ア]メガ$", prosody]}
    )
    (failure,) = [each for each in validate(suites(corpus)[:1], tmp_path / "report") if not each.passed]
    assert failure.examples == [f"two: {prosody!r}"]
