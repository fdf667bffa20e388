import pytest

from yomiwake.errors import InputError
from yomiwake.support.params import load_params
from yomiwake.training.pipeline.data import spread
from yomiwake.training.pipeline.presets import read_preset
from yomiwake.training.pipeline.stage import run_stage

TEXT = """
model: small
corpora: {a: {}}
models:
  small: {kind: paper, corpora: [a], rate: 5e-4, export: {precision: int8}, evaluate: {max_sentences: 9}}
"""


@pytest.fixture
def path(tmp_path):
    return tmp_path / "params.yaml"


def test_training_sees_neither_the_export_nor_the_evaluate_settings(path):
    path.write_text(TEXT, encoding="utf-8-sig", newline="\r\n")
    preset = read_preset(load_params(path))
    assert preset.training == {"kind": "paper", "corpora": ["a"], "rate": 0.0005}
    assert preset.settings == preset.training | {"export": {"precision": "int8"}}
    assert preset.max_sentences == 9


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("model: small", "model: big", "no model 'big': choose one of small"),
        ("model: small", "", "lacks the setting 'model'"),
        ("kind: paper", "kind: t5", "kind is 't5'"),
        ("[a]", "[a, b]", "list some of a"),
        ("9", "0", "a count above 0"),
        ("{a: {}}", "[a]", "'corpora' should hold named settings"),
        ("{a: {}}", "{a: {}", "not valid YAML"),
        (TEXT, "", "holds no settings"),
    ],
)
def test_a_wrong_setting_stops_the_stage_with_a_message(path, old, new, message):
    path.write_text(TEXT.replace(old, new))
    with pytest.raises(SystemExit, match=message):
        run_stage(lambda stage: stage.preset, ["--params", str(path)])


def test_a_missing_file_is_named(path):
    with pytest.raises(InputError, match=r"cannot read .*params\.yaml"):
        load_params(path)


def test_a_cap_takes_sentences_from_the_whole_set():
    assert spread(list(range(10)), 3) == [0, 3, 6]
    assert spread([1, 2], 3) == spread([1, 2], None) == [1, 2]
